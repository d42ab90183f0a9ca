//! Comparisons, traces, and heuristics that are written in Python.

use std::cell::RefCell;
use std::time::Instant;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tileslide::{Comparison, Control, Error, Goal};

use crate::batch::Fault;
use crate::board::{Board, shape_of};
use crate::runner::{Link, interruptibly, warn};
use crate::solver::{Answer, Solver, answer};
use crate::{exception, parse};

/// Runs work that calls a Python function, on this thread and with the GIL. An exception ends it.
fn with_heuristic<T>(
    solver: &Solver,
    function: &Bound<'_, PyAny>,
    work: impl FnOnce(&dyn Fn(&tileslide::Board) -> f64, &dyn Control) -> Result<T, Error>,
) -> PyResult<T> {
    let (link, raised, goal) =
        (Link::default(), RefCell::new(None), &solver.engine.solver.settings().goal);
    let call = |board: &tileslide::Board| {
        function.py().check_signals()?;
        let value =
            function.call1((Board(board.clone(), (*goal != Goal::Last).then(|| goal.clone())),))?;
        let number = value.extract().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
        number.ok_or_else(|| {
            PyValueError::new_err(format!(
                "the heuristic gave {value:?} for {board}, not a number from 0 up"
            ))
        })
    };
    let estimate = |board: &tileslide::Board| {
        let estimate = (!link.is_cancelled()).then(|| call(board));
        estimate.unwrap_or(Ok(0.0)).unwrap_or_else(|error| {
            raised.replace(Some(error));
            link.cancel();
            0.0
        })
    };
    let result = work(&estimate, &link.control(solver.engine.time_limit));
    raised.take().map_or_else(|| result.map_err(exception), Err)
}

#[pyfunction]
pub fn solve_guided(
    solver: &Solver,
    board: &Board,
    function: &Bound<'_, PyAny>,
) -> PyResult<Answer> {
    let start = Instant::now();
    let outcome = with_heuristic(solver, function, |estimate, control| {
        solver.engine.solver.solve_guided(&board.0, estimate, control)
    })?;
    Ok(answer(&outcome, start))
}

/// The findings in words, the number of boards, one that is overrated, and an inconsistent pair.
type Check = (String, u64, Option<Board>, Option<(Board, Board)>);

#[pyfunction]
pub fn check_heuristic(
    solver: &Solver,
    function: &Bound<'_, PyAny>,
    size: &Bound<'_, PyAny>,
) -> PyResult<Check> {
    let (shape, inner) = (shape_of(size)?, &solver.engine.solver);
    let check = with_heuristic(solver, function, |estimate, control| {
        inner.check_heuristic(shape, estimate, control)
    })?;
    let goal = &inner.settings().goal;
    let board = |board| Board(board, (*goal != Goal::Last).then(|| goal.clone()));
    let (words, overrated) =
        (check.to_string(), check.overrated.map(|(overrated, ..)| board(overrated)));
    Ok((
        words,
        check.boards,
        overrated,
        check.inconsistent.map(|[(a, _), (b, _)]| (board(a), board(b))),
    ))
}

type Expansion = (Board, u32, u32, f64, bool);

#[pyfunction]
pub fn trace(
    py: Python<'_>,
    solver: &Solver,
    board: &Board,
    count: usize,
) -> PyResult<Vec<Expansion>> {
    let inner = &solver.engine.solver;
    let expansions = solver.engine.run(py, |control| inner.trace(&board.0, count, control))?;
    let plain = |step: tileslide::Expansion| {
        (
            Board::for_goal(step.board, &inner.settings().goal),
            step.g,
            step.h,
            step.f,
            step.is_backward,
        )
    };
    Ok(expansions.into_iter().map(plain).collect())
}

/// The rows as JSON, as text, as CSV and as a plot.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    solver: &Solver,
    boards: Vec<(Py<Board>, String)>,
    algorithms: Vec<String>,
    heuristics: Vec<String>,
    weight: Option<f64>,
    by_distance: bool,
) -> PyResult<(String, String, String, String)> {
    let algorithms: Vec<_> = algorithms.iter().map(|name| parse(name)).collect::<PyResult<_>>()?;
    let heuristics: Vec<_> = heuristics.iter().map(|name| parse(name)).collect::<PyResult<_>>()?;
    let (engine, start) = (&solver.engine, Instant::now());
    let comparison =
        Comparison::new(&engine.solver, &algorithms, &heuristics, weight).map_err(exception)?;
    let mut comparison = comparison.time_limit(engine.time_limit).by_distance(by_distance);
    let unsolvable = interruptibly(py, None, |link| {
        engine.on_threads(|| {
            let (control, mut unsolvable) = (link.control(None), Vec::new());
            for (index, (board, goal)) in boards.iter().enumerate() {
                let parity = goal
                    .parse()
                    .and_then(|goal| comparison.add(board.get().0.clone(), goal, &control));
                if !parity.map_err(|error| Fault(index, error))?.is_solvable() {
                    unsolvable.push(index);
                }
            }
            while !control.cancelled()
                && comparison.run_next(&|| start.elapsed(), &control).is_some()
            {}
            Ok::<_, Fault>(unsolvable)
        })
    })??;
    for index in unsolvable {
        warn(py, &format!("board {index} is unsolvable, and is left out"))?;
    }
    let table = comparison.table();
    Ok((serde_json::json!(table.rows()).to_string(), table.to_string(), table.csv(), table.svg()))
}
