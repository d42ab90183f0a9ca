//! Boards, goals and moves.

mod advice;
mod check;
mod classes;
mod error;
mod goal;
mod moves;
mod packed;
mod parity;
mod partial;
mod problem;
pub(crate) mod rank;
mod shape;

use std::fmt;

pub use advice::Advice;
pub(crate) use classes::Classes;
pub use error::{Error, Limit};
pub use goal::Goal;
pub use moves::{IllegalMove, Metric, Move, MoveOrder, Path};
pub use packed::Eights;
pub(crate) use packed::Packed;
pub use parity::Parity;
pub use partial::PartialGoal;
pub(crate) use problem::{Naming, Problem};
pub use shape::Shape;

/// An arrangement of the tiles 1, 2, ... and the blank, 0. Each occurs exactly once, unless the board
/// was made for a goal with look-alike tiles: see [`Board::for_goal`].
///
/// ```
/// use tileslide::{Board, Move};
///
/// let mut board = Board::from_rows(&[[1, 2], [0, 3]])?;
/// assert_eq!(board.slide(Move::Right), Some(3));
/// assert_eq!(board.to_string(), "1 2/3 0");
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    blank: u16,
    has_look_alikes: bool,
    cells: Box<[u16]>,
}

impl Board {
    /// For cells that are a permutation by construction.
    pub(crate) fn from_permutation(shape: Shape, cells: Vec<u16>) -> Self {
        debug_assert_eq!(cells.len(), shape.cells());
        let blank = cells.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        Self { shape, blank: blank as u16, has_look_alikes: false, cells: cells.into() }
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
        self.cells.swap(from, to);
        self.blank = to as u16;
        Some(self.cells[from])
    }

    /// The tiles in line with the blank in one direction, the nearest first.
    pub(crate) fn tiles_towards(&self, step: Move) -> impl Iterator<Item = u16> {
        let next = move |&cell: &usize| self.shape.neighbour(cell, step);
        std::iter::successors(Some(self.blank()), next).skip(1).map(|cell| self.cells[cell])
    }

    /// The board that a path leads to.
    ///
    /// # Errors
    /// The first move that would take the blank off the board.
    pub fn after(&self, path: &Path) -> Result<Self, IllegalMove> {
        let mut board = self.clone();
        for (index, &step) in path.moves().iter().enumerate() {
            board.slide(step).ok_or(IllegalMove { index, step })?;
        }
        Ok(board)
    }
}

/// Prints as `1 2 3/4 5 6/7 8 0`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, self.shape, self.cells.iter())
    }
}

/// Serialises as it prints.
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn write_cells(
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
