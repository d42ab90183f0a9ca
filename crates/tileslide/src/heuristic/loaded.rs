//! A set of tables, ready for use.

use std::sync::Arc;

use super::catalogue::{Family, TableSet};
use super::conflicts::without_tables;
use super::cost::{Cost, tableless_node_cost};
use super::patterns::PatternHeuristic;
use crate::board::{Problem, Shape};
use crate::control::{Control, Limit};
use crate::search::{Rules, Searcher};
use crate::table::{Exact, Pattern, Table, TurnedPattern, View};

/// The default has no tables.
#[derive(Default)]
pub(crate) struct LoadedHeuristic {
    /// Each with the memory that it takes.
    pub tables: Vec<(Arc<Table>, u64)>,
    pub patterns: Option<PatternHeuristic>,
    pub exact: Option<Exact>,
}

impl LoadedHeuristic {
    /// `tables` are those of the set.
    pub(super) fn new(
        set: &TableSet,
        tables: &[Arc<Table>],
        Family { shape, blank_home, rules }: Family,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let find = |pattern: &Pattern| {
            let table = tables.iter().find(|table| table.pattern() == pattern);
            Arc::clone(table.expect("every table is given"))
        };
        let view = |turned: &TurnedPattern| View::new(find(&turned.pattern), turned.symmetry);
        let held = set.tables.iter().map(|(pattern, size)| (find(pattern), size.bytes)).collect();
        if set.is_exact() {
            let exact = Exact::new(view(&set.partitions[0][0]), shape, blank_home);
            return Ok(Self { tables: held, patterns: None, exact: Some(exact) });
        }
        let partitions = set.partitions.iter().map(|views| views.iter().map(view).collect());
        let patterns = PatternHeuristic::new(
            shape,
            rules,
            tables,
            partitions.collect(),
            set.automaton_effort,
            control,
        )?;
        Ok(Self { tables: held, patterns: Some(patterns), exact: None })
    }

    pub fn bytes(&self) -> u64 {
        self.tables.iter().map(|(_, bytes)| bytes).sum()
    }

    pub fn searcher(&self, problem: &Problem, rules: Rules) -> Box<dyn Searcher + '_> {
        match &self.patterns {
            Some(patterns) => patterns.searcher(problem),
            None => without_tables(problem, rules),
        }
    }

    pub fn node_cost(&self, shape: Shape) -> Cost {
        match &self.patterns {
            Some(patterns) => patterns.node_cost(),
            None => tableless_node_cost(shape),
        }
    }
}
