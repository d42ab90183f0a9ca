//! All that is fitted to a metric: the evaluation weights, and the network.

use bytemuck::{Pod, Zeroable};

use super::network::Parameters;
use super::weights::{EvalWeights, Peeling, PhaseWeights, Roaming};
use crate::board::Metric;

/// The first line of a fitted file. The recipe that made it follows, and after an empty line the numbers.
/// The version changes with their layout.
#[cfg(any(test, feature = "tuning"))]
pub(crate) const MAGIC: &str = "tileslide model 1\n";

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Model {
    pub phases: PhaseWeights,
    pub parameters: Parameters,
}

impl Model {
    /// What the tuner wrote.
    pub fn fitted(metric: Metric) -> Self {
        let (phases, file): (_, &[u8]) = match metric {
            Metric::Single => (include!("fitted/single.rs"), include_bytes!("fitted/single.bin")),
            Metric::Multi => (include!("fitted/multi.rs"), include_bytes!("fitted/multi.bin")),
        };
        let parameters = &file[file.len() - size_of::<Parameters>()..];
        Self { phases, parameters: *bytemuck::from_bytes(parameters) }
    }

    /// Any variant but 0 changes some weights by up to a quarter, so that attempts err in different places.
    pub(super) fn perturbed(mut self, variant: u64) -> Self {
        let noise = variant.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
        let PhaseWeights { small, medium, large, retracing, .. } = &mut self.phases;
        for weights in [small, medium, large, retracing] {
            let EvalWeights { square, conflict, early, gain, .. } = weights;
            for (term, noise) in [square, conflict, early, gain].into_iter().zip(noise) {
                *term *= 1.0 + f32::from(noise.cast_signed()) / 512.0;
            }
        }
        self
    }
}
