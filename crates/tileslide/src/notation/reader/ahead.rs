//! The lines that have been read but belong to no board yet.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::line::Line;
use super::lines::{Lines, RawLine};
use crate::board::Board;

/// Looking ahead changes nothing, so a reading can be tried and given up. It can also be begun
/// again after `WouldBlock`.
pub struct Ahead<R> {
    pub source: Lines<R>,
    pub lines: VecDeque<Line>,
    pub may_read: bool,
    /// The first line that holds anything, if only a comment.
    pub first_text: Option<u64>,
    gap: bool,
}

/// A board or a fault, and how much of the input it takes up.
pub struct Found {
    pub board: Result<Board, String>,
    /// The index of the line to name.
    pub at: usize,
    /// Whole lines.
    pub lines: usize,
    /// Cells of the line after those, and whether they are read by character.
    pub part: Option<(usize, bool)>,
    /// Rows of this width that follow belong to the same oversized board.
    pub skip_width: Option<usize>,
}

impl Found {
    pub fn new(board: Result<Board, String>, lines: usize) -> Self {
        Self { board, at: 0, lines, part: None, skip_width: None }
    }

    pub fn fault(at: usize, cause: String, lines: usize) -> Self {
        Self { at, ..Self::new(Err(cause), lines) }
    }

    pub fn oversized(cause: String, lines: usize, width: usize) -> Self {
        let cause = format!("{cause}: sides run from 2 to 256");
        Self { skip_width: Some(width), ..Self::new(Err(cause), lines) }
    }
}

impl<R: Read> Ahead<R> {
    pub fn new(input: R) -> Self {
        let source = Lines::new(input);
        Self { source, lines: VecDeque::new(), may_read: true, first_text: None, gap: false }
    }

    /// The line at this index among those that hold something.
    pub fn peek(&mut self, index: usize) -> io::Result<Option<&Line>> {
        while self.lines.len() <= index {
            let (line, has_text) = match self.source.next(self.may_read)? {
                None => return Ok(None),
                Some(RawLine::Text(text)) => (Line::new(text), !text.trim_ascii().is_empty()),
                Some(RawLine::TooLong) => {
                    (Some(Line::junk("the line is longer than 1 MiB".to_owned())), true)
                }
            };
            let number = self.source.number;
            self.first_text = self.first_text.or(has_text.then_some(number));
            let after_gap = std::mem::replace(&mut self.gap, line.is_none());
            self.lines.extend(line.map(|line| line.placed(number, after_gap)));
        }
        Ok(self.lines.get(index))
    }

    /// Moves past what was found, and gives the number of the line to name.
    pub fn pass(&mut self, found: &Found) -> u64 {
        let number = self.lines[found.at].number;
        self.lines.drain(..found.lines);
        if let Some((cells, spelled)) = found.part {
            self.lines[0].drop_cells(cells, spelled);
        }
        number
    }
}
