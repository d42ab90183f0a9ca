//! The calls of a [`Solver`] that look into a search, or label boards.

use super::facade::{Solver, replayed};
use crate::analysis::{self, HeuristicCheck, Judged, Sample};
use crate::board::{AsPuzzle, Board, Error, Metric, Naming, Problem, Shape};
use crate::control::{Control, Outcome};
use crate::generate::{Selection, Shuffler};
use crate::settings::{Heuristic, Method};
use crate::textbook::{self, Estimate, Expansion, Request, one_by_one};

impl Solver {
    /// Solves a board with the caller's own heuristic, by A* unless another informed algorithm is
    /// set. The path is never called optimal. It is the short way to an
    /// [`OwnHeuristic`](crate::textbook::OwnHeuristic), and its values count as they do there.
    ///
    /// ```
    /// use tileslide::{Board, Solver, Unlimited};
    ///
    /// let misplaced = |board: &Board| {
    ///     let cells = board.cells().iter().zip(1..);
    ///     cells.filter(|&(&tile, home)| tile != 0 && tile != home).count() as f64
    /// };
    /// let outcome = Solver::new().solve_guided(&"23415x768".parse()?, misplaced, &Unlimited)?;
    /// assert_eq!(outcome.solution().unwrap().length(), 19);
    /// let check = Solver::new().check_heuristic("3x2".parse()?, misplaced, &Unlimited)?;
    /// assert_eq!(check.to_string(), "admissible on all 360 boards; consistent");
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::solve`], and if the settings allow no heuristic or ask for a proof.
    pub fn solve_guided(
        &self,
        board: &Board,
        heuristic: impl Fn(&Board) -> f64,
        control: &dyn Control,
    ) -> Result<Outcome, Error> {
        let (problem, method) = (self.problem(board)?, self.guided_method()?);
        if !problem.parity().is_solvable() {
            return Ok(Outcome::Unsolvable(problem.parity()));
        }
        let request = self.request(&problem, &self.settings().goal, method, control);
        Ok(replayed(&problem, Request { own: Some(&one_by_one(heuristic)), ..request }.solve()?))
    }

    /// Holds a heuristic against the true distances: on every solvable board of up to 10 cells, and
    /// above that on the default [`Sample`].
    ///
    /// # Errors
    /// If the goal has another shape, or as [`Solver::generate`].
    pub fn check_heuristic(
        &self,
        shape: Shape,
        heuristic: impl Fn(&Board) -> f64,
        control: &dyn Control,
    ) -> Result<HeuristicCheck, Error> {
        self.check(shape, &one_by_one(heuristic), &Sample::default(), control)
    }

    /// The same for the heuristic that the solver is [guided by](Solver::guided_by).
    ///
    /// # Errors
    /// As [`Solver::check_heuristic`], and if it has none.
    pub fn check_own_heuristic(
        &self,
        shape: Shape,
        sample: &Sample,
        control: &dyn Control,
    ) -> Result<HeuristicCheck, Error> {
        let missing = || Error::BadOption("the solver has no heuristic of yours".to_owned());
        self.check(shape, self.own.as_ref().ok_or_else(missing)?.function(), sample, control)
    }

    fn check(
        &self,
        shape: Shape,
        function: &Estimate<'_>,
        sample: &Sample,
        control: &dyn Control,
    ) -> Result<HeuristicCheck, Error> {
        let (settings, context) = (self.settings(), self.context());
        let batch = settings.search.batch.map_or(1, usize::from);
        let heuristic = Judged { function, batch, goal: &settings.goal, shape, control };
        let is_chosen = sample.count.is_some() || sample.distances.is_some();
        if !is_chosen && shape.cells() <= analysis::MAX_LISTED_CELLS {
            return heuristic.check_all(settings.metric);
        }
        let farthest = match (settings.metric, shape.is_small()) {
            (Metric::Single, true) => 50,
            (Metric::Single, false) => 30,
            (Metric::Multi, true) => 16,
            (Metric::Multi, false) => 5,
        };
        let (count, distances) = (sample.count.unwrap_or(1000), sample.distances.clone());
        let distances = distances.or(Some(0..=farthest));
        let selection = Selection { count, distances, balanced: true, ..Selection::default() };
        let shuffler = Shuffler::new(shape, &settings.goal, sample.seed)?;
        heuristic.check_sample(context, selection.boards(self, shuffler, control)?)
    }

    /// The first expansions of the textbook algorithm that is set. An unsolvable board has none.
    ///
    /// # Errors
    /// As [`Solver::solve`], if no such algorithm is set, or at a limit.
    pub fn trace(
        &self,
        puzzle: &impl AsPuzzle,
        count: usize,
        control: &dyn Control,
    ) -> Result<Vec<Expansion>, Error> {
        let problem = self.problem(puzzle)?;
        let Method::Textbook(method) = self.method()? else {
            let why = "only a textbook algorithm, such as astar, has a trace";
            return Err(Error::BadOption(why.to_owned()));
        };
        if !problem.parity().is_solvable() {
            return Ok(Vec::new());
        }
        let (board, goal) = self.parts(puzzle);
        let steps = self.request(&problem, goal, method, control).trace(count)?;
        let as_written = |step: Expansion| Expansion {
            board: step.board.numbered_from(board.number(1)),
            ..step
        };
        Ok(steps.into_iter().map(as_written).collect())
    }

    /// Every heuristic's value for a board, or `None` where it cannot take the board or the goal.
    ///
    /// # Errors
    /// If the goal has another shape, or other tiles.
    pub fn heuristics(
        &self,
        puzzle: &impl AsPuzzle,
        control: &dyn Control,
    ) -> Result<Vec<(Heuristic, Option<f64>)>, Error> {
        Ok(textbook::every_estimate(&self.problem(puzzle)?, self.settings(), &self.store, control))
    }

    /// The heuristic that is set, as a function for many boards of one shape. It fails for a board
    /// that does not suit the shape or the goal.
    ///
    /// # Errors
    /// If the heuristic cannot take the shape or the goal, or at a limit.
    pub fn estimator(
        &self,
        shape: Shape,
        control: &dyn Control,
    ) -> Result<impl Fn(&Board) -> Result<f64, Error> + Sync + use<>, Error> {
        let (settings, naming) = (self.settings(), Naming::new(&self.settings().goal, shape)?);
        let (goal, heuristic) =
            (Problem::of_goal(&settings.goal, shape)?, settings.heuristic.unwrap_or_default());
        let estimate = textbook::estimates(heuristic, &goal, settings, &self.store, control)?;
        let goal = settings.goal.clone();
        Ok(move |board: &Board| {
            if board.shape() != shape {
                return Err(Error::BadOption(format!(
                    "the board is {}, not {shape}",
                    board.shape()
                )));
            }
            Ok(estimate(&naming.problem(board, &goal)?))
        })
    }

    /// The proven distance, and for each of [`Move::ALL`](crate::Move::ALL) whether a shortest path
    /// starts with it. `None` if the board is unsolvable.
    ///
    /// # Errors
    /// If the goal has another shape, or other tiles, or at a limit.
    pub fn best_moves(
        &self,
        puzzle: &impl AsPuzzle,
        control: &dyn Control,
    ) -> Result<Option<(u32, [bool; 4])>, Error> {
        let problem = self.problem(puzzle)?;
        let search =
            || analysis::best_moves(self.context(), &problem, control).map_err(Error::Stopped);
        problem.parity().is_solvable().then(search).transpose()
    }
}
