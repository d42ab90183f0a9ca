//! The front door: picks a method from the shape, the limits and the tables at hand.

mod batch;
mod checkpoint;
mod eight;
mod info;
mod methods;
mod parallel;
mod partition;
mod plan;
mod proof;
mod sealed;
mod shelf;
mod split;
mod tables;
#[cfg(test)]
mod tests;
mod textbook;

use std::path::PathBuf;
use std::sync::Arc;

pub use checkpoint::Checkpoint;
pub use info::Info;
use parallel::Observer;
pub(crate) use shelf::Cost;
use shelf::{Family, Ladder, Shelf};
pub use split::{Part, PartResult, SplitSearch};

use crate::board::{Board, Goal, Metric, MoveOrder, Problem, Shape};
use crate::control::{Control, Unlimited};
use crate::error::Error;
use crate::outcome::Outcome;
use crate::search::{Ledger, Rules};
use crate::table::Cache;

/// Up to this many cells, the default answer is proven shortest.
pub(crate) const ALWAYS_SHORTEST_CELLS: usize = 16;

/// Solves boards. Clones share their tables, so keep one and clone it to change a setting.
///
/// A solve spreads its own work over the current rayon pool. To solve many boards at once, use
/// plain threads: on a thread of the pool, a solve cannot wait for a table that another is building.
/// [`Solver::solves_side_by_side`] tells which boards gain from that.
#[derive(Clone, Debug)]
pub struct Solver {
    goal: Goal,
    metric: Metric,
    prefer: MoveOrder,
    optimal: bool,
    memory: u64,
    cache: Option<Cache>,
    shelf: Arc<Shelf>,
    textbook: textbook::Textbook,
    eight: Arc<eight::EightTables>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver for the goal [`Goal::Last`] that keeps its tables in memory, within 2 GiB.
    pub fn new() -> Self {
        Self {
            goal: Goal::default(),
            metric: Metric::default(),
            prefer: MoveOrder::default(),
            optimal: false,
            memory: 2 << 30,
            cache: None,
            shelf: Arc::default(),
            textbook: textbook::Textbook::default(),
            eight: Arc::default(),
        }
    }

    /// Sets the goal.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets how lengths are counted.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the order that settles ties between shortest paths.
    #[must_use]
    pub fn prefer(self, prefer: MoveOrder) -> Self {
        Self { prefer, ..self }
    }

    /// Gives only proven answers, at any size, and [`Outcome::Unknown`] if a limit ends the proof.
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// Bounds the bytes that tables and search take together. Solves that run at once, on clones
    /// that have the same bound, share it.
    #[must_use]
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Keeps large tables in a folder, for later runs.
    #[must_use]
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(Cache::new(folder)), ..self }
    }

    /// The folder that `TILESLIDE_CACHE` names, or else `tileslide` in the user's cache folder.
    pub fn default_cache() -> Option<PathBuf> {
        let named = std::env::var_os("TILESLIDE_CACHE").filter(|folder| !folder.is_empty());
        named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("tileslide")))
    }

    /// Solves a board with no time limit.
    ///
    /// # Errors
    /// If the settings do not fit the board, such as a goal of another shape.
    pub fn solve(&self, board: &Board) -> Result<Outcome, Error> {
        self.solve_with(board, &Unlimited)
    }

    /// Solves a board under the caller's time limit, cancellation and progress display.
    ///
    /// # Errors
    /// As [`Solver::solve`].
    pub fn solve_with(&self, board: &Board, control: &dyn Control) -> Result<Outcome, Error> {
        let problem = Problem::new(board, &self.goal)?;
        if let Some(outcome) = self.solve_by_textbook(&problem, control)? {
            return Ok(outcome);
        }
        Ok(self.answer(&problem, &mut Ledger::new(), &mut |_, _| true, control))
    }

    /// Picks the method. A proof goes on from what the ledger holds.
    fn answer(
        &self,
        problem: &Problem,
        ledger: &mut Ledger,
        observer: &mut Observer<'_>,
        control: &dyn Control,
    ) -> Outcome {
        let parity = problem.parity();
        if !parity.is_solvable() {
            return Outcome::Unsolvable(parity);
        }
        if let Some(solution) = self.solve_eight(problem) {
            return Outcome::Solved(solution);
        }
        let outcome = if self.optimal {
            self.shortest_or_unknown(problem, ledger, observer, control)
        } else if problem.shape.cells() <= ALWAYS_SHORTEST_CELLS {
            self.shortest_or_short(problem, ledger, observer, control)
        } else {
            self.short(problem, control)
        };
        if let Outcome::Solved(solution) = &outcome {
            assert!(
                problem.is_solved_by(solution.path().moves()),
                "the path found misses the goal"
            );
        }
        outcome
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules { metric: self.metric, prefer: self.prefer }
    }

    fn ladder(&self, shape: Shape, blank_home: usize) -> Arc<Ladder> {
        self.shelf.ladder(Family { shape, blank_home, rules: self.rules(), memory: self.memory })
    }
}
