//! Comparisons, traces, and the calls that take a heuristic in Python.

use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use tileslide::analysis::Sample;
use tileslide::compare::Lineup;
use tileslide::{Comparison, Control, Settings};

use crate::board::Board;
use crate::errors::{at_board, exception, parse};
use crate::heuristic::{Function, with_own_goal};
use crate::reader::Any;
use crate::report::Report;
use crate::runner::{Link, interruptibly};
use crate::solver::Solver;

/// The fields of Python's `HeuristicCheck`.
#[derive(IntoPyObject)]
struct Check {
    _words: String,
    boards: u64,
    overrated: Option<Board>,
    inconsistent: Option<(Board, Board)>,
    mean_error: f64,
    worst_error: f64,
    sampled: Option<(u32, u32)>,
}

/// The fields of Python's `Comparison`.
#[derive(IntoPyObject)]
struct Table<'py> {
    rows: Any<'py>,
    text: String,
    csv: String,
    svg: Option<String>,
}

/// The methods of a comparison. `search` has the library's settings by name.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Methods<'py> {
    algorithms: Vec<String>,
    heuristics: Vec<String>,
    functions: Vec<Function>,
    weights: Vec<f64>,
    search: Bound<'py, PyDict>,
}

impl Methods<'_> {
    /// Without the functions.
    fn lineup(&self) -> PyResult<Lineup> {
        let (mut lineup, mut settings) = (Lineup::default(), Settings::default());
        lineup.algorithms =
            self.algorithms.iter().map(|name| parse(name)).collect::<PyResult<_>>()?;
        lineup.heuristics =
            self.heuristics.iter().map(|name| parse(name)).collect::<PyResult<_>>()?;
        for (name, value) in self.search.iter().filter(|(_, value)| !value.is_none()) {
            settings.set(&name.to_string(), &value.to_string()).map_err(exception)?;
        }
        (lineup.weights, lineup.search) = (self.weights.clone(), settings.search);
        Ok(lineup)
    }
}

/// Python's `Expansion`, which is a named tuple.
type Expansion = (Board, u32, f64, f64, bool);

#[pymethods]
impl Solver {
    fn solve_guided(
        &self,
        py: Python<'_>,
        boards: Vec<Py<Board>>,
        function: Function,
    ) -> PyResult<Vec<Report>> {
        self.calling(py, |calls| {
            let solver = self.inner.clone().guided_by(calls.heuristic(function));
            let answer = |board: &Py<Board>| {
                let start = Instant::now();
                let outcome = solver.solve_with(&board.get().0, &calls.control(self.time_limit));
                Ok(self.report(&outcome.map_err(exception)?, start))
            };
            boards.iter().take_while(|_| !calls.link.is_cancelled()).map(answer).collect()
        })
    }

    fn check_heuristic(
        &self,
        py: Python<'_>,
        solved: &Board,
        function: Function,
        count: Option<u64>,
        distances: Option<[u32; 2]>,
        seed: u64,
    ) -> PyResult<Check> {
        let mut sample = Sample::default();
        (sample.count, sample.seed) = (count, seed);
        sample.distances = distances.map(|[least, most]| least..=most);
        let check = self.calling(py, |calls| {
            let solver = self.with_goal_of(solved).guided_by(calls.heuristic(function));
            solver
                .check_own_heuristic(solved.shape(), &sample, &calls.control(None))
                .map_err(exception)
        })?;
        let board = |board| with_own_goal(board, solved.0.goal());
        let pair = |[(a, _), (b, _)]: [_; 2]| PyResult::Ok((board(a)?, board(b)?));
        Ok(Check {
            _words: check.to_string(),
            boards: check.boards,
            overrated: check.overrated.map(|(overrated, ..)| board(overrated)).transpose()?,
            inconsistent: check.inconsistent.map(pair).transpose()?,
            mean_error: check.mean_error,
            worst_error: check.worst_error,
            sampled: check.sampled.map(|range| range.into_inner()),
        })
    }

    fn trace(
        &self,
        py: Python<'_>,
        board: &Board,
        count: usize,
        function: Option<Function>,
    ) -> PyResult<Vec<Expansion>> {
        let steps = match function {
            None => self.run(py, |control| self.inner.trace(&board.0, count, control)),
            Some(function) => self.calling(py, |calls| {
                let solver = self.inner.clone().guided_by(calls.heuristic(function));
                solver.trace(&board.0, count, &calls.control(None)).map_err(exception)
            }),
        };
        let steps = steps?.into_iter();
        steps.map(|it| Ok((board.with(it.board)?, it.g, it.h, it.f, it.is_backward))).collect()
    }

    fn compare<'py>(
        &self,
        py: Python<'py>,
        boards: Vec<Py<Board>>,
        methods: Methods<'py>,
        by_distance: bool,
    ) -> PyResult<Table<'py>> {
        let (mut lineup, functions) = (methods.lineup()?, methods.functions);
        let run = |lineup: &Lineup, link: &Link, control: &dyn Control| {
            let comparison = Comparison::of(&self.inner, lineup).map_err(exception)?;
            let mut comparison = comparison.time_limit(self.time_limit).by_distance(by_distance);
            for (index, Board(puzzle)) in boards.iter().map(Py::get).enumerate() {
                let (board, goal) = (puzzle.board().clone(), puzzle.goal().clone());
                let parity = comparison.add(board, goal, control).map_err(at_board(index))?;
                if !parity.is_solvable() {
                    link.note(format!("board {index} is unsolvable, and is left out"));
                }
            }
            let start = Instant::now();
            while !control.cancelled()
                && comparison.run_next(&|| start.elapsed(), control).is_some()
            {}
            PyResult::Ok(comparison)
        };
        let comparison = if functions.is_empty() {
            interruptibly(py, None, |link| {
                self.on_threads(|| run(&lineup, link, &link.control(None)))
            })??
        } else {
            self.calling(py, |calls| {
                lineup.own_heuristics.extend(functions.into_iter().map(|it| calls.heuristic(it)));
                run(&lineup, &calls.link, &calls.control(None))
            })?
        };
        let table = comparison.table();
        let (rows, svg) = (pythonize(py, table.rows())?, by_distance.then(|| table.svg()));
        Ok(Table { rows, text: table.to_string(), csv: table.csv(), svg })
    }
}
