//! Shortens a path by replacing stretches of it.
//!
//! A stretch moves only the tiles that the blank passes, whatever the board. So it is a small problem of
//! its own: a crop around the blank's trail, scrambled by the stretch played backwards.

use std::ops::Range;

use crate::anytime::Anytime;
use crate::approx::until_solved;
use crate::board::{Metric, Move, Problem, Shape};
use crate::control::{Control, Outcome, Solution, TimeShare, Work};
use crate::heuristic::{Cost, tableless_node_cost};
use crate::proof::Prover;
use crate::search::Frontier;

/// The work for all stretches of a path when there is no time limit: about a second.
const FIXED_WORK: Cost = 300_000_000;
/// Stretches grow by this many moves in each pass, and each starts this much after the last.
const GROWTH: usize = 4;
/// What the first pass may spend on a stretch. Each pass doubles it.
const FIRST_SEARCH: Cost = 100_000;
/// What it costs to set up the search of a stretch.
const SET_UP: Cost = 20_000;
/// Of a time limit, the share of the stretch that is the whole path.
const WHOLE_SHARE: f64 = 0.8;

/// One tile's move, and its place in the given path if it is still from there.
type Step = (Move, Option<u32>);

/// A path that is no longer than `given`, which solves the problem.
pub(crate) fn improve(
    prover: Prover<'_>,
    problem: &Problem,
    given: Vec<Move>,
    control: &dyn Control,
) -> Outcome {
    let (metric, given) = (prover.rules.metric, until_solved(problem, given));
    let outcome = Anytime::new(prover).solve(problem, &TimeShare::new(control, WHOLE_SHARE));
    let Outcome::Solved(own) = &outcome else { return outcome };
    let mut shortener = Shortener::new(prover, problem, control);
    let (rivals, mut best) = ([own.path().moves().to_vec(), given.clone()], given);
    for moves in rivals {
        let is_done = own.lower_bound() >= metric.length(&moves).min(metric.length(&best));
        let moves = match is_done {
            true => moves,
            false => shortener.shortened(&moves).into_iter().map(|(step, _)| step).collect(),
        };
        if metric.length(&moves) < metric.length(&best) {
            best = moves;
        }
    }
    shortener.work += own.work();
    Outcome::Solved(Solution::new(best.into(), metric, own.lower_bound(), shortener.work))
}

/// The stretches of some legal moves that have a shorter replacement, each with that.
pub(super) fn shortcuts(
    prover: Prover<'_>,
    problem: &Problem,
    moves: &[Move],
    control: &dyn Control,
) -> Vec<(Range<usize>, Vec<Move>)> {
    let (mut found, mut start, mut better) = (Vec::new(), 0, Vec::new());
    let mut shortener = Shortener { keeps_apart: true, ..Shortener::new(prover, problem, control) };
    let end = (Move::Up, Some(moves.len() as u32));
    for (step, place) in shortener.shortened(moves).into_iter().chain([end]) {
        let Some(place) = place.map(|place| place as usize) else {
            better.push(step);
            continue;
        };
        if place > start {
            found.push((start..place, std::mem::take(&mut better)));
        }
        start = place + 1;
    }
    found
}

struct Shortener<'a> {
    prover: Prover<'a>,
    shape: Shape,
    /// The blank's cell at the start of the path.
    blank: usize,
    control: &'a dyn Control,
    /// Whether a replacement may not overlap another, so that each stays short enough to learn from.
    keeps_apart: bool,
    work: Work,
}

impl<'a> Shortener<'a> {
    fn new(prover: Prover<'a>, problem: &Problem, control: &'a dyn Control) -> Self {
        Self {
            prover,
            shape: problem.shape,
            blank: problem.blank,
            control,
            keeps_apart: false,
            work: Work::default(),
        }
    }

    /// Passes over the path with ever longer stretches, until the work or half the time is spent.
    fn shortened(&mut self, moves: &[Move]) -> Vec<Step> {
        let control: &dyn Control = &TimeShare::new(self.control, 0.5);
        let mut budget = if control.time_left().is_some() { Cost::MAX } else { FIXED_WORK };
        let mut path = self.pass(moves.iter().copied().zip((0..).map(Some)), 0, &mut 0, control);
        for length in (2 * GROWTH..path.len() + 2 * GROWTH).step_by(GROWTH) {
            if budget == 0 || control.check().is_err() {
                break;
            }
            path = self.pass(path.into_iter(), length, &mut budget, control);
        }
        path
    }

    /// Drops the moves that undo each other and, within the budget, tries stretches of `length` steps.
    fn pass(
        &mut self,
        steps: impl Iterator<Item = Step>,
        length: usize,
        budget: &mut Cost,
        control: &dyn Control,
    ) -> Vec<Step> {
        let (mut kept, mut blank) = (Vec::<Step>::new(), self.blank);
        let mut steps = (1..).zip(steps).peekable();
        while let Some((count, step)) = steps.next() {
            blank = self.shape.neighbour(blank, step.0).expect("the path is legal");
            if kept.pop_if(|last| last.0 == step.0.opposite()).is_none() {
                kept.push(step);
            }
            let is_due = count % GROWTH == 0 && count >= length || steps.peek().is_none();
            if !is_due || *budget == 0 {
                continue;
            }
            let start = kept.len().saturating_sub(length);
            let neighbours = [kept[..start].last(), steps.peek().map(|(_, next)| next)];
            if self.keeps_apart
                && neighbours.into_iter().flatten().any(|(_, place)| place.is_none())
            {
                continue;
            }
            if let Some(better) = self.shorter(&kept[start..], blank, budget, control) {
                let old = kept.split_off(start);
                kept.extend(with_places(better, &old));
            }
            if control.check().is_err() {
                *budget = 0;
            }
        }
        kept
    }

    /// Fewer moves that do the same as a stretch which ends with the blank in `end`.
    fn shorter(
        &mut self,
        stretch: &[Step],
        end: usize,
        budget: &mut Cost,
        control: &dyn Control,
    ) -> Option<Vec<Move>> {
        let moves = Vec::from_iter(stretch.iter().map(|&(step, _)| step));
        let (problem, metric) = (cropped(self.shape, &moves, end), self.prover.rules.metric);
        let (length, mut frontier) = (metric.length(&moves), Frontier::new());
        *budget = budget.saturating_sub(SET_UP);
        if metric == Metric::Single && problem.manhattan() >= length {
            return None;
        }
        let search = (FIRST_SEARCH << (moves.len() / GROWTH).min(30)).min(*budget);
        let found =
            self.prover.prove_without_tables(&problem, &mut frontier, search, length, control);
        self.work += frontier.work();
        *budget =
            budget.saturating_sub(frontier.work().generated * tableless_node_cost(problem.shape));
        found.filter(|better| metric.length(better) < length)
    }
}

/// The problem that some moves solve, within a cell of the blank's trail, which ends in `end`.
fn cropped(shape: Shape, moves: &[Move], end: usize) -> Problem {
    let back = Vec::from_iter(moves.iter().rev().map(|step| step.opposite()));
    let (end_x, end_y) = shape.column_and_row(end);
    let (mut cell, mut xs, mut ys) = (end, end_x..=end_x, end_y..=end_y);
    for &step in &back {
        cell = shape.neighbour(cell, step).expect("the path is legal");
        let (x, y) = shape.column_and_row(cell);
        (xs, ys) = (x.min(*xs.start())..=x.max(*xs.end()), y.min(*ys.start())..=y.max(*ys.end()));
    }
    let (left, top) = (xs.start().saturating_sub(1), ys.start().saturating_sub(1));
    let (right, bottom) = ((xs.end() + 2).min(shape.width()), (ys.end() + 2).min(shape.height()));
    let crop = Shape::new(right - left, bottom - top).expect("the margin makes two cells each way");
    let mut problem = Problem::solved(crop, (end_y - top) * crop.width() + end_x - left);
    problem.follow(&back);
    problem
}

/// A replacement, in which the moves that start and end it as they did the old stretch keep their places.
fn with_places(better: Vec<Move>, old: &[Step]) -> Vec<Step> {
    let mut steps = Vec::from_iter(better.into_iter().map(|step| (step, None)));
    let is_same = |(new, old): &(&mut Step, &Step)| new.0 == old.0;
    let same = steps.iter_mut().zip(old).take_while(is_same).map(|(new, old)| *new = *old).count();
    let ends = steps[same..].iter_mut().rev().zip(old[same..].iter().rev());
    ends.take_while(is_same).for_each(|(new, old)| *new = *old);
    steps
}
