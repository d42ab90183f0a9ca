//! The `tileslide` command of the wheel.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the program's command line, and gives its exit code.
#[pyfunction]
pub fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tileslide_cli::run(&arguments))
}
