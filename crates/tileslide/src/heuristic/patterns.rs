//! Pattern databases as the heuristic: the greatest of several sums of table entries.

use std::sync::Arc;

use super::kernel::Kernel;
use super::scalar;
#[cfg(target_arch = "x86_64")]
use super::vector;
use crate::board::{Problem, Shape};
use crate::control::{Control, Limit};
use crate::search::{Automaton, Rules, Searcher};
#[cfg(target_arch = "x86_64")]
use crate::table::Locator;
use crate::table::{Table, View};

/// Tables and an automaton, ready to guide the search of any board of one shape and goal.
#[derive(Clone)]
pub(crate) struct PatternHeuristic {
    pub(super) rules: Rules,
    /// In the single-tile metric the views of a partition keep each tile once. In the multi-tile
    /// metric a partition is one view.
    pub(super) partitions: Vec<Vec<View>>,
    pub(super) automaton: Arc<Automaton>,
    pub(super) kernel: Kernel,
    /// Only the vector kernels need it.
    #[cfg(target_arch = "x86_64")]
    pub(super) locator: Option<Arc<Locator>>,
}

impl PatternHeuristic {
    /// The partitions are made of some of the tables. `effort` goes to [`Automaton::new`].
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn new(
        shape: Shape,
        rules: Rules,
        tables: &[Arc<Table>],
        partitions: Vec<Vec<View>>,
        effort: usize,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        Ok(Self {
            rules,
            partitions,
            automaton: Arc::new(Automaton::new(shape, rules, effort, control)?),
            kernel: Kernel::chosen(control),
            #[cfg(target_arch = "x86_64")]
            locator: Locator::new(tables).map(Arc::new),
        })
    }

    pub fn searcher(&self, problem: &Problem) -> Box<dyn Searcher + '_> {
        let vector = match self.kernel {
            Kernel::Portable | Kernel::Scalar => None,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(simd) => vector::searcher(simd, self, problem),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(simd) => vector::searcher(simd, self, problem),
        };
        vector.unwrap_or_else(|| scalar::searcher(self, problem))
    }
}
