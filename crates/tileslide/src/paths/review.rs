//! Where some moves lost ground.

use std::fmt;

use serde::Serialize;

use super::stretches::shortcuts;
use crate::analysis::Survey;
use crate::board::{Board, Metric, Move, Path, Problem};
use crate::control::{Control, Limit};
use crate::heuristic::Cost;
use crate::notation::Notation;
use crate::proof::Prover;
use crate::search::Frontier;

/// A review is asked for by name, so it may take this many times the work of a cheap distance.
const PATIENCE: Cost = 30;

/// Up to 16 cells, the verdict on each move. Above, or if that is too dear, the stretches that have
/// a shorter replacement. It prints as a table. Moves are counted from 1, in the metric.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The moves that did not bring the goal nearer. `None` if the distances are not known.
    pub mistakes: Option<Vec<usize>>,
    /// Every move, if the distances are known.
    pub steps: Vec<ReviewedMove>,
    /// If they are not, the stretches that were found to have a shorter replacement.
    pub shortcuts: Vec<Shortcut>,
}

/// One move of a [`Review`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move, in the notation.
    #[serde(rename = "move")]
    pub played: String,
    /// The distance from the goal after it.
    pub moves_left: u32,
    /// How many moves it added to the shortest finish: 0, 1 or 2.
    pub lost: u32,
    /// If it lost any, the moves that would not have.
    pub best: Vec<String>,
}

/// A stretch of a path that fewer moves can replace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shortcut {
    /// The number of its first move.
    pub first: usize,
    /// The number of its last move.
    pub last: usize,
    /// The replacement, in the notation. It is empty if the stretch changes nothing.
    pub better: String,
    /// How many moves fewer that is.
    pub saved: u32,
}

pub(super) struct Reviewer<'a> {
    pub prover: Prover<'a>,
    pub notation: Notation,
    pub control: &'a dyn Control,
}

impl Reviewer<'_> {
    /// The review of legal moves, and the board's distance if it found that.
    pub fn review(
        &self,
        board: &Board,
        problem: &Problem,
        moves: &[Move],
    ) -> (Review, Option<u32>) {
        let is_exact = problem.shape.is_small() && problem.parity().is_solvable();
        match is_exact.then(|| self.steps(board, problem, moves)) {
            Some(Ok((steps, distance))) => {
                let mistakes = (1..).zip(&steps).filter(|(_, step)| step.lost > 0);
                let mistakes = Some(mistakes.map(|(number, _)| number).collect());
                (Review { mistakes, steps, ..Review::default() }, Some(distance))
            }
            _ => (
                Review { shortcuts: self.shortcuts(board, problem, moves), ..Review::default() },
                None,
            ),
        }
    }

    /// Goes back from the end, as a neighbour's distance differs by one at most, and takes one bounded search.
    fn steps(
        &self,
        board: &Board,
        problem: &Problem,
        moves: &[Move],
    ) -> Result<(Vec<ReviewedMove>, u32), Limit> {
        let metric = self.prover.rules.metric;
        let mut survey = Survey::cheap(self.prover, problem, self.control);
        survey.budget *= PATIENCE;
        let (mut board, mut problem) =
            (board.after(&moves.to_vec().into()).expect("the moves are legal"), problem.clone());
        problem.follow(moves);
        let mut distance =
            survey.distance(&problem, &mut Frontier::new(), u32::MAX)?.ok_or(Limit::Effort)?;
        let may_stay = metric == Metric::Multi || problem.is_blank_free();
        let mut steps = Vec::new();
        for run in Vec::from_iter(metric.split(moves)).into_iter().rev() {
            let (path, moves_left) = (Path::from(run.to_vec()), distance);
            board = board.after(&path.inverse()).expect("the moves are legal");
            problem.follow(path.inverse().moves());
            let nearer = match moves_left.checked_sub(u32::from(!may_stay)) {
                Some(most) => survey.distance(
                    &problem,
                    &mut Frontier::starting_at(moves_left.saturating_sub(1)),
                    most,
                )?,
                None => None,
            };
            distance = nearer.unwrap_or(moves_left + 1);
            let lost = moves_left + 1 - distance;
            let best = if lost > 0 { survey.moves_down(&problem, distance)? } else { Vec::new() };
            let best = best
                .into_iter()
                .map(|(moves, _)| self.notation.write(&moves.into(), &board))
                .collect();
            steps.push(ReviewedMove {
                played: self.notation.write(&path, &board),
                moves_left,
                lost,
                best,
            });
        }
        steps.reverse();
        Ok((steps, distance))
    }

    fn shortcuts(&self, board: &Board, problem: &Problem, moves: &[Move]) -> Vec<Shortcut> {
        let metric = self.prover.rules.metric;
        // Where each move that counts starts. A stretch is widened to whole ones.
        let lengths = metric.split(moves).map(<[Move]>::len);
        let starts = Vec::from_iter([0].into_iter().chain(lengths.scan(0, |at, length| {
            *at += length;
            Some(*at)
        })));
        let (mut board, mut played, mut found) = (board.clone(), 0, Vec::new());
        for (stretch, better) in shortcuts(self.prover, problem, moves, self.control) {
            let first = starts.partition_point(|&start| start <= stretch.start);
            let last = starts.partition_point(|&start| start < stretch.end);
            let (start, end) = (starts[first - 1], starts[last]);
            let better = Path::from(
                [&moves[start..stretch.start], &better, &moves[stretch.end..end]].concat(),
            );
            moves[played..start].iter().for_each(|&step| _ = board.slide(step));
            played = start;
            let saved = ((last + 1 - first) as u32).saturating_sub(better.length(metric));
            if saved > 0 {
                found.push(Shortcut {
                    first,
                    last,
                    better: self.notation.write(&better, &board),
                    saved,
                });
            }
        }
        found
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(mistakes) = &self.mistakes else {
            for Shortcut { first, last, better, saved } in &self.shortcuts {
                match better.as_str() {
                    "" => writeln!(f, "moves {first} to {last} change nothing")?,
                    _ => writeln!(f, "moves {first} to {last} could be {saved} fewer: {better}")?,
                }
            }
            let saved: u32 = self.shortcuts.iter().map(|shortcut| shortcut.saved).sum();
            return writeln!(f, "shortcuts found: {}, saving {saved} moves", self.shortcuts.len());
        };
        let width = self.steps.iter().map(|step| step.played.chars().count()).fold(6, usize::max);
        writeln!(f, "move  {:width$}  moves left", "played")?;
        for (number, ReviewedMove { played, moves_left, lost, best }) in (1..).zip(&self.steps) {
            write!(f, "{number:4}  {played:width$}  {moves_left:10}")?;
            match (lost, best.is_empty()) {
                (0, _) => writeln!(f)?,
                (_, true) => writeln!(f, "  loses {lost}; the board was solved")?,
                (_, false) => writeln!(f, "  loses {lost}; best was {}", best.join(" or "))?,
            }
        }
        let numbers = Vec::from_iter(mistakes.iter().map(usize::to_string));
        writeln!(
            f,
            "mistakes: {}",
            if numbers.is_empty() { "none".to_owned() } else { numbers.join(", ") }
        )
    }
}
