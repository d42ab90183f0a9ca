//! The one gate: the public constructors, which refuse what is not a shape, a board or an order.

use super::{Board, Error, Move, MoveOrder, Shape};

impl Shape {
    /// A shape, width first.
    ///
    /// # Errors
    /// If a side is not from 2 to 256.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let sides = 2..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width: width as u16, height: height as u16 })
        } else {
            Err(Error::BadShape { width, height })
        }
    }
}

impl MoveOrder {
    /// An order from its moves, the most preferred first.
    ///
    /// # Errors
    /// Unless each move occurs once.
    pub fn new(moves: [Move; 4]) -> Result<Self, Error> {
        if Move::ALL.iter().all(|step| moves.contains(step)) {
            Ok(Self(moves))
        } else {
            Err(Error::BadOption("an order holds each of u, d, l and r once".to_owned()))
        }
    }
}

impl Board {
    /// A board from its cells in reading order.
    ///
    /// # Errors
    /// Says which tile is repeated, missing or out of range.
    pub fn new(shape: Shape, cells: impl Into<Vec<u16>>) -> Result<Self, Error> {
        let cells = cells.into();
        check_permutation(shape, &cells).map_err(Error::BadBoard)?;
        Ok(Self::from_permutation(shape, cells))
    }

    /// A board from its rows.
    ///
    /// # Errors
    /// As [`Board::new`], and if the rows differ in length.
    pub fn from_rows<Row: AsRef<[u16]>>(rows: &[Row]) -> Result<Self, Error> {
        let rows: Vec<&[u16]> = rows.iter().map(AsRef::as_ref).collect();
        let width = rows.first().map_or(0, |row| row.len());
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            let (number, cells) = (odd + 1, rows[odd].len());
            return Err(Error::BadBoard(format!(
                "row {number} has {cells} cells but row 1 has {width}"
            )));
        }
        Self::new(Shape::new(width, rows.len())?, rows.concat())
    }
}

pub(super) fn check_count(shape: Shape, cells: usize) -> Result<(), String> {
    let count = shape.cells();
    (cells == count)
        .then_some(())
        .ok_or_else(|| format!("a {shape} board has {count} cells, not {cells}"))
}

#[inline]
pub(super) fn check_range(shape: Shape, tile: u16) -> Result<(), String> {
    let last = shape.cells() - 1;
    let cause = || format!("tile {tile} is too large: a {shape} board has tiles 1 to {last}");
    (usize::from(tile) <= last).then_some(()).ok_or_else(cause)
}

pub(super) fn often(times: u32) -> String {
    match times {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{times} times"),
    }
}

pub(super) fn check_permutation(shape: Shape, cells: &[u16]) -> Result<(), String> {
    check_count(shape, cells.len())?;
    let mut times = vec![0u32; cells.len()];
    for &tile in cells {
        check_range(shape, tile)?;
        times[usize::from(tile)] += 1;
    }
    let (Some(repeated), Some(missing)) =
        (times.iter().position(|&n| n > 1), times.iter().position(|&n| n == 0))
    else {
        return Ok(());
    };
    let often = often(times[repeated]);
    Err(match (repeated, missing) {
        (0, _) => format!("the blank appears {often} and tile {missing} is missing"),
        (_, 0) => format!("tile {repeated} appears {often} and the blank is missing"),
        _ => format!("tile {repeated} appears {often} and {missing} is missing"),
    })
}
