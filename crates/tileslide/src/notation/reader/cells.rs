//! Cells as they were written, before they are known to be a board.

use crate::board::{Board, Shape};

/// Stands for a word that is neither a tile nor the blank.
pub const STRAY: u32 = u32::MAX;

/// The cells of one line in one reading.
#[derive(Debug, Default)]
pub struct Cells {
    values: Vec<u32>,
    /// How many went into earlier boards.
    dropped: usize,
    /// The number of cells before each `/` or `]` that ends a row.
    row_ends: Vec<usize>,
    /// What is wrong with the first stray word.
    stray: Option<String>,
}

impl Cells {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { values: Vec::with_capacity(capacity), ..Self::default() }
    }

    pub fn push(&mut self, value: u32) {
        self.values.push(value);
    }

    pub fn push_stray(&mut self, cause: impl FnOnce() -> String) {
        self.values.push(STRAY);
        self.stray.get_or_insert_with(cause);
    }

    pub fn end_row(&mut self) {
        if self.open_row() > 0 {
            self.row_ends.push(self.values.len());
        }
    }

    pub fn join_rows(&mut self) {
        self.row_ends.clear();
    }

    pub fn drop_first(&mut self, count: usize) {
        if self.values()[..count].contains(&STRAY) {
            self.stray = None;
        }
        self.dropped += count;
    }

    pub fn values(&self) -> &[u32] {
        &self.values[self.dropped..]
    }

    pub fn len(&self) -> usize {
        self.values().len()
    }

    /// Whether an earlier board took the start of the line.
    pub fn is_remainder(&self) -> bool {
        self.dropped > 0
    }

    fn open_row(&self) -> usize {
        self.values.len() - self.row_ends.last().unwrap_or(&0)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.row_ends.len() + usize::from(self.open_row() > 0)
    }

    pub fn row_widths(&self) -> Vec<usize> {
        let starts = [&0].into_iter().chain(&self.row_ends);
        let closed = starts.zip(&self.row_ends).map(|(start, end)| end - start);
        closed.chain(Some(self.open_row()).filter(|&width| width > 0)).collect()
    }

    /// What is wrong with the first stray word among the first `count` cells.
    pub fn stray_within(&self, count: usize) -> Option<String> {
        let unnamed = || "a cell is neither a tile nor the blank".to_owned();
        self.values()[..count].contains(&STRAY).then(|| self.stray.clone().unwrap_or_else(unnamed))
    }

    /// Whether the cells are 0, 1, 2, ... in some order.
    pub fn is_whole(&self) -> bool {
        Seen::default().add_all(self.values(), self.len())
    }
}

/// The board that these cells make, or why they make none.
pub fn board(width: usize, height: usize, values: &[u32]) -> Result<Board, String> {
    let shape = Shape::new(width, height).map_err(|cause| cause.to_string())?;
    let mut cells = Vec::with_capacity(values.len());
    for &value in values {
        cells.push(value.try_into().map_err(|_| format!("tile {value} is too large"))?);
    }
    Board::new(shape, cells).map_err(|cause| cause.to_string())
}

/// The side of a square board of this many cells.
pub fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && cells > 1)
}

/// The cause for rows that differ in width, with the index of the first odd one.
pub fn ragged(widths: &[usize]) -> Option<(usize, String)> {
    let odd = widths.iter().position(|width| *width != widths[0])?;
    Some((odd, format!("row {} has {} but row 1 has {}", odd + 1, counted(widths[odd]), widths[0])))
}

pub fn counted(cells: usize) -> String {
    format!("{cells} cell{}", if cells == 1 { "" } else { "s" })
}

/// The tiles met so far.
#[derive(Default)]
pub struct Seen(Vec<bool>);

impl Seen {
    pub const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

    pub fn has(&self, value: u32) -> bool {
        self.0.get(value as usize) == Some(&true)
    }

    /// Adds the values, and tells whether each was new and below `bound`.
    pub fn add_all(&mut self, values: &[u32], bound: usize) -> bool {
        let mut fine = true;
        for &value in values {
            let tile = value as usize;
            if tile >= bound.min(Self::MAX_CELLS) {
                fine = false;
                continue;
            }
            if tile >= self.0.len() {
                self.0.resize((tile + 1).next_multiple_of(64), false);
            }
            fine &= !std::mem::replace(&mut self.0[tile], true);
        }
        fine
    }
}
