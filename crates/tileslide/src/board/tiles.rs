//! The tiles on a board.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{BadMove, Move, MoveFault, Path, Shape};

/// An arrangement of the tiles 1, 2, ... and the blank, 0. Each occurs exactly once, unless the board
/// was made for a goal with look-alike tiles: see [`Puzzle::from_cells`](super::Puzzle::from_cells).
///
/// ```
/// use tileslide::{Board, Move};
///
/// let mut board = Board::from_rows(&[[1, 2], [0, 3]])?;
/// assert_eq!(board.slide(Move::Right), Some(3));
/// assert_eq!(board.to_string(), "1 2/3 0");
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone, Eq)]
pub struct Board {
    shape: Shape,
    blank: u16,
    has_look_alikes: bool,
    /// Whether its writer numbered the tiles from 0. Boards are equal whatever this is.
    counts_from_0: bool,
    cells: Box<[u16]>,
}

impl Board {
    /// For cells that are a permutation by construction.
    pub(crate) fn from_permutation(shape: Shape, cells: Vec<u16>) -> Self {
        Self::from_checked(shape, cells, false)
    }

    /// For cells that are known to hold one blank, and the tiles of some goal.
    pub(super) fn from_checked(shape: Shape, cells: Vec<u16>, has_look_alikes: bool) -> Self {
        debug_assert_eq!(cells.len(), shape.cells());
        let blank = cells.iter().position(|&tile| tile == 0).expect("there is a blank") as u16;
        Self { shape, blank, has_look_alikes, counts_from_0: false, cells: cells.into() }
    }

    /// The same board, with `first` as the number of tile 1.
    pub(crate) fn numbered_from(self, first: u16) -> Self {
        Self { counts_from_0: first == 0, ..self }
    }

    /// The number that the board's writer gave a tile of [`Board::cells`]: one less if the writer
    /// counted from 0, and else the same. Moves, guides, hints and pictures name tiles so.
    ///
    /// ```
    /// let board: tileslide::Board = "0 1/-1 2".parse()?;
    /// assert_eq!((board.cells(), board.number(3)), (&[1, 2, 0, 3][..], 2));
    /// assert_eq!(board.to_string(), "0 1/-1 2");
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    pub fn number(&self, tile: u16) -> u16 {
        tile.saturating_sub(self.counts_from_0.into())
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in reading order, with 0 for the blank.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    /// The index of the blank's cell.
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// Whether some number is on several tiles.
    pub fn has_look_alikes(&self) -> bool {
        self.has_look_alikes
    }

    /// Moves the blank and gives the tile that slid, or `None` if the edge is in the way.
    pub fn slide(&mut self, step: Move) -> Option<u16> {
        let (from, to) = (self.blank(), self.shape.neighbour(self.blank(), step)?);
        self.move_blank(to);
        Some(self.cells[from])
    }

    /// Swaps the blank with what stands in a cell.
    #[inline]
    pub(crate) fn move_blank(&mut self, to: usize) {
        self.cells.swap(self.blank.into(), to);
        self.blank = to as u16;
    }

    /// For each of [`Move::ALL`], whether the blank can go that way.
    #[inline]
    pub fn legal_moves(&self) -> [bool; 4] {
        let [up, down, left, right] = self.shape.rooms(self.blank());
        [up > 0, down > 0, left > 0, right > 0]
    }

    /// The numbers of the tiles in line with the blank in one direction, the nearest first.
    pub(crate) fn numbers_towards(&self, step: Move) -> impl Iterator<Item = u16> {
        let next = move |&cell: &usize| self.shape.neighbour(cell, step);
        std::iter::successors(Some(self.blank()), next)
            .skip(1)
            .map(|cell| self.number(self.cells[cell]))
    }

    /// The board that a path leads to.
    ///
    /// # Errors
    /// The first move that would take the blank off the board.
    pub fn after(&self, path: &Path) -> Result<Self, BadMove> {
        let mut board = self.clone();
        for (index, &step) in path.moves().iter().enumerate() {
            board.slide(step).ok_or(BadMove { index, fault: MoveFault::OffBoard(step) })?;
        }
        Ok(board)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.cells == other.cells
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}

/// Prints as `1 2 3/4 5 6/7 8 0`. If its writer counted from 0, so does this, with -1 for the blank.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |&tile| i32::from(tile) - i32::from(self.counts_from_0);
        write_cells(f, self.shape, self.cells.iter().map(number))
    }
}

pub(super) fn write_cells(
    f: &mut fmt::Formatter<'_>,
    shape: Shape,
    cells: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    for (cell, tile) in cells.enumerate() {
        match cell {
            0 => {}
            _ if cell % shape.width() == 0 => f.write_str("/")?,
            _ => f.write_str(" ")?,
        }
        write!(f, "{tile}")?;
    }
    Ok(())
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
