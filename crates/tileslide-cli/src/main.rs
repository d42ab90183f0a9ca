//! The `tileslide` program.

mod args;
mod attempts;
mod bar;
mod batch;
mod cases;
mod commands;
mod input;
mod json;
mod judge;
mod method;
mod output;
mod remarks;
mod source;
mod trace;
mod watch;

use std::process::ExitCode;

use clap::Parser;

/// Solve, check, generate and show sliding-tile puzzles
#[derive(Parser)]
#[command(name = "tileslide", version)]
#[command(after_help = "Example:\n  tileslide solve -b '2 3 4/1 5 0/7 6 8'")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|error| output::failure(&error)).code().into()
}
