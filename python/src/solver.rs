//! The calls of a solver, as Python sees them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use tileslide::{
    Error, Notation, Outcome, Part, Path, Picture, Report, Selection, Shape, Shuffler, Threads,
    Work,
};

use crate::batch::answer_each;
use crate::board::{Board, flat_shape, shape_of};
use crate::engine::Engine;
use crate::runner::{Link, interruptibly};
use crate::{exception, parse};

/// Status, moves or reason, length, lower bound, nodes, seconds, the name, moves and length of each stage, and the nodes expanded.
pub type Answer = (&'static str, String, u32, u32, u64, f64, Vec<(String, String, u32)>, u64);

pub fn answer(outcome: &Outcome, start: Instant) -> Answer {
    let seconds = start.elapsed().as_secs_f64();
    let Report { status, moves, reason, length, lower_bound, stages, work, .. } = outcome.report();
    let text = moves.or(reason).unwrap_or_default();
    let stages = stages.into_iter().map(|stage| (stage.name, stage.moves, stage.length)).collect();
    (
        status,
        text,
        length.unwrap_or(0),
        lower_bound.unwrap_or(0),
        work.generated,
        seconds,
        stages,
        work.expanded,
    )
}

#[pyclass(module = "tileslide._native", frozen)]
pub struct Solver {
    pub engine: Engine,
}

impl Solver {
    fn answer(&self, board: &tileslide::Board, link: &Link) -> Result<(Answer, Work), Error> {
        let start = Instant::now();
        let outcome = self.engine.solve(board, link)?;
        Ok((answer(&outcome, start), outcome.work()))
    }

    fn settings(&self) -> &tileslide::Settings {
        self.engine.solver.settings()
    }
}

pub fn blank_path(moves: &str, board: &Board) -> PyResult<Path> {
    Notation::Blank.read(moves, &board.0).map_err(exception)
}

#[pymethods]
impl Solver {
    #[new]
    fn new(options: &Bound<'_, PyDict>) -> PyResult<Self> {
        Ok(Self { engine: Engine::new(options)? })
    }

    /// Whether the answer is the first shortest path, whose search can be split.
    fn proves(&self, board: &Board) -> bool {
        self.settings().proves(board.0.shape())
    }

    #[pyo3(signature = (board, stop_file = None))]
    fn solve(&self, py: Python<'_>, board: &Board, stop_file: Option<PathBuf>) -> PyResult<Answer> {
        let Engine { process, threads, time_limit, .. } = self.engine;
        // A lookup is over long before a thread could start.
        let answered = if board.0.cells().len() == 9 && self.settings().looks_up_eights() {
            process.detach(py, || self.answer(&board.0, &Link::default()))
        } else {
            // With a pool of its own, a timed call neither waits for other calls nor holds them up.
            let threads = threads.or(time_limit.map(|_| Threads::new(None).count()));
            let work = |link: &Link| process.on_threads(threads, || self.answer(&board.0, link));
            interruptibly(py, stop_file.as_deref(), work)?
        };
        Ok(answered.map_err(exception)?.0)
    }

    fn solve_many(&self, py: Python<'_>, boards: Vec<Py<Board>>) -> PyResult<Vec<Answer>> {
        let board = |index: usize| &boards[index].get().0;
        Ok(interruptibly(py, None, |link| {
            let answer = |index| self.answer(board(index), link);
            answer_each(&self.engine, link, boards.len(), &|index| board(index).shape(), &answer)
        })??)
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
            self.engine.on_threads(|| self.engine.solver.run_part(&part, &link.control(limit)))
        };
        Ok(PyBytes::new(py, &interruptibly(py, Some(&stop_file), work)?.to_bytes()))
    }

    /// Whether the board is solvable, and why.
    fn parity(&self, board: &Board) -> PyResult<(bool, String)> {
        let parity = board.0.parity(&self.settings().goal).map_err(exception)?;
        Ok((parity.is_solvable(), parity.to_string()))
    }

    #[expect(clippy::type_complexity, reason = "Python gives the parts their names")]
    fn info(
        &self,
        py: Python<'_>,
        board: &Board,
    ) -> PyResult<(Option<u32>, Option<u32>, Option<Vec<String>>, Option<u128>, Option<f64>)> {
        let info = self.engine.run(py, |control| self.engine.solver.info(&board.0, control))?;
        let next_moves = info.next_moves.map(|moves| moves.iter().map(Path::to_string).collect());
        let proof_seconds = info.proof_time.map(|time| time.as_secs_f64());
        Ok((info.lower_bound, info.distance, next_moves, info.shortest_paths, proof_seconds))
    }

    fn known_distance(&self, py: Python<'_>, board: &Board) -> PyResult<Option<u32>> {
        self.engine.run(py, |control| self.engine.solver.known_distance(&board.0, control))
    }

    fn generate(
        &self,
        py: Python<'_>,
        size: &Bound<'_, PyAny>,
        count: u64,
        seed: u64,
        distances: Option<(u32, u32)>,
        kind: (bool, bool, bool),
    ) -> PyResult<Vec<Board>> {
        let (goal, mut selection) = (&self.settings().goal, Selection::default());
        let shuffler = Shuffler::new(shape_of(size)?, goal, seed).map_err(exception)?;
        (selection.count, selection.distances) =
            (count, distances.map(|(least, most)| least..=most));
        (selection.unsolvable, selection.unique, selection.balanced) = kind;
        self.engine.run(py, |control| {
            let boards = self.engine.solver.generate_many(shuffler, &selection, control)?;
            boards.map(|board| Ok(Board::for_goal(board?, goal))).collect()
        })
    }

    fn heuristics(
        &self,
        py: Python<'_>,
        board: &Board,
    ) -> PyResult<Vec<(&'static str, Option<u32>)>> {
        let values =
            self.engine.run(py, |control| self.engine.solver.heuristics(&board.0, control))?;
        Ok(values.into_iter().map(|(heuristic, value)| (heuristic.name(), value)).collect())
    }

    fn census(
        &self,
        py: Python<'_>,
        size: &Bound<'_, PyAny>,
        depth: Option<usize>,
    ) -> PyResult<Vec<u64>> {
        let shape = shape_of(size)?;
        self.engine.run(py, |control| match depth {
            Some(depth) => self.engine.solver.census_within(shape, depth, control),
            None => self.engine.solver.census(shape, control),
        })
    }

    fn build_tables(&self, py: Python<'_>, size: &Bound<'_, PyAny>) -> PyResult<()> {
        let shape = shape_of(size)?;
        self.engine.run(py, |control| self.engine.solver.build_tables(shape, control))
    }

    #[staticmethod]
    fn write(board: &Board, moves: &str, notation: &str) -> PyResult<String> {
        let notation: Notation = parse(notation)?;
        board.1.as_ref().map_or(Ok(()), |goal| notation.check(goal)).map_err(exception)?;
        Ok(notation.write(&blank_path(moves, board)?, &board.0))
    }

    /// The board playing the moves, or standing still if there are none or too many.
    fn svg(&self, board: &Board, moves: &str) -> PyResult<String> {
        let picture = Picture::new(&board.0, &self.settings().goal).map_err(exception)?;
        match moves.len() {
            1..=Picture::MAX_MOVES => {
                picture.animated_svg(&blank_path(moves, board)?).map_err(exception)
            }
            _ => Ok(picture.svg()),
        }
    }
}
