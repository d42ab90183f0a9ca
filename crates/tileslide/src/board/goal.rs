//! Where the tiles have to end up.

use std::fmt;

use super::{Board, Error, Move, Shape};

/// The arrangement to reach. The named goals fit every shape.
///
/// ```
/// use tileslide::{Goal, Shape};
///
/// assert_eq!(Goal::Snail.board(Shape::new(3, 3)?)?.to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, ... and then the blank.
    #[default]
    Last,
    /// The blank and then 1, 2, ...
    First,
    /// A clockwise spiral from the top left that ends in the blank.
    Snail,
    /// This very board.
    Board(Board),
}

impl Goal {
    /// The goal as a board of the given shape.
    ///
    /// # Errors
    /// If the goal is a board of another shape.
    pub fn board(&self, shape: Shape) -> Result<Board, Error> {
        let tiles = 1..=(shape.cells() - 1) as u16;
        let cells = match self {
            Self::Last => tiles.chain([0]).collect(),
            Self::First => [0].into_iter().chain(tiles).collect(),
            Self::Snail => spiral(shape, tiles),
            Self::Board(board) if board.shape() == shape => return Ok(board.clone()),
            Self::Board(board) => {
                return Err(Error::GoalShape { goal: board.shape(), board: shape });
            }
        };
        Ok(Board::from_permutation(shape, cells))
    }
}

fn spiral(shape: Shape, tiles: impl Iterator<Item = u16>) -> Vec<u16> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut cells = vec![0; shape.cells()];
    let (mut cell, mut turns) = (0, 0);
    for tile in tiles {
        cells[cell] = tile;
        cell = loop {
            match shape.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if cells[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    cells
}

/// Prints the goal's name, or its board.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::First => f.write_str("first"),
            Self::Snail => f.write_str("snail"),
            Self::Board(board) => board.fmt(f),
        }
    }
}
