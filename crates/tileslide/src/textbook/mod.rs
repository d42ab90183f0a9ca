//! The algorithms of the textbooks, written to be read.
//!
//! There are five loops: `breadth_first`, `depth_first`, `best_first`, `deepening` and `beam`. Each
//! takes its moves from `Rules` and reports to a `Meter`, which counts the work and ends it at a
//! limit. The informed ones ask an `Evaluator`. All of them expect a solvable board. `run` picks one
//! by the settings.

mod beam;
mod best_first;
mod breadth_first;
mod deepening;
mod depth_first;
mod estimates;
mod evaluator;
mod expansion;
mod heuristic;
mod meter;
mod own;
mod rules;
mod run;
#[cfg(test)]
mod tests;
mod visited;

pub(crate) use estimates::{estimates, every_estimate};
pub use expansion::Expansion;
pub(crate) use meter::TOLERANCE;
pub use own::{BoardArray, OwnHeuristic};
pub(crate) use own::{Estimate, one_by_one};
pub(crate) use run::Request;
