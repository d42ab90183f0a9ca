//! One board on its way through an episode.

use super::oracle::Oracle;
use super::task::{Reward, Task};
use crate::board::{Board, Move, Problem};
use crate::control::{Control, Limit};
use crate::optimal::proof::Context;

/// An episode as it stands after its last step.
#[derive(Clone, Debug)]
pub struct Episode {
    board: Board,
    state: Problem,
    oracle: Option<Oracle>,
    steps: u32,
    reward: i32,
    is_terminated: bool,
    is_truncated: bool,
}

impl Episode {
    pub(super) fn new(
        board: Board,
        state: Problem,
        task: &Task,
        context: Context<'_>,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let oracle = task.oracle.then(|| Oracle::new(context, &state, control)).transpose()?;
        let is_terminated = state.is_solved();
        Ok(Self { board, state, oracle, steps: 0, reward: 0, is_terminated, is_truncated: false })
    }

    /// A move into the edge changes nothing, but counts as a step.
    #[inline]
    pub(super) fn step(
        &mut self,
        step: Move,
        task: &Task,
        context: Context<'_>,
        control: &dyn Control,
    ) -> Result<(), Limit> {
        let before = self.moves_left(task.reward);
        let (shape, from) = (self.state.shape, self.state.blank);
        let to = shape.ahead(from, step, shape.room(from, step).min(1));
        self.state.move_blank(to);
        if let Some(oracle) = &mut self.oracle
            && to != from
        {
            let followed = oracle.follow(context, &self.state, step, control);
            followed.inspect_err(|_| self.state.move_blank(from))?;
        }
        self.board.move_blank(to);
        self.steps = self.steps.saturating_add(1);
        self.is_terminated = self.state.is_solved();
        self.is_truncated = task.max_steps.is_some_and(|most| self.steps >= most);
        self.reward = match task.reward {
            Reward::Step => -1,
            Reward::Sparse => self.is_terminated.into(),
            reward => before - self.moves_left(reward),
        };
        Ok(())
    }

    /// The measure whose fall a reward pays for.
    fn moves_left(&self, reward: Reward) -> i32 {
        match reward {
            Reward::Manhattan => self.state.manhattan() as i32,
            Reward::Distance => self.distance().unwrap_or(0) as i32,
            Reward::Step | Reward::Sparse => 0,
        }
    }

    /// The observation.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the last step earned, or 0 before the first.
    pub fn reward(&self) -> i32 {
        self.reward
    }

    /// Whether the board is at the goal.
    pub fn is_terminated(&self) -> bool {
        self.is_terminated
    }

    /// Whether its steps have run out.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// Whether it is terminated or truncated.
    pub fn is_over(&self) -> bool {
        self.is_terminated || self.is_truncated
    }

    /// With the oracle, the length of a shortest path.
    pub fn distance(&self) -> Option<u32> {
        self.oracle.as_ref().map(|oracle| oracle.label.0)
    }

    /// With the oracle, for each of [`Move::ALL`] whether a shortest path starts with it.
    pub fn best_moves(&self) -> Option<[bool; 4]> {
        self.oracle.as_ref().map(|oracle| oracle.label.1)
    }
}
