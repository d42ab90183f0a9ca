//! Many boards at once: all different, or spread evenly over their distances.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::kind::Kind;
use super::shuffler::Shuffler;
use super::source::Source;
use crate::analysis::{Layers, boards_per_state};
use crate::board::{Board, Error, Metric, Problem, Shape};
use crate::control::{Control, Limit};
use crate::optimal::proof::Context;

/// Boards are listed unless there are this many times as many as are wanted, which makes repeats rare.
const PLENTY: u64 = 4;
/// What a board takes beside its cells.
const BOARD_BYTES: u64 = 100;
/// What it takes to know a board again: its hash, in a tree whose nodes are two thirds full.
const HASH_BYTES: u64 = 32;
/// The turns that are drawn ahead, on all threads.
const TURNS_AT_ONCE: u64 = 256;

/// Which boards [`Selection::boards`] gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// How many.
    pub count: u64,
    /// The lengths that their shortest paths may have.
    pub distances: Option<RangeInclusive<u32>>,
    /// How many random moves from the goal make each. No move undoes the last, and no board is solved.
    pub scramble: Option<RangeInclusive<u32>>,
    /// Whether the blank is in its goal cell. No board is then solved. After a scramble the blank
    /// slides there, first to its row.
    pub blank_home: bool,
    /// Whether they cannot reach the goal.
    pub unsolvable: bool,
    /// Whether all are different.
    pub unique: bool,
    /// Whether the distances take turns, each for as long as it has boards.
    pub balanced: bool,
}

impl Selection {
    /// The kind of its boards, for a shuffler that is then set to draw them.
    pub(crate) fn kind(
        &self,
        context: Context<'_>,
        shuffler: &mut Shuffler,
        control: &dyn Control,
    ) -> Result<Kind, Error> {
        let refuse = |why: &str| Err(Error::BadOption(why.to_owned()));
        shuffler.blank_cell = self.blank_home.then(|| shuffler.goal.blank());
        match (self.distances.clone(), self.scramble.clone()) {
            (Some(_), Some(_)) => {
                refuse("a scramble has no set distance: ask for one or the other")
            }
            (Some(_), _) if self.unsolvable => refuse("an unsolvable board has no distance"),
            (_, Some(_)) if self.unsolvable => refuse("a scramble is always solvable"),
            (None, _) if self.balanced => refuse("balanced boards need a range of distances"),
            (Some(distances), _) => Kind::at(context, shuffler, distances, control),
            (_, Some(moves)) => Kind::scrambled(moves),
            _ if self.unsolvable => Ok(Kind::Unsolvable),
            _ => Ok(if self.blank_home { Kind::Unsolved } else { Kind::Solvable }),
        }
    }
}

/// The boards of a [`Selection`]. They depend on the seed alone, since each source has its own.
pub(crate) struct Selected<'a> {
    context: Context<'a>,
    control: &'a dyn Control,
    /// They take turns: one for each distance, or else one for the whole selection.
    sources: VecDeque<Source>,
    left: u64,
    /// How many turns may be drawn ahead.
    most_turns: u64,
}

impl<'a> Selected<'a> {
    pub fn new(
        context: Context<'a>,
        mut shuffler: Shuffler,
        selection: &Selection,
        control: &'a dyn Control,
    ) -> Result<Self, Error> {
        let (shape, &Selection { count, unique, balanced, .. }) =
            (shuffler.goal.shape(), selection);
        let kind = selection.kind(context, &mut shuffler, control)?;
        let work = format!("a selection of {count} boards");
        let mut bytes = if unique { count.saturating_mul(HASH_BYTES) } else { 0 };
        let table_bytes = match kind {
            Kind::Tabled(..) if unique => context.upgrades(&shuffler.solved).heuristic().bytes(),
            _ => 0,
        };
        let mut kinds = match &kind {
            Kind::Tabled(range, exact) if balanced => {
                range.clone().map(|at| Kind::Tabled(at..=at, exact.clone())).collect()
            }
            Kind::Searched(distances) if balanced || unique => {
                distances.iter().map(|&distance| Kind::Searched(vec![distance])).collect()
            }
            _ => Vec::new(),
        };
        let source = |shuffler: Shuffler, kind| {
            let boards = boards_of(&kind, &shuffler);
            Source::new(shuffler, kind, boards, unique)
        };
        let sources = if kinds.is_empty() {
            vec![source(shuffler, kind)]
        } else {
            if let Kind::Searched(distances) = &kind
                && unique
                && boards_per_state(&shuffler.solved, &shuffler.goal) == 1
            {
                let lists = listed(context, &shuffler, distances, count, control);
                for (kind, list) in kinds.iter_mut().zip(lists.map_err(Error::Stopped)?) {
                    *kind = Kind::Listed(list);
                }
            }
            shuffler.shuffle(&mut kinds);
            kinds.retain(|kind| boards_of(kind, &shuffler) != Some(0));
            // Each distance has a board, so `count` of them are enough.
            kinds.truncate(count.try_into().unwrap_or(usize::MAX));
            // A source holds the goal twice.
            bytes = bytes.saturating_add(kinds.len() as u64 * 2 * board_bytes(shape));
            // Where all boards are counted, having too few is the better reason to refuse.
            if kinds.iter().any(|kind| matches!(kind, Kind::Searched(_))) {
                context.check_memory(&work, bytes)?;
            }
            kinds.into_iter().map(|kind| source(shuffler.fork(), kind)).collect()
        };
        let all =
            sources.iter().try_fold(0, |sum: u128, source| Some(sum.saturating_add(source.left?)));
        if let Some(all) = all.filter(|&all| all < count.into()) {
            return Err(Error::BadOption(format!(
                "{count} different boards are wanted, but {shape} has only {all} of that kind"
            )));
        }
        context.check_memory(&work, bytes.saturating_add(table_bytes))?;
        let turn_bytes = sources.len().max(1) as u64 * board_bytes(shape);
        let most_turns =
            TURNS_AT_ONCE.min(context.memory.bytes().saturating_sub(bytes) / 2 / turn_bytes);
        Ok(Self { context, control, sources: sources.into(), left: count, most_turns })
    }
}

impl Iterator for Selected<'_> {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (context, control) = (self.context, self.control);
        while self.left > 0 {
            if self.sources.front()?.wants_drawing_ahead() {
                let turns = self.most_turns.min(self.left / self.sources.len() as u64) as usize;
                let sources = self.sources.par_iter_mut().with_max_len(1);
                sources.for_each(|source| source.draw_ahead(turns, context, control));
            }
            let mut source = self.sources.pop_front()?;
            if let Some(board) = source.next(context, control) {
                self.sources.push_back(source);
                self.left = if board.is_ok() { self.left - 1 } else { 0 };
                return Some(board);
            }
        }
        None
    }
}

/// How many different boards of a kind there are, if that is known.
fn boards_of(kind: &Kind, shuffler: &Shuffler) -> Option<u128> {
    let each = || boards_per_state(&shuffler.solved, &shuffler.goal);
    match kind {
        Kind::Solvable | Kind::Unsolvable => Some(shuffler.board_count()),
        Kind::Unsolved => {
            Some(shuffler.board_count()).filter(|&all| all < u128::MAX).map(|all| all - each())
        }
        Kind::Tabled(range, exact) => {
            let states: u64 = range.clone().map(|at| exact.counts()[at as usize]).sum();
            Some(each().saturating_mul(states.into()))
        }
        Kind::Listed(states) => Some(states.len() as u128),
        Kind::Scrambled(_) | Kind::Searched(_) => None,
    }
}

fn board_bytes(shape: Shape) -> u64 {
    BOARD_BYTES + 2 * shape.cells() as u64
}

/// All boards of each of the first of some rising distances, for as long as they are few.
fn listed(
    context: Context<'_>,
    shuffler: &Shuffler,
    distances: &[u32],
    mut wanted: u64,
    control: &dyn Control,
) -> Result<Vec<Vec<Problem>>, Limit> {
    let goal = &shuffler.solved;
    // Each board of a layer may lead to this many of the next, which are held twice.
    let branching = match context.rules.metric {
        Metric::Single => 4,
        Metric::Multi => (goal.shape.lying().width() as u64 - 1).max(4),
    };
    // Where the lists end decides the boards, so that must not depend on the machine.
    let bytes_each = 2 * branching * board_bytes(goal.shape);
    let most = context.memory.nominal().bytes() / bytes_each;
    let (mut layers, mut lists) =
        (Layers::<Box<[u16]>>::new(goal, context.rules.metric), Vec::new());
    // About one board in this many has the blank in a given cell.
    let spread = shuffler.blank_cell.map_or(1, |_| goal.shape.cells() as u64);
    loop {
        let share = wanted.div_ceil((distances.len() - lists.len()) as u64);
        let boards = layers.count() as u64;
        if distances[lists.len()] == layers.distance {
            let mut list = Vec::from_iter(layers.keys().into_iter().map(|key| layers.board(key)));
            list.retain(|board| shuffler.blank_cell.is_none_or(|cell| cell == board.blank));
            wanted -= share.min(list.len() as u64);
            lists.push(list);
        }
        if lists.len() == distances.len()
            || boards > most.min(share.saturating_mul(PLENTY * spread))
        {
            return Ok(lists);
        }
        if !context.memory.allows(boards * bytes_each) {
            return Err(Limit::Memory);
        }
        layers.advance(u64::MAX, control)?;
    }
}
