//! Boards from Python's values.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySequence, PyString, PyTuple};
use tileslide::{BoardReader, Entry, Goal, Picture, ReadOptions, Shape};

use crate::exception;

/// An arrangement of the tiles 1, 2, ... and the blank, 0.
///
/// `cells` is text in any form that the program reads, rows, a flat list, or a NumPy array. In a
/// list the blank may also be None, "x" or "_". `size` is needed only for cells that show no shape.
/// Boards with the same cells are equal, whatever their `goal`.
#[pyclass(module = "tileslide", frozen, eq, hash)]
pub struct Board(pub tileslide::Board, Option<tileslide::Board>);

impl From<tileslide::Board> for Board {
    fn from(board: tileslide::Board) -> Self {
        Self(board, None)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (cells, size = None, goal = None))]
    fn new(cells: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>, goal: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let board = board_of(cells, size.map(shape_of).transpose()?)?;
        let goal = goal.map(|goal| board_of(goal, Some(board.shape()))).transpose()?;
        Ok(Self(board, goal.or_else(|| cells.cast::<Self>().ok()?.get().1.clone())))
    }

    /// The goal that came with the board, as from a file. It takes the place of the default one.
    #[getter]
    fn goal(&self) -> Option<Self> {
        self.1.clone().map(Self::from)
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.shape().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.shape().height()
    }

    /// The cells in reading order.
    #[getter]
    fn cells(&self) -> Vec<u16> {
        self.0.cells().to_vec()
    }

    /// The rows, from the top.
    #[getter]
    fn rows(&self) -> Vec<Vec<u16>> {
        self.0.cells().chunks(self.width()).map(<[u16]>::to_vec).collect()
    }

    fn _rank(&self) -> PyResult<u128> {
        self.0.rank().map_err(exception)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(Picture::new(&self.0, &Goal::Last).map_err(exception)?.svg())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let goal = self.1.as_ref().map(|goal| format!(", goal='{goal}'"));
        format!("Board('{}'{})", self.0, goal.unwrap_or_default())
    }

    fn __getnewargs__(&self) -> (String, Option<usize>, Option<String>) {
        (self.0.to_string(), None, self.1.as_ref().map(ToString::to_string))
    }
}

fn refuse<T>(cause: String) -> PyResult<T> {
    Err(PyValueError::new_err(cause))
}

/// Reads `4`, `"4x3"` or `(4, 3)`.
pub fn shape_of(size: &Bound<'_, PyAny>) -> PyResult<Shape> {
    match size.extract::<[usize; 2]>() {
        Ok([width, height]) => Shape::new(width, height).map_err(exception),
        Err(_) => crate::parse(&size.str()?.to_cow()?),
    }
}

pub fn board_of(value: &Bound<'_, PyAny>, size: Option<Shape>) -> PyResult<tileslide::Board> {
    let board = if let Ok(board) = value.cast::<Board>() {
        board.get().0.clone()
    } else if let Ok(text) = value.cast::<PyString>() {
        tileslide::Board::parse(&text.to_string_lossy(), size).map_err(exception)?
    } else if let Some(items) = items(value)? {
        from_items(&items, size)?
    } else {
        let kind = value.get_type().name()?;
        return refuse(format!("a board is text, a list or an array, not {kind}"));
    };
    match size {
        Some(size) if size != board.shape() => {
            refuse(format!("the board is {} but the size is {size}", board.shape()))
        }
        _ => Ok(board),
    }
}

/// The items of a sequence or an array, or `None` for anything else.
fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    const MAX_CELLS: usize = 256 * 256;
    if let Ok(list) = value.cast::<PyList>() {
        Ok(Some(list.iter().collect()))
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        Ok(Some(tuple.iter().collect()))
    } else if value.is_instance_of::<PyString>() || value.extract::<u16>().is_ok() {
        Ok(None)
    } else if value.hasattr("tolist")? {
        Ok(value.call_method0("tolist")?.cast::<PyList>().ok().map(|list| list.iter().collect()))
    } else if value.cast::<PySequence>().is_ok() {
        value.try_iter()?.take(MAX_CELLS + 1).collect::<PyResult<_>>().map(Some)
    } else {
        Ok(None)
    }
}

fn from_items(all: &[Bound<'_, PyAny>], size: Option<Shape>) -> PyResult<tileslide::Board> {
    let tiles =
        |cells: &[Bound<'_, PyAny>]| cells.iter().map(tile_of).collect::<PyResult<Vec<_>>>();
    let rows = all.iter().map(items).collect::<PyResult<Option<Vec<_>>>>()?;
    if let Some(rows) = rows.filter(|rows| !rows.is_empty()) {
        let rows = rows.iter().map(|row| tiles(row)).collect::<PyResult<Vec<_>>>()?;
        return tileslide::Board::from_rows(&rows).map_err(exception);
    }
    let cells = tiles(all)?;
    tileslide::Board::new(flat_shape(cells.len(), size)?, cells).map_err(exception)
}

/// The shape of cells that come without rows.
pub fn flat_shape(cells: usize, size: Option<Shape>) -> PyResult<Shape> {
    match (size, cells.isqrt()) {
        (Some(size), _) if size.cells() == cells => Ok(size),
        (Some(size), _) => {
            refuse(format!("a {size} board has {} cells, not {cells}", size.cells()))
        }
        (None, side) if side * side == cells => Shape::new(side, side).map_err(exception),
        _ => refuse(format!("{cells} cells make no square board: give rows, or the size")),
    }
}

fn tile_of(cell: &Bound<'_, PyAny>) -> PyResult<u16> {
    let tile = cell.extract().ok().or_else(|| match cell.extract::<String>() {
        _ if cell.is_none() => Some(0),
        Ok(text) if ["", "x", "X", "_", ".", "*", "-"].contains(&text.trim()) => Some(0),
        Ok(text) => text.trim().parse().ok(),
        Err(_) => cell
            .extract::<f64>()
            .ok()
            .and_then(|number| Some(number as u16).filter(|&tile| f64::from(tile) == number)),
    });
    match tile {
        Some(tile) => Ok(tile),
        None => refuse(format!("{:.40} is neither a tile nor the blank", cell.repr()?.to_string())),
    }
}

/// The boards in a file's bytes, and remarks on it.
#[pyfunction]
pub fn read(
    bytes: &[u8],
    size: Option<&Bound<'_, PyAny>>,
    pairs: bool,
    blank: Option<String>,
    column: Option<String>,
) -> PyResult<(Vec<Board>, Vec<String>)> {
    let (mut boards, mut notes, mut options) = (Vec::new(), Vec::new(), ReadOptions::default());
    (options.size, options.pairs) = (size.map(shape_of).transpose()?, pairs);
    (options.blank, options.column) = (blank, column);
    for entry in BoardReader::with_options(bytes, options) {
        match entry? {
            Entry::Board { board, goal, .. } => boards.push(Board(board, goal)),
            Entry::Invalid { line, cause, .. } => return refuse(format!("line {line}: {cause}")),
            Entry::Title { line, .. } => notes.push(format!("line {line}: skipped as a title")),
            Entry::Note { line, text, .. } => notes.push(format!("line {line}: {text}")),
            _ => {}
        }
    }
    Ok((boards, notes))
}

#[pyfunction]
pub fn unrank(size: &Bound<'_, PyAny>, rank: &Bound<'_, PyAny>) -> PyResult<Board> {
    let Ok(number) = rank.extract() else { return refuse(format!("{rank:?} is not a rank")) };
    tileslide::Board::from_rank(shape_of(size)?, number).map(Board::from).map_err(exception)
}
