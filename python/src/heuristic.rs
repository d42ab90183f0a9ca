//! Heuristics that are written in Python.
//!
//! They run on the caller's thread, which keeps what it has set there, such as `torch.no_grad()`. It
//! holds the GIL throughout: to win it back from a busy thread for each board would take far longer.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use tileslide::control::Event;
use tileslide::textbook::{BoardArray, OwnHeuristic};
use tileslide::{Control, Goal, Puzzle, TimeLimit};

use crate::board::Board;
use crate::errors::{exception, refuse};
use crate::runner::Link;
use crate::solver::Solver;

/// Python's `_heuristics.Function`.
#[derive(FromPyObject)]
pub struct Function {
    name: String,
    /// From a `Board` to a number; or from 32-bit cells, a height and a width to the bytes of floats.
    call: Py<PyAny>,
    takes_arrays: bool,
}

impl Function {
    fn estimate(&self, py: Python<'_>, array: BoardArray<'_>, values: &mut [f64]) -> PyResult<()> {
        let (call, shape) = (self.call.bind(py), array.shape);
        let bad = |value: &dyn std::fmt::Debug, board: &tileslide::Board| {
            refuse(format!("the heuristic gave {value:?} for {board}, not a finite number"))
        };
        if !self.takes_arrays {
            for (board, h) in array.boards().zip(values) {
                let value = call.call1((with_own_goal(board.clone(), array.goal)?,))?;
                match value.extract::<f64>() {
                    Ok(number) if number.is_finite() => *h = number,
                    _ => return bad(&value, &board),
                }
            }
            return Ok(());
        }
        let cells = Vec::from_iter(array.cells.iter().map(|&tile| i32::from(tile).to_ne_bytes()));
        let cells = PyByteArray::new(py, cells.as_flattened());
        let given = call.call1((cells, shape.height(), shape.width()))?.cast_into::<PyBytes>()?;
        for (h, bytes) in values.iter_mut().zip(given.as_bytes().as_chunks().0) {
            *h = f64::from_ne_bytes(*bytes);
        }
        match values.iter().position(|h| !h.is_finite()) {
            Some(index) => bad(&values[index], &array.boards().nth(index).expect("it has a value")),
            None => Ok(()),
        }
    }
}

/// A board for a heuristic, which can ask it for any goal but the usual one.
pub fn with_own_goal(board: tileslide::Board, goal: &Goal) -> PyResult<Board> {
    match goal {
        Goal::Last => Board::for_goal(board, goal),
        _ => Puzzle::new(board, goal.clone()).map(Board),
    }
    .map_err(exception)
}

/// A piece of work that calls Python. The first exception, be it Ctrl-C, ends it.
pub struct Calls {
    pub link: Link,
    raised: Mutex<Option<PyErr>>,
    caller: ThreadId,
}

impl Calls {
    pub fn heuristic(self: &Arc<Self>, function: Function) -> OwnHeuristic {
        let (calls, name) = (Arc::clone(self), function.name.clone());
        OwnHeuristic::new(&name, move |array, values| {
            calls.call(|py| function.estimate(py, array, values))
        })
    }

    /// A control whose time limit starts now.
    pub fn control(&self, limit: Option<Duration>) -> impl Control {
        Signals { calls: self, limit: TimeLimit::new(limit) }
    }

    fn call(&self, work: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if !self.link.is_cancelled()
            && let Err(error) = Python::attach(work)
        {
            *self.raised.lock().unwrap() = Some(error);
            self.link.cancel();
        }
    }
}

struct Signals<'a> {
    calls: &'a Calls,
    limit: TimeLimit,
}

impl Control for Signals<'_> {
    fn time_left(&self) -> Option<Duration> {
        self.limit.time_left()
    }

    fn cancelled(&self) -> bool {
        if thread::current().id() == self.calls.caller {
            self.calls.call(|py| py.check_signals());
        }
        self.calls.link.is_cancelled()
    }

    fn report(&self, event: &Event<'_>) {
        self.calls.link.control(None).report(event);
    }
}

impl Solver {
    pub fn calling<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Arc<Calls>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let (link, raised) = Default::default();
        let calls = Arc::new(Calls { link, raised, caller: thread::current().id() });
        let result = match self.process.has_global_pool {
            true => work(&calls),
            // In a forked child the work has to move to a pool of its own.
            false => self.process.detach(py, || self.on_threads(|| work(&calls))),
        };
        calls.link.log_notes(py)?;
        let raised = calls.raised.lock().unwrap().take();
        raised.map_or(result, Err)
    }
}
