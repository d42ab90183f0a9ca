//! Shortest paths by iterative-deepening A*, in parts that can run anywhere and in any order.

mod automaton;
mod conflicts;
mod edge;
mod ida;
mod ledger;
mod patterns;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use edge::{Edge, Rules};
pub(crate) use ida::{Findings, Searcher, Span};
pub(crate) use ledger::Ledger;
pub(crate) use patterns::{Guide, MAX_MULTI_VIEWS, MAX_VIEWS};

use crate::board::Problem;

/// A search that needs no table.
pub(crate) fn unguided(problem: &Problem, rules: Rules) -> Box<dyn Searcher> {
    Box::new(ida::Ida::new(conflicts::Conflicts::new(problem, rules)))
}
