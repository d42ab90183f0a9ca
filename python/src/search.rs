//! A search that is handed out in parts, and the file that keeps it safe.

use std::path::PathBuf;
use std::time::Instant;

use pyo3::prelude::*;
use tileslide::{Part, PartResult, SplitSearch};

use crate::board::Board;
use crate::exception;
use crate::solver::{Answer, Solver, answer};

/// Parts and their results are bytes, which any executor can carry.
#[pyclass(module = "tileslide._native")]
pub struct Search {
    inner: SplitSearch,
    start: Instant,
}

#[pymethods]
impl Search {
    #[new]
    fn new(solver: &Solver, board: &Board) -> PyResult<Self> {
        Ok(Self { inner: solver.inner.split(&board.0).map_err(exception)?, start: Instant::now() })
    }

    /// Up to `count` of the earliest parts that are not handed out.
    fn take(&mut self, count: usize) -> Vec<Vec<u8>> {
        (0..count).map_while(|_| self.inner.next_part()).map(|part| part.to_bytes()).collect()
    }

    fn record(&mut self, result: &[u8]) -> PyResult<()> {
        PartResult::from_bytes(result)
            .and_then(|result| self.inner.record(result))
            .map_err(exception)
    }

    fn release(&mut self, part: &[u8]) -> PyResult<()> {
        self.inner.release(&Part::from_bytes(part).map_err(exception)?);
        Ok(())
    }

    fn answer(&self) -> Option<Answer> {
        self.inner.outcome().map(|outcome| answer(&outcome, self.start))
    }

    /// The lower bound and the nodes so far.
    fn progress(&self) -> (u32, u64) {
        (self.inner.lower_bound(), self.inner.work().generated)
    }
}

#[pyclass(module = "tileslide._native")]
pub struct Checkpoint {
    inner: tileslide::Checkpoint,
    solver: Py<Solver>,
}

#[pymethods]
impl Checkpoint {
    #[new]
    fn new(path: PathBuf, solver: Py<Solver>, boards: Vec<Py<Board>>) -> PyResult<Self> {
        let boards: Vec<_> = boards.iter().map(|board| board.get().0.clone()).collect();
        let inner = tileslide::Checkpoint::open(path, &solver.get().inner, &boards);
        Ok(Self { inner: inner.map_err(exception)?, solver })
    }

    fn solve(&mut self, py: Python<'_>, index: usize) -> PyResult<Answer> {
        let start = Instant::now();
        let outcome = self.solver.get().run(py, |control| self.inner.solve(index, control))?;
        Ok(answer(&outcome, start))
    }

    fn search(&self, index: usize) -> Search {
        Search { inner: self.inner.split(index), start: Instant::now() }
    }

    fn update(&mut self, index: usize, search: &Search) -> PyResult<()> {
        self.inner.update(index, &search.inner).map_err(exception)
    }

    fn save(&mut self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.inner.save()).map_err(exception)
    }
}
