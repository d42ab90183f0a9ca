//! The expansions of a search, for a student to check against their own.

use crate::board::Board;

/// A board whose successors a search made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion {
    /// The board.
    pub board: Board,
    /// The moves that led to it.
    pub g: u32,
    /// The estimate of those left; 0 for a method that has no heuristic.
    pub h: f64,
    /// What the method ranks boards by: `g + h`, `g + weight * h`, or for greedy and beam search `h`.
    pub f: f64,
    /// Whether the search came from the goal, so that `g` counts from there.
    pub is_backward: bool,
}

/// An [`Expansion`] without its board.
#[derive(Clone, Copy)]
pub(super) struct Score {
    pub g: u32,
    pub h: f64,
    pub f: f64,
    pub is_backward: bool,
}

impl Score {
    /// For a search from the board that ranks by `g + h`.
    pub fn sum(g: u32, h: f64) -> Self {
        Self { g, h, f: f64::from(g) + h, is_backward: false }
    }

    pub fn of(self, board: Board) -> Expansion {
        let Self { g, h, f, is_backward } = self;
        Expansion { board, g, h, f, is_backward }
    }
}
