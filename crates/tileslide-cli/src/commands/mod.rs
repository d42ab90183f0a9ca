//! The commands, a file each.

mod census;
mod compare;
mod completions;
mod generate;
mod info;
mod judge;
mod moves;
mod play;
mod rank;
mod show;
mod solve;
mod tables;
mod verify;

use anyhow::Result;

use crate::output::Status;

#[derive(clap::Subcommand)]
// Declaring the options of all commands would be a fifth of a short run.
#[command(defer = true)]
pub enum Command {
    Solve(solve::Solve),
    Info(info::Info),
    Generate(generate::Generate),
    Census(census::Census),
    Tables(tables::Tables),
    Verify(verify::Verify),
    Play(play::Play),
    Moves(moves::Moves),
    Rank(rank::Rank),
    Unrank(rank::Unrank),
    Judge(judge::Judge),
    Compare(compare::Compare),
    Show(show::Show),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Tables(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Moves(command) => command.run(),
            Self::Rank(command) => command.run(),
            Self::Unrank(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
