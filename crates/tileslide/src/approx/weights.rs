//! The evaluation weights of each phase of an attempt. The tuner fits them, and writes them to `fitted/`.

use bytemuck::{Pod, Zeroable};

use super::potential::Gradient;
use super::region::Point;

/// One step of Manhattan distance, in the scale of the terms.
pub(super) const UNIT: i32 = 64;
/// The weight of an ordinary tile.
pub(super) const WEIGHT: f32 = 32.0;
/// What one step of an ordinary tile adds to the score.
pub(super) const STEP: f32 = WEIGHT * UNIT as f32;

/// The weight of each term of a score, in steps of Manhattan distance, and how long the search goes on.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct EvalWeights {
    /// For a tile's squared Euclidean distance. A straggler costs five moves a step, while tiles that
    /// travel together cost little more than one, so the far ones have to go first.
    pub square: f32,
    /// For each pair of tiles in the wrong order in their home line.
    pub conflict: f32,
    /// For being home, which is worth little while the blank may have to come through again.
    pub early: f32,
    /// Taken off for being home in a staircase that starts in a corner.
    pub staircase: f32,
    /// The weight of the potential field: see [`super::potential`].
    pub levelling: f32,
    /// The pull that keeps the blank at the edge of the unsolved part, for each step.
    pub outward: f32,
    /// The interval, in steps, at which the potential field is solved anew. 0 means never.
    pub level_steps: f32,
    /// What the network's output is multiplied by.
    pub gain: f32,
    /// A tile weighs more by this share for each ring between its home and the blank's. The ends and
    /// corners of a ring, which are hard to fill late, weigh more again.
    pub ring_growth: f32,
    pub ring_end: f32,
    pub ring_corner: f32,
    /// The penalty on a board in the beam for each doubling of its close relatives there.
    pub crowding: f32,
    /// The search has stalled after this many steps that gain nothing.
    pub patience: f32,
    /// The most steps in a search, which bounds its memory and the age of its potential field.
    pub steps: f32,
    /// The moves that the rest of the attempt is expected to take for each cell, beyond what its
    /// distance stands for. The beam's width leaves work for them.
    pub later_per_cell: f32,
}

impl EvalWeights {
    /// The gradient of a tile's distance terms, when its home is at this offset.
    pub(super) fn gradient(&self, offset: Point, weight: i16) -> Gradient {
        let scale = self.levelling * f32::from(weight) * UNIT as f32;
        [offset.x, offset.y].map(|offset| {
            scale * (f32::from(offset.signum()) + 2.0 * self.square * f32::from(offset))
        })
    }
}

/// Where roaming goes, and when it ends.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Roaming {
    /// It ends when a move gains less distance than peeling would. Peeling is slow while tiles are
    /// more than `near` steps from home on average.
    pub near: f32,
    pub min_gain_near: f32,
    pub min_gain_far: f32,
    /// The slope towards the worst disorder: in steps, as a share of the mean rise, and as a further
    /// share for each recent stall, so that a blank that is stuck gets out.
    pub slope: f32,
    pub slope_per_rise: f32,
    pub slope_per_stall: f32,
}

/// The weights that only peeling has.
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

/// The sizes of region that have weights of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SizeClass {
    Small,
    Medium,
    Large,
}

impl SizeClass {
    pub fn of(longer_side: i16) -> Self {
        match longer_side {
            ..8 => Self::Small,
            8..14 => Self::Medium,
            14.. => Self::Large,
        }
    }
}

/// The weights of every phase, for one metric.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PhaseWeights {
    /// For solving a region from the outside in, by its size.
    pub small: EvalWeights,
    pub medium: EvalWeights,
    pub large: EvalWeights,
    /// For drawing all tiles of a large board near their homes.
    pub roaming: EvalWeights,
    pub roam: Roaming,
    /// For the next few tiles of a line.
    pub peeling: EvalWeights,
    pub peel: Peeling,
    /// For undoing a short scramble.
    pub retracing: EvalWeights,
}

impl PhaseWeights {
    pub(super) fn inwards(&self, size: SizeClass) -> EvalWeights {
        [self.small, self.medium, self.large][size as usize]
    }
}
