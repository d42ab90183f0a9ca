//! All that is fitted to a metric: the coefficients, and a network for each size of region.

use std::sync::Arc;

use super::network::{Network, Weights};
use super::recipe::{Peeling, Recipe, Recipes, Roaming, Size};
use crate::board::{Metric, Problem};

const SIZES: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Model {
    pub recipes: Recipes,
    pub weights: [Weights; SIZES],
}

impl Model {
    /// What the tuner wrote.
    pub fn fitted(metric: Metric) -> Self {
        let (recipes, weights) = match metric {
            Metric::Single => (include!("fitted/single.rs"), include_bytes!("fitted/single.bin")),
            Metric::Multi => (include!("fitted/multi.rs"), include_bytes!("fitted/multi.bin")),
        };
        Self { recipes, weights: *bytemuck::from_bytes(weights) }
    }
}

/// The networks of one attempt, each built when it is first needed.
pub(super) struct Networks<'a> {
    model: &'a Model,
    /// The axes along which the blank's goal cell is in the first half.
    pub reverses: [bool; 2],
    built: [Option<Arc<Network>>; SIZES],
}

impl<'a> Networks<'a> {
    pub fn new(model: &'a Model, problem: &Problem) -> Self {
        let (shape, (x, y)) = (problem.shape, problem.shape.column_and_row(problem.blank_home()));
        let reverses = [x < shape.width() / 2, y < shape.height() / 2];
        Self { model, reverses, built: Default::default() }
    }

    pub fn get(&mut self, size: Size) -> Arc<Network> {
        let build = || Network::new(&self.model.weights[size as usize], self.reverses).into();
        self.built[size as usize].get_or_insert_with(build).clone()
    }

    #[cfg(any(test, feature = "tuning"))]
    pub fn replace(&mut self, size: Size, weights: &Weights) {
        self.built[size as usize] = Some(Network::new(weights, self.reverses).into());
    }
}
