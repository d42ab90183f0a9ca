//! A file that keeps a long search safe.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::sealed::{seal, to_json, unseal};
use super::shelf::{Cost, unguided_node_cost};
use super::split::{SplitSearch, Task};
use super::{ALWAYS_SHORTEST_CELLS, Solver};
use crate::board::{Board, Move};
use crate::control::Control;
use crate::error::Error;
use crate::outcome::{Outcome, Solution, Work};
use crate::search::Ledger;

/// The work between two saves, for each thread.
const SAVE_EVERY: Cost = 200_000_000;

/// The progress on a list of boards, saved several times a second as the search goes.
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
    tasks: Vec<Task>,
    file: CheckpointFile,
}

#[derive(Debug)]
struct CheckpointFile {
    path: PathBuf,
    contents: Contents,
    unsaved: Cost,
}

#[derive(Debug, Serialize, Deserialize)]
struct Contents {
    /// A hash of the boards, the goal, the metric and the tie order.
    input: String,
    /// By a board's place in the input.
    boards: BTreeMap<usize, Progress>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Progress {
    Searching(Ledger),
    Solved {
        moves: String,
        lower_bound: u32,
        /// Whether this is the first shortest path, as the tie rule asks for.
        is_first: bool,
        generated: u64,
        expanded: u64,
    },
}

impl Checkpoint {
    /// Goes on from a file, or starts one if there is none.
    ///
    /// # Errors
    /// If the file is damaged or belongs to other boards or settings, which leaves it untouched,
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
        let path = path.into();
        let tasks = boards.iter().map(|board| solver.task(board)).collect::<Result<Vec<_>, _>>()?;
        let mut hash = Xxh3::new();
        tasks.iter().for_each(|task| hash.update(to_json(task).as_bytes()));
        let input = format!("{:016x}", hash.digest());

        let refusal = |why: String| {
            Error::Storage(format!("cannot use the checkpoint {}: {why}", path.display()))
        };
        let contents = match fs::read(&path) {
            Ok(bytes) => unseal("checkpoint", &bytes).map_err(refusal)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Contents { input: input.clone(), boards: BTreeMap::new() }
            }
            Err(error) => return Err(refusal(error.to_string())),
        };
        if contents.input != input {
            let why = "it belongs to other boards, or to another goal, metric or tie order";
            return Err(refusal(why.to_owned()));
        }
        let mut file = CheckpointFile { path, contents, unsaved: 0 };
        // A file that cannot be written is better found now than after the first long wait.
        file.save()?;
        Ok(Self { solver: solver.clone(), tasks, file })
    }

    /// Solves the board at a place in the list, going on from what is saved.
    ///
    /// # Errors
    /// If the file cannot be written.
    ///
    /// # Panics
    /// If the list has no such place.
    pub fn solve(&mut self, index: usize, control: &dyn Control) -> Result<Outcome, Error> {
        let (solver, problem) = (&self.solver, &self.tasks[index].problem);
        let is_proof = solver.optimal || problem.shape.cells() <= ALWAYS_SHORTEST_CELLS;
        let is_timed = control.time_left().is_some();
        // Time may shorten a saved path that is not proven.
        let serves = |solution: &Solution| solution.is_optimal() || !is_timed;
        if let Some(solution) = self.solution(index, is_proof).filter(serves) {
            return Ok(Outcome::Solved(solution));
        }
        let (mut ledger, mut failure) = (self.ledger(index), None);
        let mut observer = |ledger: &Ledger, cost| {
            if self.file.is_due(cost) {
                self.file.contents.boards.insert(index, Progress::Searching(ledger.released()));
                failure = failure.take().or(self.file.save().err());
            }
            failure.is_none()
        };
        let outcome = solver.answer(problem, &mut ledger, &mut observer, control);
        failure.map_or(Ok(()), Err)?;

        // Under a time limit, a path may have come from the search for a short one.
        let is_settled = solver.optimal || !is_timed || ledger.answer().is_some();
        let boards = &mut self.file.contents.boards;
        // A run that asks for no proof leaves one that is under way as it is.
        let holds_proof = matches!(boards.get(&index), Some(Progress::Searching(_)));
        match &outcome {
            Outcome::Unsolvable(_) => {}
            Outcome::Solved(solution) if is_proof && is_settled => {
                boards.insert(index, Progress::solved(solution, true));
            }
            _ if is_proof => {
                boards.insert(index, Progress::Searching(ledger));
                if !outcome.solution().is_some_and(Solution::is_optimal) {
                    self.save()?;
                }
            }
            Outcome::Solved(solution) if serves(solution) && !holds_proof => {
                boards.insert(index, Progress::solved(solution, false));
                if self.file.is_due(solution.work().generated * unguided_node_cost(problem.shape)) {
                    self.save()?;
                }
            }
            _ => {}
        }
        Ok(outcome)
    }

    /// The search of the board at a place in the list, as far as it is saved, for the caller to
    /// run in parts.
    ///
    /// # Panics
    /// If the list has no such place.
    pub fn split(&self, index: usize) -> SplitSearch {
        let task = self.tasks[index].clone();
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
        if self.tasks.get(index) != Some(&search.task) {
            return Err(Error::Storage("the search is of another board".to_owned()));
        }
        self.file.contents.boards.insert(index, Progress::Searching(search.ledger.released()));
        Ok(())
    }

    /// Writes the file now. Call it after the last board: quick ones are not saved one by one.
    ///
    /// # Errors
    /// If the file cannot be written. It then stays as it was.
    pub fn save(&mut self) -> Result<(), Error> {
        self.file.save()
    }

    fn ledger(&self, index: usize) -> Ledger {
        match self.file.contents.boards.get(&index) {
            Some(Progress::Searching(ledger)) => ledger.clone(),
            _ => Ledger::new(),
        }
    }

    fn solution(&self, index: usize, must_be_first: bool) -> Option<Solution> {
        let Progress::Solved { moves, lower_bound, is_first, generated, expanded } =
            self.file.contents.boards.get(&index)?
        else {
            return None;
        };
        let moves: Vec<_> = moves.chars().filter_map(Move::from_letter).collect();
        let work = Work { generated: *generated, expanded: *expanded, peak_states: 0 };
        let serves =
            (*is_first || !must_be_first) && self.tasks[index].problem.is_solved_by(&moves);
        serves.then(|| Solution::new(moves.into(), self.solver.metric, *lower_bound, work))
    }
}

impl Progress {
    fn solved(solution: &Solution, is_first: bool) -> Self {
        let Work { generated, expanded, .. } = solution.work();
        let (moves, lower_bound) = (solution.path().to_string(), solution.lower_bound());
        Self::Solved { moves, lower_bound, is_first, generated, expanded }
    }
}

impl CheckpointFile {
    /// Counts some work, and gives whether enough has gathered for a save.
    fn is_due(&mut self, cost: Cost) -> bool {
        self.unsaved += cost;
        self.unsaved >= SAVE_EVERY * rayon::current_num_threads() as Cost
    }

    fn save(&mut self) -> Result<(), Error> {
        self.unsaved = 0;
        replace(&self.path, &seal("checkpoint", &self.contents)).map_err(|error| {
            Error::Storage(format!("cannot write the checkpoint {}: {error}", self.path.display()))
        })
    }
}

/// Each save has a draft of its own, so that two runs on one file cannot mix their bytes.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = tempfile::Builder::new()
        .prefix(path.file_name().unwrap_or_default())
        .suffix(".partial")
        .make_in(path.parent().unwrap_or(path), |draft| File::create_new(draft))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_data()?;
    draft.persist(path)?;
    Ok(())
}
