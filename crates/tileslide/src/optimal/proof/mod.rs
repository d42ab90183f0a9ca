//! Proofs of shortest paths: on better tables as the search amortises them, on all cores once it is
//! large, or in *parts*, which are pieces of the search that the caller runs.

mod beam;
mod checkpoint_file;
mod context;
mod eight;
mod first_moves;
mod forecast;
mod iteration;
mod parallel;
mod prove;
mod split;
mod stored;
#[cfg(test)]
mod tests;

pub(crate) use checkpoint_file::{CheckpointFile, SAVE_EVERY};
pub(crate) use context::{Context, needs_memory, stopped};
pub(crate) use eight::{eight_table, looks_up_eight, solve_eight};
pub(crate) use first_moves::{FirstMoves, Root, is_settled, settle_first_moves};
pub(crate) use forecast::forecast;
pub(crate) use parallel::Observer;
pub(crate) use prove::{prove, prove_without_tables};
pub use split::{Part, PartResult, SplitSearch};
pub(crate) use split::{Task, run_part};
