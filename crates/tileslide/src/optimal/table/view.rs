//! A table as a board sees it, through the symmetry that turns one onto the other.

use std::sync::Arc;

use super::cells::{CellSet, MAX_CELLS, Symmetry};
use super::distances::{Residue, Table};
use super::index::Cursor;
use super::reader::{Probe, Reader, Slides, slides};
use crate::board::{Metric, Problem, Shape};
use crate::sys;

/// A table and a symmetry. All cells that go in and out are the board's own.
#[derive(Clone)]
pub(crate) struct View {
    pub(super) table: Arc<Table>,
    pub(super) symmetry: Symmetry,
    slides: Arc<Slides>,
    tiles: CellSet,
    /// By a tile's goal cell, its class if the pattern keeps it.
    classes: [Option<u8>; MAX_CELLS],
}

impl View {
    pub fn new(table: Arc<Table>, symmetry: Symmetry) -> Self {
        Self::with_slides(table, symmetry, slides(symmetry))
    }

    /// Every view of these tables that suits a goal with the blank in this cell.
    pub fn all(tables: &[Arc<Table>], shape: Shape, blank_home: usize) -> Vec<Self> {
        let mut views = Vec::new();
        for symmetry in Symmetry::all(shape) {
            let (slides, blank) = (slides(symmetry), 1 << symmetry.cell(blank_home));
            let suitable = tables.iter().filter(|table| table.pattern().blank & blank != 0);
            views.extend(
                suitable.map(|table| {
                    Self::with_slides(Arc::clone(table), symmetry, Arc::clone(&slides))
                }),
            );
        }
        views
    }

    fn with_slides(table: Arc<Table>, symmetry: Symmetry, slides: Arc<Slides>) -> Self {
        let pattern = table.pattern();
        let mut classes = [None; _];
        for (home, class) in classes.iter_mut().enumerate().take(pattern.shape.cells()) {
            let holds_tile = |class: &CellSet| class >> symmetry.cell(home) & 1 == 1;
            *class = pattern.classes.iter().position(holds_tile).map(|class| class as u8);
        }
        let tiles = symmetry.preimage(pattern.tiles());
        Self { slides, table, tiles, symmetry, classes }
    }

    /// The goal cells of the tiles that the pattern keeps.
    pub fn tiles(&self) -> CellSet {
        self.tiles
    }

    pub fn reader(&self) -> Reader<'_> {
        let Table { index, coder, entries, .. } = &*self.table;
        let coder = coder.as_ref().expect("the patterns of a search have short codes");
        Reader { slides: &self.slides, coder, blocks: index.blocks.finder(), entries }
    }

    /// A board's probe, found afresh.
    pub fn probe(&self, problem: &Problem) -> Probe {
        let (table, cursor) = (&*self.table, self.cursor(problem));
        let distance = match (&table.coder, table.pattern().metric) {
            (Some(coder), Metric::Single) => sys::with_cpu_features(
                #[inline(always)]
                || {
                    table.additive_distance(
                        coder,
                        Probe::new(&table.index, cursor, 0),
                        self.symmetry.cell(problem.blank),
                    )
                },
            ),
            _ => self.distance(cursor, problem.blank),
        };
        Probe::new(&table.index, cursor, distance)
    }

    /// A board's probe, given that of a board one move away. It reads one entry, and not a way down.
    pub fn probe_beside(&self, problem: &Problem, neighbour: Probe) -> Probe {
        let cursor = self.cursor(problem);
        let distance = self.request(cursor, problem.blank).distance_beside(neighbour.distance());
        Probe::new(&self.table.index, cursor, distance)
    }

    /// Whether only the moves of its own tiles count.
    #[inline(always)]
    pub fn is_additive(&self) -> bool {
        self.table.pattern().is_additive
    }

    /// The cursor after the blank has stepped from one cell to the next.
    #[inline(always)]
    pub fn slide(&self, cursor: Cursor, blank: usize, next: usize) -> Cursor {
        let (from, to) = (self.symmetry.cell(next), self.symmetry.cell(blank));
        if cursor.occupied >> from & 1 == 1 {
            self.table.index.slide(cursor, from, to)
        } else {
            cursor
        }
    }

    /// Asks memory for a state's entry.
    #[inline(always)]
    pub fn request(&self, cursor: Cursor, blank: usize) -> Residue<'_> {
        let block = self.table.index.blocks.number(cursor.occupied, self.symmetry.cell(blank));
        let mut residue = self.table.residue_at((block, cursor.order));
        residue.byte = sys::prefetched(residue.byte);
        residue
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
            || self.table.distance((block, cursor.order)),
        )
    }
}
