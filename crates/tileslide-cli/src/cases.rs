//! The boards of all sources as one stream.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::sync::Arc;

use anyhow::{Context, Result};
use tileslide::{Board, BoardReader, Eights, Entry, Error, Goal, ReadOptions, Solver};

use crate::output::{self, Status};
use crate::source::Source;

/// A source and a line in it. Prints as `boards.txt:12`.
pub struct Place {
    pub name: Arc<str>,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.line)
    }
}

/// Something that gets an answer.
pub struct Case {
    /// Its place among the answers, from 1.
    pub number: u64,
    pub place: Place,
    /// The board, or what is wrong with it.
    pub board: Result<Board, String>,
    /// A goal that came with it.
    pub goal: Option<Board>,
}

impl Case {
    /// The board and what a call of the library makes of it, or why it is invalid, which is reported.
    pub fn begin<T>(
        &self,
        call: impl FnOnce(&Board) -> Result<T, Error>,
    ) -> Result<(&Board, T), String> {
        let board = self.board.as_ref().map_err(String::clone)?;
        let result =
            call(board).inspect_err(|error| output::note(format_args!("{}: {error}", self.place)));
        Ok((board, result.map_err(|error| error.to_string())?))
    }
}

/// The solver for a board, which may have come with a goal. Clones of a solver share their tables, and
/// a table serves all goals that have the blank in one cell, so a new goal costs no new search.
pub fn solver_for<'a>(solver: &'a Solver, goal: Option<&Board>) -> Cow<'a, Solver> {
    goal.map_or(Cow::Borrowed(solver), |goal| {
        Cow::Owned(solver.clone().goal(Goal::Board(goal.clone())))
    })
}

struct Open {
    name: Arc<str>,
    lines_before: u64,
    reader: BoardReader<Box<dyn Read + Send>>,
}

pub struct Cases<'a> {
    sources: Box<dyn Iterator<Item = Result<Source>> + Send + 'a>,
    open: Option<Open>,
    options: ReadOptions,
    /// How many cases have been given.
    pub count: u64,
    /// `Failed` once [`Cases::next`] has reported something.
    pub status: Status,
}

impl<'a> Cases<'a> {
    pub fn new(
        sources: impl Iterator<Item = Result<Source>> + Send + 'a,
        options: ReadOptions,
    ) -> Self {
        let (sources, status) = (Box::new(sources), Status::Done);
        Self { sources, open: None, options, count: 0, status }
    }

    /// The next case. Bad boards and unreadable sources are reported on standard error, and the
    /// stream goes on. Unless it may `wait`, this gives only what is buffered.
    pub fn next(&mut self, wait: bool) -> Option<Case> {
        loop {
            match self.try_next(wait) {
                Ok(case) => {
                    if let Some(Case { place, board: Err(cause), .. }) = &case {
                        output::note(format_args!("{place}: {cause}"));
                        self.status = Status::Failed;
                    }
                    return case;
                }
                Err(error) => self.status = output::failure(&error),
            }
        }
    }

    /// As [`Cases::next`], but leaves the reporting to the caller.
    pub fn try_next(&mut self, wait: bool) -> Result<Option<Case>> {
        loop {
            let entry = match &mut self.open {
                Some(open) if wait => {
                    let entry = open.reader.next().transpose();
                    entry.with_context(|| format!("cannot read {}", open.name))?
                }
                Some(open) => open.reader.next_buffered(),
                None => None,
            };
            let (Some(entry), Some(open)) = (entry, &self.open) else {
                let source = if wait { self.sources.next() } else { None };
                let Some(Source { name, bytes, lines_before }) = source.transpose()? else {
                    return Ok(None);
                };
                let reader = BoardReader::with_options(bytes, self.options.clone());
                self.open = Some(Open { name: name.into(), lines_before, reader });
                continue;
            };
            let place = |line| Place { name: open.name.clone(), line: open.lines_before + line };
            let (line, board, goal) = match entry {
                Entry::Board { line, board, goal, .. } => (line, Ok(board), goal),
                Entry::Invalid { line, cause, .. } => (line, Err(cause), None),
                Entry::Title { line, .. } => {
                    output::note(format_args!("{}: skipped as a title", place(line)));
                    continue;
                }
                Entry::Note { line, text, .. } => {
                    output::note(format_args!("{}: {text}", place(line)));
                    continue;
                }
                _ => continue,
            };
            self.count += 1;
            return Ok(Some(Case { number: self.count, place: place(line), board, goal }));
        }
    }

    /// The buffered 3x3 boards that come next, by the reader's fast path.
    pub fn read_eights(&mut self) -> Eights {
        let mut boards = Eights::default();
        if let Some(open) = &mut self.open {
            open.reader.read_eights(&mut boards);
        }
        self.count += boards.len() as u64;
        boards
    }
}
