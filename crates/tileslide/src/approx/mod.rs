//! Short paths for boards too large to solve exactly.

mod construct;
mod region;
#[cfg(test)]
mod tests;

use crate::board::{Metric, Move, Path, Problem};
use crate::control::{Control, Event};
use crate::outcome::Work;
use construct::Builder;

/// A path for any solvable board, in time proportional to its length.
pub(crate) fn first_path(problem: &Problem) -> Vec<Move> {
    Builder::new(problem).finish()
}

/// A path that is no longer than `first`.
pub(crate) fn improve(
    problem: &Problem,
    metric: Metric,
    first: Vec<Move>,
    lower_bound: u32,
    _memory: u64,
    control: &dyn Control,
) -> (Vec<Move>, Work) {
    let length = |moves: &[Move]| Path::from(moves.to_vec()).length(metric);
    if length(&first) <= lower_bound || control.check().is_err() {
        return (first, Work::default());
    }
    let mut inverse = Problem { blank: problem.blank_home(), ..problem.clone() };
    for (cell, &home) in problem.homes.iter().enumerate() {
        inverse.homes[usize::from(home)] = cell as u16;
    }
    let other: Vec<Move> = first_path(&inverse).iter().rev().map(|step| step.opposite()).collect();
    if length(&other) >= length(&first) {
        return (first, Work::default());
    }
    control.report(&Event::Improved { length: length(&other) });
    (other, Work::default())
}
