//! `tileslide census`

use std::num::NonZeroUsize;

use anyhow::Result;
use tileslide::Shape;

use crate::args::SolverArgs;
use crate::output::{self, Status};
use crate::watch::Watch;

/// Count the boards at each distance from the goal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tileslide census --size 3x3 --hardest")]
pub struct Census {
    /// The shape, width first: 4x3, or 3 for 3x3
    #[arg(long, value_name = "WxH")]
    size: Shape,
    /// Print the boards that are farthest from the goal instead
    #[arg(long)]
    hardest: bool,
    /// Count only the first D distances, 0 to D - 1, which suits any shape
    #[arg(long, value_name = "D", conflicts_with = "hardest")]
    depth: Option<NonZeroUsize>,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Census {
    pub fn run(self) -> Result<Status> {
        let solver = self.solver.solver(self.size)?;
        output::print(|out| {
            if self.hardest {
                let boards = solver.hardest(self.size, &Watch::start(None))?;
                boards.iter().try_for_each(|board| writeln!(out, "{board}"))?;
            } else {
                let counts = match self.depth {
                    Some(depth) => {
                        solver.census_within(self.size, depth.get(), &Watch::start(None))?
                    }
                    None => solver.census(self.size, &Watch::start(None))?,
                };
                (0..)
                    .zip(counts)
                    .try_for_each(|(distance, count)| writeln!(out, "{distance} {count}"))?;
            }
            Ok(Status::Done)
        })
    }
}
