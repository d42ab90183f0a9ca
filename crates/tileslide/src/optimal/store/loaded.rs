//! A set of tables, ready for use.

use std::sync::Arc;

use super::catalogue::Family;
use super::plain::PlainTable;
use super::table_set::TableSet;
use crate::board::{Move, MoveOrder, Problem, Shape};
use crate::control::{Control, Limit};
use crate::optimal::kernel::{
    Cost, PartialHeuristic, PatternHeuristic, WholeGoalsHeuristic, tableless_node_cost,
    with_patterns, without_tables,
};
use crate::optimal::search::{Automaton, Rules, Searcher};
use crate::optimal::table::{Exact, Pattern, Table, TurnedPattern, View};

/// The default has no tables.
#[derive(Default)]
pub(crate) struct LoadedHeuristic {
    /// Each with the memory that it takes.
    pub tables: Vec<(Arc<Table>, u64)>,
    pub patterns: Option<PatternHeuristic>,
    pub partial: Option<PartialHeuristic>,
    pub whole_goals: Option<WholeGoalsHeuristic>,
    pub exact: Option<Exact>,
    pub(super) plain: Option<PlainTable>,
}

impl LoadedHeuristic {
    /// `tables` are those of the set.
    pub(super) fn new(
        set: &TableSet,
        tables: &[Arc<Table>],
        family: &Family,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let (shape, rules) = (family.shape, family.rules);
        let find = |pattern: &Pattern| {
            let table = tables.iter().find(|table| table.pattern() == pattern);
            Arc::clone(table.expect("every table is given"))
        };
        let view = |turned: &TurnedPattern| View::new(find(&turned.pattern), turned.symmetry);
        let held = set.tables.iter().map(|(pattern, size)| (find(pattern), size.bytes)).collect();
        let mut loaded = Self { tables: held, ..Self::default() };
        if set.is_exact {
            loaded.exact = Some(Exact::new(view(&set.partitions[0][0]), family.goal()));
            return Ok(loaded);
        }
        if let Some(index) = set.plain.clone() {
            loaded.plain = Some(PlainTable::build(index, &family.goal(), control)?);
            return Ok(loaded);
        }
        let partitions =
            set.partitions.iter().map(|views| views.iter().map(view).collect()).collect();
        let automaton = Automaton::new(shape, rules, set.automaton_effort, control)?;
        if family.classes.is_some() && !family.has_few_whole_goals() {
            loaded.partial = Some(PartialHeuristic::new(rules, partitions, automaton));
            return Ok(loaded);
        }
        let patterns = PatternHeuristic::new(rules, tables, partitions, automaton, control);
        match family.classes {
            Some(_) => {
                loaded.whole_goals = Some(WholeGoalsHeuristic::new(&patterns, shape.cells()))
            }
            None => loaded.patterns = Some(patterns),
        }
        Ok(loaded)
    }

    pub fn bytes(&self) -> u64 {
        self.tables.iter().map(|(_, bytes)| bytes).sum()
    }

    pub fn has_tables(&self) -> bool {
        !self.tables.is_empty() || self.plain.is_some()
    }

    /// The first shortest path, if a table gives it with no search. `prefer` is the family's.
    pub fn look_up(&self, problem: &Problem, prefer: MoveOrder) -> Option<Vec<Move>> {
        let exact = self.exact.as_ref().map(|exact| exact.solve(problem, prefer));
        exact.or_else(|| Some(self.plain.as_ref()?.solve(problem)))
    }

    pub fn searcher(&self, problem: &Problem, rules: Rules) -> Box<dyn Searcher + '_> {
        match (&self.patterns, &self.partial, &self.whole_goals) {
            (Some(patterns), ..) => with_patterns(patterns, problem),
            (_, Some(partial), _) => partial.searcher(problem),
            (.., Some(goals)) => goals.searcher(problem),
            _ => without_tables(problem, rules),
        }
    }

    pub fn node_cost(&self, shape: Shape) -> Cost {
        match (&self.patterns, &self.partial, &self.whole_goals) {
            (Some(patterns), ..) => patterns.node_cost(),
            (_, Some(partial), _) => partial.node_cost(),
            (.., Some(goals)) => goals.node_cost(),
            _ => tableless_node_cost(shape),
        }
    }
}
