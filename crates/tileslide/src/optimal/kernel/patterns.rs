//! Pattern databases as the heuristic: the greatest of several sums of table entries.

use std::sync::Arc;

use super::cost::{Cost, pattern_node_cost};
use super::cpu::Kernel;
use crate::board::{Problem, Shape};
use crate::control::Control;
use crate::optimal::search::{Automaton, Rules};
#[cfg(target_arch = "x86_64")]
use crate::optimal::table::Locator;
use crate::optimal::table::{CellSet, Probe, Table, View};

/// Tables and an automaton, ready to guide the search of any board of one shape and goal.
#[derive(Clone)]
pub(crate) struct PatternHeuristic {
    pub rules: Rules,
    /// In the single-tile metric the views of a partition keep each tile once. In the multi-tile
    /// metric a partition is one view.
    pub partitions: Vec<Vec<View>>,
    /// Those that the partitions are made of, and others that a plan may choose.
    pub(super) tables: Arc<[Arc<Table>]>,
    pub automaton: Arc<Automaton>,
    pub(super) kernel: Kernel,
    /// Only the vector kernels need it.
    #[cfg(target_arch = "x86_64")]
    pub(super) locator: Option<Arc<Locator>>,
}

impl PatternHeuristic {
    /// The partitions are made of some of the tables.
    pub fn new(
        rules: Rules,
        tables: &[Arc<Table>],
        partitions: Vec<Vec<View>>,
        automaton: Automaton,
        control: &dyn Control,
    ) -> Self {
        Self {
            rules,
            partitions,
            tables: tables.into(),
            automaton: Arc::new(automaton),
            kernel: Kernel::chosen(control),
            #[cfg(target_arch = "x86_64")]
            locator: Locator::new(tables).map(Arc::new),
        }
    }

    /// Every group of tiles that some table serves, once each, for a goal with the blank in this cell.
    pub fn views(&self, shape: Shape, blank_home: usize) -> Vec<View> {
        let mut views = View::all(&self.tables, shape, blank_home);
        views.sort_by_key(View::tiles);
        views.dedup_by_key(|view| view.tiles());
        views
    }

    pub fn with_partitions(&self, partitions: Vec<Vec<View>>) -> Self {
        Self { partitions, ..self.clone() }
    }

    /// The heuristic with some partitions for a problem, if these tables make it.
    pub fn following(&self, partitions: &[Vec<CellSet>], problem: &Problem) -> Option<Self> {
        let views = self.views(problem.shape, problem.blank_home());
        let view = |&group: &CellSet| views.iter().find(|view| view.tiles() == group).cloned();
        let partitions = partitions.iter().map(|groups| groups.iter().map(view).collect());
        Some(self.with_partitions(partitions.collect::<Option<_>>()?))
    }

    /// Where a search of a board starts: its probe in each view of each partition in turn.
    pub fn probes(&self, problem: &Problem) -> Vec<Probe> {
        self.partitions.iter().flatten().map(|view| view.probe(problem)).collect()
    }

    /// The same, given those of a board one move away.
    pub fn probes_beside(&self, problem: &Problem, neighbour: &[Probe]) -> Vec<Probe> {
        let views = self.partitions.iter().flatten().zip(neighbour);
        views.map(|(view, &probe)| view.probe_beside(problem, probe)).collect()
    }

    pub fn node_cost(&self) -> Cost {
        pattern_node_cost(self.partitions.len())
    }
}
