//! Labels for boards that come as one block of cells, and go back as one block of numbers.

use pyo3::prelude::*;
use rayon::prelude::*;
use tileslide::control::Work;
use tileslide::tables::EightTable;
use tileslide::{Eights, Error, Outcome, Puzzle};

use crate::board::Board;
use crate::environment::moves_of;
use crate::errors::{at_board, exception};
use crate::runner::{Link, interruptibly};
use crate::solver::Solver;

const UNSOLVABLE: i32 = -1;
const UNKNOWN: i32 = -2;

struct Boards<'a> {
    solver: &'a Solver,
    /// All have its shape and goal.
    first: &'a Board,
    /// A native `u16` for each cell.
    cells: &'a [[u8; 2]],
}

impl Boards<'_> {
    fn len(&self) -> usize {
        self.cells.len() / self.first.shape().cells()
    }

    fn get(&self, index: usize) -> Result<Puzzle, Error> {
        let shape = self.first.shape();
        let cells = self.cells[index * shape.cells()..][..shape.cells()].iter();
        let cells = Vec::from_iter(cells.map(|&cell| u16::from_ne_bytes(cell)));
        Puzzle::from_cells(shape, cells, self.first.0.goal().clone())
    }

    fn check(&self, index: usize) -> PyResult<()> {
        self.get(index).map(drop).map_err(at_board(index))
    }

    /// The table of answers and the boards packed for it, if there is one.
    fn eights(&self) -> PyResult<Option<(EightTable, Eights)>> {
        let table = || self.solver.with_goal_of(self.first).eight_table();
        let table = self.solver.inner.looks_up(&self.first.0).then(table).flatten();
        let (Some(table), mut boards) = (table, Eights::default()) else { return Ok(None) };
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
        search: impl Fn(&Puzzle) -> Result<(T, Work), Error> + Sync,
    ) -> PyResult<Vec<T>> {
        // A bad board is better found now than after hours of search.
        (0..self.len()).try_for_each(|index| self.check(index))?;
        let answer = |index| search(&self.get(index)?);
        self.solver.answer_each(link, self.len(), &|_| self.first.shape(), &answer)
    }
}

impl Solver {
    fn label<const BYTES: usize>(
        &self,
        first: &Bound<'_, Board>,
        cells: &[u8],
        labels: impl FnOnce(Boards<'_>, &Link) -> PyResult<Vec<[u8; BYTES]>> + Send,
    ) -> PyResult<Vec<u8>> {
        let boards = Boards { solver: self, first: first.get(), cells: cells.as_chunks().0 };
        Ok(interruptibly(first.py(), None, |link| labels(boards, link))??.into_flattened())
    }
}

#[pymethods]
impl Solver {
    fn distances(&self, first: &Bound<'_, Board>, cells: &[u8]) -> PyResult<Vec<u8>> {
        self.label(first, cells, |boards, link| {
            if let Some((table, boards)) = boards.eights()? {
                let label = |length: Option<u32>| length.map_or(UNSOLVABLE, |it| it as i32);
                return Ok(table.lengths(&boards).map(label).map(i32::to_ne_bytes).collect());
            }
            boards.search_each(link, |puzzle| {
                let outcome = self.inner.solve_with(puzzle, &link.control(self.time_limit))?;
                let distance = match &outcome {
                    Outcome::Solved(solution) if solution.is_optimal() => solution.length() as i32,
                    Outcome::Unsolvable(_) => UNSOLVABLE,
                    _ => UNKNOWN,
                };
                Ok((distance.to_ne_bytes(), outcome.work()))
            })
        })
    }

    /// For each board, its distance as an `i32` and a byte for each move.
    fn best_moves(&self, first: &Bound<'_, Board>, cells: &[u8]) -> PyResult<Vec<u8>> {
        let record = |best: Option<(u32, [bool; 4])>| {
            let (distance, moves) =
                best.map_or((UNSOLVABLE, [false; 4]), |(distance, moves)| (distance as i32, moves));
            let ([a, b, c, d], [up, down, left, right]) =
                (distance.to_ne_bytes(), moves.map(u8::from));
            [a, b, c, d, up, down, left, right]
        };
        self.label(first, cells, |boards, link| match boards.eights()? {
            Some((table, boards)) => Ok(table.best_moves(&boards).map(record).collect()),
            None => boards.search_each(link, |puzzle| {
                Ok((record(self.inner.best_moves(puzzle, &link.control(None))?), Work::default()))
            }),
        })
    }

    /// For each board, the cells after each of its actions, as `u16`s. All have equally many actions.
    fn after(&self, first: &Board, cells: &[u8], actions: &[u8]) -> PyResult<Vec<u8>> {
        let (boards, moves) =
            (Boards { solver: self, first, cells: cells.as_chunks().0 }, moves_of(actions)?);
        let mut after = Vec::with_capacity(cells.len() / boards.len() * moves.len());
        for (index, moves) in moves.chunks(moves.len() / boards.len()).enumerate() {
            let mut board = boards.get(index).map_err(at_board(index))?.into_board();
            for &step in moves {
                let has_moved = board.slide(step).is_some();
                after.extend(board.cells().iter().flat_map(|tile| tile.to_ne_bytes()));
                has_moved.then(|| board.slide(step.opposite()));
            }
        }
        Ok(after)
    }

    /// A byte for each move.
    fn legal_moves(&self, first: &Board, cells: &[u8]) -> PyResult<Vec<u8>> {
        let boards = Boards { solver: self, first, cells: cells.as_chunks().0 };
        let legal = |index| {
            Ok(boards.get(index).map_err(at_board(index))?.board().legal_moves().map(u8::from))
        };
        (0..boards.len()).map(legal).collect::<PyResult<Vec<_>>>().map(Vec::into_flattened)
    }

    /// As `f64`s.
    fn estimates(&self, first: &Bound<'_, Board>, cells: &[u8]) -> PyResult<Vec<u8>> {
        self.label(first, cells, |boards, link| {
            let (solver, shape) = (self.with_goal_of(boards.first), boards.first.shape());
            let estimate = solver.estimator(shape, &link.control(None)).map_err(exception)?;
            let mut values = vec![[0; 8]; boards.len()];
            let fill = |(index, value): (usize, &mut [u8; 8])| {
                let estimate = boards.get(index).and_then(|puzzle| estimate(puzzle.board()));
                estimate.map(|it| *value = it.to_ne_bytes()).err().map(at_board(index))
            };
            let error = self.on_threads(|| values.par_iter_mut().enumerate().find_map_first(fill));
            error.map_or(Ok(values), Err)
        })
    }
}
