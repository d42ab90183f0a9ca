//! One board's proof.

use super::context::Context;
use super::iteration::IterationContext;
use super::parallel::{Observer, ParallelSearch};
use crate::board::{Move, Problem};
use crate::control::threads::Claim;
use crate::control::{Control, Limit, Work};
use crate::optimal::kernel::{Cost, tableless_node_cost, without_tables};
use crate::optimal::search::{ProofState, Rules};

/// What finding the first table values of a board costs.
pub(super) const BOARD_COST: Cost = 5_000;
/// An upgrade that the time limit ruled out is tried again once the work has grown by one part in
/// this many.
const RETRY_GROWTH: Cost = 4;

/// The shortest path that is wanted. What was done stays in the proof state, whatever the result.
pub(crate) fn prove(
    context: Context<'_>,
    problem: &Problem,
    state: &mut ProofState,
    observer: &mut Observer<'_>,
    control: &dyn Control,
) -> Result<(Vec<Move>, Work), Limit> {
    let mut last_try = None;
    let claim = Claim::own();
    loop {
        if let Some(edges) = state.answer(context.wanted) {
            return Ok((context.rules.moves(edges), state.work()));
        }
        let current = IterationContext::new(context, problem, state.iteration().end, state.route());
        let (upgrades, spent) = (&current.upgrades, current.upgrades.spent());
        let tried = last_try.as_ref().filter(|(family, _)| *family == upgrades.family);
        let next_try = tried.map_or(0, |&(_, spent)| spent + spent / RETRY_GROWTH + 1);
        let upgrade_at = upgrades.next_upgrade().max(next_try);
        if spent >= upgrade_at {
            context.store.upgrade(upgrades, context.cache, control)?;
            last_try = Some((upgrades.family.clone(), upgrades.spent()));
        } else if let Some(moves) = current.look_up() {
            return Ok((moves, state.work()));
        } else {
            upgrades.spend(BOARD_COST);
            ParallelSearch::new(current, context.wanted, upgrade_at)
                .lead(context, problem, &claim, state, observer, control)?;
        }
    }
}

/// Searches on one thread and with no table, so that the result depends on nothing but
/// `budget`. The proof state has to be from the start. Ends early once the bound reaches `ceiling`.
pub(crate) fn prove_without_tables(
    rules: Rules,
    problem: &Problem,
    state: &mut ProofState,
    budget: Cost,
    ceiling: u32,
    control: &dyn Control,
) -> Option<Vec<Move>> {
    let mut searcher = without_tables(problem, rules);
    let last_node = state.work().generated + budget / tableless_node_cost(problem.shape);
    while state.bound() < ceiling
        && let Some(span) = state.take()
    {
        let (iteration, nodes) =
            (state.iteration(), last_node.saturating_sub(state.work().generated));
        let findings = searcher.search(iteration.bound, &span, &|generated| {
            generated >= nodes || control.check().is_err()
        });
        state.record(rules, iteration, &span, findings);
        if state.work().generated >= last_node || control.check().is_err() {
            break;
        }
    }
    state.found().map(|edges| rules.moves(edges))
}
