//! Which methods are compared.

use crate::board::Error;
use crate::settings::{Algorithm, Heuristic, SearchOptions};
use crate::solver::Solver;
use crate::textbook::OwnHeuristic;

/// The methods of a [`Comparison`](crate::Comparison). Each algorithm is tried with each heuristic
/// and each weight, if it takes one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lineup {
    /// None stands for all.
    pub algorithms: Vec<Algorithm>,
    /// None stands for all, unless there are some of the caller's own.
    pub heuristics: Vec<Heuristic>,
    /// Their rows follow those of the named ones.
    pub own_heuristics: Vec<OwnHeuristic>,
    /// For weighted A*. None stands for its default.
    pub weights: Vec<f64>,
    /// Each algorithm gets those that it takes.
    pub search: SearchOptions,
}

impl Lineup {
    /// A solver with no tables for each method. The other settings are those of `base`.
    pub(super) fn solvers(&self, base: &Solver) -> Result<Vec<Solver>, Error> {
        let names_heuristics = !self.heuristics.is_empty() || !self.own_heuristics.is_empty();
        let mut algorithms = self.algorithms.clone();
        if algorithms.is_empty() {
            algorithms.extend(Algorithm::ALL);
            algorithms.retain(|algorithm| algorithm.is_informed() || !names_heuristics);
            algorithms.sort_by_key(|&algorithm| algorithm == Algorithm::Auto);
        }
        let refuse =
            |what| Err(Error::BadOption(format!("none of these algorithms takes a {what}")));
        if names_heuristics && !algorithms.iter().any(|named| named.is_informed()) {
            return refuse("heuristic");
        } else if !self.weights.is_empty() && !algorithms.contains(&Algorithm::WeightedAstar) {
            return refuse("weight");
        } else if let Some((option, _)) = self.search.unused_by(&algorithms) {
            return refuse(option);
        }
        let named = if names_heuristics { &self.heuristics } else { Heuristic::ALL };
        let own = self.own_heuristics.iter().map(|own| (None, Some(own)));
        let heuristics = Vec::from_iter(named.iter().map(|&named| (Some(named), None)).chain(own));
        let weights = Vec::from_iter(self.weights.iter().copied().map(Some));
        let (mut solvers, mut settings) = (Vec::new(), base.settings().clone());
        for algorithm in algorithms {
            (settings.algorithm, settings.search) = (algorithm, self.search.taken_by(algorithm));
            let is_weighted = algorithm == Algorithm::WeightedAstar && !weights.is_empty();
            for &(named, own) in
                if algorithm.is_informed() { &heuristics[..] } else { &[(None, None)] }
            {
                for &weight in if is_weighted { &weights[..] } else { &[None] } {
                    (settings.heuristic, settings.weight) = (named, weight);
                    let mut solver = base.apart();
                    solver.own = own.cloned();
                    solvers.push(solver.with_settings(settings.clone())?);
                }
            }
        }
        Ok(solvers)
    }
}
