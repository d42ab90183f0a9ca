//! Runs the textbook algorithm that the caller named, and keeps its tables for the next board.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::Solver;
use crate::board::{Path, Problem, Shape};
use crate::control::{Control, try_lock};
use crate::error::Error;
use crate::outcome::{Limit, Outcome, Solution, Work};
use crate::textbook::best_first::{self, Priority};
use crate::textbook::breadth_first::{self, Search};
use crate::textbook::{
    Algorithm, Estimator, Hashed, Heuristic, Meter, Ranked, Rules, Visited, deepening,
};

const DEFAULT_WEIGHT: f64 = 2.0;

/// The textbook settings of a solver.
#[derive(Clone, Default)]
pub(super) struct Textbook {
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    weight: Option<f64>,
    kept: Arc<Kept>,
}

/// What one board's work leaves for the next, by the blank's goal cell and what else it rests on.
#[derive(Default)]
struct Kept {
    ranked: Searches<Ranked>,
    hashed: Searches<Hashed>,
    estimators: Mutex<HashMap<(usize, Shape, Heuristic), Arc<Estimator>>>,
}

type Searches<V> = Mutex<HashMap<(usize, Rules), Search<V>>>;

impl Solver {
    /// Uses a textbook algorithm in place of the solver's own methods.
    ///
    /// It answers [`Outcome::Unknown`] at a time limit, or when its search would outgrow
    /// [`Solver::memory`]. Calls that need more than that together take turns.
    /// Greedy search and weighted A* prove nothing: their lower bound is 0.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.textbook.algorithm = algorithm;
        self
    }

    /// Sets the estimate that guides an informed [`Algorithm`], in place of Manhattan distance.
    /// If no algorithm is named, this picks A*.
    #[must_use]
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.textbook.heuristic = Some(heuristic);
        self
    }

    /// Sets the weight of [`Algorithm::WeightedAstar`], 1 or more, in place of 2. Its paths are
    /// at most that many times as long as the shortest. If no algorithm is named, this picks it.
    #[must_use]
    pub fn weight(mut self, weight: f64) -> Self {
        self.textbook.weight = Some(weight);
        self
    }

    /// The textbook algorithm's answer, or `None` if none was asked for.
    pub(super) fn solve_by_textbook(
        &self,
        problem: &Problem,
        control: &dyn Control,
    ) -> Result<Option<Outcome>, Error> {
        let textbook = &self.textbook;
        if textbook.is_off() {
            return Ok(None);
        }
        textbook.check(self.optimal)?;
        let parity = problem.parity();
        if !parity.is_solvable() {
            return Ok(Some(Outcome::Unsolvable(parity)));
        }
        Estimator::check(textbook.heuristic.unwrap_or_default(), problem.shape)?;

        let rules = Rules { shape: problem.shape, metric: self.metric, prefer: self.prefer };
        let budget = self.shelf.budget(self.memory);
        let (mut work, mut lower_bound) = (Work::default(), 0);
        // A search takes memory as it grows. If others have it, it starts again once all is free.
        let mut search = |reserved| {
            let mut meter = Meter::new(problem.shape, budget.reserve(reserved, control)?, control);
            let found = textbook.search(problem, rules, &mut meter);
            (work, lower_bound) = (meter.work, meter.lower_bound);
            if meter.was_crowded { Ok(None) } else { found.map(Some) }
        };
        let found = search(0)
            .transpose()
            .or_else(|| search(self.memory).transpose())
            .unwrap_or(Err(Limit::Memory));
        Ok(Some(match found {
            Ok(path) if textbook.finds_shortest() => {
                Outcome::Solved(Solution::proven(path, self.metric, work))
            }
            Ok(path) => Outcome::Solved(Solution::new(path, self.metric, 0, work)),
            Err(limit) => Outcome::Unknown { limit, lower_bound, work },
        }))
    }
}

impl Textbook {
    pub(super) fn is_off(&self) -> bool {
        self.chosen() == Algorithm::Auto
    }

    pub(super) fn shares_one_search(&self) -> bool {
        matches!(self.algorithm, Algorithm::ReverseBfs | Algorithm::ReverseBfsMap)
    }

    fn chosen(&self) -> Algorithm {
        match self.algorithm {
            Algorithm::Auto if self.weight.is_some() => Algorithm::WeightedAstar,
            Algorithm::Auto if self.heuristic.is_some() => Algorithm::Astar,
            named => named,
        }
    }

    fn priority(&self) -> Priority {
        match self.chosen() {
            Algorithm::Greedy => Priority::GREEDY,
            Algorithm::WeightedAstar => Priority::weighted(self.weight.unwrap_or(DEFAULT_WEIGHT)),
            _ => Priority::ASTAR,
        }
    }

    fn finds_shortest(&self) -> bool {
        self.priority() == Priority::ASTAR
    }

    /// Refuses settings that contradict each other.
    fn check(&self, optimal: bool) -> Result<(), Error> {
        let algorithm = self.chosen();
        let fault = match self.weight {
            Some(weight) if !(1.0..f64::INFINITY).contains(&weight) => {
                format!("a weight is a number from 1 up, not {weight}")
            }
            Some(_) if algorithm != Algorithm::WeightedAstar => {
                format!("{algorithm} takes no weight: only weighted-astar does")
            }
            _ if self.heuristic.is_some() && !algorithm.is_informed() => format!(
                "{algorithm} takes no heuristic: only astar, weighted-astar, greedy and idastar do"
            ),
            _ if optimal && !self.finds_shortest() => {
                format!("{algorithm} cannot give optimal answers: it proves no path shortest")
            }
            _ => return Ok(()),
        };
        Err(Error::BadOption(fault))
    }

    fn search(&self, start: &Problem, rules: Rules, meter: &mut Meter<'_>) -> Result<Path, Limit> {
        match self.chosen() {
            Algorithm::ReverseBfs => look_up(&self.kept.ranked, start, rules, meter),
            Algorithm::ReverseBfsMap => look_up(&self.kept.hashed, start, rules, meter),
            Algorithm::Bfs => breadth_first::forward(start, rules, meter),
            Algorithm::Bidirectional => breadth_first::bidirectional(start, rules, meter),
            Algorithm::Iddfs => deepening::search(start, rules, |_| 0, meter),
            Algorithm::Idastar => {
                deepening::search(start, rules, self.estimate(start, rules, meter)?, meter)
            }
            Algorithm::Astar | Algorithm::WeightedAstar | Algorithm::Greedy => {
                let estimate = self.estimate(start, rules, meter)?;
                best_first::search(start, rules, self.priority(), estimate, meter)
            }
            Algorithm::Auto => unreachable!("auto is no textbook algorithm"),
        }
    }

    /// The heuristic as a function that counts in the metric of the rules.
    fn estimate(
        &self,
        start: &Problem,
        rules: Rules,
        meter: &mut Meter<'_>,
    ) -> Result<impl Fn(&Problem) -> u32 + use<>, Limit> {
        let heuristic = self.heuristic.unwrap_or_default();
        let key = (start.blank_home(), start.shape, heuristic);
        let mut estimators = meter.control.wait_for(|| try_lock(&self.kept.estimators))?;
        let estimator = match estimators.get(&key) {
            Some(known) => Arc::clone(known),
            None => Arc::new(Estimator::new(heuristic, start, meter)?),
        };
        meter.reserve(estimator.bytes())?;
        estimators.insert(key, Arc::clone(&estimator));
        // One slide does the work of at most `reach` single-tile moves.
        let reach = rules.reach() as u32;
        Ok(move |state: &Problem| estimator.estimate(state).div_ceil(reach))
    }
}

/// Answers from the one search from the goal that all boards of this kind share.
fn look_up<V: Visited>(
    searches: &Searches<V>,
    start: &Problem,
    rules: Rules,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    let key = (start.blank_home(), rules);
    let mut searches = meter.control.wait_for(|| try_lock(searches))?;
    let known = searches.remove(&key);
    // Searches for other shapes and goals stay while they take a small part of the memory.
    let others: u64 = searches.values().map(Search::bytes).sum();
    if meter.fit(8 * others).is_err() {
        searches.clear();
    } else {
        meter.reserve(others)?;
    }
    let search = known.map_or_else(|| Search::from_goal(start, rules, meter), Ok)?;
    searches.entry(key).or_insert(search).path_from(start, meter)
}

impl fmt::Debug for Textbook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Textbook")
            .field("algorithm", &self.algorithm)
            .field("heuristic", &self.heuristic)
            .field("weight", &self.weight)
            .finish_non_exhaustive()
    }
}
