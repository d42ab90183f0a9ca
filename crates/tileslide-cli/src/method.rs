//! The options that choose a textbook method.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tileslide::{Algorithm, Board, Goal, Heuristic, Solver};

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
    /// Whether a textbook method takes the place of the solver's own.
    pub fn is_textbook(self) -> bool {
        self.algorithm != Algorithm::Auto || self.heuristic.is_some() || self.weight.is_some()
    }

    /// The solver with this method. Options that contradict each other are refused here, once,
    /// and not for each board.
    pub fn apply(self, solver: Solver) -> Result<Solver> {
        if !self.is_textbook() {
            return Ok(solver);
        }
        let mut solver = solver.algorithm(self.algorithm);
        if let Some(heuristic) = self.heuristic {
            solver = solver.heuristic(heuristic);
        }
        if let Some(weight) = self.weight {
            solver = solver.weight(weight);
        }
        // An unsolvable board has the settings checked and starts no search.
        solver.clone().goal(Goal::Last).solve(&Board::from_rows(&[[2, 1], [3, 0]])?)?;
        Ok(solver)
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
