//! Boards, goals and moves.

mod goal;
mod moves;
mod parity;
mod problem;
mod shape;

use std::fmt;

pub use goal::Goal;
pub use moves::{IllegalMove, Metric, Move, MoveOrder, Path};
pub use parity::Parity;
pub(crate) use problem::Problem;
pub use shape::Shape;

use crate::error::Error;

/// An arrangement of the tiles 1, 2, ... and the blank, 0. Each occurs exactly once.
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
    cells: Box<[u16]>,
}

impl Board {
    /// A board from its cells in reading order.
    ///
    /// # Errors
    /// Says which tile is repeated, missing or out of range.
    pub fn new(shape: Shape, cells: impl Into<Vec<u16>>) -> Result<Self, Error> {
        let cells = cells.into();
        check_permutation(shape, &cells).map_err(Error::BadBoard)?;
        Ok(Self::from_permutation(shape, cells))
    }

    /// A board from its rows.
    ///
    /// # Errors
    /// As [`Board::new`], and if the rows differ in length.
    pub fn from_rows<Row: AsRef<[u16]>>(rows: &[Row]) -> Result<Self, Error> {
        let rows: Vec<&[u16]> = rows.iter().map(AsRef::as_ref).collect();
        let width = rows.first().map_or(0, |row| row.len());
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            let (number, cells) = (odd + 1, rows[odd].len());
            return Err(Error::BadBoard(format!(
                "row {number} has {cells} cells but row 1 has {width}"
            )));
        }
        Self::new(Shape::new(width, rows.len())?, rows.concat())
    }

    /// For cells that are a permutation by construction.
    pub(crate) fn from_permutation(shape: Shape, cells: Vec<u16>) -> Self {
        debug_assert_eq!(check_permutation(shape, &cells), Ok(()));
        let blank = cells.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        Self { shape, blank: blank as u16, cells: cells.into() }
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

    /// Moves the blank and gives the tile that slid, or `None` if the edge is in the way.
    pub fn slide(&mut self, step: Move) -> Option<u16> {
        let (from, to) = (self.blank(), self.shape.neighbour(self.blank(), step)?);
        self.cells.swap(from, to);
        self.blank = to as u16;
        Some(self.cells[from])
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

    /// Whether the goal can be reached, and why. Takes time linear in the number of cells.
    ///
    /// # Errors
    /// If the goal is a board of another shape.
    pub fn parity(&self, goal: &Goal) -> Result<Parity, Error> {
        Ok(Problem::new(self, goal)?.parity())
    }
}

fn check_permutation(shape: Shape, cells: &[u16]) -> Result<(), String> {
    let count = shape.cells();
    if cells.len() != count {
        return Err(format!("a {shape} board has {count} cells, not {}", cells.len()));
    }
    let mut times = vec![0u32; count];
    for &tile in cells {
        *times.get_mut(usize::from(tile)).ok_or_else(|| {
            format!("tile {tile} is too large: a {shape} board has tiles 1 to {}", count - 1)
        })? += 1;
    }
    let (Some(repeated), Some(missing)) =
        (times.iter().position(|&n| n > 1), times.iter().position(|&n| n == 0))
    else {
        return Ok(());
    };
    let often = match times[repeated] {
        2 => "twice".to_owned(),
        n => format!("{n} times"),
    };
    Err(match (repeated, missing) {
        (0, _) => format!("the blank appears {often} and tile {missing} is missing"),
        (_, 0) => format!("tile {repeated} appears {often} and the blank is missing"),
        _ => format!("tile {repeated} appears {often} and {missing} is missing"),
    })
}

/// Prints as `1 2 3/4 5 6/7 8 0`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.cells.iter().enumerate() {
            match cell {
                0 => {}
                _ if cell % self.shape.width() == 0 => f.write_str("/")?,
                _ => f.write_str(" ")?,
            }
            write!(f, "{tile}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
