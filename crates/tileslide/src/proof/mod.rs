//! Proofs of shortest paths: on better tables as the search earns them, on all cores once it is
//! large, or in parts that the caller runs.

mod eight;
mod forecast;
mod parallel;
mod prover;
mod record;
mod setup;
mod split;
mod stored;
mod tables;

pub(crate) use parallel::Observer;
pub(crate) use prover::Prover;
pub(crate) use record::{Record, SAVE_EVERY};
pub(crate) use split::Task;
pub use split::{Part, PartResult, SplitSearch};
