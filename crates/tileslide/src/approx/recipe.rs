//! The coefficients of each kind of search. The tuner fits them, and writes them to `fitted/`.

use bytemuck::{Pod, Zeroable};

use super::level::Urge;
use super::region::Point;

/// One step of Manhattan distance, in the scale of the terms.
pub(super) const UNIT: i32 = 64;
/// The weight of an ordinary tile.
pub(super) const WEIGHT: f32 = 32.0;
/// What one step of an ordinary tile adds to the score.
pub(super) const STEP: f32 = WEIGHT * UNIT as f32;

/// The score of one kind of search, in steps of Manhattan distance, and how long the search goes on.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Recipe {
    /// For a tile's squared Euclidean distance. A straggler costs five moves a step, while tiles that
    /// travel together cost little more than one, so the far ones have to go first.
    pub square: f32,
    /// For each pair of tiles in the wrong order in their home line.
    pub conflict: f32,
    /// For being home, which is worth little while the blank may have to come through again.
    pub early: f32,
    /// Taken off for being home in a staircase that starts in a corner.
    pub staircase: f32,
    /// How much of the slope under the blank is levelled out: see [`super::level`].
    pub levelling: f32,
    /// The pull that keeps the blank at the edge of the unsolved part, for each step.
    pub outward: f32,
    /// The steps after which a search levels the ground anew, or 0.
    pub level_steps: f32,
    /// What the network's output is multiplied by.
    pub gain: f32,
    /// A tile weighs more by this share for each ring between its home and the blank's. The ends and
    /// corners of a ring, which are hard to fill late, weigh more again.
    pub ring_growth: f32,
    pub ring_end: f32,
    pub ring_corner: f32,
    /// What counts against a board in the beam for each doubling of its close relatives there.
    pub crowding: f32,
    /// The search has stalled after this many steps that gain nothing.
    pub patience: f32,
    /// The most steps in a search, which bounds its memory and the age of a window's levels.
    pub steps: f32,
    /// The moves that the rest of the attempt is expected to take for each cell, beyond what its
    /// distance stands for. The beam's width leaves work for them.
    pub later_per_cell: f32,
}

impl Recipe {
    /// What levelling takes the force on a tile to be, when its home lies this way.
    pub(super) fn urge(&self, way: Point, weight: i16) -> Urge {
        let scale = self.levelling * f32::from(weight) * UNIT as f32;
        [way.x, way.y]
            .map(|way| scale * (f32::from(way.signum()) + 2.0 * self.square * f32::from(way)))
    }
}

/// Where roaming goes, and when it ends.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Roaming {
    /// It ends when a move gains less distance than peeling would. Peeling is slow while tiles are
    /// more than `near` steps from home on average.
    pub near: f32,
    pub least_gain_near: f32,
    pub least_gain_far: f32,
    /// The tilt towards the worst disorder: in steps, as a share of the mean force, and as a further
    /// share for each recent stall, so that a blank that is stuck gets out.
    pub slope: f32,
    pub slope_per_force: f32,
    pub slope_per_stall: f32,
}

/// What peeling adds to its recipe.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Peeling {
    /// The extra weight of a wanted tile.
    pub wanted: f32,
    /// That of another tile of the line. It halves with each line further in.
    pub line: f32,
    /// For each step between the blank and the next tile, which it has to reach anyway.
    pub next_tile: f32,
}

/// The sizes of region that have a recipe and a network of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    pub(super) fn of(longer_side: i16) -> Self {
        match longer_side {
            ..8 => Self::Small,
            8..14 => Self::Medium,
            14.. => Self::Large,
        }
    }
}

/// All the coefficients of one metric.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Recipes {
    /// For solving a region from the outside in, by its size.
    pub small: Recipe,
    pub medium: Recipe,
    pub large: Recipe,
    /// For drawing all tiles of a large board near their homes.
    pub roaming: Recipe,
    pub roam: Roaming,
    /// For the next few tiles of a line.
    pub peeling: Recipe,
    pub peel: Peeling,
    /// For undoing a short scramble.
    pub retracing: Recipe,
}

impl Recipes {
    pub(super) fn inwards(&self, size: Size) -> Recipe {
        [self.small, self.medium, self.large][size as usize]
    }

    /// Any variant but 0 shakes some terms, so that attempts err in different places.
    pub(super) fn shaken(mut self, variant: u64) -> Self {
        let shakes = variant.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
        for recipe in [&mut self.small, &mut self.medium, &mut self.large, &mut self.retracing] {
            let Recipe { square, conflict, early, gain, .. } = recipe;
            for (term, shake) in [square, conflict, early, gain].into_iter().zip(shakes) {
                *term *= 1.0 + f32::from(shake.cast_signed()) / 512.0;
            }
        }
        self
    }
}
