//! Facts about a board, and the calls about all boards of the shape and goal of a `solved` one.

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use pythonize::pythonize;
use tileslide::Shuffler;
use tileslide::generate::Selection;

use crate::board::Board;
use crate::errors::exception;
use crate::reader::Any;
use crate::solver::Solver;

/// Python's `_tools.Wanted`.
#[derive(FromPyObject)]
pub struct Wanted {
    pub count: u64,
    pub seed: u64,
    distance: Option<[u32; 2]>,
    scramble: Option<[u32; 2]>,
    blank_home: bool,
    unsolvable: bool,
    unique: bool,
    balanced: bool,
}

impl Wanted {
    pub fn selection(&self) -> Selection {
        let (mut it, range) = (Selection::default(), |[least, most]: [u32; 2]| least..=most);
        (it.distances, it.scramble) = (self.distance.map(range), self.scramble.map(range));
        (it.count, it.blank_home) = (self.count, self.blank_home);
        (it.unsolvable, it.unique, it.balanced) = (self.unsolvable, self.unique, self.balanced);
        it
    }
}

#[pyfunction]
pub fn parse_seed(text: &str) -> PyResult<u64> {
    tileslide::generate::parse_seed(text).map_err(exception)
}

#[pymethods]
impl Solver {
    fn info<'py>(&self, py: Python<'py>, board: &Board) -> PyResult<Any<'py>> {
        let info = pythonize(py, &self.run(py, |control| self.inner.info(&board.0, control))?)?;
        let values = self.run(py, |control| self.inner.heuristics(&board.0, control))?;
        let values = values.into_iter().map(|(heuristic, value)| (heuristic.name(), value));
        info.set_item("heuristics", values.into_py_dict(py)?).map(|()| info)
    }

    fn known_distance(&self, py: Python<'_>, board: &Board) -> PyResult<Option<u32>> {
        self.run(py, |control| self.inner.known_distance(&board.0, control))
    }

    fn generate(&self, py: Python<'_>, solved: &Board, wanted: Wanted) -> PyResult<Vec<Board>> {
        let goal = solved.0.goal();
        self.run(py, |control| {
            let shuffler = Shuffler::new(solved.shape(), goal, wanted.seed)?;
            let boards = wanted.selection().boards(&self.inner, shuffler, control)?;
            boards.map(|board| Board::for_goal(board?, goal)).collect()
        })
    }

    fn census(&self, py: Python<'_>, solved: &Board, depth: Option<usize>) -> PyResult<Vec<u64>> {
        self.run(py, |control| match depth {
            Some(depth) => self.with_goal_of(solved).census_within(solved.shape(), depth, control),
            None => self.with_goal_of(solved).census(solved.shape(), control),
        })
    }

    fn build_tables(&self, py: Python<'_>, solved: &Board) -> PyResult<()> {
        self.run(py, |control| self.with_goal_of(solved).build_tables(solved.shape(), control))
    }
}
