//! The native half of the Python package. `tileslide/_native.pyi` describes it.

mod batch;
mod board;
mod environment;
mod errors;
mod heuristic;
mod labels;
mod paths;
mod photo;
mod process;
mod program;
mod reader;
mod report;
mod runner;
mod search;
mod solver;
mod study;
mod tools;
mod values;

// `Process` relies on the GIL to keep a fork apart from its lock and its count of calls.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        board::Board,
        environment::Environments,
        paths::{Solutions, rewrite},
        photo::find_board,
        photo::match_pictures,
        process::after_fork,
        program::run_program,
        reader::{Reader, board_for},
        report::Report,
        search::{Checkpoint, Search},
        solver::Solver,
        tools::parse_seed,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
