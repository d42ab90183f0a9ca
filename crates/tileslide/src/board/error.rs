//! Why a request was refused.

use super::moves::{IllegalMove, Move};
use super::parity::Parity;
use super::shape::Shape;

/// A request that cannot be carried out. The message is a plain sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is shorter than 2 or longer than 256.
    #[error("{width}x{height} is not a board's shape: sides run from 2 to 256")]
    #[non_exhaustive]
    BadShape {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// The cells are not the blank and each tile once.
    #[error("{0}")]
    BadBoard(String),
    /// The text is not moves in the notation asked for.
    #[error("{0}")]
    BadMoves(String),
    /// A move would take the blank off the board.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// A move names a tile that is in neither the blank's row nor its column.
    #[error("move {} names tile {tile}, which is not next to the blank", index + 1)]
    #[non_exhaustive]
    StuckTile {
        /// The move's place in the path, from 0.
        index: usize,
        /// The tile that it names.
        tile: u16,
    },
    /// A move names a tile and a way in which it cannot slide.
    #[error("move {}: tile {tile} cannot slide {}", index + 1, way.word())]
    #[non_exhaustive]
    WrongWay {
        /// The move's place among those written, from 0.
        index: usize,
        /// The tile that it names.
        tile: u16,
        /// The way that the tile was to go.
        way: Move,
    },
    /// The request needs a board that can reach the goal.
    #[error("{0}")]
    Unsolvable(Parity),
    /// An option has a value that it cannot take.
    #[error("{0}")]
    BadOption(String),
    /// The goal and the board differ in shape.
    #[error("the goal is {goal} but the board is {board}")]
    #[non_exhaustive]
    GoalShape {
        /// The goal's shape.
        goal: Shape,
        /// The board's shape.
        board: Shape,
    },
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

/// What cut a piece of work short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    #[strum(to_string = "the time limit was reached")]
    Time,
    /// Going on would take more memory than allowed.
    #[strum(to_string = "the memory limit was reached")]
    Memory,
    /// The fixed amount of work was spent.
    #[strum(to_string = "the work allowed was spent")]
    Effort,
    /// The caller cancelled.
    #[strum(to_string = "the work was cancelled")]
    Cancelled,
}
