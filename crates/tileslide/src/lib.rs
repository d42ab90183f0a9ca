//! A solver for sliding-tile puzzles of any shape and goal.
//!
//! ```
//! use tileslide::{Board, Solver};
//!
//! let board = Board::from_rows(&[[2, 3, 4], [1, 5, 0], [7, 6, 8]])?;
//! let outcome = Solver::new().solve(&board)?;
//! assert_eq!(outcome.solution().unwrap().path().to_string(), "ullddrurdllurdruldr");
//! # Ok::<(), tileslide::Error>(())
//! ```
//!
//! A [`Puzzle`] is a [`Board`] with its [`Goal`], and a [`Solver`] gives it an [`Outcome`]. The other
//! jobs each have a module.
//!
//! The library never prints. Time limits, cancellation and progress go through a [`Control`] that the
//! caller supplies, such as a [`TimeLimit`]. Parallel work runs on the current rayon pool.
//!
//! | Feature | Adds | By default |
//! |---|---|---|
//! | `draw` | [`draw`]: boards and paths as SVG | yes |
//! | `gif` | `Picture::gif` | no |
//! | `photo` | [`photo`]: boards from screenshots and photos | yes |
//! | `compare` | [`compare`]: several methods on the same boards | yes |
//! | `unicode` | UTF-16, and full-width digits. Without it, text has to be UTF-8 in the normal form NFKC, which saves about 350 KB. | yes |

pub mod analysis;
mod anytime;
mod approx;
pub mod board;
#[cfg(feature = "compare")]
pub mod compare;
pub mod control;
#[cfg(feature = "draw")]
pub mod draw;
pub mod environment;
mod files;
pub mod generate;
pub mod io;
mod optimal;
#[cfg(test)]
mod oracle;
pub mod paths;
#[cfg(feature = "photo")]
pub mod photo;
pub mod settings;
mod solver;
mod sys;
pub mod textbook;
#[cfg(any(test, feature = "tuning"))]
#[doc(hidden)]
pub mod tuning;

/// The cache of pattern databases, and the table of all 3x3 answers.
pub mod tables {
    pub use crate::board::Eights;
    pub use crate::optimal::eight::EightTable;
    pub use crate::optimal::table::{Cache, CachedTable};
}

/// One search in parts that run anywhere, and the file that keeps a long search safe.
pub mod distributed {
    pub use crate::optimal::proof::{Part, PartResult, SplitSearch};
    pub use crate::solver::Checkpoint;
}

/// What the program and the Python package share. It is not for users, and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::files::write_file;
    pub use crate::solver::{Batch, BatchClient};
}

#[doc(inline)]
pub use {
    board::{Board, Error, Goal, Metric, Move, Path, Puzzle, Shape},
    control::{Control, Outcome, Solution, TimeLimit, Unlimited},
    settings::Settings,
    solver::{Solutions, Solver},
};

// The names that the examples of the modules start from.
#[cfg(feature = "compare")]
#[doc(no_inline)]
pub use compare::Comparison;
#[cfg(feature = "draw")]
#[doc(no_inline)]
pub use draw::Picture;
#[doc(no_inline)]
pub use {
    control::Threads,
    distributed::{Checkpoint, Part},
    generate::Shuffler,
    io::{BoardReader, Entry, Notation, ReadOptions, Rewrite},
    settings::{Algorithm, Heuristic},
    tables::{Cache, Eights},
};
