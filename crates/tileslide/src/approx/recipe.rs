//! The coefficients of the score for each kind of search.
//!
//! They were fitted to seeded boards, most by an evolution strategy. Both metrics use them.

/// One step of Manhattan distance, in the scale of the coefficients.
pub(super) const UNIT: i32 = 64;
/// The weight of an ordinary tile.
pub(super) const WEIGHT: f32 = 32.0;

/// The terms beside each tile's Manhattan distance from home.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Recipe {
    /// For its squared Euclidean distance. A straggler costs five moves a step, while tiles that
    /// travel together cost little more than one, so the far ones have to go first.
    pub square: i32,
    /// For each pair of tiles in the wrong order in their home line.
    pub conflict: i32,
    /// For being home, which is worth little while the blank may have to come through again.
    pub early: i32,
    /// Taken off for being home in a staircase that starts in a corner.
    pub staircase: i32,
    /// How much of the slope under the blank is levelled out: see [`super::level`].
    pub levelling: f32,
    /// The pull that keeps the blank at the edge of the unsolved part, for each step.
    pub outward: f32,
}

/// The square, conflict, early and staircase terms, in steps of Manhattan distance.
type Terms = [f32; 4];

/// Gives the recipes of one attempt.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipes {
    /// Any but 0 shakes the terms, so that attempts err in different places.
    pub variant: u64,
}

impl Recipes {
    /// For solving a small region in one search.
    pub fn direct(self) -> Recipe {
        self.recipe([0.27, 2.4, 0.85, 0.5], 0.0, 0.43)
    }

    /// For solving a region from the outside in, in many short searches.
    pub fn levelled(self) -> Recipe {
        self.recipe([0.39, 3.3, 1.07, 0.72], 0.82, 1.06)
    }

    /// For undoing a short scramble.
    pub fn retracing(self) -> Recipe {
        self.recipe([0.35, 2.5, 0.6, 0.0], 0.0, 0.0)
    }

    /// For drawing all tiles of a large board near their homes.
    pub fn roaming(self) -> Recipe {
        self.recipe([2.2, 0.0, 1.75, 0.0], 1.06, 0.0)
    }

    /// For the next few tiles of a line.
    pub fn peeling(self) -> Recipe {
        self.recipe([0.21, 2.75, 0.77, 0.0], 0.0, 0.85)
    }

    fn recipe(self, terms: Terms, levelling: f32, outward: f32) -> Recipe {
        let shakes = self.variant.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
        let [square, conflict, early, staircase] = std::array::from_fn(|term| {
            let shake = 1.0 + f32::from(shakes[term].cast_signed()) / 512.0;
            (terms[term] * shake * UNIT as f32) as i32
        });
        Recipe { square, conflict, early, staircase, levelling, outward }
    }
}
