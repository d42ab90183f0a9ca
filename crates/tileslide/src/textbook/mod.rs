//! The algorithms of the textbooks, written to be read.
//!
//! There are three loops: [`breadth_first`], [`best_first`] and [`deepening`]. Each takes its moves
//! from [`Rules`] and reports to a [`Meter`], which counts the work and ends it at a limit. All of
//! them expect a solvable board.

pub(crate) mod best_first;
pub(crate) mod breadth_first;
pub(crate) mod deepening;
mod heuristic;
mod meter;
mod names;
mod rules;
mod visited;

#[cfg(test)]
mod tests;

pub(crate) use heuristic::Estimator;
pub(crate) use meter::Meter;
pub use names::{Algorithm, Heuristic};
pub(crate) use rules::Rules;
pub(crate) use visited::{Hashed, Ranked, Visited};
