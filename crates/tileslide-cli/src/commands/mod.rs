//! The commands, a file each.

mod completions;
mod judge;
mod rank;
mod solve;
mod verify;

use anyhow::Result;

use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Verify(verify::Verify),
    Rank(rank::Rank),
    Unrank(rank::Unrank),
    Judge(judge::Judge),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Rank(command) => command.run(),
            Self::Unrank(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
