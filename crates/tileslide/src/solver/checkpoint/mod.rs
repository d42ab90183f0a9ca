//! A file that keeps a long search safe.

mod file;
mod stored;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;

use file::LockedFile;
use stored::{Contents, Progress, Searching, Solved};

use super::sealed::{seal, unseal};
use super::shelf::{Cost, unguided_node_cost};
use super::split::{SplitSearch, Task};
use super::{ALWAYS_SHORTEST_CELLS, Solver};
use crate::board::{Board, Problem};
use crate::control::{Control, Event};
use crate::error::Error;
use crate::outcome::{Outcome, Solution};
use crate::search::Ledger;
use crate::threads;

const KIND: &str = "checkpoint";
/// The work between two saves, for each core.
const SAVE_EVERY: Cost = 200_000_000;
/// What a save costs: a wait for the disk, and the writing of each byte as JSON.
const SYNC_COST: Cost = 2_000_000;
const BYTE_COST: Cost = 10;
/// A save waits for this many times its own cost in work. The file grows with the boards, so saves
/// at any fixed interval would take quadratic time.
const WORK_PER_SAVE_COST: Cost = 10;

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
    problems: Vec<Problem>,
    record: Record,
}

/// The progress in memory, and its way to the disk.
#[derive(Debug)]
struct Record {
    /// As the caller wrote it, for messages.
    name: PathBuf,
    file: LockedFile,
    contents: Contents,
    unsaved: Cost,
    /// Of the last save of some progress; 0 before the first.
    save_cost: Cost,
    is_failing: bool,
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
        boards: &[Board],
    ) -> Result<Self, Error> {
        if !solver.textbook.is_off() {
            return Err(Error::BadOption(
                "a textbook algorithm cannot save its search in a checkpoint".to_owned(),
            ));
        }
        let (name, rules) = (path.into(), solver.rules());
        let problems = boards.iter().map(|board| Problem::new(board, &solver.goal));
        let problems = problems.collect::<Result<Vec<_>, _>>()?;
        let input = stored::input_hash(&problems, rules);

        let refusal = |why: String| {
            Error::Storage(format!("cannot use the checkpoint {}: {why}", name.display()))
        };
        let (file, bytes) = LockedFile::open(&name).map_err(|error| refusal(error.to_string()))?;
        let contents = match &bytes {
            Some(bytes) => unseal(KIND, stored::VERSION, bytes).map_err(refusal)?,
            None => Contents { input: input.clone(), boards: BTreeMap::new() },
        };
        if contents.input != input {
            let why = "it belongs to other boards, or to another goal, metric or tie order";
            return Err(refusal(why.to_owned()));
        }
        for (&index, progress) in &contents.boards {
            if !problems.get(index).is_some_and(|problem| progress.fits(problem, rules)) {
                return Err(refusal(format!(
                    "it is damaged: entry {index} does not fit its board"
                )));
            }
        }
        file.remove_abandoned(format!("tileslide {KIND}").as_bytes());
        let mut record =
            Record { name, file, contents, unsaved: 0, save_cost: 0, is_failing: false };
        if bytes.is_none() {
            // A file that cannot be written is better found now than after the first long wait.
            record.write()?;
            record.save_cost = 0;
        }
        Ok(Self { solver: solver.clone(), problems, record })
    }

    /// Solves the board at a place in the list, going on from what is saved.
    ///
    /// A save that fails is reported as an [`Event::Note`] and tried again later, while the search
    /// goes on. [`Checkpoint::save`] tells whether the file is up to date in the end.
    ///
    /// # Errors
    /// None at present.
    ///
    /// # Panics
    /// If the list has no such place.
    pub fn solve(&mut self, index: usize, control: &dyn Control) -> Result<Outcome, Error> {
        let (solver, problem) = (&self.solver, &self.problems[index]);
        let is_proof = solver.optimal || problem.shape.cells() <= ALWAYS_SHORTEST_CELLS;
        let is_timed = control.time_left().is_some();
        // Time may shorten a saved path that is not proven.
        let serves = |solution: &Solution| solution.is_optimal() || !is_timed;
        if let Some(solution) = self.solution(index, is_proof).filter(serves) {
            return Ok(Outcome::Solved(solution));
        }
        let (mut ledger, record) = (self.ledger(index), &mut self.record);
        let mut observer = |ledger: &Ledger, cost| {
            record.unsaved += cost;
            if record.is_due(SAVE_EVERY) {
                record.contents.boards.insert(index, Progress::Searching(Searching::new(ledger)));
                record.save_or_warn(control);
            }
            true
        };
        let outcome = solver.answer(problem, &mut ledger, &mut observer, control);

        // Under a time limit, a path may have come from the search for a short one.
        let is_settled = solver.optimal || !is_timed || ledger.answer().is_some();
        let boards = &mut record.contents.boards;
        // A run that asks for no proof leaves one that is under way as it is.
        let holds_proof = matches!(boards.get(&index), Some(Progress::Searching(_)));
        let mut interval = SAVE_EVERY;
        match &outcome {
            Outcome::Unsolvable(_) => {}
            Outcome::Solved(solution) if is_proof && is_settled => {
                boards.insert(index, Progress::Solved(Solved::new(solution, true)));
            }
            _ if is_proof => {
                boards.insert(index, Progress::Searching(Searching::new(&ledger)));
                // A limit has cut the proof short, and the run may be about to end.
                interval = 0;
            }
            Outcome::Solved(solution) if serves(solution) && !holds_proof => {
                boards.insert(index, Progress::Solved(Solved::new(solution, false)));
                record.unsaved += solution.work().generated * unguided_node_cost(problem.shape);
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
        let task = Task { problem: self.problems[index].clone(), rules: self.solver.rules() };
        let solved = |solution: Solution| {
            Ledger::settled(task.rules.edges_of(solution.path().moves()), solution.work())
        };
        let ledger = self.solution(index, true).map_or_else(|| self.ledger(index), solved);
        SplitSearch { task, ledger }
    }

    /// Notes how far a search from [`Checkpoint::split`] has come, for the next save.
    ///
    /// # Errors
    /// If the search is not of the board at that place.
    pub fn update(&mut self, index: usize, search: &SplitSearch) -> Result<(), Error> {
        if self.problems.get(index) != Some(&search.task.problem)
            || search.task.rules != self.solver.rules()
        {
            return Err(Error::Storage("the search is of another board".to_owned()));
        }
        self.record
            .contents
            .boards
            .insert(index, Progress::Searching(Searching::new(&search.ledger)));
        Ok(())
    }

    /// Writes the file now. Call it after the last board: quick ones are not saved one by one.
    ///
    /// # Errors
    /// If the file cannot be written. It then stays as it was.
    pub fn save(&mut self) -> Result<(), Error> {
        self.record.write()
    }

    fn ledger(&self, index: usize) -> Ledger {
        match self.record.contents.boards.get(&index) {
            Some(Progress::Searching(searching)) => searching.ledger(),
            _ => Ledger::new(),
        }
    }

    fn solution(&self, index: usize, must_be_first: bool) -> Option<Solution> {
        let Progress::Solved(solved) = self.record.contents.boards.get(&index)? else {
            return None;
        };
        (solved.is_first || !must_be_first).then(|| solved.solution(self.solver.metric))
    }
}

impl Record {
    /// Whether each core has done enough work for a save, and at least `interval`.
    fn is_due(&self, interval: Cost) -> bool {
        let work = interval.max(WORK_PER_SAVE_COST * self.save_cost);
        self.unsaved >= work * threads::parallelism() as Cost
    }

    fn write(&mut self) -> Result<(), Error> {
        let bytes = seal(KIND, stored::VERSION, &self.contents);
        (self.unsaved, self.save_cost) = (0, SYNC_COST + BYTE_COST * bytes.len() as Cost);
        self.file.replace(&bytes).map_err(|error| {
            Error::Storage(format!("cannot write the checkpoint {}: {error}", self.name.display()))
        })
    }

    fn save_or_warn(&mut self, control: &dyn Control) {
        let saved = self.write();
        let note = match &saved {
            Err(error) if !self.is_failing => Some(format!("{error}; going on, to try again")),
            Ok(()) if self.is_failing => Some(format!("{} is saved again", self.name.display())),
            _ => None,
        };
        note.inspect(|note| control.report(&Event::Note(note)));
        self.is_failing = saved.is_err();
    }
}
