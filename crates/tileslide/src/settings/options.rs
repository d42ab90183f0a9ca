//! The options as a caller gives them.

use super::method::{Method, Textbook, Ties};
use super::names::{Algorithm, Heuristic};
use super::search::SearchOptions;
use crate::board::{Error, Goal, Metric};
use crate::control::MemoryLimit;

const DEFAULT_WEIGHT: f64 = 2.0;

/// The options of a [`Solver`](crate::Solver), whose methods of the same names describe them.
/// `optimal`, `stages`, `algorithm`, `heuristic`, `weight` and `search` make one choice:
/// [`Settings::method`].
///
/// ```
/// use tileslide::{Metric, Settings, Solver};
///
/// let mut settings = Settings::default();
/// settings.metric = Metric::Multi;
/// settings.set("algorithm", "greedy")?;
/// assert!(Solver::new().with_settings(settings.clone()).is_ok());
/// settings.optimal = true;
/// assert!(Solver::new().with_settings(settings).is_err());
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// What to reach.
    pub goal: Goal,
    /// How lengths are counted.
    pub metric: Metric,
    /// Which of several shortest paths is the answer.
    pub prefer: Ties,
    /// Whether to give only proven answers, at any size.
    pub optimal: bool,
    /// What tables and search may take together.
    pub memory: MemoryLimit,
    /// A textbook algorithm in place of the solver's own methods.
    pub algorithm: Algorithm,
    /// What guides an informed algorithm.
    pub heuristic: Option<Heuristic>,
    /// The weight of weighted A*.
    pub weight: Option<f64>,
    /// The other options of a textbook algorithm.
    pub search: SearchOptions,
    /// Whether to solve as a person does: the top row, then the left column, and so on.
    pub stages: bool,
}

impl Settings {
    /// Sets the field of this name from text, for callers that get their options by name.
    ///
    /// # Errors
    /// If there is no such field, or the text is no value of it.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let wants = |kind| Error::BadOption(format!("{name} has to be {kind}, not {text:.20}"));
        let flag = || text.to_lowercase().parse().map_err(|_| wants("true or false"));
        let positive = || text.parse().map(Some).map_err(|_| wants("a whole number from 1 up"));
        let whole = |_| wants("a whole number from 0 up");
        match name {
            "goal" => self.goal = text.parse()?,
            "metric" => self.metric = text.parse()?,
            "prefer" => self.prefer = text.parse()?,
            "optimal" => self.optimal = flag()?,
            "stages" => self.stages = flag()?,
            "memory" => {
                let bytes = text.parse().ok().filter(|&bytes| bytes > 0).map(MemoryLimit::Bytes);
                self.memory = bytes.ok_or_else(|| wants("1 or more whole bytes"))?;
            }
            "algorithm" => self.algorithm = text.parse()?,
            "heuristic" => self.heuristic = Some(text.parse()?),
            "weight" => self.weight = Some(text.parse().map_err(|_| wants("a number"))?),
            "width" => self.search.width = positive()?,
            "batch" => self.search.batch = positive()?,
            "goal_test" => self.search.goal_test = Some(text.parse()?),
            "depth_limit" => self.search.depth_limit = Some(text.parse().map_err(whole)?),
            "max_nodes" => self.search.max_nodes = Some(text.parse().map_err(whole)?),
            _ => return Err(Error::BadOption(format!("there is no setting {name}"))),
        }
        Ok(())
    }

    /// The method that the options choose. A weight, a width or a heuristic implies its algorithm.
    ///
    /// # Errors
    /// If they contradict each other.
    pub fn method(&self) -> Result<Method, Error> {
        let refuse = |why: String| Err(Error::BadOption(why));
        let algorithm = match self.algorithm {
            Algorithm::Auto if self.weight.is_some() => Algorithm::WeightedAstar,
            Algorithm::Auto if self.search.width.is_some() => Algorithm::Beam,
            Algorithm::Auto if self.heuristic.is_some() => Algorithm::Astar,
            named => named,
        };
        let weight = match (self.weight, algorithm == Algorithm::WeightedAstar) {
            (Some(weight), _) if !(1.0..f64::INFINITY).contains(&weight) => {
                return refuse(format!("a weight is a number from 1 up, not {weight}"));
            }
            (Some(_), false) => {
                return refuse(format!("{algorithm} takes no weight: only weighted-astar does"));
            }
            (weight, true) => weight.unwrap_or(DEFAULT_WEIGHT),
            (None, false) => 1.0,
        };
        if let Some((option, takers)) = self.search.unused_by(&[algorithm]) {
            return refuse(format!("{algorithm} takes no {option}: that needs {takers}"));
        }
        let (heuristic, search) = (self.heuristic.unwrap_or_default(), self.search);
        let textbook = Textbook { algorithm, heuristic, weight, search };
        match (algorithm, self.optimal, self.stages) {
            (_, true, true) => {
                refuse("a path in stages is not the shortest, so it cannot be optimal".to_owned())
            }
            (Algorithm::Auto, true, _) => Ok(Method::Optimal),
            (Algorithm::Auto, _, true) => Ok(Method::Stages),
            (Algorithm::Auto, ..) => Ok(Method::Auto),
            _ if self.heuristic.is_some() && !algorithm.is_informed() => refuse(format!(
                "{algorithm} takes no heuristic: only astar, weighted-astar, greedy, idastar and beam do"
            )),
            (_, _, true) => refuse(format!("{algorithm} does not solve in stages")),
            (_, true, _) if !textbook.is_admissible() => refuse(format!(
                "{algorithm} cannot give optimal answers: it proves no path shortest"
            )),
            _ => Ok(Method::Textbook(textbook)),
        }
    }
}
