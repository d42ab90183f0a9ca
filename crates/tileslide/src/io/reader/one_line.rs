//! A board on a line.

use super::cells::{CellErrors, Cells, NAMED_BLANK, STRAY, Tally, board, square_side};
use super::extent::{Content, Extent, cost, cost_of};
use super::fault::{counted, ragged, with_remedy};
use super::line::{Line, MAX_SPELLED};
use crate::board::{Board, Error, Remedy, Shape};

/// A shorter line may be the top row of a grid.
const MIN_PLAIN_END: usize = 9;
const MIN_NUMBERED: usize = 16;

/// The state of a list's running numbers.
#[derive(Default)]
pub struct Numbering {
    /// Boards so far, good and bad.
    pub boards: u64,
    /// The running number of the last good board on a line, if it had one.
    last: Option<usize>,
}

impl Numbering {
    /// Takes note of a board that was read from one line.
    pub fn note(&mut self, line: &Line, board: &Board) {
        // A first cell that comes twice may be an error, and is no proof of a numbered list.
        let values = line.plain.values();
        let is_numbered = values.len() == board.cells().len() + 1 && values[0] != values[1];
        self.last = line
            .first_number
            .filter(|_| is_numbered && self.strip(line, &line.plain).is_some())
            .or(self.last);
    }

    /// The cells after the first, if that can be a running number.
    fn strip<'a>(&self, line: &Line, cells: &'a Cells) -> Option<&'a [u32]> {
        let (number, rest) = (line.first_number? as u64, &cells.values()[1..]);
        let counts = (self.boards..=self.boards + 1).contains(&number);
        let is_numbered = counts || self.last.is_some() || starts_excerpt(cells);
        (rest.len() >= MIN_NUMBERED && is_numbered).then_some(rest)
    }

    /// Whether a line starts with the very next running number, which then is no tile.
    fn goes_on(&self, line: &Line) -> bool {
        self.last.is_some_and(|last| line.first_number == Some(last + 1))
            && line.plain.len() >= MIN_NUMBERED
    }

    /// The extent of a line of a numbered list, when the caller gives the shape.
    pub fn numbered(&self, index: usize, line: &Line, shape: Shape) -> Option<Extent> {
        let is_about_a_board = line.plain.len().abs_diff(shape.cells() + 1) <= 1;
        let rest = &line.plain.values()[1..];
        let read = || {
            line.plain
                .stray_within(0..line.plain.len())
                .map_or_else(|| board(shape.width(), shape.height(), rest, None), Err)
        };
        let is_numbered = is_about_a_board
            && (self.goes_on(line) || self.strip(line, &line.plain).is_some() && read().is_ok());
        is_numbered.then(|| extent(index, line, read()).sure_if(true))
    }

    /// The extent of a line that is a board or a fault by itself, whatever the next line holds.
    pub fn decide(&self, index: usize, line: &Line) -> Option<Extent> {
        let own_shape = line.declared.is_some() || line.plain.height() > 1;
        let may_be_row =
            self.last.is_none() && line.first_number.is_some_and(|it| it as u64 > self.boards + 1);
        if !own_shape && may_be_row && starts_excerpt(&line.plain) {
            // The next lines show whether it is the top row of a wide grid.
            return None;
        }
        // Groups of two digits may be the tiles of a large grid's row.
        let is_long = |cells: &&Cells| match cells.height() {
            _ if own_shape => true,
            1 => cells.len() >= MIN_PLAIN_END,
            rows => cells.len() > 2 * rows,
        };
        let mut boards =
            line.readings().filter(is_long).filter_map(|cells| self.read(line, cells).ok());
        if let Some(board) = boards.next() {
            return Some(extent(index, line, Ok(board)).sure_if(true));
        }
        let cells = meant(line);
        // The top row of a grid is whole, or holds a tile that is too large for a line's board.
        let numbered = self.strip(line, cells).filter(|rest| square_side(rest.len()).is_some());
        let tiles = numbered.unwrap_or(cells.values());
        let is_small =
            tiles.iter().all(|&value| value >= NAMED_BLANK || (value as usize) < tiles.len());
        let is_no_row =
            cells.len() >= MIN_PLAIN_END && cells.height() == 1 && is_small && !cells.is_whole();
        let is_decided = own_shape
            || is_no_row
            || line.is_junk()
            || line.is_one_word() && cells.len() > MAX_SPELLED
            || self.goes_on(line);
        is_decided.then(|| self.alone(index, line).sure_if(true))
    }

    /// The extent of a line if it is all of a board.
    pub fn alone(&self, index: usize, line: &Line) -> Extent {
        let (cells, mut boards) =
            (meant(line), line.readings().filter_map(|cells| self.read(line, cells).ok()));
        let board = match boards.next() {
            Some(board) => Ok(board),
            None if line.is_one_word() && cells.len() > MAX_SPELLED => {
                Err(Error::input("above 10 cells, a board needs separators between them"))
            }
            None => self.read(line, cells),
        };
        extent(index, line, board)
    }

    /// Reads the cells as a whole board.
    fn read(&self, line: &Line, cells: &Cells) -> Result<Board, Error> {
        let values = cells.values();
        if let Some(cause) = cells.stray_within(0..cells.len()) {
            return Err(cause);
        } else if let Some((width, height)) = line.declared {
            return board(width, height, values, None);
        }
        let unnumbered = self.strip(line, cells);
        if cells.height() > 1 {
            let mut widths = cells.row_widths();
            let unnumbered = unnumbered.filter(|_| widths[0] == widths[1] + 1);
            widths[0] -= usize::from(unnumbered.is_some());
            return match ragged(widths.iter().copied()) {
                Some((_, cause)) => Err(cause),
                None => board(widths[0], widths.len(), unnumbered.unwrap_or(values), None),
            };
        }
        let whole = Some(values).filter(|_| !self.goes_on(line));
        let after_size = Some(&values[1..]).filter(|rest| {
            square_side(rest.len()).is_some_and(|side| line.first_number == Some(side))
        });
        for values in whole.into_iter().chain(unnumbered).chain(after_size) {
            if let Some(side) = square_side(values.len()) {
                return board(side, side, values, None);
            }
        }
        Err(match whole {
            Some(_) => not_square(cells),
            None => Error::input(format!(
                "the running number is followed by {}, which is not a whole board",
                counted(values.len() - 1)
            )),
        })
    }
}

/// Whether some cells are a number and then a board, as where part of a numbered list starts. No other
/// cell may be the one too many, and all together must not be an oblong board, which 17 cells cannot be.
fn starts_excerpt(cells: &Cells) -> bool {
    let [number, rest @ ..] = cells.values() else { return false };
    rest.len() >= MIN_NUMBERED
        && ![rest[0], rest[rest.len() - 1]].contains(number)
        && Tally::of(rest).errors(rest.len()) == CellErrors::NONE
        && (!cells.is_whole() || rest.len() == MIN_NUMBERED)
}

/// The reading by which to tell what is wrong with a line.
fn meant(line: &Line) -> &Cells {
    let is_spelled = |cells: &&Cells| {
        line.plain.len() == line.plain.height()
            || (2 * cells.height() + 1..=MAX_SPELLED + 1).contains(&cells.len())
    };
    line.spelled.as_deref().filter(is_spelled).unwrap_or(&line.plain)
}

fn extent(index: usize, line: &Line, board: Result<Board, Error>) -> Extent {
    let cause = match board {
        Ok(board) => return Extent::new(Content::Board(board), index + 1, 0),
        Err(cause) if line.like_record => cause.with_remedy(Remedy::Column),
        Err(cause) => with_remedy(cause, meant(line).values()),
    };
    let cells = meant(line);
    let side = ((cells.len() as f64).sqrt().round() as usize).max(2);
    let count = if cells.is_whole() { cells.len() } else { side * side };
    let is_fragment =
        cells.len() + 1 < MIN_PLAIN_END && cells.height() == 1 && cells.values() != [STRAY];
    let cost =
        cost_of(Tally::of(cells.values()).errors(count)) + cost::FRAGMENT * u32::from(is_fragment);
    Extent::new(Content::Fault(index, cause), index + 1, cost)
}

fn not_square(cells: &Cells) -> Error {
    let count = cells.len();
    let shapes = (2..=Shape::MAX_SIDE).rev().filter(|width| count.is_multiple_of(*width));
    let shapes = shapes.flat_map(|width| Shape::new(width, count / width));
    let shapes: Vec<String> = shapes.map(|shape| shape.to_string()).collect();
    if !shapes.is_empty() && cells.is_whole() {
        let shapes = shapes.join(" or ");
        Error::input(format!("{count} cells on a line could be {shapes}")).with_remedy(Remedy::Size)
    } else if count > MIN_NUMBERED && square_side(count - 1).is_some() {
        Error::input(format!("{count} cells make no board, nor a running number and a board"))
    } else {
        Error::input(format!("the line has {}, which is not a whole board", counted(count)))
    }
}

/// Whether a line is surely the start of something new, and no part of a broken board before it.
pub fn stands_alone(line: &Line) -> bool {
    let is_board = |cells: &Cells| {
        cells.len() >= MIN_PLAIN_END && cells.len() > 2 * cells.height() && cells.is_whole()
    };
    line.starts_anew() || line.plain.height() > 1 || line.readings().any(is_board)
}
