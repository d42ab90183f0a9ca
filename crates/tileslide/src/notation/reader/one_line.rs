//! A board on a line.

use super::cells::{Cells, STRAY, board, counted, ragged, square_side};
use super::line::{Line, MAX_SPELLED};
use crate::board::{Board, Shape};

/// A shorter line may be the top row of a grid.
const MIN_PLAIN_END: usize = 9;
const MIN_NUMBERED: usize = 16;

/// The state of a list's running numbers.
#[derive(Default)]
pub struct Numbering {
    /// Boards so far, good and bad.
    pub boards: u64,
    begun: bool,
}

impl Numbering {
    /// The cells after the first, if that can be a running number.
    fn strip<'a>(&self, values: &'a [u32]) -> Option<&'a [u32]> {
        let (&number, rest) = values.split_first()?;
        let counts = (self.boards..=self.boards + 1).contains(&number.into());
        (rest.len() >= MIN_NUMBERED && number != STRAY && (counts || self.begun)).then_some(rest)
    }

    /// The board of a given shape that follows a running number on this line.
    pub fn board_of_shape(&mut self, line: &Line, shape: Shape) -> Option<Board> {
        let rest = self.strip(line.plain.values()).filter(|rest| rest.len() == shape.cells())?;
        let board = board(shape.width(), shape.height(), rest).ok()?;
        self.begun = true;
        Some(board)
    }

    /// The line's board or its fault, if that is plain whatever the next line holds.
    pub fn decide(&mut self, line: &Line) -> Option<Result<Board, String>> {
        let own_shape = line.declared.is_some() || line.plain.height() > 1;
        let long = |cells: &&Cells| own_shape || cells.len() >= MIN_PLAIN_END;
        for cells in line.readings().filter(long) {
            if let Ok(board) = self.read(cells, line.declared) {
                self.begun |=
                    board.cells().len() < cells.len() && self.strip(cells.values()).is_some();
                return Some(Ok(board));
            }
        }
        let cells = match &line.spelled {
            Some(spelled) if line.plain.len() == line.plain.height() => spelled,
            _ => &line.plain,
        };
        if line.is_one_word() && cells.len() > MAX_SPELLED {
            return Some(Err("above 10 cells, a board needs separators between them".to_owned()));
        }
        // The top row of a grid is whole, or holds a tile that is too large for a line's board.
        let numbered = self.strip(cells.values()).filter(|rest| square_side(rest.len()).is_some());
        let tiles = numbered.unwrap_or(cells.values());
        let small = tiles.iter().all(|&value| value == STRAY || (value as usize) < tiles.len());
        let no_row = cells.len() >= MIN_PLAIN_END && small && !cells.is_whole();
        (own_shape || no_row || line.is_junk()).then(|| self.read(cells, line.declared))
    }

    /// Reads the cells as a whole board.
    pub fn read(&self, cells: &Cells, declared: Option<(usize, usize)>) -> Result<Board, String> {
        let values = cells.values();
        if let Some(cause) = cells.stray_within(cells.len()) {
            return Err(cause);
        } else if let Some((width, height)) = declared {
            return board(width, height, values);
        }
        let unnumbered = self.strip(values);
        if cells.height() > 1 {
            let mut widths = cells.row_widths();
            let unnumbered = unnumbered.filter(|_| widths[0] == widths[1] + 1);
            widths[0] -= usize::from(unnumbered.is_some());
            return match ragged(&widths) {
                Some((_, cause)) => Err(cause),
                None => board(widths[0], widths.len(), unnumbered.unwrap_or(values)),
            };
        }
        let after_size = values
            .split_first()
            .filter(|(side, rest)| square_side(rest.len()) == Some(**side as usize));
        for values in [values].into_iter().chain(unnumbered).chain(after_size.map(|(_, rest)| rest))
        {
            if let Some(side) = square_side(values.len()) {
                return board(side, side, values);
            }
        }
        Err(not_square(cells))
    }
}

fn not_square(cells: &Cells) -> String {
    let count = cells.len();
    let shapes = (2..=Shape::MAX_SIDE).rev().filter(|width| count.is_multiple_of(*width));
    let shapes = shapes.flat_map(|width| Shape::new(width, count / width));
    let shapes: Vec<String> = shapes.map(|shape| shape.to_string()).collect();
    if !shapes.is_empty() && cells.is_whole() {
        let shapes = shapes.join(" or ");
        format!("{count} cells on a line could be {shapes}: give --size, or end each row with /")
    } else if count > MIN_NUMBERED && square_side(count - 1).is_some() {
        format!("{count} cells make no board, and a running number has to count from 0 or 1")
    } else {
        format!("the line has {}, which is not a whole board", counted(count))
    }
}

/// Whether a line is surely the start of something new, and no part of a broken board before it.
pub fn stands_alone(line: &Line) -> bool {
    line.is_junk()
        || line.declared.is_some()
        || line.plain.height() > 1
        || line.readings().any(|cells| cells.len() >= MIN_PLAIN_END && cells.is_whole())
}
