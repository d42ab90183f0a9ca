//! The size of a board and the geometry of its cells.

use std::fmt;

use super::Move;

/// A width and a height, each from 2 to 256. Prints as `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Shape {
    /// The most cells that a side can have.
    pub const MAX_SIDE: usize = 256;

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Up to 16 cells a proof takes seconds at most, so it is made without being asked for.
    pub(crate) fn is_small(self) -> bool {
        self.cells() <= 16
    }

    /// This shape or its transpose, whichever is at least as wide as high.
    pub(crate) fn lying(self) -> Self {
        Self { width: self.width.max(self.height), height: self.width.min(self.height) }
    }

    /// The column and row of a cell.
    pub(crate) fn column_and_row(self, cell: usize) -> (usize, usize) {
        (cell % self.width(), cell / self.width())
    }

    /// The cell one step away, unless that is off the board.
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let width = self.width();
        match step {
            Move::Up => cell.checked_sub(width),
            Move::Down => Some(cell + width).filter(|&below| below < self.cells()),
            Move::Left => (!cell.is_multiple_of(width)).then(|| cell - 1),
            Move::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(width)),
        }
    }

    /// How many steps lead from a cell to the edge.
    pub(crate) fn room(self, cell: usize, step: Move) -> usize {
        self.rooms(cell)[step as usize]
    }

    /// The same for each of [`Move::ALL`]. Unlike a `match`, an index costs no branch on a random move.
    #[inline]
    pub(crate) fn rooms(self, cell: usize) -> [usize; 4] {
        let (column, row) = self.column_and_row(cell);
        [row, self.height() - 1 - row, column, self.width() - 1 - column]
    }

    /// The cell some steps away. There has to be [room](Self::room).
    #[inline]
    pub(crate) fn ahead(self, cell: usize, step: Move, steps: usize) -> usize {
        let width = self.width() as isize;
        cell.wrapping_add_signed(steps as isize * [-width, width, -1, 1][step as usize])
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        let ((ax, ay), (bx, by)) = (self.column_and_row(a), self.column_and_row(b));
        ax.abs_diff(bx) + ay.abs_diff(by)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
