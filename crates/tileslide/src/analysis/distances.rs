//! Searches for the distances of boards near each other, which share one budget.

use rustc_hash::FxHashMap;

use crate::board::{Move, Problem};
use crate::control::{Control, Limit};
use crate::optimal::kernel::Cost;
use crate::optimal::proof::{self, Context, FirstMoves, Root};
use crate::optimal::search::{ProofState, Wanted};

/// What counts as cheap for boards that are always solved exactly, and for larger ones.
const CHEAP_SMALL: Cost = 2_000_000_000;
const CHEAP_LARGE: Cost = 200_000_000;
/// What it costs to set up the search of one board, for each of its cells.
const CELL_COST: Cost = 100;

pub(crate) struct DistanceSearch<'a> {
    pub context: Context<'a>,
    pub budget: Cost,
    pub control: &'a dyn Control,
}

impl<'a> DistanceSearch<'a> {
    /// With a budget of a few seconds, and for any shortest path.
    pub fn cheap(context: Context<'a>, problem: &Problem, control: &'a dyn Control) -> Self {
        let budget = if problem.shape.is_small() { CHEAP_SMALL } else { CHEAP_LARGE };
        Self { context: Context { wanted: Wanted::Any, ..context }, budget, control }
    }

    /// With no budget, and for any shortest path.
    pub fn unbounded(context: Context<'a>, control: &'a dyn Control) -> Self {
        Self { context: Context { wanted: Wanted::Any, ..context }, budget: Cost::MAX, control }
    }

    /// A shortest path for a solvable problem, or `None` if that is longer than `most`.
    pub fn path(
        &mut self,
        problem: &Problem,
        state: &mut ProofState,
        most: u32,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let set_up = CELL_COST * problem.shape.cells() as Cost;
        self.budget = self.budget.checked_sub(set_up).ok_or(Limit::Effort)?;
        let mut observer = |state: &ProofState, cost| {
            self.budget = self.budget.saturating_sub(cost);
            self.budget > 0 && state.bound() <= most
        };
        let proof =
            match proof::looks_up_eight(self.context, problem.shape, problem.classes.is_none()) {
                true => Ok(proof::solve_eight(self.context, problem).path().moves().to_vec()),
                false => proof::prove(self.context, problem, state, &mut observer, self.control)
                    .map(|(moves, _)| moves),
            };
        match proof {
            Ok(moves) => {
                Ok(Some(moves).filter(|moves| self.context.rules.metric.length(moves) <= most))
            }
            Err(_) if state.bound() > most => Ok(None),
            Err(limit) => Err(limit),
        }
    }

    /// The length of that path.
    pub fn distance(
        &mut self,
        problem: &Problem,
        state: &mut ProofState,
        most: u32,
    ) -> Result<Option<u32>, Limit> {
        Ok(self.path(problem, state, most)?.map(|moves| self.context.rules.metric.length(&moves)))
    }

    /// The moves that bring a board at this distance nearer, each with the board after it.
    pub fn moves_down(
        &mut self,
        problem: &Problem,
        distance: u32,
    ) -> Result<Vec<(Vec<Move>, Problem)>, Limit> {
        let Some(nearer) = distance.checked_sub(1) else { return Ok(Vec::new()) };
        let (rules, mut found) = (self.context.rules, Vec::new());
        for (edge, _) in rules.edges(problem.shape, problem.blank) {
            let (moves, mut after) = (rules.moves(&[edge]), problem.clone());
            after.follow(&moves);
            if self.distance(&after, &mut ProofState::starting_at(nearer), nearer)?.is_some() {
                found.push((moves, after));
            }
        }
        Ok(found)
    }

    /// By direction, whether a shortest path of a board at this distance starts that way. Some may be
    /// known. `root` comes in as a neighbour's or the default, and goes out as the board's own.
    pub fn best_moves(
        &mut self,
        problem: &Problem,
        distance: u32,
        mut moves: FirstMoves,
        root: &mut Root,
    ) -> Result<[bool; 4], Limit> {
        let neighbour = std::mem::take(root);
        let Some(nearer) = distance.checked_sub(1) else { return Ok([false; 4]) };
        let rooms =
            problem.shape.rooms(problem.blank).map(|room| room.min(self.context.rules.reach()));
        moves
            .iter_mut()
            .zip(rooms)
            .filter(|&(_, room)| room == 0)
            .for_each(|(is_best, _)| *is_best = Some(false));
        if !proof::is_settled(&mut moves)
            && !proof::looks_up_eight(self.context, problem.shape, problem.classes.is_none())
        {
            self.control.check()?;
            *root =
                proof::settle_first_moves(self.context, problem, distance, &neighbour, &mut moves);
        }
        while !proof::is_settled(&mut moves) {
            let way = moves.iter().take_while(|is_best| is_best.is_some()).count();
            let (mut after, mut is_best) = (problem.clone(), false);
            for _ in 0..rooms[way] {
                after.slide(Move::ALL[way]);
                is_best = is_best
                    || self
                        .distance(&after, &mut ProofState::starting_at(nearer), nearer)?
                        .is_some();
            }
            moves[way] = Some(is_best);
        }
        Ok(moves.map(|is_best| is_best == Some(true)))
    }

    /// Goes down one distance at a time, with the number of ways to reach each board.
    pub fn count_paths(&mut self, problem: Problem, distance: u32) -> Result<u128, Limit> {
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
