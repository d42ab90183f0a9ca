//! Joins each start to the goal that the input gives it as a board of its own.
//!
//! A board labelled as a goal belongs to the start before it. If the input begins with one, each
//! belongs instead to all the starts after it.

use std::io::{self, Read};

use super::label::Role;
use super::source::{Record, RecordSource};
use super::text::Note;
use crate::board::{Error, Packed, Remedy};

pub struct WithGoals<R> {
    pub source: RecordSource<R>,
    /// A start whose goal may follow, and whether it has a label.
    held: Option<(Record, bool)>,
    /// The last goal, if goals come first.
    leading_goal: Option<Record>,
    has_start: bool,
    /// Whether a goal has followed a start.
    has_pair: bool,
    /// The lines of the first boards that have a label and no goal.
    labelled: Vec<u64>,
}

impl<R: Read> WithGoals<R> {
    pub fn new(source: RecordSource<R>) -> Self {
        Self {
            source,
            held: None,
            leading_goal: None,
            has_start: false,
            has_pair: false,
            labelled: Vec::new(),
        }
    }

    /// With `may_read` as for [`RecordSource::next`].
    pub fn next(&mut self, may_read: bool) -> io::Result<Option<Record>> {
        while self.held.is_none() {
            let Some((record, role)) = self.source.next(may_read)? else {
                self.note_two_labels();
                let unused = self.leading_goal.take().filter(|_| !self.has_start);
                return Ok(unused.map(|goal| refused(goal, "the goal has no board to go with")));
            };
            if record.puzzle.as_ref().is_ok_and(|puzzle| puzzle.own_goal().is_some()) {
                return Ok(Some(record));
            } else if role != Some(Role::Goal) {
                self.held = Some((record, role.is_some()));
            } else if self.leading_goal.is_some() || !self.has_start {
                self.leading_goal = Some(record);
            } else {
                return Ok(Some(refused(
                    record,
                    "the goal follows no board labelled as its start",
                )));
            }
        }
        self.has_start = true;
        // A program at the other end of a pipe may be waiting for the answer to an unlabelled board,
        // unless its boards have had goals so far.
        let is_labelled = matches!(self.held, Some((_, true)));
        let has_goal = self.source.options.pairs
            || self.leading_goal.is_some()
            || self.source.is_goal_next(may_read, is_labelled || self.has_pair)?;
        self.has_pair |= has_goal;
        if is_labelled && !has_goal && self.labelled.len() < 2 {
            self.labelled
                .extend(self.held.iter().filter(|it| it.0.puzzle.is_ok()).map(|it| it.0.line));
        }
        let goal = match &self.leading_goal {
            None if has_goal => self.source.next(may_read)?.map(|(goal, _)| goal),
            leading => leading.clone(),
        };
        Ok(self.held.take().map(|(start, _)| match goal {
            Some(goal) => self.joined(start, goal),
            None if has_goal => refused(start, "the board has no goal after it"),
            None => start,
        }))
    }

    /// Exactly two boards with labels that we do not know may be a start and its goal.
    fn note_two_labels(&mut self) {
        let reader = &mut self.source.text;
        if let ([_, line], 2) = (&std::mem::take(&mut self.labelled)[..], reader.numbering.boards)
            && reader.has_unknown_label
        {
            let text = "read as a second board".to_owned();
            reader.notes.push_back(Note { line: *line, text, remedy: Some(Remedy::Pairs) });
        }
    }

    fn joined(&self, start: Record, goal: Record) -> Record {
        match (start.puzzle, goal.puzzle) {
            (Ok(board), Ok(own)) => {
                let own = Some(own.into_board().into());
                Record { puzzle: self.source.options.puzzle(board.into_board(), own), ..start }
            }
            (Ok(_), puzzle) => Record { puzzle, ..goal },
            (puzzle, _) => Record { puzzle, ..start },
        }
    }

    pub fn read_eights(&mut self, boards: &mut Vec<Packed>) {
        if !self.source.options.pairs && self.held.is_none() && self.leading_goal.is_none() {
            self.source.read_eights(boards);
        }
    }
}

fn refused(record: Record, cause: &str) -> Record {
    Record { puzzle: record.puzzle.and(Err(Error::input(cause))), ..record }
}
