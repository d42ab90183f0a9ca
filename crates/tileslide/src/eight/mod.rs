//! The 8-puzzle: every answer, in one table of 181,440 words.
//!
//! A query is a rank and one load. Nothing here is a stable interface: it is public only for the
//! program and the Python package.

mod rank;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use rank::Ranker;
pub(crate) use search::search;
pub(crate) use table::Table;

use crate::board::{Board, Move, Path};

/// A 3x3 board in one word: three bits a cell for the tile's number modulo 8, and above them the
/// blank's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed(u32);

impl Packed {
    const BLANK_SHIFT: u32 = 27;

    /// Packs nine cells, if they are 0 to 8 in some order.
    pub fn new<T: Copy + TryInto<u32>>(cells: &[T]) -> Option<Self> {
        let cells: &[T; 9] = cells.try_into().ok()?;
        let term = |cell: usize| cells[cell].try_into().map_or(0, |tile| Self::term(cell, tile));
        Self::from_terms((0..9).map(term).sum())
    }

    /// A tile's share of the word, and far above it a bit that stands for the tile.
    pub(crate) const fn term(cell: usize, tile: u32) -> u64 {
        match tile {
            0 => 1 << 40 | (cell as u64) << Self::BLANK_SHIFT,
            1..=8 => 1 << (40 + tile) | (tile as u64 % 8) << (3 * cell),
            _ => 0,
        }
    }

    /// Nine powers of two add up to nine one-bits only if they are all different.
    pub(crate) fn from_terms(sum: u64) -> Option<Self> {
        (sum >> 40 == 0x1ff).then_some(Self(sum as u32))
    }

    /// The blank's cell, and the eight tiles in reading order at three bits each.
    fn blank_and_order(self) -> (usize, u32) {
        let blank = self.0 >> Self::BLANK_SHIFT;
        let before = (1 << (3 * blank)) - 1;
        (blank as usize, (self.0 & before | (self.0 >> 3) & !before) & 0xff_ffff)
    }
}

/// A whole path: two bits a move, the first move lowest, and then a one-bit. Zero is "unsolvable".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answer(u64);

impl Answer {
    fn length(self) -> Option<u32> {
        self.0.checked_ilog2().map(|mark| mark / 2)
    }

    pub(crate) fn path(self) -> Option<Path> {
        let step = |index| Move::ALL[(self.0 >> (2 * index)) as usize % 4];
        Some((0..self.length()?).map(step).collect())
    }
}

/// The answers for one goal and one order of preference.
pub struct Answers {
    ranker: Ranker,
    table: Arc<Table>,
}

impl Answers {
    /// `table` has to be the one for the goal's blank cell.
    pub(crate) fn new(goal: &Board, table: Arc<Table>) -> Self {
        let (_, order) = Packed::new(goal.cells()).expect("the goal is 3x3").blank_and_order();
        Self { ranker: Ranker::new(order), table }
    }

    #[inline]
    fn answer(&self, board: Packed) -> Answer {
        self.table.answer(Table::index(&self.ranker, board))
    }

    /// The shortest length, or `None` if the board is unsolvable.
    #[inline]
    pub fn length(&self, board: Packed) -> Option<u32> {
        self.answer(board).length()
    }
}
