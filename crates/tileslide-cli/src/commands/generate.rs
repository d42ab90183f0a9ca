//! `tileslide generate`

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use anyhow::Result;
use tileslide::generate::{Selection, parse_seed};
use tileslide::{Error, Shape, Shuffler};

use crate::args::SolverArgs;
use crate::output::{self, Status};
use crate::watch::Watch;

/// Print random boards that are solvable, or of a given difficulty
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tileslide generate --size 4x4 --count 10 --distance 30..40")]
pub struct Generate {
    /// The shape, width first: 4x3, or 4 for 4x4
    #[arg(long, value_name = "WxH")]
    size: Shape,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards: a number, or any text [default: a new one each time]
    #[arg(long, value_name = "K", value_parser = parse_seed)]
    seed: Option<u64>,
    /// The length of the shortest path: D, or A..B with both ends included
    #[arg(long, value_name = "D", value_parser = range)]
    distance: Option<RangeInclusive<u32>>,
    /// Make N random moves from the goal, or A..B, at any size; the shortest path may be shorter
    #[arg(long, value_name = "N", value_parser = range, conflicts_with_all = ["distance", "unsolvable"])]
    scramble: Option<RangeInclusive<u32>>,
    /// Keep the blank in its goal cell, as games do
    #[arg(long)]
    blank_home: bool,
    /// Boards that cannot be solved
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    /// No board twice
    #[arg(long)]
    unique: bool,
    /// The same number of boards at each distance of the range
    #[arg(long, requires = "distance", conflicts_with = "unsolvable")]
    balanced: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("write a number of moves such as 20, or a range such as 20..25"),
    }
}

impl Generate {
    pub fn run(self) -> Result<Status> {
        let (size, seed) = (self.size, self.seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
        if self.distance.is_none() && self.scramble.is_none() {
            output::note_unused(
                "--metric",
                &self.solver.metric,
                "without --distance or --scramble",
            );
        }
        let solver = self.solver.solver(size)?;
        let shuffler = Shuffler::new(size, &solver.settings().goal, seed)?;
        let mut selection = Selection::default();
        (selection.count, selection.distances) = (self.count, self.distance);
        (selection.scramble, selection.blank_home) = (self.scramble, self.blank_home);
        (selection.unsolvable, selection.unique, selection.balanced) =
            (self.unsolvable, self.unique, self.balanced);
        let watch = Watch::start(None);
        let printed = output::print(|out| {
            for board in selection.boards(&solver, shuffler, &watch)? {
                writeln!(out, "{}", board?)?;
            }
            Ok(Status::Done)
        });
        if let Err(error) = &printed
            && let Some(error @ Error::Stopped(_)) = error.downcast_ref()
        {
            output::note(format_args!("gave up: {}", output::with_advice(error)));
            return Ok(Status::GaveUp);
        }
        printed
    }
}
