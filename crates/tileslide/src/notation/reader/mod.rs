//! The one reader of boards.
//!
//! Bytes become [`lines`], a line becomes [`tokens`], and those are read as [`cells`] in each way
//! that the [`line`](mod@line) allows. Then [`one_line`], [`sized`] and [`grid`] look [`ahead`] for
//! a reading that makes a board. If none does, they find the fault and where the next board starts.

mod ahead;
mod cells;
mod grid;
mod layout;
mod line;
mod lines;
mod one_line;
mod sized;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt;
use std::io::{self, Read};

use ahead::{Ahead, Found};
use cells::Seen;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use layout::Layout;
use line::Line;
use one_line::Numbering;

use crate::board::{Board, Eights, Packed, Shape};

/// What a [`BoardReader`] found. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A board.
    #[non_exhaustive]
    Board {
        /// The line that it starts on.
        line: u64,
        /// The board.
        board: Board,
    },
    /// Text that stands in a board's place but is not one.
    #[non_exhaustive]
    Invalid {
        /// The line of the fault.
        line: u64,
        /// What is wrong, in plain words.
        cause: String,
    },
    /// A title before the first board, which was skipped.
    #[non_exhaustive]
    Title {
        /// Its line.
        line: u64,
    },
}

/// Reads boards as people write them: on a line, as a grid or after a size line, with any usual
/// separator and blank. A bad board is an [`Entry::Invalid`], and the reading goes on after it.
///
/// It buffers its input, holds one board at a time, and reads no further than it takes to see
/// where that board ends.
///
/// ```
/// use tileslide::{BoardReader, Entry};
///
/// let text = "23415x768\n[[1, 2], [3, 3]]\n2\n0 1\n2 3\n";
/// let mut found = Vec::new();
/// for entry in BoardReader::new(text.as_bytes(), None) {
///     match entry? {
///         Entry::Board { board, .. } => found.push(board.to_string()),
///         Entry::Invalid { line, cause, .. } => found.push(format!("{line}: {cause}")),
///         _ => {}
///     }
/// }
/// let cause = "2: tile 3 appears twice and the blank is missing";
/// assert_eq!(found, ["2 3 4/1 5 0/7 6 8", cause, "0 1/2 3"]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct BoardReader<R>(Utf8Reader<DecodeReaderBytes<R, Vec<u8>>>);

impl<R: Read> BoardReader<R> {
    /// With a size, cells are taken that many at a time, whatever their layout.
    pub fn new(input: R, size: Option<Shape>) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self(Utf8Reader::new(text, size))
    }

    /// The next entry, if it can be had without reading. A caller that answers over a pipe should
    /// flush its output when this gives `None`, before it calls `next`.
    pub fn next_buffered(&mut self) -> Option<Entry> {
        self.0.entry(false).ok().flatten()
    }

    /// Appends the 3x3 boards that come next in the buffer, while they are laid out like the last.
    ///
    /// This is many times as fast as taking them one by one. Call it after each 3x3 board that
    /// comes as an entry. It never reads, and leaves any other line, bad ones too, to `next`.
    pub fn read_eights(&mut self, boards: &mut Eights) {
        self.0.read_eights(&mut boards.0);
    }
}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader").finish_non_exhaustive()
    }
}

/// Ends after the first failed read.
impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// The reader without its decoder, whose tables would be a quarter of the WebAssembly module.
pub(super) struct Utf8Reader<R> {
    ahead: Ahead<R>,
    size: Option<Shape>,
    numbering: Numbering,
    /// The width of an oversized board whose rows are being skipped.
    skip_width: Option<usize>,
    failed: bool,
    /// The 3x3 board that the last line read holds by itself.
    example: Option<Packed>,
    layout: Option<Layout>,
}

impl<R: Read> Utf8Reader<R> {
    pub fn new(input: R, size: Option<Shape>) -> Self {
        Self {
            ahead: Ahead::new(input),
            size,
            numbering: Numbering::default(),
            skip_width: None,
            failed: false,
            example: None,
            layout: None,
        }
    }

    fn read_eights(&mut self, boards: &mut Vec<Packed>) {
        if !self.ahead.lines.is_empty() || self.skip_width.is_some() {
            return;
        }
        if let Some(board) = self.example.take() {
            self.layout = Layout::learn(self.ahead.source.last(), board);
        }
        if let Some(layout) = &self.layout {
            let before = boards.len();
            self.ahead.source.take_lines(|text| layout.read(text, boards));
            self.numbering.boards += (boards.len() - before) as u64;
        }
    }

    fn entry(&mut self, may_read: bool) -> io::Result<Option<Entry>> {
        (self.ahead.may_read, self.example) = (may_read, None);
        let is_board = |line: &Line| self.numbering.read(&line.plain, line.declared).is_ok();
        while let Some(width) = self.skip_width {
            match self.ahead.peek(0)? {
                Some(row) if row.plain.len() == width && !is_board(row) => {
                    self.ahead.lines.pop_front();
                }
                _ => self.skip_width = None,
            }
        }
        let first = self.numbering.boards == 0;
        let Some(top) = self.ahead.peek(0)? else {
            let cause = "the input holds text but no board".to_owned();
            let line = self.ahead.first_text.take().filter(|_| first);
            return Ok(line.map(|line| Entry::Invalid { line, cause }));
        };
        if first && top.like_title && !self.ahead.is_grid_but_for_first_word()? {
            return Ok(self
                .ahead
                .lines
                .pop_front()
                .map(|title| Entry::Title { line: title.number }));
        }
        let found = match self.size {
            Some(shape) => self.ahead.with_size(shape, &mut self.numbering)?,
            None => self.without_size()?,
        };
        let line = self.ahead.pass(&found);
        self.numbering.boards += 1;
        self.skip_width = found.skip_width;
        Ok(Some(match found.board {
            Ok(board) => {
                self.example =
                    Packed::new(board.cells()).filter(|_| line == self.ahead.source.number);
                Entry::Board { line, board }
            }
            Err(cause) => Entry::Invalid { line, cause },
        }))
    }

    fn without_size(&mut self) -> io::Result<Found> {
        let ahead = &mut self.ahead;
        if let Some(board) = self.numbering.decide(&ahead.lines[0]) {
            return Ok(Found::new(board, 1));
        }
        let top = &ahead.lines[0];
        let (side, shape) = (top.lone_number(), top.leading_size());
        let mut found = match shape.filter(|_| side.is_some()) {
            Some(shape) => ahead.after_size_line(shape)?,
            None => None,
        };
        if found.is_none() {
            found = ahead.grid()?;
        }
        if let (None, None, Some(shape)) = (&found, side, shape) {
            found = ahead.after_size_line(shape)?;
        }
        if let Some(found) = found {
            return Ok(found);
        }
        match side {
            Some(side) if !self.starts_spelled_grid()? => self.ahead.broken_after_size_line(side),
            _ => self.ahead.broken_grid(self.ahead.lines[0].is_one_word(), &self.numbering),
        }
    }

    /// Whether a lone number such as `123` looks more like a row of cells than a size line.
    fn starts_spelled_grid(&mut self) -> io::Result<bool> {
        let Some(digits) = &self.ahead.lines[0].spelled else { return Ok(false) };
        let (length, mut seen) = (digits.len(), Seen::default());
        let distinct = digits.values().iter().filter(|&&digit| seen.add_all(&[digit], 10)).count();
        if length > 3 {
            return Ok(2 * distinct > length);
        }
        let next = self.ahead.peek(1)?;
        Ok(next.is_some_and(|row| row.is_one_word() && row.cells(true).len() == length))
    }
}

impl<R: Read> Iterator for Utf8Reader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        self.entry(true).inspect_err(|_| self.failed = true).transpose()
    }
}
