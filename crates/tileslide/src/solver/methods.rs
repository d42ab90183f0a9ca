//! How the time is shared between proving a path shortest and making one short.

use std::time::Duration;

use super::Solver;
use super::parallel::Observer;
use super::shelf::{Cost, unguided_node_cost};
use crate::approx;
use crate::board::{Move, Path, Problem};
use crate::control::{Control, Event};
use crate::outcome::{Limit, Outcome, Solution, Work};
use crate::search::Ledger;
use crate::table::MAX_CELLS;

/// Of a time limit, a proof leaves the rest for a short path in case it does not end.
pub(super) const PROOF_SHARE: f64 = 0.8;
/// What every large board gets for a proof before any path is built.
const QUICK_PROOF: Cost = 4_000_000;
/// What it gets afterwards, with no time limit, if the proof looks within reach.
const PATIENT_PROOF: Cost = 1_000_000_000;
/// A proof that has taken this much is worth a short path to show meanwhile.
const LONG_PROOF: Cost = 5_000_000_000;
/// With a greater lower bound, only the quick proof has a chance.
const LONGEST_PROVABLE: u32 = 160;
/// About how many times fewer nodes a proof takes with the tables that so many seconds earn.
const TABLE_GAINS: [(f64, f64); 2] = [(20.0, 10_000.0), (0.0, 10.0)];

/// The caller's control, with some of its time held back.
struct Share<'a> {
    whole: &'a dyn Control,
    held_back: Duration,
}

impl<'a> Share<'a> {
    fn new(whole: &'a dyn Control, share: f64) -> Self {
        Self { whole, held_back: whole.time_left().unwrap_or_default().mul_f64(1.0 - share) }
    }
}

impl Control for Share<'_> {
    fn time_left(&self) -> Option<Duration> {
        Some(self.whole.time_left()?.saturating_sub(self.held_back))
    }

    fn cancelled(&self) -> bool {
        self.whole.cancelled()
    }

    fn report(&self, event: &Event<'_>) {
        self.whole.report(event);
    }
}

/// The best path so far, and the work spent on it beside the proof.
struct Best {
    path: Path,
    work: Work,
}

impl Best {
    /// A path is owed whatever the time, so only cancelling stops this.
    fn first(problem: &Problem, control: &dyn Control) -> Option<Self> {
        let path = approx::first_path_while(problem, || !control.cancelled())?;
        Some(Self { path: path.into(), work: Work::default() })
    }
}

impl Solver {
    pub(super) fn shortest_or_unknown(
        &self,
        problem: &Problem,
        ledger: &mut Ledger,
        observer: &mut Observer<'_>,
        control: &dyn Control,
    ) -> Outcome {
        let (mut spent, mut is_refused) = (0, false);
        let mut until_long = |ledger: &Ledger, cost| {
            (spent, is_refused) = (spent + cost, !observer(ledger, cost));
            spent < LONG_PROOF && !is_refused
        };
        let mut proof = self.prove(problem, ledger, &mut until_long, control);
        if proof == Err(Limit::Effort) && !is_refused {
            // Only the progress display learns of this path.
            let second = control.time_left().map_or(1.0, |left| 1.0 / left.as_secs_f64().max(20.0));
            // On a large board even the first path takes a second.
            if let Some(first) = approx::first_path_while(problem, || control.check().is_ok()) {
                let first = Best { path: first.into(), work: Work::default() };
                self.improve(problem, first, ledger, &Share::new(control, second));
            }
            proof = self.prove(problem, ledger, observer, control);
        }
        self.conclude(proof, ledger)
    }

    pub(super) fn shortest_or_short(
        &self,
        problem: &Problem,
        ledger: &mut Ledger,
        observer: &mut Observer<'_>,
        control: &dyn Control,
    ) -> Outcome {
        match self.prove(problem, ledger, observer, &Share::new(control, PROOF_SHARE)) {
            Err(Limit::Time) => self.short_after_proof(problem, ledger, control),
            proof => self.conclude(proof, ledger),
        }
    }

    /// The best path that the time allows, for a proof that did not end.
    pub(super) fn short_after_proof(
        &self,
        problem: &Problem,
        ledger: &Ledger,
        control: &dyn Control,
    ) -> Outcome {
        let Some(first) = Best::first(problem, control) else {
            return self.conclude(Err(Limit::Cancelled), ledger);
        };
        self.settle_for(self.improve(problem, first, ledger, control), ledger, control)
    }

    /// With no time limit, nothing here depends on the threads or on the tables at hand.
    pub(super) fn short(&self, problem: &Problem, control: &dyn Control) -> Outcome {
        let ledger = &mut Ledger::new();
        if let Some(moves) =
            self.prove_unguided(problem, ledger, QUICK_PROOF, u32::MAX, &Share::new(control, 0.1))
        {
            return self.conclude(Ok((moves, ledger.work())), ledger);
        }
        let Some(mut best) = Best::first(problem, control) else {
            return self.conclude(Err(Limit::Cancelled), ledger);
        };
        let is_provable = ledger.bound() <= LONGEST_PROVABLE;
        if control.time_left().is_none() || is_provable {
            best = self.improve(problem, best, ledger, &Share::new(control, 0.05));
        }
        if is_provable {
            self.prove_if_in_reach(problem, ledger, best.path.length(self.metric), control);
        }
        if control.time_left().is_some() {
            best = self.improve(problem, best, ledger, control);
        }
        self.settle_for(best, ledger, control)
    }

    /// Tries to find a path shorter than `length` or to rule one out.
    fn prove_if_in_reach(
        &self,
        problem: &Problem,
        ledger: &mut Ledger,
        length: u32,
        control: &dyn Control,
    ) {
        let step = self.rules().length_step();
        let Some(ahead) = length.checked_sub(ledger.bound() + step) else { return };
        let cost = ledger.forecast(ahead / step) * unguided_node_cost(problem.shape) as f64;
        let Some(left) = control.time_left() else {
            // The forecast is rough, and the path may be well above the shortest.
            if cost < 100.0 * PATIENT_PROOF as f64 {
                self.prove_unguided(problem, ledger, PATIENT_PROOF, length, control);
            }
            return;
        };
        let earned = TABLE_GAINS.iter().find(|&&(seconds, _)| left.as_secs_f64() >= seconds);
        let gain =
            earned.filter(|_| problem.shape.cells() <= MAX_CELLS).map_or(1.0, |&(_, gain)| gain);
        if cost < 10.0 * gain * left.as_nanos() as f64 {
            let mut is_open = |ledger: &Ledger, _| ledger.bound() < length;
            // Whatever ends the proof, the ledger holds what it reached.
            let _ = self.prove(problem, ledger, &mut is_open, &Share::new(control, 0.7));
        }
    }

    /// Shortens a path until the time is out, or for a fixed amount of work if there is no limit.
    fn improve(
        &self,
        problem: &Problem,
        mut best: Best,
        ledger: &Ledger,
        control: &dyn Control,
    ) -> Best {
        if ledger.found().is_some() {
            return best;
        }
        // Fixed work takes little memory, and its result must not depend on the tables at hand.
        let tables = control.time_left().map_or(0, |_| self.shelf.held_bytes());
        let (first, budget) = (best.path.into(), self.shelf.budget(self.memory));
        let memory = approx::Memory { budget: &budget, tables };
        let (moves, work) =
            approx::improve(problem, self.metric, first, ledger.bound(), memory, control);
        best.work += work;
        Best { path: moves.into(), work: best.work }
    }

    fn settle_for(&self, mut best: Best, ledger: &Ledger, control: &dyn Control) -> Outcome {
        if control.cancelled() {
            return self.conclude(Err(Limit::Cancelled), ledger);
        }
        best.work += ledger.work();
        let path = ledger.found().map_or(best.path, |edges| self.rules().moves(edges).into());
        Outcome::Solved(Solution::new(path, self.metric, ledger.bound(), best.work))
    }

    pub(super) fn conclude(
        &self,
        proof: Result<(Vec<Move>, Work), Limit>,
        ledger: &Ledger,
    ) -> Outcome {
        match proof {
            Ok((moves, work)) => Outcome::Solved(Solution::proven(moves.into(), self.metric, work)),
            Err(limit) => {
                Outcome::Unknown { limit, lower_bound: ledger.bound(), work: ledger.work() }
            }
        }
    }
}
