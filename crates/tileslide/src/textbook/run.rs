//! Runs the textbook algorithm that the caller named. Its tables stay in the store for the next board.

use super::breadth_first::{self, BreadthFirst};
use super::evaluator::{Estimates, Evaluator, Own};
use super::expansion::Expansion;
use super::heuristic::Estimator;
use super::meter::Meter;
use super::own::Estimate;
use super::rules::Rules;
use super::visited::{Hashed, Ranked, Visited};
use super::{beam, best_first, deepening, depth_first};
use crate::board::{Error, Goal, Path, Problem};
use crate::control::{Control, Limit, Outcome, Solution, Work, try_lock};
use crate::optimal::search;
use crate::optimal::store::{Family, Slot, Store};
use crate::settings::{Algorithm, Heuristic, Settings, Textbook};

/// A solvable problem, and how to search it.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub start: &'a Problem,
    /// The problem's goal as the caller has it.
    pub goal: &'a Goal,
    pub settings: &'a Settings,
    pub method: Textbook,
    /// The caller's heuristic, in the place of the method's.
    pub own: Option<&'a Estimate<'a>>,
    pub store: &'a Store,
    pub control: &'a dyn Control,
}

impl Request<'_> {
    pub fn solve(self) -> Result<Outcome, Error> {
        let (metric, budget) = (self.settings.metric, self.store.budget(self.settings.memory));
        Estimator::check(self.method.heuristic, self.start)?;
        let (mut work, mut shown) = (Work::default(), 0);
        let mut search = |takes_all_memory| {
            let bytes = if takes_all_memory { budget.limit() } else { 0 };
            let mut meter =
                Meter::new(self.start.shape, budget.reserve(bytes, self.control)?, self.control)
                    .with_limits(self.method.search);
            let found = Run { request: self, takes_all_memory }.search(&mut meter);
            (work, shown) = (meter.work, meter.lower_bound);
            if found == Err(Limit::Memory) && meter.is_crowded { Ok(None) } else { found.map(Some) }
        };
        // A search takes memory as it grows. If others have it, it starts again with all of it.
        let found = search(false).transpose().or_else(|| search(true).transpose());
        let is_proof = self.own.is_none() && self.method.is_admissible();
        let is_too_long = |path: &Path| {
            self.method.search.depth_limit.is_some_and(|most| path.length(metric) > most)
        };
        Ok(match found.unwrap_or(Err(Limit::Memory)) {
            // A search that boards share may have gone farther for another.
            Ok(path) if is_too_long(&path) => {
                Outcome::Unknown { limit: Limit::Depth, lower_bound: path.length(metric), work }
            }
            Ok(path) if is_proof => Outcome::Solved(Solution::proven(path, metric, work)),
            Ok(path) => Outcome::Solved(Solution::new(path, metric, self.lower_bound(shown), work)),
            Err(limit) => Outcome::Unknown { limit, lower_bound: self.lower_bound(shown), work },
        })
    }

    /// The first expansions.
    pub fn trace(self, count: usize) -> Result<Vec<Expansion>, Error> {
        Estimator::check(self.method.heuristic, self.start)?;
        // A search from the goal that boards share has to start afresh.
        let store =
            if self.method.algorithm.is_informed() { self.store } else { &Store::default() };
        let budget = store.budget(self.settings.memory);
        let reservation = budget.reserve(0, self.control).map_err(Error::Stopped)?;
        let mut meter =
            Meter::new(self.start.shape, reservation, self.control).with_limits(self.method.search);
        meter.trace = Some((Vec::new(), count));
        let run = Run { request: Request { store, ..self }, takes_all_memory: false };
        if let Err(limit @ (Limit::Time | Limit::Memory | Limit::Cancelled)) =
            run.search(&mut meter)
        {
            return Err(Error::Stopped(limit));
        }
        let example = self.goal.board(self.start.shape)?;
        let expanded = meter.trace.into_iter().flat_map(|(trace, _)| trace);
        Ok(expanded.map(|(state, score)| score.of(state.distinct().board(&example))).collect())
    }

    fn rules(self) -> Rules {
        let Settings { metric, prefer, .. } = *self.settings;
        Rules { shape: self.start.shape, metric, prefer: prefer.order() }
    }

    /// The best of what the search has shown and of what is known without one. With the caller's
    /// heuristic, of which nothing is known, no path is called optimal.
    fn lower_bound(self, shown: u32) -> u32 {
        if self.own.is_some() {
            return 0;
        }
        let (start, rules) = (self.start, self.rules());
        let conflicts = Estimator::without_tables(Heuristic::LinearConflict, start);
        let bound =
            shown.max(conflicts.in_metric(start, rules) as u32).max((!start.is_solved()).into());
        bound.saturating_add(start.parity_rules_out(bound, rules.metric).into())
    }
}

struct Run<'a> {
    request: Request<'a>,
    /// Whether the store has to give up its other tables.
    takes_all_memory: bool,
}

impl<'a> Run<'a> {
    fn search(&self, meter: &mut Meter<'_>) -> Result<Path, Limit> {
        let (Request { start, method, own, .. }, rules) = (self.request, self.request.rules());
        meter.is_trusted = own.is_none();
        match method.algorithm {
            Algorithm::ReverseBfs => return self.look_up::<Ranked>(meter),
            Algorithm::ReverseBfsMap => return self.look_up::<Hashed>(meter),
            _ => {}
        }
        let evaluator = Evaluator::new(self.estimates(meter)?);
        match method.algorithm {
            Algorithm::Bfs => breadth_first::forward(start, rules, method.goal_test(), meter),
            Algorithm::Bidirectional => breadth_first::bidirectional(start, rules, meter),
            Algorithm::Dfs => depth_first::search(start, rules, method.goal_test(), meter),
            Algorithm::Iddfs | Algorithm::Idastar => {
                deepening::search(start, rules, evaluator, meter)
            }
            Algorithm::Beam => beam::search(start, rules, method.width(), evaluator, meter),
            _ => best_first::search(start, rules, method, evaluator, meter),
        }
    }

    /// Sets memory aside for the tables in the store, other than the search's own.
    fn share_memory<T>(&self, own: Option<&Slot<T>>, meter: &mut Meter<'_>) -> Result<(), Limit> {
        if self.takes_all_memory {
            self.request.store.clear(own);
            return Ok(());
        }
        let others = self.request.store.held_bytes().saturating_sub(own.map_or(0, Slot::bytes));
        meter.is_crowded |= others > 0;
        meter.reserve(others)
    }

    fn estimates(&self, meter: &mut Meter<'_>) -> Result<Estimates<'a>, Limit> {
        let Request { start, goal, method, own, store, control, .. } = self.request;
        if own.is_none() && method.algorithm.is_informed() {
            let slot = Estimator::slot(method.heuristic, start, store);
            self.share_memory(Some(&slot), meter)?;
            let estimator = Estimator::kept(&slot, method.heuristic, start, meter)?;
            return Ok(Estimates::Named(estimator, self.request.rules()));
        }
        self.share_memory::<()>(None, meter)?;
        let Some(function) = own else { return Ok(Estimates::Zero) };
        let example = goal.board(start.shape).expect("the goal made the problem");
        // A goal below 0 could come before a shorter way to it.
        let seeks_shortest = matches!(method.algorithm, Algorithm::Astar | Algorithm::Idastar);
        let least = if seeks_shortest { 0.0 } else { f64::MIN };
        Ok(Estimates::Own(Own { function, goal, example, batch: method.batch(), least, control }))
    }

    /// Answers from the one search from the goal that all boards of this family share.
    fn look_up<V: Visited + Send + 'static>(&self, meter: &mut Meter<'_>) -> Result<Path, Limit> {
        let (Request { start, method, .. }, rules) = (self.request, self.request.rules());
        let Rules { metric, prefer, .. } = rules;
        let family = Family::of(start, search::Rules { metric, prefer });
        let slot = self.request.store.slot::<BreadthFirst<V>>(family, method.algorithm.name());
        let mut kept = meter.control.wait_for(|| try_lock(&slot.table))?;
        self.share_memory(Some(&slot), meter)?;
        let search = match &mut *kept {
            Some(search) => search,
            None => kept.insert(BreadthFirst::from_goal(start, rules, meter)?),
        };
        let path = search.path_from(start, meter);
        slot.set_bytes(search.bytes());
        path
    }
}
