//! The kinds of board that can be drawn.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::distance::{draw_from_table, possible_distances};
use super::rejection;
use super::scramble::{MAX_SCRAMBLE, scrambled};
use super::shuffler::Shuffler;
use crate::board::{Board, Error, Problem};
use crate::control::Control;
use crate::optimal::proof::Context;
use crate::optimal::table::Exact;

/// After this many shuffles that meet the goal, all are taken to meet it.
const MAX_SOLVED_SHUFFLES: usize = 1000;

#[derive(Clone)]
pub(crate) enum Kind {
    Solvable,
    /// Solvable, and not at the goal.
    Unsolved,
    Unsolvable,
    /// After so many random moves.
    Scrambled(RangeInclusive<u32>),
    /// At some distances, by the table of all boards.
    Tabled(RangeInclusive<u32>, Arc<Exact>),
    /// At one of these rising distances, which a search proves.
    Searched(Vec<u32>),
    /// These states of the goal, each once.
    Listed(Vec<Problem>),
}

impl Kind {
    pub fn scrambled(moves: RangeInclusive<u32>) -> Result<Self, Error> {
        let (least, most) = moves.into_inner();
        if least > most {
            Err(Error::BadOption(format!("the range of moves {least}..{most} is empty")))
        } else if (1..=MAX_SCRAMBLE).contains(&most) {
            Ok(Self::Scrambled(least.max(1)..=most))
        } else {
            Err(Error::BadOption(format!("a scramble has 1 to {MAX_SCRAMBLE} moves, not {most}")))
        }
    }

    /// Boards at those distances of a range that there are.
    pub fn at(
        context: Context<'_>,
        shuffler: &Shuffler,
        range: RangeInclusive<u32>,
        control: &dyn Control,
    ) -> Result<Self, Error> {
        let (range, exact) = possible_distances(context, shuffler, range, control)?;
        if shuffler.blank_cell.is_none() {
            let searched = || Self::Searched(range.clone().collect());
            return Ok(
                exact.map_or_else(searched, |exact| Self::Tabled(range.clone(), exact.into()))
            );
        }
        let mut distances = Vec::from_iter(range.clone().filter(|&distance| distance > 0));
        rejection::retain_walked(context, shuffler, &mut distances, control)?;
        if distances.is_empty() {
            let (least, most) = range.into_inner();
            let moves =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(Error::BadOption(format!(
                "no unsolved board with the blank at home takes {moves} moves: the blank has to leave and come back"
            )));
        }
        Ok(Self::Searched(distances))
    }

    /// `patience` multiplies the effort after which a search gives up.
    pub fn draw(
        &mut self,
        context: Context<'_>,
        shuffler: &mut Shuffler,
        patience: u64,
        control: &dyn Control,
    ) -> Result<Board, Error> {
        let state = match self {
            Self::Solvable => return Ok(shuffler.solvable()),
            Self::Unsolved => return unsolved(shuffler),
            Self::Unsolvable => return shuffler.unsolvable(),
            Self::Tabled(range, exact) => {
                return draw_from_table(context, exact, shuffler, range.clone(), control);
            }
            Self::Scrambled(moves) => scrambled(shuffler, context.rules, moves, control)?,
            Self::Searched(distances) => {
                rejection::draw(context, shuffler, distances, patience, control)?
            }
            Self::Listed(states) => {
                states.swap_remove(shuffler.below(states.len() as u64) as usize)
            }
        };
        Ok(shuffler.board_of(&state))
    }
}

fn unsolved(shuffler: &mut Shuffler) -> Result<Board, Error> {
    for _ in 0..MAX_SOLVED_SHUFFLES {
        let whole = shuffler.shuffled_problem(true);
        if !whole.clone().with_classes(shuffler.solved.classes.clone()).is_solved() {
            return Ok(whole.board(&shuffler.goal));
        }
    }
    Err(Error::Unsupported("every such board meets this goal already".to_owned()))
}
