//! Labels for boards that come as one block of cells, and go back as one block of numbers.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;
use tileslide::{Board, EightTable, Eights, Error, Outcome, Shape, Work};

use crate::batch::{Fault, answer_each};
use crate::board::shape_of;
use crate::engine::Engine;
use crate::exception;
use crate::runner::{Link, interruptibly};
use crate::solver::Solver;

const UNSOLVABLE: i32 = -1;
const UNKNOWN: i32 = -2;

struct Boards<'a> {
    engine: &'a Engine,
    /// A native `u16` for each cell.
    cells: &'a [[u8; 2]],
    shape: Shape,
}

impl<'a> Boards<'a> {
    fn new(solver: &'a Solver, bytes: &'a [u8], size: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { engine: &solver.engine, cells: bytes.as_chunks().0, shape: shape_of(size)? })
    }

    fn len(&self) -> usize {
        self.cells.len() / self.shape.cells()
    }

    fn get(&self, index: usize) -> Result<Board, Error> {
        let cells = self.cells[index * self.shape.cells()..][..self.shape.cells()].iter();
        let cells = Vec::from_iter(cells.map(|&cell| u16::from_ne_bytes(cell)));
        Board::for_goal(self.shape, cells, &self.engine.solver.settings().goal)
    }

    fn check(&self, index: usize) -> Result<(), Fault> {
        self.get(index).map(drop).map_err(|error| Fault(index, error))
    }

    /// The table of answers and the boards packed for it, if there is one.
    fn eights(&self) -> Result<Option<(EightTable, Eights)>, Fault> {
        let table = (self.shape.cells() == 9).then(|| self.engine.solver.eight_table());
        let (Some(table), mut boards) = (table.flatten(), Eights::default()) else {
            return Ok(None);
        };
        for (index, cells) in self.cells.as_chunks::<9>().0.iter().enumerate() {
            if !boards.push(&cells.map(u16::from_ne_bytes)) {
                self.check(index)?;
            }
        }
        Ok(Some((table, boards)))
    }

    fn search_each<T: Send>(
        &self,
        link: &Link,
        search: impl Fn(&Board) -> Result<(T, Work), Error> + Sync,
    ) -> Result<Vec<T>, Fault> {
        // A bad board is better found now than after hours of search.
        (0..self.len()).try_for_each(|index| self.check(index))?;
        answer_each(self.engine, link, self.len(), &|_| self.shape, &|index| {
            search(&self.get(index)?)
        })
    }

    fn distances(&self, link: &Link) -> Result<Vec<i32>, Fault> {
        if let Some((table, boards)) = self.eights()? {
            return Ok(table
                .lengths(&boards)
                .map(|d| d.map_or(UNSOLVABLE, |d| d as i32))
                .collect());
        }
        self.search_each(link, |board| {
            let outcome = self.engine.solve(board, link)?;
            let distance = match &outcome {
                Outcome::Solved(solution) if solution.is_optimal() => solution.length() as i32,
                Outcome::Unsolvable(_) => UNSOLVABLE,
                _ => UNKNOWN,
            };
            Ok((distance, outcome.work()))
        })
    }

    fn best_moves(&self, link: &Link) -> Result<Vec<[u8; 8]>, Fault> {
        let record = |best: Option<(u32, [bool; 4])>| {
            let (distance, moves) =
                best.map_or((UNSOLVABLE, [false; 4]), |(distance, moves)| (distance as i32, moves));
            let ([a, b, c, d], [up, down, left, right]) =
                (distance.to_ne_bytes(), moves.map(u8::from));
            [a, b, c, d, up, down, left, right]
        };
        if let Some((table, boards)) = self.eights()? {
            return Ok(table.best_moves(&boards).map(record).collect());
        }
        self.search_each(link, |board| {
            Ok((
                record(self.engine.solver.best_moves(board, &link.control(None))?),
                Work::default(),
            ))
        })
    }
}

fn block<'py>(py: Python<'py>, numbers: &[i32]) -> Bound<'py, PyByteArray> {
    PyByteArray::new(py, &Vec::from_iter(numbers.iter().flat_map(|number| number.to_ne_bytes())))
}

#[pyfunction]
pub fn distances<'py>(
    solver: &Solver,
    cells: &[u8],
    size: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, boards) = (size.py(), Boards::new(solver, cells, size)?);
    Ok(block(py, &interruptibly(py, None, |link| boards.distances(link))??))
}

/// For each board, its distance as an `i32` and a byte for each move.
#[pyfunction]
pub fn best_moves<'py>(
    solver: &Solver,
    cells: &[u8],
    size: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, boards) = (size.py(), Boards::new(solver, cells, size)?);
    Ok(PyByteArray::new(
        py,
        interruptibly(py, None, |link| boards.best_moves(link))??.as_flattened(),
    ))
}

#[pyfunction]
pub fn estimates<'py>(
    solver: &Solver,
    cells: &[u8],
    size: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, boards, engine) = (size.py(), Boards::new(solver, cells, size)?, &solver.engine);
    let values = interruptibly(py, None, |link| -> PyResult<_> {
        let estimate =
            engine.solver.estimator(boards.shape, &link.control(None)).map_err(exception)?;
        let mut values = vec![0; boards.len()];
        let fill = |(index, value): (usize, &mut i32)| match boards
            .get(index)
            .and_then(|board| estimate(&board))
        {
            Ok(estimate) => {
                *value = estimate as i32;
                None
            }
            Err(error) => Some(Fault(index, error)),
        };
        let fault = engine.on_threads(|| values.par_iter_mut().enumerate().find_map_first(fill));
        fault.map_or(Ok(values), |fault| Err(fault.into()))
    })??;
    Ok(block(py, &values))
}
