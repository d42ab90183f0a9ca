//! The library's solver with one call's settings.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use tileslide::{
    Control, Error, Goal, Metric, Notation, Outcome, Part, Path, Picture, Shape, Shuffler, Threads,
};

use crate::batch::Fault;
use crate::board::{Board, flat_shape, shape_of};
use crate::process::Process;
use crate::runner::{Link, interruptibly, warn};
use crate::{exception, parse};

/// Status, moves or reason, length, lower bound, nodes and seconds.
pub type Answer = (&'static str, String, u32, u32, u64, f64);

pub fn answer(outcome: &Outcome, start: Instant) -> Answer {
    let seconds = start.elapsed().as_secs_f64();
    match outcome {
        Outcome::Solved(s) => (
            "solved",
            s.path().to_string(),
            s.length(),
            s.lower_bound(),
            s.work().generated,
            seconds,
        ),
        Outcome::Unsolvable(parity) => ("unsolvable", parity.to_string(), 0, 0, 0, seconds),
        Outcome::Unknown { limit, lower_bound, work, .. } => {
            ("unknown", limit.to_string(), 0, *lower_bound, work.generated, seconds)
        }
        _ => ("unknown", "the solver gave no answer".to_owned(), 0, 0, 0, seconds),
    }
}

fn of_board((index, error): Fault) -> PyErr {
    PyValueError::new_err(format!("board {index}: {error}"))
}

/// The attributes of `tileslide._settings.Settings`.
#[derive(FromPyObject)]
struct Settings {
    goal: String,
    metric: String,
    prefer: String,
    optimal: bool,
    time_limit: Option<f64>,
    algorithm: String,
    heuristic: Option<String>,
    weight: Option<f64>,
    threads: Option<i64>,
    memory: Option<i64>,
}

#[pyclass(module = "tileslide._native", frozen)]
pub struct Solver {
    pub inner: tileslide::Solver,
    pub process: &'static Process,
    goal: Goal,
    metric: Metric,
    pub time_limit: Option<Duration>,
    pub threads: Option<usize>,
}

impl Solver {
    /// Runs long work within the time limit and the threads.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&dyn Control) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let work = |link: &Link| {
            self.process.on_threads(self.threads, || work(&link.control(self.time_limit)))
        };
        interruptibly(py, None, work)?.map_err(exception)
    }

    fn answer(&self, board: &tileslide::Board, link: &Link) -> Result<Answer, Error> {
        let start = Instant::now();
        Ok(answer(&self.inner.solve_with(board, &link.control(self.time_limit))?, start))
    }
}

fn positive(name: &str, value: Option<i64>) -> PyResult<Option<u64>> {
    match value {
        Some(..=0) => Err(PyValueError::new_err(format!("{name} has to be 1 or more"))),
        _ => Ok(value.map(|value| value as u64)),
    }
}

fn blank_path(moves: &str, board: &Board) -> PyResult<Path> {
    Notation::Blank.read(moves, &board.0).map_err(exception)
}

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python<'_>, settings: Settings) -> PyResult<Self> {
        let (goal, metric): (Goal, Metric) = (parse(&settings.goal)?, parse(&settings.metric)?);
        let process = Process::current(py);
        let mut inner =
            process.solver.clone().goal(goal.clone()).metric(metric).optimal(settings.optimal);
        inner = inner.prefer(parse(&settings.prefer)?).algorithm(parse(&settings.algorithm)?);
        if let Some(heuristic) = settings.heuristic {
            inner = inner.heuristic(parse(&heuristic)?);
        }
        if let Some(weight) = settings.weight {
            inner = inner.weight(weight);
        }
        if let Some(memory) = positive("memory", settings.memory)? {
            inner = inner.memory(memory);
        }
        if let Some(folder) = tileslide::Solver::default_cache() {
            inner = inner.cache(folder);
        }
        let time_limit = settings.time_limit.map(Duration::try_from_secs_f64).transpose();
        let bad_limit = |_| PyValueError::new_err("time_limit is a number of seconds, 0 or more");
        let threads = positive("threads", settings.threads)?;
        let threads = threads.map(|count| Threads::new(NonZeroUsize::new(count as usize)));
        threads.and_then(Threads::note).map(|note| warn(py, &note)).transpose()?;
        let threads = threads.map(Threads::count);
        Ok(Self {
            inner,
            process,
            goal,
            metric,
            time_limit: time_limit.map_err(bad_limit)?,
            threads,
        })
    }

    #[pyo3(signature = (board, stop_file = None))]
    fn solve(&self, py: Python<'_>, board: &Board, stop_file: Option<PathBuf>) -> PyResult<Answer> {
        // A lookup is over long before a thread could start.
        if board.0.cells().len() == 9 && self.inner.looks_up_eights() {
            return self
                .process
                .detach(py, || self.answer(&board.0, &Link::default()))
                .map_err(exception);
        }
        // With a pool of its own, a timed call neither waits for other calls nor holds them up.
        let threads = self.threads.or(self.time_limit.map(|_| Threads::new(None).count()));
        let work = |link: &Link| self.process.on_threads(threads, || self.answer(&board.0, link));
        interruptibly(py, stop_file.as_deref(), work)?.map_err(exception)
    }

    fn solve_many(&self, py: Python<'_>, boards: Vec<Py<Board>>) -> PyResult<Vec<Answer>> {
        let boards: Vec<&tileslide::Board> = boards.iter().map(|board| &board.get().0).collect();
        let side_by_side = |board: &tileslide::Board| self.inner.solves_side_by_side(board.shape());
        let solve_all = |link: &Link| {
            let mut answers = Vec::with_capacity(boards.len());
            for run in boards.chunk_by(|a, b| side_by_side(a) == side_by_side(b)) {
                let solve = |index: usize| self.answer(run[index], link);
                let solved = self.each(run.len(), side_by_side(run[0]), link, solve);
                answers.extend(solved.map_err(|(index, error)| (answers.len() + index, error))?);
            }
            Ok(answers)
        };
        interruptibly(py, None, solve_all)?.map_err(of_board)
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        cells: &[u8],
        size: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let shape = shape_of(size)?;
        let found = interruptibly(py, None, |link| self.distances_of(cells, shape, link))?;
        let bytes: Vec<u8> =
            found.map_err(of_board)?.iter().flat_map(|d| d.to_ne_bytes()).collect();
        Ok(PyByteArray::new(py, &bytes))
    }

    /// The width and height of boards of this many cells.
    #[staticmethod]
    fn shape(cells: usize, size: Option<&Bound<'_, PyAny>>) -> PyResult<(usize, usize)> {
        let shape: Shape = flat_shape(cells, size.map(shape_of).transpose()?)?;
        Ok((shape.width(), shape.height()))
    }

    /// Searches a part, and gives its result. Both are bytes.
    fn run_part<'py>(
        &self,
        py: Python<'py>,
        part: &[u8],
        time_left: Option<f64>,
        stop_file: PathBuf,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let part = Part::from_bytes(part).map_err(exception)?;
        let limit = time_left.map(|left| Duration::try_from_secs_f64(left).unwrap_or_default());
        let work = |link: &Link| {
            self.process
                .on_threads(self.threads, || self.inner.run_part(&part, &link.control(limit)))
        };
        Ok(PyBytes::new(py, &interruptibly(py, Some(&stop_file), work)?.to_bytes()))
    }

    /// Whether the board is solvable, and why.
    fn parity(&self, board: &Board) -> PyResult<(bool, String)> {
        let parity = board.0.parity(&self.goal).map_err(exception)?;
        Ok((parity.is_solvable(), parity.to_string()))
    }

    #[expect(clippy::type_complexity, reason = "Python gives the parts their names")]
    fn info(
        &self,
        py: Python<'_>,
        board: &Board,
    ) -> PyResult<(Option<u32>, Option<u32>, Option<Vec<String>>, Option<u128>)> {
        let info = self.run(py, |control| self.inner.info(&board.0, control))?;
        let next_moves = info.next_moves.map(|moves| moves.iter().map(Path::to_string).collect());
        Ok((info.lower_bound, info.distance, next_moves, info.shortest_paths))
    }

    fn known_distance(&self, py: Python<'_>, board: &Board) -> PyResult<Option<u32>> {
        self.run(py, |control| self.inner.known_distance(&board.0, control))
    }

    /// The moves' length, and what is wrong with them.
    fn verify(
        &self,
        board: &Board,
        moves: &str,
        notation: &str,
    ) -> PyResult<(Option<u32>, Option<String>)> {
        let (board, notation): (_, Notation) = (&board.0, parse(notation)?);
        let goal = self.goal.board(board.shape()).map_err(exception)?;
        let hinted = |fault: String| match Notation::that_solves(moves, board, &goal) {
            Some(other) => format!("{fault}; the moves reach the goal with notation='{other}'"),
            None => fault,
        };
        match notation.verify(moves, board, &goal) {
            Ok((path, fault)) => Ok((path.map(|path| path.length(self.metric)), fault.map(hinted))),
            Err(error) => Err(PyValueError::new_err(hinted(error.to_string()))),
        }
    }

    fn generate(
        &self,
        py: Python<'_>,
        size: &Bound<'_, PyAny>,
        count: usize,
        seed: u64,
        distances: Option<(u32, u32)>,
        unsolvable: bool,
    ) -> PyResult<Vec<Board>> {
        let mut shuffler = Shuffler::new(shape_of(size)?, &self.goal, seed).map_err(exception)?;
        self.run(py, |control| {
            let next = |_| match distances {
                Some((least, most)) => self.inner.generate(&mut shuffler, least..=most, control),
                None if unsolvable => Ok(shuffler.unsolvable()),
                None => Ok(shuffler.solvable()),
            };
            (0..count)
                .take_while(|_| !control.cancelled())
                .map(next)
                .map(|b| b.map(Board))
                .collect()
        })
    }

    fn census(&self, py: Python<'_>, size: &Bound<'_, PyAny>) -> PyResult<Vec<u64>> {
        let shape = shape_of(size)?;
        self.run(py, |control| self.inner.census(shape, control))
    }

    fn build_tables(&self, py: Python<'_>, size: &Bound<'_, PyAny>) -> PyResult<()> {
        let shape = shape_of(size)?;
        self.run(py, |control| self.inner.build_tables(shape, control))
    }

    #[staticmethod]
    fn write(board: &Board, moves: &str, notation: &str) -> PyResult<String> {
        Ok(parse::<Notation>(notation)?.write(&blank_path(moves, board)?, &board.0))
    }

    #[staticmethod]
    fn after(board: &Board, moves: &str) -> PyResult<Board> {
        let end = board.0.after(&blank_path(moves, board)?);
        end.map(Board).map_err(|illegal| exception(illegal.into()))
    }

    /// The board playing the moves, or standing still if there are none or too many.
    fn svg(&self, board: &Board, moves: &str) -> PyResult<String> {
        let picture = Picture::new(&board.0, &self.goal).map_err(exception)?;
        match moves.len() {
            1..=Picture::MAX_MOVES => {
                picture.animated_svg(&blank_path(moves, board)?).map_err(exception)
            }
            _ => Ok(picture.svg()),
        }
    }
}
