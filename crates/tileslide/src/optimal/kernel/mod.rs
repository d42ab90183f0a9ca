//! The heuristics, each as the code that expands nodes and drops those that exceed the bound.
//!
//! | Tables | Goal | Kernel |
//! |---|---|---|
//! | none | any | [`conflicts`], with [`transport`] for tiles that share their goal cells |
//! | [`patterns`] | whole | [`scalar`] or `vector`, as the [`cpu`] allows |
//! | of any kind | partial | [`partial`] |
//! | [`patterns`] | partial, but nearly whole | [`whole_goals`], which runs a kernel for each |

mod conflicts;
mod cost;
mod cpu;
mod partial;
mod patterns;
mod scalar;
#[cfg(test)]
pub(super) mod tests;
mod transport;
#[cfg(target_arch = "x86_64")]
mod vector;
mod whole_goals;

pub(crate) use conflicts::without_tables;
pub(crate) use cost::{Cost, pattern_node_cost, tableless_node_cost};
pub(super) use cpu::Kernel;
pub(super) use partial::{MAX_PARTIAL_VIEWS, PartialHeuristic};
pub(crate) use patterns::PatternHeuristic;
pub(super) use scalar::{MAX_MULTI_VIEWS, MAX_VIEWS, ScalarSpace};
pub(super) use whole_goals::WholeGoalsHeuristic;

use crate::board::Problem;
use crate::optimal::search::Searcher;
use crate::optimal::table::Probe;

/// A search by the heuristic's kernel, or by the scalar one if that cannot read its tables.
pub(super) fn with_patterns<'a>(
    heuristic: &'a PatternHeuristic,
    problem: &Problem,
) -> Box<dyn Searcher + 'a> {
    from_probes(heuristic, problem, &heuristic.probes(problem))
}

/// The same, given the board's [probes](PatternHeuristic::probes).
pub(super) fn from_probes<'a>(
    heuristic: &'a PatternHeuristic,
    problem: &Problem,
    probes: &[Probe],
) -> Box<dyn Searcher + 'a> {
    let vector = match heuristic.kernel {
        Kernel::Portable | Kernel::Scalar => None,
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2(simd) => vector::searcher(simd, heuristic, problem, probes),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512(simd) => vector::searcher(simd, heuristic, problem, probes),
    };
    vector.unwrap_or_else(|| scalar::searcher(heuristic, problem, probes))
}
