//! What an exact table says of a whole shape.

use crate::board::{Board, Error};
use crate::control::Control;
use crate::proof::Prover;

/// The number of solvable boards at each distance from the goal.
pub(crate) fn census(
    prover: Prover<'_>,
    goal: &Board,
    control: &dyn Control,
) -> Result<Vec<u64>, Error> {
    Ok(prover.exact(goal, control)?.counts().to_vec())
}

/// The boards that are farthest from the goal, in the order of their ranks.
pub(crate) fn hardest(
    prover: Prover<'_>,
    goal: &Board,
    control: &dyn Control,
) -> Result<Vec<Board>, Error> {
    let exact = prover.exact(goal, control)?;
    let farthest = exact.counts().len() as u32 - 1;
    let numbers = prover.list(&exact, farthest..=farthest, control)?;
    let mut boards: Vec<_> =
        numbers.into_iter().map(|number| exact.board(number).board(goal)).collect();
    boards.sort_by(|a, b| a.cells().cmp(b.cells()));
    Ok(boards)
}
