//! Many episodes that are stepped together.

use std::fmt;

use rayon::prelude::*;

use super::episode::Episode;
use super::task::{Reward, Task};
use crate::board::{Board, Error, Metric, Move, Naming, Shape};
use crate::control::Control;
use crate::generate::{Kind, Selection, Shuffler, Source};
use crate::solver::Solver;

/// A scramble of up to so many moves takes microseconds.
const QUICK_SCRAMBLE: u32 = 1000;

/// Boards of one shape that take a move each at every step. A seed gives the same episodes
/// whatever the threads and the tables.
///
/// ```
/// use tileslide::environment::{Environments, Task};
/// use tileslide::{Move, Solver, Unlimited};
///
/// let mut task = Task::default();
/// (task.starts.distances, task.oracle) = (Some(12..=12), true);
/// let mut games = Environments::new(&Solver::new(), "4x4".parse()?, 1, &task, 7, &Unlimited)?;
/// for _ in 0..12 {
///     let best = games.episodes()[0].best_moves().unwrap();
///     let step = Move::ALL.into_iter().find(|&step| best[step as usize]).unwrap();
///     games.step(&[step], &Unlimited)?;
/// }
/// assert!(games.episodes()[0].is_terminated());
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone)]
pub struct Environments {
    solver: Solver,
    shape: Shape,
    task: Task,
    naming: Naming,
    starts: Source,
    episodes: Vec<Episode>,
    /// Whether an episode that is over makes way for a new one.
    pub restarts: bool,
}

impl Environments {
    /// Starts `count` episodes towards the solver's goal, in single-tile moves.
    ///
    /// # Errors
    /// If the task does not suit the shape or the goal, if the episodes do not fit the memory limit, or as
    /// [`Solver::generate`].
    pub fn new(
        solver: &Solver,
        shape: Shape,
        count: usize,
        task: &Task,
        seed: u64,
        control: &dyn Control,
    ) -> Result<Self, Error> {
        let solver = solver.clone().metric(Metric::Single);
        let (context, goal) = (solver.context(), &solver.settings().goal);
        let bytes =
            (count as u64).saturating_mul((size_of::<Episode>() + 4 * shape.cells()) as u64);
        context.check_memory(&format!("stepping {count} environments"), bytes)?;
        let Selection { distances, scramble, blank_home, .. } = task.starts.clone();
        if distances.as_ref().is_some_and(|range| *range.end() == 0) {
            return Err(Error::BadOption("an episode cannot start at the goal".to_owned()));
        }
        let distances = distances.map(|range| (*range.start()).max(1)..=*range.end());
        let starts = Selection { distances, scramble, blank_home, ..Selection::default() };
        let mut shuffler = Shuffler::new(shape, goal, seed)?;
        let kind = match starts.kind(context, &mut shuffler, control)? {
            Kind::Solvable => Kind::Unsolved,
            kind => kind,
        };
        let mut all = Self {
            naming: Naming::new(goal, shape)?,
            task: Task { oracle: task.oracle || task.reward == Reward::Distance, ..task.clone() },
            starts: Source::new(shuffler, kind, None, false),
            episodes: Vec::new(),
            restarts: true,
            shape,
            solver,
        };
        all.episodes = all.started(count, control)?;
        Ok(all)
    }

    /// The episodes as they stand.
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// Whether the next step may take a search, or many moves.
    pub fn steps_slowly(&self) -> bool {
        self.task.oracle
            || self.restarts && self.starts_slowly() && self.episodes.iter().any(Episode::is_over)
    }

    /// Starts new episodes in the place of all.
    ///
    /// # Errors
    /// As [`Solver::generate`].
    pub fn reset(&mut self, control: &dyn Control) -> Result<(), Error> {
        self.episodes = self.started(self.episodes.len(), control)?;
        Ok(())
    }

    /// Whether a reset may take a search, or many moves.
    pub fn starts_slowly(&self) -> bool {
        let Selection { distances, scramble, .. } = &self.task.starts;
        self.task.oracle
            || distances.is_some()
            || scramble.as_ref().is_some_and(|moves| *moves.end() > QUICK_SCRAMBLE)
    }

    /// Starts the episodes again from these boards, one for each.
    ///
    /// # Errors
    /// If a board does not suit the shape or the goal, or is unsolvable; and at a limit.
    pub fn start_from(&mut self, boards: Vec<Board>, control: &dyn Control) -> Result<(), Error> {
        self.check_count(boards.len(), "boards")?;
        for board in &boards {
            if board.shape() != self.shape {
                return Err(Error::GoalShape { goal: self.shape, board: board.shape() });
            }
            let parity = self.naming.problem(board, &self.solver.settings().goal)?.parity();
            parity.is_solvable().then_some(()).ok_or(Error::Unsolvable(parity))?;
        }
        self.episodes = self.episodes_of(boards, control)?;
        Ok(())
    }

    /// Makes a move in each episode. One that was over ignores its move, and a new one starts in its
    /// place with a reward of 0, unless `restarts` is off.
    ///
    /// # Errors
    /// If there is not one move for each episode. At a limit, some episodes may have moved and others not.
    pub fn step(&mut self, moves: &[Move], control: &dyn Control) -> Result<(), Error> {
        self.check_count(moves.len(), "actions")?;
        let is_over = |&index: &usize| self.restarts && self.episodes[index].is_over();
        let over = Vec::from_iter((0..moves.len()).filter(is_over));
        let new = self.started(over.len(), control)?;
        let (context, task, restarts) = (self.solver.context(), &self.task, self.restarts);
        let step = |(episode, &step): (&mut Episode, &Move)| match restarts && episode.is_over() {
            true => Ok(()),
            false => episode.step(step, task, context, control),
        };
        match task.oracle && moves.len() > 1 {
            true => self.episodes.par_iter_mut().zip(moves).try_for_each(step),
            false => self.episodes.iter_mut().zip(moves).try_for_each(step),
        }
        .map_err(Error::Stopped)?;
        over.into_iter().zip(new).for_each(|(index, episode)| self.episodes[index] = episode);
        Ok(())
    }

    fn check_count(&self, count: usize, what: &str) -> Result<(), Error> {
        let wanted = self.episodes.len();
        let wrong =
            || Error::BadOption(format!("{wanted} environments take as many {what}, not {count}"));
        (count == wanted).then_some(()).ok_or_else(wrong)
    }

    fn started(&mut self, count: usize, control: &dyn Control) -> Result<Vec<Episode>, Error> {
        let (context, mut boards) = (self.solver.context(), Vec::with_capacity(count));
        for left in (1..=count).rev() {
            if left > 1 && self.starts.wants_drawing_ahead() {
                self.starts.draw_ahead(left, context, control);
            }
            boards.push(self.starts.next(context, control).expect("boards may repeat")?);
        }
        self.episodes_of(boards, control)
    }

    fn episodes_of(
        &self,
        boards: Vec<Board>,
        control: &dyn Control,
    ) -> Result<Vec<Episode>, Error> {
        let start = |board: Board| {
            let state = self.naming.problem(&board, &self.solver.settings().goal)?;
            let episode = Episode::new(board, state, &self.task, self.solver.context(), control);
            episode.map_err(Error::Stopped)
        };
        match self.task.oracle && boards.len() > 1 {
            true => boards.into_par_iter().map(start).collect(),
            false => boards.into_iter().map(start).collect(),
        }
    }
}

impl fmt::Debug for Environments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environments").field("task", &self.task).finish_non_exhaustive()
    }
}
