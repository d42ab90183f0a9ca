//! Why a request was refused.

use std::fmt;

use super::moves::BadMove;
use super::parity::Parity;
use super::shape::Shape;

/// A request that cannot be carried out. It prints as a plain sentence that names the cause, and no
/// option: [`Error::remedy`] says which would help, for the caller to put in its own words.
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
    /// Some cells are not a board, or not a goal.
    #[error(transparent)]
    BadCells(#[from] BadCells),
    /// Text or a list does not hold what was to be read from it.
    #[error("{cause}")]
    #[non_exhaustive]
    BadInput {
        /// What is wrong, in plain words.
        cause: String,
        /// What may make it readable.
        remedy: Option<Remedy>,
    },
    /// A move cannot be read or played.
    #[error(transparent)]
    BadMove(#[from] BadMove),
    /// The request needs a board that can reach the goal.
    #[error("{0}")]
    Unsolvable(Parity),
    /// An option has a value that it cannot take, or contradicts another.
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
    /// A puzzle has a goal of its own, and the caller names another.
    #[error("the board came with another goal than the one given")]
    OtherGoal,
    /// The work does not fit within the memory limit.
    #[error("{work} needs a memory limit of {}M", bytes.div_ceil(1 << 20))]
    #[non_exhaustive]
    NeedsMemory {
        /// What was to be done, for people.
        work: String,
        /// The least limit that it fits.
        bytes: u64,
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

impl Error {
    /// What the user could give to be rid of the error.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::BadInput { remedy, .. } => *remedy,
            Self::Stopped(Limit::Rarity) => Some(Remedy::Scramble),
            _ => None,
        }
    }

    pub(crate) fn input(cause: impl ToString) -> Self {
        Self::BadInput { cause: cause.to_string(), remedy: None }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self::BadInput { cause: self.to_string(), remedy: Some(remedy) }
    }

    /// The same, after some words on where it was met.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::BadInput { cause: format!("{place}: {self}"), remedy: self.remedy() }
    }
}

/// What a caller could give, or the input show, to be rid of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// The board's shape, as a size or by its rows.
    Size,
    /// The sign that stands for the blank.
    Blank,
    /// The column of a table that holds the boards.
    Column,
    /// The goal, apart from the input.
    Goal,
    /// A goal with the same look-alike tiles as the board.
    LookAlikeGoal,
    /// That each start is followed by its goal.
    Pairs,
    /// A number of random moves, in the place of a distance.
    Scramble,
}

/// Why some cells are not a board or a goal. Tile 0 is the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what the fields are")]
pub enum BadCells {
    #[error("a {shape} board has {} cells, not {cells}", shape.cells())]
    Count { shape: Shape, cells: usize },
    #[error("row {row} has {cells} cell{} but row 1 has {width}", if *cells == 1 { "" } else { "s" })]
    Ragged { row: usize, cells: usize, width: usize },
    #[error("tile {tile} is too large: a {shape} board has tiles 1 to {}", shape.cells() - 1)]
    TooLarge { tile: u32, shape: Shape },
    #[error("{} appears {} and {} is missing", named(*tile, "tile "), often(*times),
        named(*missing, if *tile == 0 { "tile " } else { "" }))]
    Repeated { tile: u16, times: u32, missing: u16 },
    #[error("the blank {}", if *times == 0 { "is missing".into() } else { format!("appears {}", often(*times)) })]
    Blanks { times: u32 },
    #[error("tile {tile} appears {} but the goal has it {}", often(*times), often(*wanted))]
    NotAsInGoal { tile: u16, times: u32, wanted: u32 },
}

fn named(tile: u16, noun: &str) -> String {
    if tile == 0 { "the blank".to_owned() } else { format!("{noun}{tile}") }
}

fn often(times: u32) -> String {
    match times {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{times} times"),
    }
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
    /// The nodes that a textbook algorithm may generate were spent.
    #[strum(to_string = "the node limit was reached")]
    Nodes,
    /// A textbook algorithm found no path within its depth limit.
    #[strum(to_string = "the depth limit was reached")]
    Depth,
    /// Every move from a beam led to a board that it had held before.
    #[strum(to_string = "the beam met a dead end: a wider one may not")]
    Width,
    /// Boards at a distance could not be drawn uniformly with a bounded effort.
    #[strum(
        to_string = "boards at that distance are too rare, or too hard to prove, to draw fairly"
    )]
    Rarity,
    /// Boards that had to differ kept repeating.
    #[strum(to_string = "the boards keep repeating, so there seem to be no more of that kind")]
    Repeats,
    /// The caller cancelled.
    #[strum(to_string = "the work was cancelled")]
    Cancelled,
}
