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
//! The library never prints and never reads a clock. Time limits, cancellation and progress go
//! through a [`Control`] that the caller supplies. Parallel work runs on the current rayon pool.

mod approx;
mod board;
mod control;
mod draw;
#[doc(hidden)]
pub mod eight;
mod error;
mod files;
mod generate;
mod memory;
mod notation;
#[cfg(test)]
mod oracle;
mod outcome;
mod rank;
mod search;
mod solver;
mod sys;
mod table;
mod textbook;
mod threads;

pub use board::{Board, Goal, IllegalMove, Metric, Move, MoveOrder, Parity, Path, Shape};
pub use control::{Control, Event, Unlimited};
pub use draw::Picture;
pub use error::Error;
pub use generate::Shuffler;
pub use notation::{BoardReader, Entry, Notation};
pub use outcome::{Limit, Outcome, Solution, Work};
pub use solver::{Checkpoint, Info, Part, PartResult, Solver, SplitSearch};
pub use table::{Cache, CachedTable};
pub use textbook::{Algorithm, Heuristic};
pub use threads::Threads;
