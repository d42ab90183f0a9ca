//! The front door: picks a method from the shape, the limits and the tables at hand.

mod batch;
mod eight;
mod textbook;

use std::path::PathBuf;

use crate::approx;
use crate::board::{Board, Goal, Metric, Move, MoveOrder, Problem};
use crate::control::{Control, Unlimited};
use crate::error::Error;
use crate::outcome::{Limit, Outcome, Solution, Work};

/// Solves boards. Clones share their tables, so keep one and clone it to change a setting.
#[derive(Clone, Debug)]
pub struct Solver {
    goal: Goal,
    metric: Metric,
    prefer: MoveOrder,
    optimal: bool,
    memory: u64,
    cache: Option<PathBuf>,
    textbook: textbook::Textbook,
    eight: std::sync::Arc<eight::EightTables>,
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
            textbook: textbook::Textbook::default(),
            eight: Default::default(),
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

    /// Bounds the bytes that tables and search take together.
    #[must_use]
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Keeps large tables in a folder, for later runs.
    #[must_use]
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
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
        let mut problem = Problem::new(board, &self.goal)?;
        if let Some(outcome) = self.solve_by_textbook(&problem, control)? {
            return Ok(outcome);
        }
        let parity = problem.parity();
        if !parity.is_solvable() {
            return Ok(Outcome::Unsolvable(parity));
        }
        if let Some(solution) = self.solve_eight(&problem) {
            return Ok(Outcome::Solved(solution));
        }
        if problem.shape.cells() > 16 && !self.optimal {
            let bound = match self.metric {
                Metric::Single => problem.manhattan(),
                Metric::Multi => u32::from(!problem.is_solved()),
            };
            let first = approx::first_path(&problem);
            let (moves, work) =
                approx::improve(&problem, self.metric, first, bound, self.memory, control);
            return Ok(Outcome::Solved(Solution::new(moves.into(), self.metric, bound, work)));
        }
        if self.metric == Metric::Multi {
            return Err(Error::Unsupported("the multi-tile metric has no solver".to_owned()));
        }
        let (mut moves, mut work) = (Vec::new(), Work::default());
        let estimate = problem.manhattan();
        let mut bound = estimate;
        loop {
            match self.deepen(&mut problem, estimate, bound, &mut moves, &mut work, control) {
                Ok(true) => {
                    return Ok(Outcome::Solved(Solution::proven(moves.into(), self.metric, work)));
                }
                Ok(false) => bound += 2,
                Err(limit) => return Ok(Outcome::Unknown { limit, lower_bound: bound, work }),
            }
        }
    }

    /// Looks for the first path of at most `allowed` more moves.
    fn deepen(
        &self,
        problem: &mut Problem,
        estimate: u32,
        allowed: u32,
        moves: &mut Vec<Move>,
        work: &mut Work,
        control: &dyn Control,
    ) -> Result<bool, Limit> {
        if estimate == 0 || estimate > allowed {
            return Ok(estimate == 0);
        }
        work.expanded += 1;
        if work.expanded.is_multiple_of(1 << 14) {
            control.check()?;
        }
        for step in self.prefer.moves() {
            let to = problem.blank;
            if moves.last() == Some(&step.opposite()) || !problem.slide(step) {
                continue;
            }
            work.generated += 1;
            let away = |cell| problem.shape.distance(cell, problem.homes[to].into()) as u32;
            let estimate = estimate + away(to) - away(problem.blank);
            moves.push(step);
            if self.deepen(problem, estimate, allowed - 1, moves, work, control)? {
                return Ok(true);
            }
            moves.pop();
            problem.slide(step.opposite());
        }
        Ok(false)
    }
}
