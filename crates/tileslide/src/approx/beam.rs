//! Beam search on one board that is walked from leaf to leaf, whatever its size.
//!
//! A leaf holds its latest steps and no board. Leaves stay in the order of the search tree, so
//! neighbours share all but a few steps: undoing and redoing those gets from one to the next.

use std::iter::{RepeatN, repeat_n};

use super::arena::{Arena, Summary};
use super::pace::{GivenUp, Pace};
use crate::board::{Metric, Move};

/// The way to a node of the search tree.
#[derive(Clone, Copy, Debug, Default)]
struct PathTree {
    /// The latest steps, the newest in the lowest bits.
    recent: u64,
    /// The index of the ancestor at which the current epoch began.
    anchor: u32,
}

struct Scale {
    /// The most moves in a step.
    longest: u32,
    /// The most children of a leaf.
    children: u32,
    /// The nodes that a beam of width 1 takes to do the work of one single move.
    nodes_per_move: f32,
}

/// How a metric's steps are made and written into a [`PathTree`].
trait Steps {
    const BITS: u32;
    /// The steps in an epoch: one short of a full word, so that no shift takes all of it.
    const EPOCH: u32 = u64::BITS / Self::BITS - 1;

    /// What steps come to in a region whose longer side has this many cells.
    fn scale(side: u32) -> Scale;

    /// Makes or takes back the last `count` steps of a trail that ends at `depth`.
    fn play(arena: &mut Arena, trail: PathTree, depth: u32, count: u32, undo: bool);

    /// The moves of the step that leaves `depth` on the arena's board.
    fn moves(arena: &Arena, code: u8, depth: u32) -> RepeatN<Move>;

    /// Hands over each step from the arena's board, with the summary it leads to.
    fn expand(arena: &mut Arena, leaf: &Leaf, depth: u32, child: impl FnMut(u8, Summary));

    /// The step made `age` steps before the newest.
    fn code(trail: PathTree, age: u32) -> u8 {
        (trail.recent >> (age * Self::BITS)) as u8 & (u8::MAX >> (8 - Self::BITS))
    }
}

/// A step is one move.
struct Single;

impl Steps for Single {
    const BITS: u32 = 2;

    fn scale(_: u32) -> Scale {
        Scale { longest: 1, children: 3, nodes_per_move: 2.5 }
    }

    #[inline(always)]
    fn play(arena: &mut Arena, trail: PathTree, _: u32, count: u32, undo: bool) {
        let step = |age| Move::ALL[usize::from(Self::code(trail, age))];
        match undo {
            true => arena.slide((0..count).map(|age| step(age).opposite())),
            false => arena.slide((0..count).rev().map(step)),
        }
    }

    fn moves(_: &Arena, code: u8, _: u32) -> RepeatN<Move> {
        repeat_n(Move::ALL[usize::from(code)], 1)
    }

    #[inline(always)]
    fn expand(arena: &mut Arena, leaf: &Leaf, depth: u32, mut child: impl FnMut(u8, Summary)) {
        let back = u8::from(depth > 0) << (Self::code(leaf.trail, 0) ^ 1);
        let exits = arena.exits() & !back;
        // Written out, so that each direction is compiled on its own.
        macro_rules! each {
            ($($step:path),*) => {$(
                if exits & 1 << $step as u8 != 0 {
                    child($step as u8, arena.after(leaf.summary, $step));
                }
            )*};
        }
        each!(Move::Up, Move::Down, Move::Left, Move::Right);
    }
}

/// A step is a run of moves, horizontal and vertical by turns. Its code is the exclusive or of
/// the blank's coordinates before and after, which serves in both directions.
struct Runs;

impl Runs {
    /// The moves that lower and raise the coordinate which changes at this depth, and its value.
    fn axis(arena: &Arena, depth: u32) -> ([Move; 2], u8) {
        match depth.is_multiple_of(2) {
            true => ([Move::Left, Move::Right], arena.blank().x as u8),
            false => ([Move::Up, Move::Down], arena.blank().y as u8),
        }
    }
}

impl Steps for Runs {
    const BITS: u32 = 8;

    fn scale(side: u32) -> Scale {
        Scale { longest: side - 1, children: side, nodes_per_move: 2.2 * (side as f32).sqrt() }
    }

    fn play(arena: &mut Arena, trail: PathTree, depth: u32, count: u32, undo: bool) {
        for index in 0..count {
            let age = if undo { index } else { count - 1 - index };
            arena.slide(Self::moves(arena, Self::code(trail, age), depth - 1 - age));
        }
    }

    fn moves(arena: &Arena, code: u8, depth: u32) -> RepeatN<Move> {
        let (moves, from) = Self::axis(arena, depth);
        let to = from ^ code;
        repeat_n(moves[usize::from(to > from)], from.abs_diff(to).into())
    }

    fn expand(arena: &mut Arena, leaf: &Leaf, depth: u32, mut child: impl FnMut(u8, Summary)) {
        if depth == 0 {
            // An empty run, under a hash of its own, lets a path start with a vertical one.
            child(0, Summary { hash: !leaf.summary.hash, ..leaf.summary });
        }
        let (moves, from) = Self::axis(arena, depth);
        for step in moves {
            let (mut summary, mut code) = (leaf.summary, 0);
            if depth == 1 && leaf.trail.recent == 0 {
                summary.hash = !summary.hash;
            }
            while arena.exits() & 1 << step as u8 != 0 {
                summary = arena.after(summary, step);
                arena.slide([step]);
                code = from ^ Self::axis(arena, depth).1;
                child(code, summary);
            }
            arena.slide(Self::moves(arena, code, depth));
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Leaf {
    trail: PathTree,
    summary: Summary,
}

#[derive(Clone, Copy)]
struct Child {
    summary: Summary,
    parent: u32,
    code: u8,
}

/// When a search ends, short of bringing the wanted tiles home.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    /// After this many steps without a new best score.
    pub patience: u32,
    /// After this many steps.
    pub steps: u32,
    /// Boards whose wanted tiles cannot be home within this many steps are dropped.
    pub limit: u32,
    /// The whole board's distance from solved, wanted tiles or not.
    pub distance: i32,
    /// The moves that the whole board is expected to take beyond what that distance stands for.
    pub later: f32,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Arrived,
    /// It took the steps asked for.
    Paused,
    /// The score stopped falling.
    Stalled,
}

/// The buffers of a search, kept from one to the next.
pub(super) struct Beam<'a> {
    /// Gives what the buffers may take together, which falls when other searches start.
    allowance: &'a dyn Fn() -> u64,
    /// What it gave last.
    bytes: u64,
    leaves: Vec<Leaf>,
    spare: Vec<Leaf>,
    children: Vec<Child>,
    ranks: Vec<i64>,
    /// The low halves of recent hashes, indexed by the high halves. A clash forgets the older.
    seen: Vec<u32>,
    /// Every leaf at which an epoch ended.
    anchors: Vec<PathTree>,
}

/// Slots in `seen` for each leaf.
const SEEN_PER_LEAF: usize = 8;
/// More children than this take too long to choose from between two looks at the clock.
const GREATEST_LAYER: u64 = 1 << 21;
/// The moves that a unit of distance is expected to take.
const MOVES_PER_DISTANCE: f32 = 1.4;
/// What a layer costs beside its children, in nodes.
const LAYER_NODES: usize = 2;

impl<'a> Beam<'a> {
    pub fn new(allowance: &'a dyn Fn() -> u64) -> Self {
        Self {
            allowance,
            bytes: allowance(),
            leaves: Vec::new(),
            spare: Vec::new(),
            children: Vec::new(),
            ranks: Vec::new(),
            seen: Vec::new(),
            anchors: Vec::new(),
        }
    }

    /// Frees what a wider beam has left in the buffers.
    fn shrink(&mut self) {
        (self.spare, self.children, self.ranks, self.seen) = Default::default();
        self.leaves.shrink_to_fit();
        self.anchors.shrink_to_fit();
    }

    /// The width that fits in memory. Each buffer may have grown to twice its contents.
    fn greatest_width(&self, children: u32, epochs: u32) -> usize {
        let leaf = 2 * size_of::<Leaf>()
            + children as usize * (size_of::<Child>() + size_of::<i64>())
            + epochs as usize * size_of::<PathTree>()
            + SEEN_PER_LEAF * size_of::<u32>();
        (self.bytes / (2 * leaf as u64)).clamp(1, GREATEST_LAYER / u64::from(children)) as usize
    }

    /// Gives the moves that bring the wanted tiles home, or else those to the best score seen.
    pub fn search(
        &mut self,
        arena: Arena,
        metric: Metric,
        task: Task,
        pace: &mut Pace<'_>,
    ) -> Result<(Vec<Move>, End), GivenUp> {
        match metric {
            Metric::Single => self.run::<Single>(arena, task, pace),
            Metric::Multi => self.run::<Runs>(arena, task, pace),
        }
    }

    fn run<S: Steps>(
        &mut self,
        mut arena: Arena,
        task: Task,
        pace: &mut Pace<'_>,
    ) -> Result<(Vec<Move>, End), GivenUp> {
        let mut start = arena.clone();
        let mut leader = Leaf { trail: PathTree::default(), summary: arena.summary() };
        let scale = S::scale(arena.region().longer_side() as u32);
        let epochs = task.steps.min(task.limit) / S::EPOCH;
        let mut greatest_width = self.greatest_width(scale.children, epochs);
        let elsewhere = task.distance - leader.summary.away;
        let width = |pace: &Pace<'_>, leader: &Leaf| {
            let moves = (elsewhere + leader.summary.away) as f32 * MOVES_PER_DISTANCE + task.later;
            pace.width(moves * scale.nodes_per_move)
        };
        self.seen.clear();
        self.leaves.clear();
        self.leaves.push(leader);
        self.anchors.clear();
        // Scores are kept relative to the leader's, so the record's rises as the leader's falls.
        let (mut best, mut best_depth, mut record) = (leader.trail, 0, 0i64);
        let (mut here, mut depth) = (leader.trail, 0);
        let end = loop {
            if leader.summary.away == 0 {
                break End::Arrived;
            } else if depth - best_depth >= task.patience {
                break End::Stalled;
            } else if depth >= task.steps {
                break End::Paused;
            }
            if depth > 0 && depth % S::EPOCH == 0 {
                for leaf in &mut self.leaves {
                    self.anchors.push(leaf.trail);
                    leaf.trail.anchor = self.anchors.len() as u32 - 1;
                }
                here.anchor = self.anchors.len() as u32 - 1;
            }
            let reach = task.limit.saturating_sub(depth + 1).saturating_mul(scale.longest);
            self.expand::<S>(&mut arena, &mut here, depth, reach, pace)?;
            if self.children.is_empty() && reach < u32::MAX / 2 {
                return Err(GivenUp);
            }
            let before = std::mem::replace(&mut self.bytes, (self.allowance)());
            if self.bytes != before {
                greatest_width = self.greatest_width(scale.children, epochs);
            }
            let width = width(pace, &leader).min(greatest_width);
            let Some(next) = self.select::<S>(width, leader.summary.score) else {
                break End::Stalled;
            };
            if self.bytes < before && self.leaves.capacity() > 2 * greatest_width {
                self.shrink();
            }
            pace.spend(LAYER_NODES)?;
            record -= i64::from(leader.summary.score);
            leader = next;
            let last = self.leaves[self.leaves.len() - 1].trail;
            let parent = PathTree { recent: last.recent >> S::BITS, ..last };
            walk::<S>(&mut arena, &self.anchors, [here, parent], depth, depth % S::EPOCH);
            S::play(&mut arena, last, depth + 1, 1, false);
            (here, depth) = (last, depth + 1);
            if i64::from(leader.summary.score) < record || leader.summary.away == 0 {
                (best, best_depth, record) = (leader.trail, depth, leader.summary.score.into());
            }
        };
        let mut moves = Vec::new();
        for (depth, &code) in self.codes::<S>(best, best_depth).iter().enumerate() {
            let step = S::moves(&start, code, depth as u32);
            moves.extend(step.clone());
            start.slide(step);
        }
        Ok((moves, end))
    }

    /// The steps from the root to a node.
    fn codes<S: Steps>(&self, mut trail: PathTree, depth: u32) -> Vec<u8> {
        let mut codes = vec![0; depth as usize];
        for (epoch, codes) in codes.chunks_mut(S::EPOCH as usize).enumerate().rev() {
            for (age, code) in codes.iter_mut().rev().enumerate() {
                *code = S::code(trail, age as u32);
            }
            if epoch > 0 {
                trail = self.anchors[trail.anchor as usize];
            }
        }
        codes
    }

    /// Lists the children whose wanted tiles are at most `reach` from home. It goes through the
    /// leaves backwards, so that each layer starts where the one before it ended.
    #[inline(never)]
    fn expand<S: Steps>(
        &mut self,
        arena: &mut Arena,
        here: &mut PathTree,
        depth: u32,
        reach: u32,
        pace: &mut Pace<'_>,
    ) -> Result<(), GivenUp> {
        const CHUNK: usize = 256;
        self.children.clear();
        for (chunk, leaves) in self.leaves.chunks(CHUNK).enumerate().rev() {
            let mut generated = 0;
            for (index, leaf) in leaves.iter().enumerate().rev() {
                walk::<S>(arena, &self.anchors, [*here, leaf.trail], depth, depth % S::EPOCH);
                *here = leaf.trail;
                let parent = (chunk * CHUNK + index) as u32;
                S::expand(arena, leaf, depth, |code, summary| {
                    generated += 1;
                    if summary.away as u32 <= reach {
                        self.children.push(Child { summary, parent, code });
                    }
                });
            }
            pace.work.expanded += leaves.len() as u64;
            pace.work.generated += generated as u64;
            pace.spend(generated)?;
        }
        Ok(())
    }

    /// Makes leaves of the best children that are new, with `base` taken off their scores, and
    /// gives the very best. One that has arrived beats all others.
    #[inline(never)]
    fn select<S: Steps>(&mut self, width: usize, base: i32) -> Option<Leaf> {
        let rank = |summary: &Summary| {
            let arrived = i64::from(summary.away == 0) << 62;
            (i64::from(summary.score) << 16 | (summary.hash >> 24 & 0xffff) as i64) - arrived
        };
        let mut cut = i64::MAX;
        if self.children.len() > width {
            // A sample places the cut well enough.
            let every = (width / 1024) | 1;
            self.ranks.clear();
            self.ranks.extend(self.children.iter().step_by(every).map(|c| rank(&c.summary)));
            cut = *self.ranks.select_nth_unstable((width - 1) / every).1;
        }
        let mut chosen = 0;
        for index in 0..self.children.len() {
            let child = self.children[index];
            self.children[chosen] = child;
            chosen += usize::from(rank(&child.summary) <= cut);
        }
        if self.seen.len() < chosen * SEEN_PER_LEAF / 2 || self.seen.is_empty() {
            // It grows with the beam, so that a small search pays for a small table.
            self.seen.clear();
            self.seen.resize((chosen * SEEN_PER_LEAF).next_power_of_two().max(1 << 10), 0);
        }
        let shift = u64::BITS - self.seen.len().trailing_zeros();
        self.spare.clear();
        self.spare.resize(chosen, Leaf::default());
        let mut fresh = 0;
        for &Child { summary, parent, code } in &self.children[..chosen] {
            let slot = &mut self.seen[(summary.hash >> shift) as usize];
            let mut trail = self.leaves[parent as usize].trail;
            trail.recent = trail.recent << S::BITS | u64::from(code);
            let summary = Summary { score: summary.score - base, ..summary };
            self.spare[fresh] = Leaf { trail, summary };
            fresh += usize::from(*slot != summary.hash as u32);
            *slot = summary.hash as u32;
        }
        self.spare.truncate(fresh);
        std::mem::swap(&mut self.leaves, &mut self.spare);
        self.leaves.iter().min_by_key(|leaf| rank(&leaf.summary)).copied()
    }
}

/// Takes the arena's board from one node to another of the same depth, `held` steps into an epoch.
#[inline(always)]
fn walk<S: Steps>(
    arena: &mut Arena,
    anchors: &[PathTree],
    ends: [PathTree; 2],
    depth: u32,
    held: u32,
) {
    let [here, there] = ends;
    let differing = (here.recent ^ there.recent) & ((1 << (held * S::BITS)) - 1);
    let related = here.anchor == there.anchor;
    let apart =
        if related { (u64::BITS - differing.leading_zeros()).div_ceil(S::BITS) } else { held };
    S::play(arena, here, depth, apart, true);
    if !related {
        walk_earlier::<S>(arena, anchors, ends, depth - held);
    }
    S::play(arena, there, depth, apart, false);
}

#[inline(never)]
fn walk_earlier<S: Steps>(
    arena: &mut Arena,
    anchors: &[PathTree],
    ends: [PathTree; 2],
    depth: u32,
) {
    walk::<S>(arena, anchors, ends.map(|end| anchors[end.anchor as usize]), depth, S::EPOCH);
}
