//! Fits coefficients by an evolution strategy.
//!
//! Each coefficient is nudged by a random factor, and a board is solved with those factors and with their
//! inverses. The coefficients then move towards the side that gave the shorter path. Factors leave signs
//! and zeros as they are, and need no scale.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::random::Random;
use crate::approx::recipe::Recipes;
use crate::board::Problem;

/// The boards between two steps.
const GENERATION: usize = 8;
/// The logarithm of the greatest factor.
const SPREAD: f32 = 0.3;
/// The share of a nudge that a win keeps, at the start. It falls evenly to zero.
const RATE: f32 = 0.1;

/// Changes the coefficients that are not zero in `chosen`, over this many boards.
pub(super) fn evolve(
    mut recipes: Recipes,
    chosen: &Recipes,
    boards: usize,
    random: &mut Random,
    board: impl Fn(&mut Random) -> Problem,
    length: impl Fn(&Problem, &Recipes) -> u32 + Sync,
) -> Recipes {
    let chosen: &[f32] = cast_slice(std::slice::from_ref(chosen));
    for done in (0..boards).step_by(GENERATION) {
        let mut draw = || {
            let nudge = chosen.iter().map(|&is| f32::from(is != 0.0) * SPREAD * random.signed());
            (Vec::from_iter(nudge), board(random))
        };
        let generation = Vec::from_iter((0..GENERATION).map(|_| draw()));
        let duel = |(nudge, problem): &(Vec<f32>, Problem)| {
            let [more, less] =
                [1.0, -1.0].map(|side| length(problem, &nudged(recipes, nudge, side)));
            f32::from(less.cmp(&more) as i8)
        };
        let sides: Vec<f32> = generation.par_iter().map(duel).collect();
        let rate = RATE * (boards - done) as f32 / boards as f32;
        for ((nudge, _), side) in generation.iter().zip(sides) {
            recipes = nudged(recipes, nudge, rate * side);
        }
    }
    recipes
}

fn nudged(mut recipes: Recipes, nudge: &[f32], share: f32) -> Recipes {
    let coefficients: &mut [f32] = cast_slice_mut(std::slice::from_mut(&mut recipes));
    coefficients.iter_mut().zip(nudge).for_each(|(value, log)| *value *= (share * log).exp());
    recipes
}
