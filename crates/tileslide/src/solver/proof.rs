//! Runs the search for a shortest path: on better tables as it earns them, and on all cores once
//! it is large.

use super::Solver;
use super::parallel::{Observer, ParallelSearch};
use super::shelf::{Cost, unguided_node_cost};
use crate::board::{Move, Problem};
use crate::control::Control;
use crate::outcome::{Limit, Work};
use crate::search::{self, Ledger};
use crate::threads::Claim;

/// What finding the first table values of a board costs.
const BOARD_COST: Cost = 5_000;

impl Solver {
    /// The first shortest path. What was done stays in the ledger, whatever the result.
    pub(super) fn prove(
        &self,
        problem: &Problem,
        ledger: &mut Ledger,
        observer: &mut Observer<'_>,
        control: &dyn Control,
    ) -> Result<(Vec<Move>, Work), Limit> {
        let ladder = self.ladder(problem.shape, problem.blank_home());
        // A review that changes nothing, for want of time, is not repeated at once.
        let mut earliest_review = 0;
        let claim = Claim::own();
        loop {
            if let Some(edges) = ledger.answer() {
                return Ok((self.rules().moves(edges), ledger.work()));
            }
            let spent = ladder.spent();
            if spent >= ladder.next_review().max(earliest_review) {
                self.shelf.review(&ladder, self.cache.as_ref(), control)?;
                earliest_review = ladder.spent() + ladder.spent() / 4;
            }
            let kit = ladder.kit();
            if let Some(exact) = &kit.exact {
                let (moves, mut work) = exact.solve(problem, self.prefer);
                work += ledger.work();
                return Ok((moves, work));
            }
            ladder.spend(BOARD_COST);
            let review_at = ladder.next_review().max(earliest_review);
            ParallelSearch::new(problem, &ladder, kit, review_at)
                .lead(&claim, ledger, observer, control)?;
        }
    }

    /// The first shortest path, if the search takes no more than `budget`, which it draws on.
    pub(crate) fn prove_within(
        &self,
        problem: &Problem,
        budget: &mut Cost,
        control: &dyn Control,
    ) -> Result<Vec<Move>, Limit> {
        let mut observer = |_: &Ledger, cost| {
            *budget = budget.saturating_sub(cost);
            *budget > 0
        };
        Ok(self.prove(problem, &mut Ledger::new(), &mut observer, control)?.0)
    }

    /// Searches on one thread and with no table, so that the result depends on nothing but
    /// `budget`. Ends early once the bound reaches `ceiling`.
    pub(crate) fn prove_unguided(
        &self,
        problem: &Problem,
        ledger: &mut Ledger,
        budget: Cost,
        ceiling: u32,
        control: &dyn Control,
    ) -> Option<Vec<Move>> {
        let mut searcher = search::unguided(problem, self.rules());
        let last_node = ledger.work().generated + budget / unguided_node_cost(problem.shape);
        while ledger.bound() < ceiling
            && let Some(span) = ledger.take()
        {
            let (bound, nodes) =
                (ledger.bound(), last_node.saturating_sub(ledger.work().generated));
            let findings = searcher
                .search(bound, &span, &|generated| generated >= nodes || control.check().is_err());
            ledger.record(self.rules(), bound, &span, findings);
            if ledger.work().generated >= last_node || control.check().is_err() {
                break;
            }
        }
        ledger.found().map(|edges| self.rules().moves(edges))
    }
}
