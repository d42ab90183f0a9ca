//! A stream of boards of one kind.

use std::collections::{BTreeSet, VecDeque};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::kind::Kind;
use super::shuffler::Shuffler;
use crate::board::{Board, Error};
use crate::control::{Control, Limit};
use crate::optimal::proof::Context;

/// Where the number of boards is unknown, this many repeats in a row end the search for a new one.
const MAX_REPEATS: usize = 1000;
/// The first board shows that the kind is practical. Later ones may take this many times its effort,
/// so that one unlucky draw does not end a long run.
const PATIENCE: u64 = 16;

#[derive(Clone)]
pub(crate) struct Source {
    shuffler: Shuffler,
    kind: Kind,
    /// How many more it can give, if that is known.
    pub(super) left: Option<u128>,
    /// If they have to differ, the hashes of those so far. At 128 bits no two will be the same, and
    /// if they were, a new board would be passed over: none can come twice.
    given: Option<BTreeSet<u128>>,
    has_given: bool,
    ahead: VecDeque<Result<Board, Error>>,
}

impl Source {
    /// `boards` is how many different ones there are, if that is known.
    pub fn new(shuffler: Shuffler, kind: Kind, boards: Option<u128>, unique: bool) -> Self {
        let (left, given) = (boards.filter(|_| unique), unique.then(BTreeSet::new));
        Self { shuffler, kind, left, given, has_given: false, ahead: VecDeque::new() }
    }

    /// Whether each board takes a search.
    pub fn is_searched(&self) -> bool {
        matches!(self.kind, Kind::Searched(_))
    }

    /// Whether [`Source::draw_ahead`] would spare the next board a search on one thread.
    pub fn wants_drawing_ahead(&self) -> bool {
        self.is_searched() && self.has_given && self.ahead.is_empty()
    }

    /// Draws on all threads until so many boards wait. A board that takes a search has a seed of its
    /// own, so this changes none.
    pub fn draw_ahead(&mut self, count: usize, context: Context<'_>, control: &dyn Control) {
        if !self.is_searched() || !self.has_given {
            return;
        }
        let keys = Vec::from_iter((self.ahead.len()..count).map(|_| self.shuffler.next_key()));
        let draw = |kind: &mut Kind, key| {
            kind.draw(context, &mut self.shuffler.with_key(key), PATIENCE, control)
        };
        let boards = keys.into_par_iter().with_max_len(1).map_with(self.kind.clone(), draw);
        match boards.collect::<Result<Vec<_>, _>>() {
            Ok(boards) => self.ahead.extend(boards.into_iter().map(Ok)),
            Err(error) => self.ahead.push_back(Err(error)),
        }
    }

    /// `None` once all different boards have come.
    pub fn next(
        &mut self,
        context: Context<'_>,
        control: &dyn Control,
    ) -> Option<Result<Board, Error>> {
        if let Some(left) = &mut self.left {
            *left = left.checked_sub(1)?;
        }
        for _ in 0..if self.left.is_some() { usize::MAX } else { MAX_REPEATS } {
            let board = self.ahead.pop_front().unwrap_or_else(|| self.draw(context, control));
            self.has_given |= board.is_ok();
            if let (Ok(board), Some(given)) = (&board, &mut self.given)
                && !given.insert(xxh3_128(bytemuck::cast_slice(board.cells())))
            {
                continue;
            }
            return Some(board);
        }
        Some(Err(Error::Stopped(Limit::Repeats)))
    }

    /// A board that may have come before.
    fn draw(&mut self, context: Context<'_>, control: &dyn Control) -> Result<Board, Error> {
        control.check().map_err(Error::Stopped)?;
        let patience = if self.has_given { PATIENCE } else { 1 };
        let mut own = self.is_searched().then(|| self.shuffler.fork());
        self.kind.draw(context, own.as_mut().unwrap_or(&mut self.shuffler), patience, control)
    }
}
