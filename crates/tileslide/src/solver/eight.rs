//! Answers 3x3 boards from their table, once enough of them have come to earn it.

use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::Solver;
use crate::board::{Goal, Metric, MoveOrder, Problem, Shape};
use crate::control::lock;
use crate::eight::{Answers, Table, search};
use crate::outcome::{Solution, Work};

/// Searching for this many boards costs about what building a table does.
const SEARCHED_BOARDS: u32 = 32;

/// The tables that a solver and its clones share, by the blank's goal cell and the order of ties.
#[derive(Default)]
pub(super) struct EightTables {
    tables: Mutex<HashMap<(usize, MoveOrder), Arc<Table>>>,
    searched: AtomicU32,
}

impl Solver {
    /// Whether the 3x3 table holds what [`Solver::solve`] gives with these settings.
    #[doc(hidden)]
    pub fn looks_up_eights(&self) -> bool {
        self.may_look_up() && !matches!(&self.goal, Goal::Board(goal) if goal.cells().len() != 9)
    }

    /// The table's answers for batches of 3x3 boards, if the solver looks them up.
    #[doc(hidden)]
    pub fn eight_answers(&self) -> Option<Answers> {
        let goal = self.goal.board(Shape::new(3, 3).ok()?).ok()?;
        self.may_look_up().then(|| Answers::new(&goal, self.eight_table(goal.blank())))
    }

    /// The solution of a solvable problem, unless it is left to the general search.
    pub(super) fn solve_eight(&self, problem: &Problem) -> Option<Solution> {
        if problem.shape.cells() != 9 || !self.may_look_up() {
            return None;
        }
        let one_more = |count| (count < SEARCHED_BOARDS).then_some(count + 1);
        let (answer, work) = match self.eight.searched.fetch_update(
            Ordering::Relaxed,
            Ordering::Relaxed,
            one_more,
        ) {
            Ok(_) => search(problem, self.prefer),
            Err(_) => (self.eight_table(problem.blank_home()).solve(problem), Work::default()),
        };
        Some(Solution::proven(answer.path()?, self.metric, work))
    }

    fn may_look_up(&self) -> bool {
        self.metric == Metric::Single && self.textbook.is_off() && self.memory >= Table::BYTES
    }

    fn eight_table(&self, blank_home: usize) -> Arc<Table> {
        self.eight.searched.store(SEARCHED_BOARDS, Ordering::Relaxed);
        let mut tables = lock(&self.eight.tables);
        let build = || Arc::new(Table::build(blank_home, self.prefer));
        tables.entry((blank_home, self.prefer)).or_insert_with(build).clone()
    }
}

impl fmt::Debug for EightTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EightTables").finish_non_exhaustive()
    }
}
