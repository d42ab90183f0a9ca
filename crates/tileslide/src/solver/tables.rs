//! Tables on request, and what the exact ones say of a whole shape.

use std::ops::RangeInclusive;

use super::{Solver, plan};
use crate::board::{Board, Shape};
use crate::control::Control;
use crate::error::Error;
use crate::outcome::Limit;
use crate::sys;
use crate::table::{Exact, MAX_CELLS, MAX_EXACT_CELLS};

impl Solver {
    /// Makes now, and stores in the cache, the tables that a long run on this shape would come to
    /// use within the memory limit.
    ///
    /// # Errors
    /// If the shape has no tables or none that fit, if they cannot be stored, or at a limit.
    pub fn build_tables(&self, shape: Shape, control: &dyn Control) -> Result<(), Error> {
        let ladder = self.ladder(shape, self.goal.board(shape)?.blank());
        if ladder.rungs().is_empty() {
            let has_any =
                !plan::rungs(shape, ladder.family.blank_home, self.metric, u64::MAX).is_empty();
            return Err(Error::Unsupported(if has_any {
                format!("no {shape} table fits within the memory limit")
            } else {
                format!(
                    "{shape} has no tables: they go up to {MAX_CELLS} cells, and to 16 in the multi-tile metric"
                )
            }));
        }
        self.shelf.climb_to_top(&ladder, self.cache.as_ref(), control).map_err(stopped)?;
        let Some(cache) = &self.cache else { return Ok(()) };
        let kit = ladder.kit();
        let mut missing = kit.tables.iter().filter(|table| !cache.holds(table.pattern()));
        missing.try_for_each(|table| cache.save(table, control))
    }

    /// The number of solvable boards at each distance from the goal.
    ///
    /// ```
    /// use tileslide::{Shape, Solver, Unlimited};
    ///
    /// assert_eq!(Solver::new().census(Shape::new(2, 2)?, &Unlimited)?, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    ///
    /// # Errors
    /// Above 12 cells, if the exact table does not fit the memory limit, or at a limit.
    pub fn census(&self, shape: Shape, control: &dyn Control) -> Result<Vec<u64>, Error> {
        Ok(self.exact(&self.goal.board(shape)?, control)?.counts().to_vec())
    }

    /// The boards that are farthest from the goal, in the order of their ranks.
    ///
    /// # Errors
    /// As [`Solver::census`].
    pub fn hardest(&self, shape: Shape, control: &dyn Control) -> Result<Vec<Board>, Error> {
        let goal = self.goal.board(shape)?;
        let exact = self.exact(&goal, control)?;
        let farthest = exact.counts().len() as u32 - 1;
        let numbers = self.list(&exact, farthest..=farthest, control)?;
        let mut boards: Vec<_> =
            numbers.into_iter().map(|number| exact.board(number).board(&goal)).collect();
        boards.sort_by(|a, b| a.cells().cmp(b.cells()));
        Ok(boards)
    }

    /// [`Exact::boards_within`], if that fits the memory limit.
    pub(crate) fn list(
        &self,
        exact: &Exact,
        distances: RangeInclusive<u32>,
        control: &dyn Control,
    ) -> Result<Vec<u32>, Error> {
        if exact.listing_bytes() > self.memory {
            return Err(needs_memory("listing the boards at a distance", exact.listing_bytes()));
        }
        if !sys::can_allocate(exact.listing_bytes()) {
            return Err(stopped(Limit::Memory));
        }
        exact.boards_within(distances, control).map_err(stopped)
    }

    /// The exact table for a goal, earned or not.
    pub(crate) fn exact(&self, goal: &Board, control: &dyn Control) -> Result<Exact, Error> {
        let shape = goal.shape();
        if shape.cells() > MAX_EXACT_CELLS {
            return Err(Error::Unsupported(format!(
                "{shape} has too many boards to visit them all: exact tables go up to {MAX_EXACT_CELLS} cells, and it has {}",
                shape.cells()
            )));
        }
        let ladder = self.ladder(shape, goal.blank());
        if !ladder.rungs().last().is_some_and(plan::Rung::is_exact) {
            let needed = plan::exact_rung(shape, goal.blank(), self.metric).peak_bytes();
            return Err(needs_memory(&format!("the exact {shape} table"), needed));
        }
        // Another thread that is short of memory may clear the ladder in between.
        loop {
            if let Some(exact) = &ladder.kit().exact {
                return Ok(exact.clone());
            }
            self.shelf.climb_to_top(&ladder, self.cache.as_ref(), control).map_err(stopped)?;
        }
    }
}

/// What the memory limit rules out is refused earlier, so a shortage here is the system's.
fn stopped(limit: Limit) -> Error {
    match limit {
        Limit::Memory => {
            Error::Unsupported("memory is short: the system refuses a table".to_owned())
        }
        _ => Error::Stopped(limit),
    }
}

fn needs_memory(work: &str, bytes: u64) -> Error {
    Error::Unsupported(format!("{work} needs a memory limit of {}M", bytes.div_ceil(1 << 20)))
}
