//! Why a request was refused.

use crate::board::Shape;
use crate::outcome::Limit;

/// A request that cannot be carried out. The message is a plain sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is shorter than 2 or longer than 256.
    #[error("{0}x{1} is not a board's shape: sides run from 2 to 256")]
    BadShape(usize, usize),
    /// The cells are not the blank and each tile once.
    #[error("{0}")]
    BadBoard(String),
    /// The text is not moves in the notation asked for.
    #[error("{0}")]
    BadMoves(String),
    /// The move at this index, from 0, names a tile that is not next to the blank.
    #[error("move {number} names tile {1}, which is not next to the blank", number = .0 + 1)]
    StuckTile(usize, u16),
    /// An option has a value that it cannot take.
    #[error("{0}")]
    BadOption(String),
    /// The goal (first shape) and the board (second shape) differ in shape.
    #[error("the goal is {0} but the board is {1}")]
    GoalShape(Shape, Shape),
    /// The request makes no sense, or is too large, for this shape or these options.
    #[error("{0}")]
    Unsupported(String),
    /// A limit ended work that has no partial result.
    #[error("{0}")]
    Stopped(Limit),
    /// A checkpoint, a part of a search or a table cannot be read or written.
    #[error("{0}")]
    Storage(String),
}
