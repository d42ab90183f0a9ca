//! Holds a heuristic against the true distances, on all boards of a small shape or on a sample.

use std::fmt;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::distances::DistanceSearch;
use super::layers::Layers;
use crate::board::{Board, Error, Goal, Metric, Problem, Shape};
use crate::control::Control;
use crate::optimal::proof::Context;
use crate::optimal::search::ProofState;
use crate::textbook::{BoardArray, Estimate, TOLERANCE};

/// Ten cells make 1,814,400 solvable boards, and twelve 132 times as many.
pub(crate) const MAX_LISTED_CELLS: usize = 10;

/// The boards on which [`Solver::check_own_heuristic`](crate::Solver::check_own_heuristic)
/// tries a heuristic. With no count and no
/// distances, a shape of up to 10 cells has all its boards tried.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// How many, in place of 1,000.
    pub count: Option<u64>,
    /// The distances, which get the same number of boards each. The default goes from 0 as far as
    /// proofs are quick: to 50 up to 16 cells and 30 above, or to 16 and 5 in multi-tile moves.
    pub distances: Option<RangeInclusive<u32>>,
    /// The same seed gives the same boards.
    pub seed: u64,
}

/// What [`Solver::check_heuristic`](crate::Solver::check_heuristic) found. It prints as a sentence.
/// Each fault is one of the nearest to the goal.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HeuristicCheck {
    /// How many boards were tried.
    pub boards: u64,
    /// If they are a sample, their distances. It then cannot show that there is no fault.
    pub sampled: Option<RangeInclusive<u32>>,
    /// If it is not admissible: a board, its estimate, and its distance, which is less.
    pub overrated: Option<(Board, f64, u32)>,
    /// If it is not consistent: two boards a move apart, and their estimates, which differ by more.
    pub inconsistent: Option<[(Board, f64); 2]>,
    /// By how much an estimate differs from the distance, either way, on average.
    pub mean_error: f64,
    /// And at most.
    pub worst_error: f64,
}

impl HeuristicCheck {
    fn note(&mut self, board: &Board, h: f64, distance: u32) {
        let error = h - f64::from(distance);
        if h.is_nan() || error > TOLERANCE {
            self.overrated.get_or_insert_with(|| (board.clone(), h, distance));
        }
        self.boards += 1;
        self.mean_error += error.abs();
        self.worst_error = self.worst_error.max(error.abs());
    }

    /// Until now, the mean has been the sum.
    fn finished(self) -> Self {
        Self { mean_error: self.mean_error / self.boards as f64, ..self }
    }

    fn note_move(&mut self, estimates: [f64; 2], boards: impl FnOnce() -> [Board; 2]) {
        if self.inconsistent.is_none() && (estimates[0] - estimates[1]).abs() > 1.0 + TOLERANCE {
            let [first, second] = boards();
            self.inconsistent = Some([(first, estimates[0]), (second, estimates[1])]);
        }
    }
}

impl fmt::Display for HeuristicCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(distances) = &self.sampled {
            let Self { boards, mean_error, worst_error, .. } = self;
            let (least, most) = (distances.start(), distances.end());
            write!(
                f,
                "on a sample of {boards} boards at distances {least} to {most}: \
                 off by {mean_error:.2} on average, and {worst_error:.2} at worst; "
            )?;
        }
        match &self.overrated {
            Some((board, h, distance)) => {
                write!(f, "not admissible: it says {h} for {board}, which takes {distance}")
            }
            None if self.sampled.is_some() => write!(f, "admissible"),
            None => write!(f, "admissible on all {} boards", self.boards),
        }?;
        match &self.inconsistent {
            Some([(a, h_a), (b, h_b)]) => write!(
                f,
                "; not consistent: it says {h_a} for {a}, and {h_b} a move later, for {b}"
            ),
            None => write!(f, "; consistent"),
        }
    }
}

/// A heuristic that is to be checked, which takes up to `batch` boards at once.
pub(crate) struct Judged<'a> {
    pub function: &'a Estimate<'a>,
    pub batch: usize,
    pub goal: &'a Goal,
    pub shape: Shape,
    pub control: &'a dyn Control,
}

impl Judged<'_> {
    pub fn check_all(&self, metric: Metric) -> Result<HeuristicCheck, Error> {
        let (goal, example) =
            (Problem::of_goal(self.goal, self.shape)?, self.goal.board(self.shape)?);
        let (mut layers, mut before) = (Layers::<u64>::new(&goal, metric), FxHashMap::default());
        let mut check = HeuristicCheck::default();
        while layers.count() > 0 {
            let board = |key: &u64| layers.board(key).distinct().board(&example);
            let (keys, mut estimates) = (layers.keys(), FxHashMap::<_, f64>::default());
            let boards = Vec::from_iter(keys.iter().copied().map(board));
            for ((&key, tried), h) in keys.into_iter().zip(&boards).zip(self.values(&boards)?) {
                check.note(tried, h, layers.distance);
                // Each move is looked at from the end that is estimated later.
                for next in layers.neighbours(&key) {
                    if let Some(&next_h) = before.get(&next).or(estimates.get(&next)) {
                        check.note_move([h, next_h], || [tried.clone(), board(&next)]);
                    }
                }
                estimates.insert(key, h);
            }
            before = estimates;
            layers.advance(u64::MAX, self.control).map_err(Error::Stopped)?;
        }
        Ok(check.finished())
    }

    /// The boards have to be solvable. Their neighbours are estimated too, for consistency.
    pub fn check_sample(
        &self,
        context: Context<'_>,
        boards: impl Iterator<Item = Result<Board, Error>>,
    ) -> Result<HeuristicCheck, Error> {
        let mut search = DistanceSearch::unbounded(context, self.control);
        let mut measured = |board: Board| {
            let (problem, mut state) = (Problem::new(&board, self.goal)?, ProofState::new());
            let distance =
                search.distance(&problem, &mut state, u32::MAX).map_err(Error::Stopped)?;
            Ok((distance.expect("no length is too long"), board))
        };
        let mut sample = boards.map(|board| measured(board?)).collect::<Result<Vec<_>, Error>>()?;
        sample.sort_by_key(|&(distance, _)| distance);
        let (distances, boards): (Vec<_>, Vec<_>) = sample.into_iter().unzip();
        let (Some(&least), Some(&most)) = (distances.first(), distances.last()) else {
            return Err(Error::BadOption("a sample needs a board or more".to_owned()));
        };
        let mut check = HeuristicCheck { sampled: Some(least..=most), ..HeuristicCheck::default() };
        for ((board, distance), h) in boards.iter().zip(distances).zip(self.values(&boards)?) {
            check.note(board, h, distance);
            if check.inconsistent.is_none() {
                let edges = context.rules.edges(self.shape, board.blank()).into_iter();
                let after = |(edge, _)| board.after(&context.rules.moves(&[edge]).into());
                let neighbours = edges.map(after).collect::<Result<Vec<_>, _>>()?;
                for (next, next_h) in neighbours.iter().zip(self.values(&neighbours)?) {
                    check.note_move([h, next_h], || [board.clone(), next.clone()]);
                }
            }
        }
        Ok(check.finished())
    }

    fn values(&self, boards: &[Board]) -> Result<Vec<f64>, Error> {
        let mut values = vec![0.0; boards.len()];
        for (boards, values) in boards.chunks(self.batch).zip(values.chunks_mut(self.batch)) {
            self.control.check().map_err(Error::Stopped)?;
            let cells = &Vec::from_iter(boards.iter().flat_map(Board::cells).copied());
            (self.function)(BoardArray { shape: self.shape, goal: self.goal, cells }, values);
        }
        Ok(values)
    }
}
