//! Every option of a solver, and the one place where they are checked. The time limit and the
//! threads are the caller's, and come through a `Control` and the current rayon pool.

mod method;
mod names;
mod options;
mod search;

pub use method::{Method, Textbook, Ties};
pub use names::{Algorithm, GoalTest, Heuristic};
pub use options::Settings;
pub use search::SearchOptions;
