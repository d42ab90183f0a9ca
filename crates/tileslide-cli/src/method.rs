//! The options that choose a textbook method.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use tileslide::settings::{GoalTest, SearchOptions};
use tileslide::{Algorithm, Heuristic, Settings};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Textbook methods")]
pub struct Method {
    /// How to search; all but auto are the plain methods of the textbooks
    #[arg(long, value_name = "NAME", default_value_t, value_parser = Named(Algorithm::ALL))]
    pub algorithm: Algorithm,
    /// What guides astar (which it implies), weighted-astar, greedy, idastar or beam [default: manhattan]
    #[arg(long, value_name = "NAME", value_parser = Named(Heuristic::ALL))]
    pub heuristic: Option<Heuristic>,
    /// For weighted-astar (which it implies): paths are at most W times the shortest [default: 2]
    #[arg(long, value_name = "W")]
    pub weight: Option<f64>,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Textbook methods")]
pub struct SearchArgs {
    /// The boards that beam keeps at each depth [default: 100]
    #[arg(long, value_name = "N")]
    width: Option<NonZeroUsize>,
    /// When a board is tested for being the goal [default: generated for bfs, else expanded]
    #[arg(long, value_name = "WHEN", value_parser = Named(GoalTest::ALL))]
    goal_test: Option<GoalTest>,
    /// Look for no path of more than N moves
    #[arg(long, value_name = "N")]
    depth_limit: Option<u32>,
    /// Generate no more than N nodes for a board
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
}

impl SearchArgs {
    pub fn get(self) -> SearchOptions {
        let mut options = SearchOptions::default();
        (options.width, options.goal_test) = (self.width, self.goal_test);
        (options.depth_limit, options.max_nodes) = (self.depth_limit, self.max_nodes);
        options
    }
}

impl Method {
    pub fn apply(self, settings: &mut Settings) {
        settings.algorithm = self.algorithm;
        settings.heuristic = self.heuristic;
        settings.weight = self.weight;
    }
}

/// Lists the choices for help and completion, and leaves the reading to the library, which knows
/// other names too.
#[derive(Clone)]
pub struct Named<T: 'static>(pub &'static [T]);

impl<T: Copy + Send + Sync + Into<&'static str> + FromStr<Err = tileslide::Error>> TypedValueParser
    for Named<T>
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|&choice| PossibleValue::new(choice.into()))))
    }
}
