//! A file that keeps a long search safe.

use std::path::PathBuf;

use super::facade::Solver;
use crate::board::{AsPuzzle, Error, Problem};
use crate::control::{Control, Outcome, Solution};
use crate::optimal::kernel::tableless_node_cost;
use crate::optimal::proof::{CheckpointFile, SAVE_EVERY, SplitSearch, Task};
use crate::optimal::search::{ProofState, Wanted};
use crate::settings::Method;

/// The progress on a list of boards, saved several times a second as the search goes.
///
/// It holds its file until it is dropped, and a second checkpoint on that file is refused.
///
/// ```
/// use tileslide::{Board, Checkpoint, Solver, Unlimited};
///
/// let file = tempfile::tempdir()?.keep().join("search.checkpoint");
/// let boards = [Board::from_rows(&[[2, 3, 4], [1, 5, 0], [7, 6, 8]])?];
/// let mut checkpoint = Checkpoint::open(&file, &Solver::new(), &boards)?;
/// assert_eq!(checkpoint.solve(0, &Unlimited)?.solution().unwrap().length(), 19);
/// checkpoint.save()?;
/// # std::fs::remove_dir_all(file.parent().unwrap())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    solver: Solver,
    method: Method,
    problems: Vec<Problem>,
    record: CheckpointFile,
}

impl Checkpoint {
    /// Goes on from a file, or starts one if there is none.
    ///
    /// # Errors
    /// If the file is damaged, in use, or for other boards or settings, which leaves it untouched,
    /// and if it cannot be read or written.
    pub fn open(
        path: impl Into<PathBuf>,
        solver: &Solver,
        puzzles: &[impl AsPuzzle],
    ) -> Result<Self, Error> {
        let refuse = |why: &str| Err(Error::BadOption(why.to_owned()));
        let method = match solver.method()? {
            Method::Textbook(_) => {
                return refuse("a textbook algorithm cannot save its search in a checkpoint");
            }
            Method::Stages => return refuse("a checkpoint cannot hold stages"),
            method => method,
        };
        let problems = puzzles.iter().map(|puzzle| solver.problem(puzzle));
        let problems = problems.collect::<Result<Vec<_>, _>>()?;
        let record = CheckpointFile::open(path.into(), &problems, solver.context().rules)?;
        Ok(Self { solver: solver.clone(), method, problems, record })
    }

    /// Solves the board at a place in the list, going on from what is saved.
    ///
    /// A save that fails is reported as an [`Event::Note`](crate::control::Event::Note) and tried again later, while the search
    /// goes on. [`Checkpoint::save`] tells whether the file is up to date in the end.
    ///
    /// # Errors
    /// None at present.
    ///
    /// # Panics
    /// If the list has no such place.
    pub fn solve(&mut self, index: usize, control: &dyn Control) -> Result<Outcome, Error> {
        let (settings, problem) = (self.solver.settings(), &self.problems[index]);
        let (record, is_proof) = (&mut self.record, self.method.proves(problem.shape));
        let is_timed = control.time_left().is_some();
        // Time may shorten a saved path that is not proven.
        let serves = |solution: &Solution| solution.is_optimal() || !is_timed;
        if let Some(solution) = record.solution(index, settings.metric, is_proof).filter(serves) {
            return Ok(Outcome::Solved(solution));
        }
        let saved = record.state(index);
        let (holds_proof, mut state) = (saved.is_some(), saved.unwrap_or_default());
        let mut observer = |state: &ProofState, cost| {
            record.unsaved += cost;
            if record.is_due(SAVE_EVERY) {
                record.set_state(index, state);
                record.save_or_warn(control);
            }
            true
        };
        // Only a textbook method would read the goal.
        let outcome =
            self.solver.answer((problem, &settings.goal), &mut state, &mut observer, control)?;

        // Under a time limit, a path may have come from the search for a short one.
        // One that is not known to be first is kept in its proof state, which serves either wish later.
        let is_settled = match state.found() {
            Some(_) => state.answer(Wanted::First).is_some(),
            None => self.method == Method::Optimal || !is_timed,
        };
        let mut interval = SAVE_EVERY;
        match &outcome {
            Outcome::Unsolvable(_) => {}
            Outcome::Solved(solution) if is_proof && is_settled => {
                record.set_solution(index, solution, true);
            }
            _ if is_proof => {
                record.set_state(index, &state);
                if state.answer(self.solver.context().wanted).is_none() {
                    // A limit has cut the proof short, and the run may be about to end.
                    interval = 0;
                }
            }
            // A run that asks for no proof leaves one that is under way as it is.
            Outcome::Solved(solution) if serves(solution) && !holds_proof => {
                record.set_solution(index, solution, false);
                record.unsaved += solution.work().generated * tableless_node_cost(problem.shape);
            }
            _ => {}
        }
        if record.is_due(interval) {
            record.save_or_warn(control);
        }
        Ok(outcome)
    }

    /// The search of the board at a place in the list, as far as it is saved, for the caller to
    /// run in parts.
    ///
    /// # Panics
    /// If the list has no such place.
    pub fn split(&self, index: usize) -> SplitSearch {
        let task = Task::new(self.solver.context(), self.problems[index].clone());
        let solved = |solution: Solution| {
            ProofState::settled(task.rules.edges_of(solution.path().moves()), solution.work())
        };
        let settled = self.record.solution(index, task.rules.metric, true).map(solved);
        let state = settled.or_else(|| self.record.state(index)).unwrap_or_default();
        SplitSearch { task, state }
    }

    /// Notes how far a search from [`Checkpoint::split`] has come, for the next save.
    ///
    /// # Errors
    /// If the search is not of the board at that place.
    pub fn update(&mut self, index: usize, search: &SplitSearch) -> Result<(), Error> {
        if self.problems.get(index) != Some(&search.task.problem)
            || search.task.rules != self.solver.context().rules
        {
            return Err(Error::Storage("the search is of another board".to_owned()));
        }
        self.record.set_state(index, &search.state);
        Ok(())
    }

    /// Writes the file now. Call it after the last board: quick ones are not saved one by one.
    ///
    /// # Errors
    /// If the file cannot be written. It then stays as it was.
    pub fn save(&mut self) -> Result<(), Error> {
        self.record.write()
    }
}
