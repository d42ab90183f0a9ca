//! The options that choose a textbook method.

use std::ffi::OsStr;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use tileslide::{Algorithm, Heuristic, Settings};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Textbook methods")]
pub struct Method {
    /// How to search; all but auto are the plain methods of the textbooks
    #[arg(long, value_name = "NAME", default_value_t, value_parser = Named(Algorithm::ALL))]
    pub algorithm: Algorithm,
    /// What guides astar (which it implies), weighted-astar, greedy or idastar [default: manhattan]
    #[arg(long, value_name = "NAME", value_parser = Named(Heuristic::ALL))]
    pub heuristic: Option<Heuristic>,
    /// For weighted-astar (which it implies): paths are at most W times the shortest [default: 2]
    #[arg(long, value_name = "W")]
    pub weight: Option<f64>,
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
