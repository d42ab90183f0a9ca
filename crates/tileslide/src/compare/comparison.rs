//! Runs each method on each board.

use std::collections::VecDeque;
use std::time::Duration;

use super::lineup::Lineup;
use super::table::{ComparisonRow, ComparisonTable, Trial};
use crate::board::{Board, Error, Goal, Parity, Puzzle};
use crate::control::{Control, Event, Outcome};
use crate::settings::{Algorithm, Heuristic, Method};
use crate::solver::Solver;
use crate::textbook::OwnHeuristic;

// Without a time limit, a row has this long for all its boards together.
const ROW_TIME_FOR_ONE: Duration = Duration::from_millis(500);
const ROW_TIME_FOR_MANY: Duration = Duration::from_secs(1);

/// The time since any fixed moment.
type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// Methods and the boards to try them on. Each method pays for its own tables.
///
/// ```
/// use tileslide::{Algorithm, Comparison, Goal, Solver, Unlimited};
///
/// let mut comparison = Comparison::new(&Solver::new(), &[Algorithm::Iddfs], &[], None)?;
/// comparison.add("123456078".parse()?, Goal::Last, &Unlimited)?;
/// let start = std::time::Instant::now();
/// while comparison.run_next(&|| start.elapsed(), &Unlimited).is_some() {}
/// assert_eq!(comparison.table().rows()[0].total_generated, 8);
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    time_limit: Option<Duration>,
    /// Finds the boards' distances, if the rows go by them.
    measurer: Option<Solver>,
    methods: VecDeque<Solver>,
    instances: Vec<Instance>,
    table: ComparisonTable,
}

#[derive(Debug)]
struct Instance {
    puzzle: Puzzle,
    distance: Option<u32>,
    is_solved: bool,
}

impl Comparison {
    /// Each informed algorithm is tried with each heuristic, and an empty list stands for all. The
    /// other settings are the solver's.
    ///
    /// # Errors
    /// If no algorithm takes the heuristics or the weight, or the weight is bad.
    pub fn new(
        solver: &Solver,
        algorithms: &[Algorithm],
        heuristics: &[Heuristic],
        weight: Option<f64>,
    ) -> Result<Self, Error> {
        let (algorithms, heuristics) = (algorithms.to_vec(), heuristics.to_vec());
        let weights = Vec::from_iter(weight);
        Self::of(solver, &Lineup { algorithms, heuristics, weights, ..Lineup::default() })
    }

    /// As [`Comparison::new`], with more ways to choose the methods.
    ///
    /// # Errors
    /// If no algorithm takes one of the options, or a weight is bad.
    pub fn of(solver: &Solver, lineup: &Lineup) -> Result<Self, Error> {
        Ok(Self {
            time_limit: None,
            measurer: None,
            methods: lineup.solvers(solver)?.into(),
            instances: Vec::new(),
            table: ComparisonTable { rows: Vec::new(), shows_weights: lineup.weights.len() > 1 },
        })
    }

    /// Gives each method this long for each board, in place of a second for each row.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Gives each method a row for each distance of the boards that are added after this.
    #[must_use]
    pub fn by_distance(self, by_distance: bool) -> Self {
        Self { measurer: self.methods.front().filter(|_| by_distance).map(Solver::apart), ..self }
    }

    /// Adds a board if it is solvable, and says whether it is.
    ///
    /// # Errors
    /// If it does not suit the goal, or its distance is needed and too costly to find.
    pub fn add(
        &mut self,
        board: Board,
        goal: Goal,
        control: &dyn Control,
    ) -> Result<Parity, Error> {
        let (parity, puzzle) = (board.parity(&goal)?, Puzzle::new(board, goal)?);
        if parity.is_solvable() {
            let measure = |solver: &Solver| {
                let distance = solver.known_distance(&puzzle, control)?;
                distance.ok_or_else(|| {
                    Error::Unsupported("the board's distance is too dear to prove".to_owned())
                })
            };
            let distance = self.measurer.as_ref().map(measure).transpose()?;
            self.instances.push(Instance { puzzle, distance, is_solved: false });
        }
        Ok(parity)
    }

    /// Runs the next method, if any is left, and adds its rows to the table.
    pub fn run_next(&mut self, clock: Clock<'_>, control: &dyn Control) -> Option<Vec<Trial>> {
        let solver = self.methods.pop_front().filter(|_| !self.instances.is_empty())?;
        let run = MethodRun { solver, time_limit: self.time_limit, clock, control };
        self.measurer = None;
        self.instances.sort_by_key(|instance| instance.distance);
        let (mut preparing, mut all, mut is_stuck) =
            (run.prepare(&self.instances[0]), Vec::new(), false);
        for instances in self.instances.chunk_by_mut(|a, b| a.distance == b.distance) {
            // A method that ran out of its own time will do no better on farther boards.
            let time = match instances.len() {
                _ if is_stuck => Duration::ZERO,
                1 => ROW_TIME_FOR_ONE,
                _ => ROW_TIME_FOR_MANY,
            };
            let mut trials = run.row(instances, time);
            trials[0].time += std::mem::take(&mut preparing);
            let row = ComparisonRow::new(instances[0].distance, &trials);
            is_stuck = row.solved < row.boards;
            self.table.push(row);
            all.extend(trials);
        }
        Some(all)
    }

    /// The rows so far.
    pub fn table(&self) -> &ComparisonTable {
        &self.table
    }

    /// Whether each board has been solved by some method.
    pub fn solved_all(&self) -> bool {
        self.instances.iter().all(|instance| instance.is_solved)
    }
}

/// One method at work.
struct MethodRun<'a> {
    solver: Solver,
    time_limit: Option<Duration>,
    clock: Clock<'a>,
    control: &'a dyn Control,
}

impl MethodRun<'_> {
    /// Solving the goal builds the heuristic's tables, which should not use up a row's time. A
    /// refusal will come again with the boards.
    fn prepare(&self, Instance { puzzle, .. }: &Instance) -> Duration {
        let start = (self.clock)();
        if self.solver.settings().heuristic.is_some()
            && self.time_limit.is_none()
            && let Ok(solved) =
                puzzle.goal().board(puzzle.board().shape()).and_then(|it| puzzle.with_board(it))
        {
            let _ = self.solver.solve_with(&solved, self.control);
        }
        (self.clock)() - start
    }

    fn row(&self, instances: &mut [Instance], mut left: Duration) -> Vec<Trial> {
        let (settings, count) = (self.solver.settings(), instances.len());
        let own = self.solver.own.as_ref().map(OwnHeuristic::name);
        let weight = match self.solver.method() {
            Ok(Method::Textbook(method)) if method.algorithm == Algorithm::WeightedAstar => {
                Some(method.weight)
            }
            _ => None,
        };
        let trial = |(index, instance): (usize, &mut Instance)| {
            // On a large board the default method uses all the time that it is given.
            let is_open_ended = settings.method() == Ok(Method::Auto)
                && !instance.puzzle.board().shape().is_small();
            let share = if is_open_ended { left.div_f64((count - index) as f64) } else { left };
            let start = (self.clock)();
            let deadline =
                Deadline { run: self, end: start.saturating_add(self.time_limit.unwrap_or(share)) };
            let is_tried = self.time_limit.is_some() || !left.is_zero();
            let answer = is_tried.then(|| self.solver.solve_with(&instance.puzzle, &deadline));
            let time = (self.clock)() - start;
            left = left.saturating_sub(time);
            instance.is_solved |= matches!(answer, Some(Ok(Outcome::Solved(_))));
            Trial {
                board: instance.puzzle.board().clone(),
                goal: instance.puzzle.goal().clone(),
                algorithm: settings.algorithm,
                heuristic: own.or(settings.heuristic.map(Heuristic::name)).map(str::to_owned),
                weight,
                answer,
                time,
            }
        };
        instances.iter_mut().enumerate().map(trial).collect()
    }
}

struct Deadline<'a> {
    run: &'a MethodRun<'a>,
    end: Duration,
}

impl Control for Deadline<'_> {
    fn time_left(&self) -> Option<Duration> {
        Some(self.end.saturating_sub((self.run.clock)()))
    }

    fn cancelled(&self) -> bool {
        self.run.control.check().is_err()
    }

    fn report(&self, event: &Event<'_>) {
        self.run.control.report(event);
    }
}
