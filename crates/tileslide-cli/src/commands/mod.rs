//! The commands, a file each.

mod solve;

use anyhow::Result;

use crate::output::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(),
        }
    }
}
