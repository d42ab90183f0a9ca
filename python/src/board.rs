//! Boards from Python's values.

use std::hash::{Hash, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySequence, PyString, PyTuple};
use tileslide::{BoardReader, Entry, Goal, Picture, ReadOptions, Shape};

use crate::exception;

/// An arrangement of the tiles 1, 2, ... and the blank, 0.
///
/// `cells` is text in any form that the program reads, rows, a flat list, or a NumPy array. In a
/// list the blank may also be None, "x" or "_". `size` is needed only for cells that show no shape.
/// Tiles may share a number only as in `goal`. Boards with the same cells are equal, whatever their
/// goals.
#[pyclass(module = "tileslide", frozen, eq, hash)]
pub struct Board(pub tileslide::Board, pub Option<Goal>);

impl Board {
    /// A board with look-alike tiles keeps its goal, without which it could not be read back.
    pub fn for_goal(board: tileslide::Board, goal: &Goal) -> Self {
        let goal = board.has_look_alikes().then(|| goal.clone());
        Self(board, goal)
    }
}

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
    fn new(
        cells: &Bound<'_, PyAny>,
        size: Option<&Bound<'_, PyAny>>,
        goal: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let size = size.map(shape_of).transpose()?;
        let Some(goal) = goal else { return board_of(cells, size, &Goal::Last) };
        let goal = goal_of(goal, size)
            .or_else(|_| goal_of(goal, Some(board_of(cells, size, &Goal::Last)?.0.shape())))?;
        let Self(board, _) = board_of(cells, size, &goal)?;
        goal.is_met_by(&board).map_err(exception)?;
        Ok(Self(board, Some(goal)))
    }

    /// The goal that came with the board, as from a file. It takes the place of the default one. It is
    /// text if it is more than one board.
    #[getter]
    fn goal<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = |goal: &Goal| match goal.board(self.0.shape()) {
            Ok(board) => Self::for_goal(board, goal).into_bound_py_any(py),
            Err(_) => goal.to_string().into_bound_py_any(py),
        };
        self.1.as_ref().map(value).transpose()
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

    /// NumPy sees the rows.
    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return refuse("a board becomes an array only as a copy".to_owned());
        }
        py.import("numpy")?.call_method1("array", (self.rows(), dtype))
    }

    fn _rank(&self) -> PyResult<u128> {
        self.0.rank().map_err(exception)
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(Picture::new(&self.0, self.1.as_ref().unwrap_or(&Goal::Last)).map_err(exception)?.svg())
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

/// A board that is read for a goal. One that has a goal of its own keeps it.
fn board_of(value: &Bound<'_, PyAny>, size: Option<Shape>, goal: &Goal) -> PyResult<Board> {
    let board = if let Ok(board) = value.cast::<Board>() {
        Board(board.get().0.clone(), board.get().1.clone())
    } else if let Ok(text) = value.cast::<PyString>() {
        let mut options = ReadOptions::default();
        (options.size, options.goal) = (size, goal.has_look_alikes().then(|| goal.clone()));
        Board::for_goal(options.read_board(&text.to_string_lossy()).map_err(exception)?, goal)
    } else {
        let (shape, cells) =
            cells_of(value, size.or(goal.shape().filter(|_| goal.has_look_alikes())), tile_of)?;
        Board::for_goal(tileslide::Board::for_goal(shape, cells, goal).map_err(exception)?, goal)
    };
    check_size(board.0.shape(), size).map(|()| board)
}

fn goal_of(value: &Bound<'_, PyAny>, size: Option<Shape>) -> PyResult<Goal> {
    let goal = if let Ok(text) = value.cast::<PyString>() {
        Goal::parse(&text.to_string_lossy(), size)
    } else if let Ok(board) = value.cast::<Board>() {
        let board = &board.get().0;
        Goal::from_cells(board.shape(), &Vec::from_iter(board.cells().iter().copied().map(Some)))
    } else {
        let cell = |cell: &Bound<'_, PyAny>| match cell.extract::<String>() {
            Ok(text) if text.trim() == "?" => Ok(None),
            _ => tile_of(cell).map(Some),
        };
        let cells = cells_of(value, size, cell);
        let (shape, cells) = cells.or_else(|error| {
            refuse(format!("a goal is a name or a board: {}", error.value(value.py())))
        })?;
        Goal::from_cells(shape, &cells)
    };
    let goal = goal.map_err(exception)?;
    goal.shape().map_or(Ok(()), |shape| check_size(shape, size)).map(|()| goal)
}

fn check_size(shape: Shape, size: Option<Shape>) -> PyResult<()> {
    match size {
        Some(size) if size != shape => {
            refuse(format!("the board is {shape} but the size is {size}"))
        }
        _ => Ok(()),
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

/// The shape and cells of rows, or of a flat list.
fn cells_of<T>(
    value: &Bound<'_, PyAny>,
    size: Option<Shape>,
    cell: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<(Shape, Vec<T>)> {
    let Some(all) = items(value)? else {
        let kind = value.get_type().name()?;
        return refuse(format!("a board is text, a list or an array, not {kind}"));
    };
    let rows = all.iter().map(items).collect::<PyResult<Option<Vec<_>>>>()?;
    let Some(rows) = rows.filter(|rows| !rows.is_empty()) else {
        let cells = all.iter().map(cell).collect::<PyResult<Vec<_>>>()?;
        return Ok((flat_shape(cells.len(), size)?, cells));
    };
    let cells = rows.iter().flatten().map(cell).collect::<PyResult<_>>()?;
    let width = rows[0].len();
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
        return refuse(format!("row {number} has {} cells but row 1 has {width}", row.len()));
    }
    Ok((Shape::new(width, rows.len()).map_err(exception)?, cells))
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

/// A goal in the form that the settings take.
#[pyfunction]
pub fn goal_text(goal: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
    Ok(goal_of(goal, size.map(shape_of).transpose()?)?.to_string())
}

/// A board for the caller's goal, which a goal that came with the board must not contradict.
#[pyfunction]
pub fn board_for(
    board: &Bound<'_, PyAny>,
    size: Option<&Bound<'_, PyAny>>,
    goal: &str,
) -> PyResult<Board> {
    let goal = crate::parse(goal)?;
    let board = board_of(board, size.map(shape_of).transpose()?, &goal)?;
    let whole = |goal: &Goal| goal.board(board.0.shape()).ok();
    match &board.1 {
        Some(own) if *own != goal && whole(own).is_none_or(|own| Some(own) != whole(&goal)) => {
            refuse(format!("the board came with the goal {own}, but the goal given is {goal}"))
        }
        _ => Ok(board),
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
    goal: Option<&str>,
) -> PyResult<(Vec<Board>, Vec<String>)> {
    let (mut boards, mut notes, mut options) = (Vec::new(), Vec::new(), ReadOptions::default());
    (options.size, options.pairs) = (size.map(shape_of).transpose()?, pairs);
    (options.blank, options.column) = (blank, column);
    options.goal = goal.map(crate::parse).transpose()?;
    let goal = options.goal.clone().unwrap_or_default();
    for entry in BoardReader::with_options(bytes, options) {
        match entry? {
            Entry::Board { board, goal: None, .. } => boards.push(Board::for_goal(board, &goal)),
            Entry::Board { board, goal, .. } => boards.push(Board(board, goal.map(Goal::Board))),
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
