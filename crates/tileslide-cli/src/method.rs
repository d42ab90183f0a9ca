//! The options that choose a textbook method.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tileslide::{Algorithm, Heuristic, Settings};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Textbook methods")]
pub struct Method {
    /// How to search; all but auto are the plain methods of the textbooks
    #[arg(long, value_name = "NAME", default_value_t, value_parser = algorithms())]
    pub algorithm: Algorithm,
    /// What guides astar (which it implies), weighted-astar, greedy or idastar [default: manhattan]
    #[arg(long, value_name = "NAME", value_parser = heuristics())]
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

pub fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    let names = Algorithm::ALL.iter().map(|algorithm| algorithm.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub fn heuristics() -> impl TypedValueParser<Value = Heuristic> {
    let names = Heuristic::ALL.iter().map(|heuristic| heuristic.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
