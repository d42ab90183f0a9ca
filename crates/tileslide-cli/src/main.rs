//! The `tileslide` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    tileslide_cli::run(&Vec::from_iter(std::env::args_os())).into()
}
