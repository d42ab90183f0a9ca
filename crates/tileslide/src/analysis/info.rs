//! What can be said of a board at a bounded cost.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::board::{Move, Parity, Path, Problem};
use crate::control::{Control, Limit};
use crate::heuristic::Cost;
use crate::proof::Prover;
use crate::search::{Frontier, Wanted};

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
    /// If the distance is too dear: about how long a proof would take on these threads, for boards
    /// of up to 25 cells in the single-tile metric. It is mostly right within a factor of a few.
    pub proof_time: Option<Duration>,
}

pub(crate) fn info(prover: Prover<'_>, problem: Problem, control: &dyn Control) -> Info {
    let parity = problem.parity();
    let mut info = Info {
        parity,
        lower_bound: None,
        distance: None,
        next_moves: None,
        shortest_paths: None,
        proof_time: None,
    };
    if parity.is_solvable() {
        let mut survey = Survey::new(prover, &problem, control);
        let mut frontier = Frontier::new();
        info.distance = survey.distance(&problem, &mut frontier, u32::MAX).ok().flatten();
        info.lower_bound = info.distance.or(Some(frontier.bound()));
        if let Some(distance) = info.distance {
            let first_moves = survey.moves_down(&problem, distance).ok();
            info.next_moves =
                first_moves.map(|moves| moves.into_iter().map(|(path, _)| path.into()).collect());
            info.shortest_paths = survey.count_paths(problem, distance).ok();
        } else {
            info.proof_time = prover.forecast(&problem, frontier.bound(), control);
        }
    }
    info
}

pub(crate) fn known_distance(
    prover: Prover<'_>,
    problem: &Problem,
    control: &dyn Control,
) -> Option<u32> {
    let mut survey =
        problem.parity().is_solvable().then(|| Survey::new(prover, problem, control))?;
    survey.distance(problem, &mut Frontier::new(), u32::MAX).ok()?
}

/// Searches that share one budget.
struct Survey<'a> {
    prover: Prover<'a>,
    budget: Cost,
    control: &'a dyn Control,
}

impl<'a> Survey<'a> {
    fn new(prover: Prover<'a>, problem: &Problem, control: &'a dyn Control) -> Self {
        let budget = if problem.shape.is_small() { CHEAP_SMALL } else { CHEAP_LARGE };
        Self { prover: Prover { wanted: Wanted::Any, ..prover }, budget, control }
    }

    /// The distance, or `None` if it is above `most`.
    fn distance(
        &mut self,
        problem: &Problem,
        frontier: &mut Frontier,
        most: u32,
    ) -> Result<Option<u32>, Limit> {
        let set_up = CELL_COST * problem.shape.cells() as Cost;
        self.budget = self.budget.checked_sub(set_up).ok_or(Limit::Effort)?;
        let mut observer = |frontier: &Frontier, cost| {
            self.budget = self.budget.saturating_sub(cost);
            self.budget > 0 && frontier.bound() <= most
        };
        match self.prover.prove(problem, frontier, &mut observer, self.control) {
            Ok((moves, _)) => Ok(Some(Path::from(moves).length(self.prover.rules.metric))
                .filter(|&length| length <= most)),
            Err(_) if frontier.bound() > most => Ok(None),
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
        let (rules, mut found) = (self.prover.rules, Vec::new());
        for (edge, _) in rules.edges(problem.shape, problem.blank) {
            let (moves, mut after) = (rules.moves(&[edge]), problem.clone());
            after.follow(&moves);
            if self.distance(&after, &mut Frontier::starting_at(nearer), nearer)?.is_some() {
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
