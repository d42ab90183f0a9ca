//! The one reader of boards.

use std::io::{self, BufRead, BufReader, Read};

use crate::board::{Board, Shape};
use crate::error::Error;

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

/// Reads boards, one to a line.
pub struct BoardReader<R> {
    lines: io::Lines<BufReader<R>>,
    line: u64,
    size: Option<Shape>,
}

impl<R: Read> BoardReader<R> {
    /// A reader for boards of the given size, or of any.
    pub fn new(input: R, size: Option<Shape>) -> Self {
        Self { lines: BufReader::new(input).lines(), line: 0, size }
    }

    fn board(&self, text: &str) -> Result<Board, Error> {
        let cell = |word: &str| word.replace('x', "0").parse().ok();
        let words = text.split([' ', '/', ',']).filter(|word| !word.is_empty());
        let cells: Option<Vec<u16>> = words.map(cell).collect();
        let cells = cells.ok_or_else(|| Error::BadBoard("a cell is not a number".to_owned()))?;
        let height = if text.contains('/') { text.split('/').count() } else { cells.len().isqrt() };
        let shape =
            self.size.map_or_else(|| Shape::new(cells.len() / height.max(1), height), Ok)?;
        Board::new(shape, cells)
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.line += 1;
            let text = match self.lines.next()? {
                Ok(text) => text,
                Err(error) => return Some(Err(error)),
            };
            let (line, text) = (self.line, text.split('#').next().unwrap_or_default().trim());
            if !text.is_empty() {
                return Some(Ok(match self.board(text) {
                    Ok(board) => Entry::Board { line, board },
                    Err(cause) => Entry::Invalid { line, cause: cause.to_string() },
                }));
            }
        }
    }
}
