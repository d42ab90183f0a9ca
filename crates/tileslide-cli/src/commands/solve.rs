//! `tileslide solve`

use std::time::Duration;

use anyhow::Result;
use tileslide::{MoveOrder, Outcome};

use crate::args::{self, NotationArg, SolverArgs};
use crate::input::Input;
use crate::output::{Status, TextOrJson};
use crate::watch::Watch;

/// Print the moves that solve each board
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '2 3 4 1 5 x 7 6 8' | tileslide solve")]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    notation: NotationArg,
    /// Of several shortest paths, give the first in this order of the blank's moves
    #[arg(long, value_name = "ORDER", default_value_t)]
    prefer: MoveOrder,
    /// Give only answers that are proven shortest, at any size
    #[arg(long)]
    optimal: bool,
    /// Keep improving each board's path for this long; 0 gives the first path found
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let solver = self.solver.solver(self.input.size)?.prefer(self.prefer).optimal(self.optimal);
        self.input.answer_each(TextOrJson::Text, |board, out| {
            let (text, status) = match solver.solve_with(board, &Watch::start(self.time_limit))? {
                Outcome::Solved(found) => {
                    (self.notation.notation.write(found.path(), board), Status::Done)
                }
                Outcome::Unsolvable(_) => ("unsolvable".to_owned(), Status::Done),
                _ => ("unknown".to_owned(), Status::GaveUp),
            };
            writeln!(out, "{text}")?;
            Ok(status)
        })
    }
}
