//! The `tileslide` program, as a function that the Python package can call too.
//!
//! To solve puzzles from Rust, use the crate `tileslide`.

mod args;
mod bar;
mod batch;
mod commands;
mod help;
mod input;
mod interrupt;
mod json;
mod judge;
mod method;
mod output;
mod picture_file;
mod records;
mod remarks;
mod source;
mod trace;
mod watch;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

/// Solve, check, generate and show sliding-tile puzzles
#[derive(Parser)]
#[command(name = "tileslide", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// The commands and their options, from which the manual pages and completions are made.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Runs a command line, which starts with the program's name, and gives the exit code. It may also end the process.
pub fn run(arguments: &[OsString]) -> u8 {
    // Only a run that ends in help or an error pays for the grouped page.
    let cli = Cli::try_parse_from(arguments).unwrap_or_else(|error| {
        help::grouped(command()).get_matches_from(arguments);
        error.exit()
    });
    cli.command.run().unwrap_or_else(|error| output::failure(&error)).code()
}
