//! Boards at a distance with no table of all boards, by rejection sampling.
//!
//! A try draws uniformly from a set in which each board at the distance stands exactly once, and a
//! search says whether it has drawn one of them. There are two such sets, and the smaller is used:
//!
//! - All walks of that length. A walk stands for the board that it solves only if it is that
//!   board's first shortest path.
//! - All solvable boards.
//!
//! A try that is hard to prove is never passed over, as that would favour easy boards. So the boards
//! of a seed depend on no table, and only the point of giving up does.

use super::shuffler::Shuffler;
use super::walks::{MAX_WALK, Walks};
use crate::analysis::DistanceSearch;
use crate::board::{Error, Metric, Move, Parity, Problem};
use crate::control::{Control, Limit};
use crate::optimal::kernel::Cost;
use crate::optimal::proof::Context;
use crate::optimal::search::{ProofState, Rules, Wanted};

/// The tries and the search that a first board may take: about ten seconds of either.
const MAX_TRIES: u64 = 50_000;
const MAX_COST: Cost = 10_000_000_000;
/// After this many tries at one of several distances, a nearer one will do.
const TRIES_AT_ONE_DISTANCE: u64 = 1000;

/// The boards must not depend on the caller's tie order.
fn in_usual_order(context: Context<'_>) -> Context<'_> {
    Context { rules: Rules { metric: context.rules.metric, ..Rules::default() }, ..context }
}

/// Leaves out the distances at which no walk starts in the blank's cell, such as odd ones.
pub(super) fn retain_walked(
    context: Context<'_>,
    shuffler: &Shuffler,
    distances: &mut Vec<u32>,
    control: &dyn Control,
) -> Result<(), Error> {
    let longest = distances.last().map_or(0, |&most| most.min(MAX_WALK));
    let walks = Walks::kept(in_usual_order(context), &shuffler.solved, longest, control)?;
    distances.retain(|&length| length > longest || walks.count(length, shuffler.blank_cell) > 0.0);
    Ok(())
}

/// Picks one of the rising distances evenly, and a board uniformly from all at that distance.
/// `patience` multiplies the effort after which it gives up.
pub(super) fn draw(
    context: Context<'_>,
    shuffler: &mut Shuffler,
    distances: &[u32],
    patience: u64,
    control: &dyn Control,
) -> Result<Problem, Error> {
    let (context, budget) = (in_usual_order(context), patience * MAX_COST);
    let (mut search, mut choices) = (DistanceSearch { context, budget, control }, distances.len());
    let stopped =
        |limit| Error::Stopped(if limit == Limit::Effort { Limit::Rarity } else { limit });
    for _ in 0..patience * MAX_TRIES / TRIES_AT_ONE_DISTANCE {
        choices = shuffler.below(choices.max(1) as u64) as usize;
        let distance = distances[choices];
        let walks = (distance <= MAX_WALK)
            .then(|| Walks::kept(context, &shuffler.solved, distance, control))
            .transpose()?;
        let boards = shuffled_boards(shuffler, context.rules.metric);
        let walks = walks.filter(|walks| walks.count(distance, shuffler.blank_cell) < boards);
        for _ in 0..TRIES_AT_ONE_DISTANCE {
            control.check().map_err(Error::Stopped)?;
            let kept = match &walks {
                Some(walks) if walks.count(distance, shuffler.blank_cell) == 0.0 => break,
                Some(walks) => try_walk(&mut search, walks.draw(distance, shuffler), distance),
                None => try_shuffle(&mut search, shuffler, distance),
            };
            if let Some(board) = kept.map_err(stopped)? {
                return Ok(board);
            }
        }
    }
    Err(Error::Stopped(Limit::Rarity))
}

fn try_walk(
    search: &mut DistanceSearch<'_>,
    (moves, board): (Vec<Move>, Problem),
    distance: u32,
) -> Result<Option<Problem>, Limit> {
    search.context.wanted = Wanted::First;
    let first = search.path(&board, &mut ProofState::new(), distance)?;
    Ok((first == Some(moves)).then_some(board))
}

fn try_shuffle(
    search: &mut DistanceSearch<'_>,
    shuffler: &mut Shuffler,
    distance: u32,
) -> Result<Option<Problem>, Limit> {
    let board = shuffler.shuffled_problem(true).with_classes(shuffler.solved.classes.clone());
    if board.parity_rules_out(distance, search.context.rules.metric) {
        return Ok(None);
    }
    search.context.wanted = Wanted::Any;
    let found = search.distance(&board, &mut ProofState::new(), distance)?;
    Ok((found == Some(distance)).then_some(board))
}

/// About how many different shuffles take a search. Boards that look alike to the goal count once.
fn shuffled_boards(shuffler: &Shuffler, metric: Metric) -> f64 {
    let goal = &shuffler.solved;
    // The multinomial coefficient, one cell at a time.
    let (mut boards, mut copies) = (1.0, vec![0u32; goal.homes.len()]);
    for (cells, &home) in (1u32..).zip(&goal.homes) {
        copies[usize::from(home)] += 1;
        boards *= f64::from(cells) / f64::from(copies[usize::from(home)]);
    }
    let solvable = if goal.parity() == Parity::EITHER { boards } else { boards / 2.0 };
    match shuffler.blank_cell {
        Some(_) => solvable / goal.homes.len() as f64,
        None if goal.length_parity(metric).is_some() => solvable / 2.0,
        None => solvable,
    }
}
