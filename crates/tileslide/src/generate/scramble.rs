//! Boards made by random moves from the goal.

use std::ops::RangeInclusive;

use super::shuffler::Shuffler;
use crate::board::{Error, Move, Problem};
use crate::control::Control;
use crate::optimal::search::Rules;

/// A tenth of a second's worth.
pub(super) const MAX_SCRAMBLE: u32 = 10_000_000;
/// Scrambles that end at the goal are made again: up to so many times, or so many moves in all.
const MAX_TRIES: u32 = 10_000;
const MAX_MOVES_TRIED: u32 = 20 * MAX_SCRAMBLE;

/// A board that is not solved, after a number of moves that is picked evenly from a range.
pub(super) fn scrambled(
    shuffler: &mut Shuffler,
    rules: Rules,
    moves: &RangeInclusive<u32>,
    control: &dyn Control,
) -> Result<Problem, Error> {
    let (least, most) = (*moves.start(), *moves.end());
    for _ in 0..MAX_TRIES.min(MAX_MOVES_TRIED / most) {
        control.check().map_err(Error::Stopped)?;
        let (mut board, mut last) = (start(shuffler), None);
        for _ in 0..least + shuffler.below(u64::from(most - least) + 1) as u32 {
            last = Some(random_move(&mut board, last, rules, shuffler));
        }
        if let Some(home) = shuffler.blank_cell {
            bring_blank(&mut board, home);
        }
        if !board.is_solved() {
            return Ok(board);
        }
    }
    Err(Error::BadOption(format!(
        "a scramble of length {most} leaves this {} board solved: choose another",
        shuffler.solved.shape
    )))
}

/// The goal. A free blank is next to a tile that has a place, so that the moves soon shift one.
fn start(shuffler: &mut Shuffler) -> Problem {
    let (shape, classes) = (shuffler.solved.shape, shuffler.solved.classes.clone());
    let Some(goal) = classes.as_ref().filter(|goal| goal.is_blank_free()) else {
        return shuffler.solved.clone();
    };
    let is_at_border = |&cell: &usize| {
        let neighbours = Move::ALL.into_iter().filter_map(|step| shape.neighbour(cell, step));
        neighbours.into_iter().any(|next| !goal.is_free(next))
    };
    let cells = Vec::from_iter(shuffler.solved.blank_homes().filter(is_at_border));
    let blank = match cells.len() {
        0 => goal.blank_home,
        count => cells[shuffler.below(count as u64) as usize],
    };
    Problem::solved(shape, blank).with_classes(classes)
}

/// Makes one of the moves that neither undo nor continue the last, and gives its direction.
fn random_move(
    board: &mut Problem,
    last: Option<Move>,
    rules: Rules,
    shuffler: &mut Shuffler,
) -> Move {
    let choices = Move::ALL.map(|step| match last {
        Some(last) if rules.is_pointless(last, step) => 0,
        _ => board.shape.room(board.blank, step).min(rules.reach()),
    });
    let (mut way, mut rest) = (0, shuffler.below(choices.iter().sum::<usize>() as u64) as usize);
    while rest >= choices[way] {
        (way, rest) = (way + 1, rest - choices[way]);
    }
    (0..=rest).for_each(|_| _ = board.slide(Move::ALL[way]));
    Move::ALL[way]
}

/// Slides the blank to a cell: first to its row, and then along that.
fn bring_blank(board: &mut Problem, cell: usize) {
    for step in Move::ALL {
        while board.shape.room(board.blank, step) > board.shape.room(cell, step) {
            board.slide(step);
        }
    }
}
