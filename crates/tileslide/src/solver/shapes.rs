//! The calls of a [`Solver`] about all boards of a shape.

use std::ops::RangeInclusive;

use super::facade::Solver;
use crate::analysis;
use crate::board::{Board, Error, Problem, Shape};
use crate::control::Control;
use crate::generate::{Kind, Selected, Selection, Shuffler};

impl Solver {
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
    /// At a limit, or if the boards do not fit the memory limit: 7x2 needs 7 GB, and twice that in the
    /// multi-tile metric. Above 16 cells, and above 12 for a partial goal that leaves too many states.
    pub fn census(&self, shape: Shape, control: &dyn Control) -> Result<Vec<u64>, Error> {
        analysis::census(self.context(), &self.settings().goal, shape, None, control)
    }

    /// As [`Solver::census`], but only for the first so many distances, which suits any shape.
    ///
    /// ```
    /// use tileslide::{Shape, Solver, Unlimited};
    ///
    /// assert_eq!(Solver::new().census_within(Shape::new(4, 4)?, 5, &Unlimited)?, [1, 2, 4, 10, 24]);
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    ///
    /// # Errors
    /// At a limit, or if the boards at these distances do not fit the memory limit.
    pub fn census_within(
        &self,
        shape: Shape,
        distances: usize,
        control: &dyn Control,
    ) -> Result<Vec<u64>, Error> {
        analysis::census(self.context(), &self.settings().goal, shape, Some(distances), control)
    }

    /// The boards that are farthest from the goal, in the order of their ranks.
    ///
    /// # Errors
    /// As [`Solver::census`].
    pub fn hardest(&self, shape: Shape, control: &dyn Control) -> Result<Vec<Board>, Error> {
        analysis::hardest(self.context(), &self.settings().goal, shape, control)
    }

    /// A board whose shortest path to the shuffler's goal has a length in the range. It is drawn
    /// uniformly from all boards at its distance. Up to 12 cells it is so over the whole range; above,
    /// the distance is picked evenly from those that are practical.
    ///
    /// ```
    /// use tileslide::{Goal, Shape, Shuffler, Solver, Unlimited};
    ///
    /// let (solver, mut shuffler) = (Solver::new(), Shuffler::new(Shape::new(4, 4)?, &Goal::Last, 1)?);
    /// let board = solver.generate(&mut shuffler, 20..=20, &Unlimited)?;
    /// assert_eq!(solver.known_distance(&board, &Unlimited)?, Some(20));
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadOption`] if no board has such a distance, and [`Error::Stopped`] if a bounded
    /// effort finds none or a limit is met.
    pub fn generate(
        &self,
        shuffler: &mut Shuffler,
        distances: RangeInclusive<u32>,
        control: &dyn Control,
    ) -> Result<Board, Error> {
        let context = self.context();
        Kind::at(context, shuffler, distances, control)?.draw(context, shuffler, 1, control)
    }

    /// Makes now, and stores in the cache, the tables that a long run on this shape would come to
    /// use within the memory limit.
    ///
    /// # Errors
    /// If the shape has no tables or none that fit, if they cannot be stored, or at a limit.
    pub fn build_tables(&self, shape: Shape, control: &dyn Control) -> Result<(), Error> {
        self.context().build_tables(&Problem::of_goal(&self.settings().goal, shape)?, control)
    }
}

impl Selection {
    /// The boards, drawn from a shuffler. An error ends them, as for [`Solver::generate`].
    ///
    /// # Errors
    /// If the selection contradicts itself, or asks for more different boards than there are.
    pub fn boards<'a>(
        &self,
        solver: &'a Solver,
        shuffler: Shuffler,
        control: &'a dyn Control,
    ) -> Result<impl Iterator<Item = Result<Board, Error>> + use<'a>, Error> {
        Selected::new(solver.context(), shuffler, self, control)
    }
}
