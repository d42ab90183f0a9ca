//! Short paths for boards too large to solve exactly.
//!
//! [`first_path_while`] builds one tile by tile. [`improve`] runs rounds of independent attempts, side by
//! side in *lanes*, and keeps the shortest. An attempt is a series of beam searches.
//! For a partial goal, [`matching`] first gives each tile a cell.

mod attempt;
mod beam;
mod construct;
mod disorder;
mod matching;
pub(crate) mod model;
pub(crate) mod network;
mod pace;
mod potential;
mod region;
pub(crate) mod row;
#[cfg(any(test, feature = "tuning"))]
pub(crate) mod samples;
mod steps;
#[cfg(test)]
mod tests;
mod walker;
pub(crate) mod weights;
mod window;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use crate::board::{Metric, Move, Problem};
use crate::control::threads::{self, Claim};
use crate::control::{Control, Event, MemoryBudget, Work};
pub(crate) use attempt::{Attempt, Strategy};
use beam::Beam;
pub(crate) use construct::Builder;
pub(crate) use matching::{matched, until_solved};
use model::Model;
pub(crate) use pace::{Budget, Pace};

/// One lane starts from the board and one from the goal. Further threads widen their beams.
const LANES: usize = 2;
/// Attempts on a larger board give nearly equal lengths, so it takes only one lane.
const MANY_CELLS: usize = 2500;
/// One thread picks a layer's best children, which leaves little for more than this many to gain.
const MAX_THREADS_A_LANE: usize = 4;
/// The share of the budget for each trial of a strategy.
const TRIAL_SHARE: f64 = 0.03;
/// A trial pays only where it affords this, which is a beam of a dozen or so.
const TRIAL_NODES_PER_DISTANCE: f64 = 40.0;
/// The share of the time left that an attempt plans to use.
const PLANNED_SHARE: f64 = 0.95;
/// About what the caller needs to replay a move, which is held back from the time limit.
const REPLAY_TIME: Duration = Duration::from_nanos(10);
/// What an attempt holds for each cell of the board, beside its beam and its path, and for its network.
const BYTES_PER_CELL: u64 = 64 + 32 * (1 + MAX_THREADS_A_LANE as u64);
const NETWORK_BYTES: u64 = 160 << 10;
/// A beam is not worth starting in less.
const MIN_BEAM_BYTES: u64 = 1 << 16;
/// Enough for the widest beam that fixed work affords. Reserving more would keep others waiting.
const FIXED_BEAM_BYTES: u64 = 32 << 20;

/// The memory and work that attempts may use.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub budget: &'a MemoryBudget,
    /// What tables take of the memory.
    pub tables: u64,
    /// The share of the usual work, if there is no time limit.
    pub effort: f64,
}

/// A path for any solvable board, in time proportional to its length, unless `go_on` says no.
pub(crate) fn first_path_while(problem: &Problem, go_on: impl Fn() -> bool) -> Option<Vec<Move>> {
    let Some(classes) = &problem.classes else { return Builder::new(problem).finish(go_on) };
    let moves = Builder::new(&matched(problem, classes)).with_free(Some(classes)).finish(go_on)?;
    Some(until_solved(problem, moves))
}

/// A path that is no longer than `first`, and the work it took.
///
/// With a time limit it uses the time. Without one it does a fixed amount of work, whose result is
/// the same on any number of threads, and in any memory that holds one attempt with its whole beam.
/// It ends early at `lower_bound` or when cancelled.
pub(crate) fn improve(
    problem: &Problem,
    metric: Metric,
    first: Vec<Move>,
    lower_bound: u32,
    resources: Resources<'_>,
    control: &dyn Control,
) -> (Vec<Move>, Work) {
    let is_timed = control.time_left().is_some();
    let held = held_bytes(problem, first.len());
    let room = resources.budget.limit().saturating_sub(resources.tables + first.len() as u64);
    let max_lanes = (room / (held + MIN_BEAM_BYTES)) as usize;
    if max_lanes == 0 {
        return (first, Work::default());
    }
    // Small boards are solved side by side, so none may hold the pool for its whole time.
    let wanted = if is_timed && problem.shape.is_small() { 1 } else { threads::parallelism() };
    let claim = Claim::own();
    let helpers: Vec<_> = (1..wanted).map_while(|_| claim.spare()).collect();
    let threads = 1 + helpers.len();
    let usual =
        if problem.shape.cells() > MANY_CELLS && problem.classes.is_none() { 1 } else { LANES };
    // Under a time limit, a lane that had to wait for a thread or for memory would start too late.
    // In fixed work the lanes take turns, which keeps the path the same.
    let lanes = match is_timed {
        true => (threads / MAX_THREADS_A_LANE).max(usual).min(threads).min(max_lanes),
        false => usual,
    } as u64;
    let whole = whole(problem);
    let mut attempts = Attempts {
        problem,
        problems: [&whole, &whole.inverse()],
        metric,
        lower_bound,
        lanes,
        // Fixed work is too little to share.
        threads_a_lane: if is_timed {
            (threads / lanes as usize).min(MAX_THREADS_A_LANE)
        } else {
            1
        },
        resources: Resources { tables: resources.tables + first.len() as u64, ..resources },
        held,
        beam_bytes: if is_timed { MIN_BEAM_BYTES } else { (room - held).min(FIXED_BEAM_BYTES) },
        early_stop: EarlyStop {
            control,
            held_back: REPLAY_TIME * first.len() as u32,
            is_reached: AtomicBool::new(false),
        },
        length: metric.length(&first),
        best: first,
        work: Work::default(),
    };
    attempts.run(is_timed);
    (attempts.best, attempts.work)
}

/// The attempt of this number and with so many nodes, on the caller's thread. Gives its path if that is
/// shorter than `length`.
pub(crate) fn one_attempt(
    problem: &Problem,
    metric: Metric,
    length: u32,
    (number, nodes): (u64, u64),
    resources: Resources<'_>,
    control: &dyn Control,
) -> (Option<Vec<Move>>, Work) {
    let (held, whole) = (held_bytes(problem, 0), whole(problem));
    let room = resources.budget.limit().saturating_sub(resources.tables + held);
    if room < MIN_BEAM_BYTES {
        return (None, Work::default());
    }
    let attempts = Attempts {
        problem,
        problems: [&whole, &whole.inverse()],
        metric,
        lower_bound: 0,
        lanes: 1,
        threads_a_lane: 1,
        resources,
        held,
        beam_bytes: room.min(FIXED_BEAM_BYTES),
        early_stop: EarlyStop { control, held_back: Duration::ZERO, is_reached: false.into() },
        best: Vec::new(),
        length,
        work: Work::default(),
    };
    let (path, work) = attempts.attempt(Strategy::Sort, Budget::Nodes(nodes), number, 1);
    (path.filter(|&(_, found)| found < length).map(|(moves, _)| moves), work)
}

/// What an attempt holds beside its beam. A growing path may take twice its length.
fn held_bytes(problem: &Problem, moves: usize) -> u64 {
    2 * moves as u64 + BYTES_PER_CELL * problem.shape.cells() as u64 + NETWORK_BYTES
}

fn whole(problem: &Problem) -> Problem {
    problem.classes.as_ref().map_or_else(|| problem.clone(), |classes| matched(problem, classes))
}

/// The work of an attempt with no time limit, for a board this far from solved.
fn fixed_nodes(distance: u32) -> f64 {
    /// Under a second on 10x10, and a few at most.
    const NODES_PER_ROOT: f64 = 4e5;
    const MAX_NODES: f64 = 2.5e7;
    (NODES_PER_ROOT * f64::from(distance).sqrt()).min(MAX_NODES)
}

/// The caller's control, with some time held back. It cancels all attempts once one is shortest.
struct EarlyStop<'a> {
    control: &'a dyn Control,
    held_back: Duration,
    is_reached: AtomicBool,
}

impl Control for EarlyStop<'_> {
    fn time_left(&self) -> Option<Duration> {
        Some(self.control.time_left()?.saturating_sub(self.held_back))
    }

    fn cancelled(&self) -> bool {
        self.is_reached.load(Relaxed) || self.control.cancelled()
    }
}

struct Attempts<'a> {
    problem: &'a Problem,
    /// The problem with a whole goal, and the way back from that.
    problems: [&'a Problem; 2],
    metric: Metric,
    lower_bound: u32,
    lanes: u64,
    threads_a_lane: usize,
    resources: Resources<'a>,
    /// What each attempt reserves for its board and path, and for its beam. Under a time limit the
    /// beam also has a share of the rest.
    held: u64,
    beam_bytes: u64,
    early_stop: EarlyStop<'a>,
    best: Vec<Move>,
    length: u32,
    work: Work,
}

impl Attempts<'_> {
    fn run(&mut self, is_timed: bool) {
        let (shape, distance) = (self.problem.shape, self.board(false).distance as u32);
        // A uniformly random tile is about (width + height) / 3 from home; half that will do.
        let is_shuffled = self.has_free_tiles()
            || distance as usize * 6 > shape.cells() * (shape.width() + shape.height());
        let fixed_nodes = fixed_nodes(distance) * self.resources.effort;
        let budget = |attempts: &Self, share: f64| match attempts.early_stop.time_left() {
            Some(left) => Budget::Until(left.mul_f64(1.0 - share)),
            None => Budget::Nodes((fixed_nodes * share) as u64),
        };
        // Short trials give an early answer, a length to beat, and the better strategy.
        let mut strategies: &[Strategy] = &[Strategy::Sort];
        if f64::from(distance) < fixed_nodes * TRIAL_SHARE / TRIAL_NODES_PER_DISTANCE {
            if !is_shuffled {
                self.round(Strategy::Retrace, budget(self, TRIAL_SHARE), 0);
                strategies = &[Strategy::Retrace, Strategy::Sort];
            }
            if self.round(Strategy::Sort, budget(self, TRIAL_SHARE), 0) && !is_shuffled {
                strategies = &[Strategy::Sort, Strategy::Retrace];
            }
        }
        for (round, &strategy) in (0..).zip(strategies.iter().cycle()) {
            self.round(strategy, budget(self, PLANNED_SHARE), round * self.lanes);
            if !is_timed || !self.goes_on() {
                break;
            }
        }
    }

    fn has_free_tiles(&self) -> bool {
        self.problem.classes.as_ref().is_some_and(|classes| classes.free.is_some())
    }

    fn board(&self, is_backwards: bool) -> Builder {
        Builder::new(self.problems[usize::from(is_backwards)])
            .with_free(self.problem.classes.as_ref())
    }

    fn goes_on(&self) -> bool {
        self.length > self.lower_bound && <dyn Control>::check(&self.early_stop).is_ok()
    }

    /// Runs an attempt in each lane, numbered from `first`. Says whether one beat the best.
    fn round(&mut self, strategy: Strategy, budget: Budget, first: u64) -> bool {
        if !self.goes_on() {
            return false;
        }
        let mut results = vec![(None, Work::default()); self.lanes as usize];
        let attempt = |number| {
            // In a shared pool, a thread that waits for the rest of a layer might take up another board.
            let builder = ThreadPoolBuilder::new().num_threads(self.threads_a_lane);
            match (self.threads_a_lane > 1).then(|| builder.build()) {
                Some(Ok(pool)) => {
                    pool.install(|| self.attempt(strategy, budget, number, self.threads_a_lane))
                }
                _ => self.attempt(strategy, budget, number, 1),
            }
        };
        // The caller takes the first lane itself, which leaves a thread of the pool to other solves.
        rayon::in_place_scope(|scope| {
            let (own, others) = results.split_at_mut(1);
            for (number, result) in (first + 1..).zip(others) {
                scope.spawn(move |_| *result = attempt(number));
            }
            own[0] = attempt(first);
        });
        let before = self.length;
        for (path, work) in results {
            self.work += work;
            if let Some((moves, length)) = path.filter(|&(_, length)| length < self.length) {
                (self.best, self.length) = (moves, length);
                self.early_stop.control.report(&Event::Improved { length, moves: &self.best });
            }
        }
        self.length < before
    }

    /// Odd attempts go from the goal to the board, or peel if free tiles leave no one goal to start from.
    /// Gives a path with its length, and the work.
    fn attempt(
        &self,
        strategy: Strategy,
        budget: Budget,
        number: u64,
        threads: usize,
    ) -> (Option<(Vec<Move>, u32)>, Work) {
        let (control, is_odd): (&dyn Control, _) = (&self.early_stop, number % 2 == 1);
        let is_backwards = is_odd && !self.has_free_tiles();
        let strategy = if is_odd && !is_backwards { Strategy::Peel } else { strategy };
        let Resources { budget: memory, tables, .. } = self.resources;
        let Ok(_reserved) = memory.reserve(self.held + self.beam_bytes, control) else {
            return (None, Work::default());
        };
        let share = control.time_left().map(|_| memory.share());
        let beam_bytes = || self.beam_bytes + share.as_ref().map_or(0, |share| share.bytes(tables));
        let model = Model::fitted(self.metric).perturbed(number / 2);
        let pace = Pace::new(control, budget);
        let mut attempt = Attempt::new(self.board(is_backwards), self.metric, model, pace);
        (attempt.limit, attempt.beam) = (self.length - 1, Beam::new(&beam_bytes, threads));
        let (path, work) = attempt.solve(strategy);
        let path = path.map(|mut moves| {
            if is_backwards {
                moves.reverse();
                moves.iter_mut().for_each(|step| *step = step.opposite());
            }
            if self.problem.classes.is_some() {
                moves = until_solved(self.problem, moves);
            }
            let length = self.metric.length(&moves);
            // Without a clock the others run on, or the fastest thread would choose the path.
            if length <= self.lower_bound && control.time_left().is_some() {
                self.early_stop.is_reached.store(true, Relaxed);
            }
            (moves, length)
        });
        (path, work)
    }
}
