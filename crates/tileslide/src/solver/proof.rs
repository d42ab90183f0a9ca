//! Runs the search for a shortest path: on better tables as it earns them, and on all cores once
//! it is large.

use std::sync::Mutex;

use super::Solver;
use super::shelf::{Cost, Kit, Ladder, lock, unguided_node_cost};
use crate::board::{Move, Problem};
use crate::control::{Control, Event};
use crate::outcome::{Limit, Work};
use crate::search::{self, Ledger, Searcher};

/// A search this small stays on the caller's thread, which spares a batch of easy boards all
/// hand-overs.
const NODES_ALONE: u64 = 1 << 17;
/// What finding the first table values of a board costs.
const BOARD_COST: Cost = 5_000;

/// The nodes that a span may take before it is split. It grows with the search, so that both
/// the cost of splitting and the work wasted beyond the answer stay a small share.
pub(super) fn slice_nodes(ledger: &Ledger, most: u64) -> u64 {
    (ledger.work().generated / 32).clamp(1 << 15, most)
}

/// Told of the ledger and the cost of each slice of work. Gives whether to go on.
pub(super) type Observer<'a> = dyn FnMut(&Ledger, Cost) -> bool + Send + 'a;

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
            let shared = Mutex::new(Shared { ledger, observer, workers: 1, limit: None });
            Crew { problem, ladder: &ladder, kit: &kit, earliest_review, control, shared }.run()?;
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

/// The threads that search one board with one kit.
struct Crew<'a, 'o> {
    problem: &'a Problem,
    ladder: &'a Ladder,
    kit: &'a Kit,
    earliest_review: Cost,
    control: &'a dyn Control,
    shared: Mutex<Shared<'a, 'o>>,
}

struct Shared<'a, 'o> {
    ledger: &'a mut Ledger,
    observer: &'a mut Observer<'o>,
    workers: usize,
    limit: Option<Limit>,
}

impl Crew<'_, '_> {
    /// Searches until the answer is settled, a limit is met, or better tables may be due.
    fn run(&self) -> Result<(), Limit> {
        let mut searcher = self.searcher();
        while self.search_slice(&mut *searcher) {
            if lock(&self.shared).ledger.work().generated >= NODES_ALONE {
                rayon::scope(|scope| self.work(scope));
                break;
            }
        }
        let shared = lock(&self.shared);
        shared.limit.filter(|_| shared.ledger.answer().is_none()).map_or(Ok(()), Err)
    }

    fn searcher(&self) -> Box<dyn Searcher + '_> {
        self.kit.searcher(self.problem, self.ladder.family.rules)
    }

    /// No worker ever waits. One that finds no span leaves, and one that splits a span calls more.
    fn work<'s>(&'s self, scope: &rayon::Scope<'s>) {
        let mut searcher = self.searcher();
        while self.search_slice(&mut *searcher) {
            let mut shared = lock(&self.shared);
            let idle = rayon::current_num_threads().saturating_sub(shared.workers);
            for _ in 0..idle.min(shared.ledger.untaken().saturating_sub(1)) {
                shared.workers += 1;
                scope.spawn(|scope| self.work(scope));
            }
        }
        lock(&self.shared).workers -= 1;
    }

    /// Searches the earliest open span for a while. Gives whether to take another.
    fn search_slice(&self, searcher: &mut dyn Searcher) -> bool {
        let (bound, span, nodes) = {
            let mut shared = lock(&self.shared);
            let Some(span) = shared.ledger.take() else { return false };
            (shared.ledger.bound(), span, slice_nodes(shared.ledger, 1 << 19))
        };
        let node_cost = self.kit.node_cost(self.problem.shape);
        let review_at = self.ladder.next_review().max(self.earliest_review);
        let nodes = nodes.min(review_at.saturating_sub(self.ladder.spent()) / node_cost);
        let findings = searcher
            .search(bound, &span, &|generated| generated >= nodes || self.control.check().is_err());
        let cost = findings.generated * node_cost;
        self.ladder.spend(cost);

        let Shared { ledger, observer, limit, .. } = &mut *lock(&self.shared);
        ledger.record(self.ladder.family.rules, bound, &span, findings);
        if ledger.work().generated >= NODES_ALONE {
            let (nodes, done) = (ledger.work().generated, ledger.done());
            self.control.report(&Event::Searching { lower_bound: ledger.bound(), nodes, done });
        }
        let goes_on = observer(ledger, cost);
        *limit = limit.or(self.control.check().err()).or((!goes_on).then_some(Limit::Effort));
        limit.is_none() && self.ladder.spent() < review_at && self.ladder.is_current(self.kit)
    }
}
