//! The model from which a recipe starts: no network, and round evaluation weights.
//!
//! Evolution multiplies the weights, so it needs a start of the right size, and leaves a zero as it is.

use bytemuck::Zeroable;

use crate::approx::model::Model;
use crate::approx::weights::{EvalWeights, Peeling, PhaseWeights, Roaming};
use crate::board::Metric;

pub(super) fn model(metric: Metric) -> Model {
    // A step of a multi-tile search is a run, which does the work of about three moves.
    let (step, is_single) = if metric == Metric::Single { (1.0, true) } else { (3.0, false) };
    let none = EvalWeights::default();
    let retracing = EvalWeights {
        square: 0.35,
        conflict: 2.5,
        early: 0.6,
        ring_growth: 0.08,
        ring_end: 0.3,
        ring_corner: 0.1,
        patience: 45.0 / step,
        steps: 1000.0 / step,
        later_per_cell: 0.4,
        ..none
    };
    let small = EvalWeights {
        early: 1.0,
        staircase: 0.5,
        outward: 0.5,
        gain: 1.0,
        ring_growth: 0.07,
        crowding: 0.5,
        later_per_cell: 0.25,
        ..retracing
    };
    let medium = EvalWeights {
        square: 0.6,
        conflict: 4.0,
        early: 1.5,
        staircase: 0.7,
        levelling: 0.3,
        outward: 0.8,
        level_steps: 50.0 / step,
        ring_growth: 0.06,
        ring_end: 0.4,
        crowding: if is_single { 0.5 } else { 0.0 },
        patience: 70.0 / step,
        steps: 2000.0 / step,
        later_per_cell: 0.4,
        ..small
    };
    let large = EvalWeights {
        square: 0.8,
        levelling: 0.8,
        outward: 1.5,
        level_steps: 30.0 / step,
        ring_growth: 0.05,
        ring_end: 0.3,
        later_per_cell: 2.0,
        ..medium
    };
    let roaming = EvalWeights {
        square: 2.5,
        early: 1.7,
        levelling: 1.0,
        patience: 25.0 / step,
        steps: 110.0 / step,
        later_per_cell: 20.0,
        ..none
    };
    let roam = Roaming {
        near: 3.0,
        min_gain_near: 0.35,
        min_gain_far: 0.1,
        slope: 0.07,
        slope_per_rise: 0.07,
        slope_per_stall: 0.1,
    };
    let peeling = EvalWeights {
        square: 0.2,
        conflict: 2.5,
        early: 0.6,
        outward: 1.0,
        patience: 20.0 / step,
        steps: 1000.0 / step,
        later_per_cell: 6.0,
        ..none
    };
    let peel = Peeling { wanted: 1.8, line: 1.2, next_tile: 0.6 };
    let phases = PhaseWeights { small, medium, large, roaming, roam, peeling, peel, retracing };
    Model { phases, parameters: Zeroable::zeroed() }
}
