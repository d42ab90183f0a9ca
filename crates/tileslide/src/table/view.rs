//! A table as a board sees it, through the symmetry that turns one onto the other.

use std::sync::Arc;

use super::Table;
use super::cells::{CellSet, MAX_CELLS, Symmetry};
use super::index::{Cursor, Index, PLANE_BYTES, word_bytes};
use crate::board::{Metric, Problem};
use crate::sys;

/// A table and a symmetry. All cells that go in and out are the board's own.
#[derive(Clone)]
pub(crate) struct View {
    pub(super) table: Arc<Table>,
    pub(super) symmetry: Symmetry,
    /// By a tile's goal cell, its class if the pattern keeps it.
    classes: [Option<u8>; MAX_CELLS],
}

impl View {
    pub fn new(table: Arc<Table>, symmetry: Symmetry) -> Self {
        let pattern = table.pattern();
        let mut classes = [None; _];
        for (home, class) in classes.iter_mut().enumerate().take(pattern.shape.cells()) {
            let holds_tile = |class: &CellSet| class >> symmetry.cell(home) & 1 == 1;
            *class = pattern.classes.iter().position(holds_tile).map(|class| class as u8);
        }
        Self { table, symmetry, classes }
    }

    /// Whether the pattern keeps the tile with this goal cell.
    pub fn keeps(&self, home: usize) -> bool {
        self.classes[home].is_some()
    }

    pub fn cursor(&self, problem: &Problem) -> Cursor {
        let (mut occupied, mut class_at) = (0, [0; 32]);
        for (cell, &home) in problem.homes.iter().enumerate() {
            if let Some(class) = self.classes[usize::from(home)] {
                occupied |= 1 << self.symmetry.cell(cell);
                class_at[self.symmetry.cell(cell)] = class;
            }
        }
        self.table.index.cursor(occupied, |cell| class_at[cell].into())
    }

    /// The distance of a state, found afresh.
    pub fn distance(&self, cursor: Cursor, blank: usize) -> u8 {
        let block = self.table.index.blocks.number(cursor.occupied, self.symmetry.cell(blank));
        sys::with_cpu_features(
            #[inline(always)]
            || self.table.distance(block, cursor.order),
        )
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { index: &self.table.index, entries: &self.table.entries, symmetry: self.symmetry }
    }
}

/// What a search needs to follow a view from move to move, with few pointers to chase.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    index: &'a Index,
    entries: &'a [u8],
    symmetry: Symmetry,
}

impl Reader<'_> {
    /// Slides a tile that the pattern keeps.
    #[inline(always)]
    pub fn slide(&self, cursor: Cursor, from: usize, to: usize) -> Cursor {
        self.index.slide(cursor, self.symmetry.cell(from), self.symmetry.cell(to))
    }

    /// Slides any tile.
    #[inline(always)]
    pub fn slide_any(&self, cursor: Cursor, from: usize, to: usize) -> Cursor {
        let (from, to) = (self.symmetry.cell(from), self.symmetry.cell(to));
        let is_kept = cursor.occupied >> from & 1 == 1;
        if is_kept { self.index.slide(cursor, from, to) } else { cursor }
    }

    /// Starts loading a state's entry, and gives its offset for [`Reader::distance`].
    #[inline(always)]
    pub fn request(&self, metric: Metric, cursor: Cursor, blank: usize) -> usize {
        let block = self.index.blocks.number(cursor.occupied, self.symmetry.cell(blank));
        let word = self.index.word(block, cursor.order);
        let offset = word * word_bytes(metric) + usize::from(cursor.order.bit / 8);
        sys::prefetch(self.entries, offset);
        offset
    }

    /// The distance of a state that is one counted move from a state at distance `before`.
    #[inline(always)]
    pub fn distance(&self, metric: Metric, cursor: Cursor, offset: usize, before: u8) -> u8 {
        let bit = |offset: usize| self.entries[offset] >> (cursor.order.bit % 8) & 1;
        let below = before.wrapping_sub(1);
        let rise = match metric {
            // `before - 1` and `before + 1` differ in bit 1.
            Metric::Single => (bit(offset) << 1 ^ below) & 2,
            Metric::Multi => (bit(offset) << 1 | bit(offset + PLANE_BYTES)).wrapping_sub(below) % 4,
        };
        below.wrapping_add(rise)
    }
}
