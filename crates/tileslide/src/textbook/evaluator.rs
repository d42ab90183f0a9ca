//! Asks a heuristic about the boards of a search: at once, or in batches if it is the caller's own.

use std::sync::Arc;
use std::vec::Drain;

use super::heuristic::Estimator;
use super::own::{BoardArray, Estimate};
use super::rules::Rules;
use crate::board::{Board, Goal, Problem};
use crate::control::{Control, Limit};

pub(super) enum Estimates<'a> {
    /// For the methods that have no heuristic.
    Zero,
    Named(Arc<Estimator>, Rules),
    Own(Own<'a>),
}

pub(super) struct Own<'a> {
    pub function: &'a Estimate<'a>,
    pub goal: &'a Goal,
    /// An example of the goal, which gives the tiles their numbers back.
    pub example: Board,
    pub batch: usize,
    /// Lower values are raised to this.
    pub least: f64,
    pub control: &'a dyn Control,
}

pub(super) struct Evaluator<'a> {
    estimates: Estimates<'a>,
    /// The boards that wait for the caller's function.
    cells: Vec<u16>,
    values: Vec<f64>,
}

impl<'a> Evaluator<'a> {
    pub fn new(estimates: Estimates<'a>) -> Self {
        Self { estimates, cells: Vec::new(), values: Vec::new() }
    }

    /// Asks about a board.
    pub fn push(&mut self, state: &Problem) -> Result<(), Limit> {
        match &self.estimates {
            Estimates::Zero | Estimates::Named(..) => {
                let value = self.estimate(state)?;
                self.values.push(value);
            }
            Estimates::Own(Own { example, batch, .. }) => {
                let distinct = state.classes.is_some().then(|| state.distinct());
                let homes = &distinct.as_ref().unwrap_or(state).homes;
                self.cells.extend(homes.iter().map(|&home| example.cells()[usize::from(home)]));
                if self.cells.len() >= batch.saturating_mul(homes.len()) {
                    self.call()?;
                }
            }
        }
        Ok(())
    }

    /// The estimates of the boards that were pushed since the last call, in their order.
    pub fn drain(&mut self) -> Result<Drain<'_, f64>, Limit> {
        self.call()?;
        Ok(self.values.drain(..))
    }

    /// The estimate of one board. No other may be waiting.
    #[inline]
    pub fn estimate(&mut self, state: &Problem) -> Result<f64, Limit> {
        match &self.estimates {
            Estimates::Zero => Ok(0.0),
            Estimates::Named(estimator, rules) => Ok(estimator.in_metric(state, *rules)),
            Estimates::Own(_) => {
                self.push(state)?;
                self.call()?;
                Ok(self.values.pop().expect("a board was pushed"))
            }
        }
    }

    #[inline]
    fn call(&mut self) -> Result<(), Limit> {
        if let Estimates::Own(own) = &self.estimates
            && !self.cells.is_empty()
        {
            // The function may be slow, so the clock is read for each call.
            own.control.check()?;
            let (shape, known) = (own.example.shape(), self.values.len());
            self.values.resize(known + self.cells.len() / shape.cells(), 0.0);
            let values = &mut self.values[known..];
            (own.function)(BoardArray { shape, goal: own.goal, cells: &self.cells }, values);
            values.iter_mut().for_each(|h| *h = if h.is_finite() { h.max(own.least) } else { 0.0 });
            self.cells.clear();
        }
        Ok(())
    }
}
