//! What can be said of a board at a bounded cost.

use rustc_hash::FxHashMap;

use super::shelf::Cost;
use super::{ALWAYS_SHORTEST_CELLS, Solver};
use crate::board::{Board, Move, Parity, Path, Problem};
use crate::control::Control;
use crate::error::Error;
use crate::outcome::Limit;
use crate::search::Ledger;

/// What counts as cheap for boards that are always solved exactly, and for larger ones.
const CHEAP_SMALL: Cost = 2_000_000_000;
const CHEAP_LARGE: Cost = 200_000_000;
/// What it costs to set up the search of one board, for each of its cells.
const CELL_COST: Cost = 100;

/// Facts about a board. One that is `None` was too dear to find, or the board is unsolvable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// Whether the board is solvable, and why.
    pub parity: Parity,
    /// No path is shorter than this. Known for every solvable board.
    pub lower_bound: Option<u32>,
    /// The length of a shortest path.
    pub distance: Option<u32>,
    /// Every move that starts a shortest path, in the preferred order. In the multi-tile metric
    /// such a move may be a run of several steps.
    pub next_moves: Option<Vec<Path>>,
    /// The number of shortest paths.
    pub shortest_paths: Option<u128>,
}

impl Solver {
    /// The verdict, the distance, a hint and the number of shortest paths, each as far as a few
    /// seconds of search give it.
    ///
    /// ```
    /// use tileslide::{Board, Solver, Unlimited};
    ///
    /// let board = Board::from_rows(&[[2, 3, 4], [1, 5, 0], [7, 6, 8]])?;
    /// let info = Solver::new().info(&board, &Unlimited)?;
    /// assert_eq!((info.distance, info.shortest_paths), (Some(19), Some(4)));
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal is a board of another shape.
    pub fn info(&self, board: &Board, control: &dyn Control) -> Result<Info, Error> {
        let problem = Problem::new(board, &self.goal)?;
        let parity = problem.parity();
        let mut info = Info {
            parity,
            lower_bound: None,
            distance: None,
            next_moves: None,
            shortest_paths: None,
        };
        if parity.is_solvable() {
            let mut survey = Survey::new(self, &problem, control);
            let mut ledger = Ledger::new();
            info.distance = survey.distance(&problem, &mut ledger, u32::MAX).ok().flatten();
            info.lower_bound = info.distance.or(Some(ledger.bound()));
            if let Some(distance) = info.distance {
                let first_moves = survey.moves_down(&problem, distance).ok();
                info.next_moves = first_moves
                    .map(|moves| moves.into_iter().map(|(path, _)| path.into()).collect());
                info.shortest_paths = survey.count_paths(problem, distance).ok();
            }
        }
        Ok(info)
    }

    /// The length of a shortest path, if the board is solvable and a few seconds find it.
    ///
    /// # Errors
    /// If the goal is a board of another shape.
    pub fn known_distance(
        &self,
        board: &Board,
        control: &dyn Control,
    ) -> Result<Option<u32>, Error> {
        let problem = Problem::new(board, &self.goal)?;
        if !problem.parity().is_solvable() {
            return Ok(None);
        }
        let mut survey = Survey::new(self, &problem, control);
        Ok(survey.distance(&problem, &mut Ledger::new(), u32::MAX).ok().flatten())
    }
}

/// Searches that share one budget.
struct Survey<'a> {
    solver: &'a Solver,
    budget: Cost,
    control: &'a dyn Control,
}

impl<'a> Survey<'a> {
    fn new(solver: &'a Solver, problem: &Problem, control: &'a dyn Control) -> Self {
        let is_small = problem.shape.cells() <= ALWAYS_SHORTEST_CELLS;
        Self { solver, budget: if is_small { CHEAP_SMALL } else { CHEAP_LARGE }, control }
    }

    /// The distance, or `None` if it is above `most`.
    fn distance(
        &mut self,
        problem: &Problem,
        ledger: &mut Ledger,
        most: u32,
    ) -> Result<Option<u32>, Limit> {
        let set_up = CELL_COST * problem.shape.cells() as Cost;
        self.budget = self.budget.checked_sub(set_up).ok_or(Limit::Effort)?;
        let mut observer = |ledger: &Ledger, cost| {
            self.budget = self.budget.saturating_sub(cost);
            self.budget > 0 && ledger.bound() <= most
        };
        match self.solver.prove(problem, ledger, &mut observer, self.control) {
            Ok((moves, _)) => {
                Ok(Some(Path::from(moves).length(self.solver.metric))
                    .filter(|&length| length <= most))
            }
            Err(_) if ledger.bound() > most => Ok(None),
            Err(limit) => Err(limit),
        }
    }

    /// The moves that bring a board at this distance nearer, each with the board after it.
    fn moves_down(
        &mut self,
        problem: &Problem,
        distance: u32,
    ) -> Result<Vec<(Vec<Move>, Problem)>, Limit> {
        let Some(nearer) = distance.checked_sub(1) else { return Ok(Vec::new()) };
        let (rules, mut found) = (self.solver.rules(), Vec::new());
        for (edge, _) in rules.edges(problem.shape, problem.blank) {
            let (moves, mut after) = (rules.moves(&[edge]), problem.clone());
            after.follow(&moves);
            if self.distance(&after, &mut Ledger::starting_at(nearer), nearer)?.is_some() {
                found.push((moves, after));
            }
        }
        Ok(found)
    }

    /// Goes down one distance at a time, with the number of ways to reach each board.
    fn count_paths(&mut self, problem: Problem, distance: u32) -> Result<u128, Limit> {
        let mut ways = FxHashMap::from_iter([(problem, 1u128)]);
        for distance in (1..=distance).rev() {
            for (problem, count) in std::mem::take(&mut ways) {
                for (_, after) in self.moves_down(&problem, distance)? {
                    let sum = ways.entry(after).or_default();
                    *sum = sum.checked_add(count).ok_or(Limit::Effort)?;
                }
            }
        }
        Ok(ways.values().sum())
    }
}
