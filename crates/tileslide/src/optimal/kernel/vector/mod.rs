//! The vector kernel of the pattern search: what [`scalar`](super::scalar) does, a lane for a node.
//!
//! A node needs no board: the occupied cells say which view keeps a tile, and a node that survives
//! with no moves left is solved.
//!
//! A batch's children are listed, and their moves are made in every partition. Then entries are read
//! in two rounds. Only a partition with no slack can drop a child, so the first round reads one such
//! for each child, and the second reads the others for those that are left. The survivors are
//! compressed onto the stack.

mod columns;

use std::ops::Range;

use self::columns::{BATCH, CHILDREN, Chunk, Column, Lanes, Words};
use super::patterns::PatternHeuristic;
use crate::board::Problem;
use crate::optimal::search::{
    Automaton, Ida, Link, NO_PARENT, PackedTransition, Searcher, Stack, Transition,
};
use crate::optimal::table::{LaneReader, Locator, MAX_PARTITIONS, Probe, Probes, Requests, View};
use crate::sys::{Simd, Vector};

/// Two rounds wait for memory twice. That pays only if the first defers at least this many reads.
const MIN_DEFERRED_READS: usize = 96;

/// `None` if the tables are not of the kind that this kernel reads.
pub(super) fn searcher<'a, S: Simd + 'a>(
    simd: S,
    heuristic: &'a PatternHeuristic,
    problem: &Problem,
    probes: &[Probe],
) -> Option<Box<dyn Searcher + 'a>> {
    let sized = match heuristic.partitions.iter().map(Vec::len).max()? {
        _ if heuristic.partitions.len() > MAX_PARTITIONS => return None,
        ..=2 => VectorStack::<S, 2>::searcher,
        3..=4 => VectorStack::<S, 4>::searcher,
        _ => return None,
    };
    Some(sized(simd, heuristic, heuristic.locator.as_deref()?, problem, probes))
}

struct Partition<const VIEWS: usize> {
    reader: LaneReader<VIEWS>,
    root: [Probe; VIEWS],
    probes: [Probes<Column>; VIEWS],
    /// How much more the moves can waste before the partition's sum rules out the bound.
    slack: Column,
    /// By child: the new probe of the one view that its move changes, and its tag.
    moved: Probes<Words>,
    tags: Words,
    /// The children that the first round has read.
    read: Lanes,
}

/// The children of a batch.
struct Children {
    count: usize,
    /// By child: its parent's place in the batch, and its transition.
    parents: Words,
    arrivals: Words,
    /// Those that no partition has dropped.
    alive: Lanes,
    /// By partition and child, the entry in its lowest bit.
    entries: [Words; MAX_PARTITIONS],
}

struct VectorStack<'a, S, const VIEWS: usize> {
    simd: S,
    automaton: &'a Automaton,
    root_arrival: Transition,
    len: usize,
    /// A [`PackedTransition`].
    arrival: Column,
    parent_link: Column,
    moves_left: Column,
    partitions: Vec<Partition<VIEWS>>,
    children: Children,
    /// In a box of its own, as copying it along with the stack would be much of a small search.
    requests: Box<Requests<'a, { MAX_PARTITIONS * CHILDREN }>>,
}

impl<'a, S: Simd + 'a, const VIEWS: usize> VectorStack<'a, S, VIEWS> {
    fn searcher(
        simd: S,
        heuristic: &'a PatternHeuristic,
        locator: &'a Locator,
        problem: &Problem,
        probes: &[Probe],
    ) -> Box<dyn Searcher + 'a> {
        let (words, automaton) = (Words([0; _]), &*heuristic.automaton);
        let mut probes = probes.iter().copied();
        let partition = |(number, views): (usize, &Vec<View>)| Partition {
            reader: LaneReader::new(number, views),
            // A view that is missing keeps no tile, and so never changes.
            root: std::array::from_fn(|view| {
                views.get(view).and_then(|_| probes.next()).unwrap_or_default()
            }),
            probes: std::array::from_fn(|_| Probes {
                occupied: Column::new(),
                code: Column::new(),
            }),
            slack: Column::new(),
            moved: Probes { occupied: words, code: words },
            tags: words,
            read: [0; _],
        };
        let stack = Self {
            simd,
            automaton,
            root_arrival: automaton.start(problem.blank),
            len: 0,
            arrival: Column::new(),
            parent_link: Column::new(),
            moves_left: Column::new(),
            partitions: heuristic.partitions.iter().enumerate().map(partition).collect(),
            children: Children {
                count: 0,
                parents: words,
                arrivals: words,
                alive: [0; _],
                entries: [words; _],
            },
            requests: Box::new(Requests::new(locator, &heuristic.partitions)),
        };
        Box::new(Ida::new(stack, problem, heuristic.rules))
    }
}

impl<S: Simd, const VIEWS: usize> VectorStack<'_, S, VIEWS> {
    #[inline(always)]
    fn for_each_column(&mut self, mut visit: impl FnMut(&mut Column)) {
        visit(&mut self.arrival);
        visit(&mut self.parent_link);
        visit(&mut self.moves_left);
        for partition in &mut self.partitions {
            visit(&mut partition.slack);
            for probes in &mut partition.probes {
                visit(&mut probes.occupied);
                visit(&mut probes.code);
            }
        }
    }

    /// The numbers of the vectors that the children fill.
    #[inline(always)]
    fn chunks(&self) -> Range<usize> {
        0..self.children.count.div_ceil(S::LANES)
    }

    /// Lists the children that the automaton allows.
    #[inline(always)]
    fn list(&mut self, parents: usize) {
        let (children, mut count) = (&mut self.children, 0);
        for (place, &arrival) in (0..).zip(&self.arrival.parents[..parents]) {
            let (transitions, allowed) = self.automaton.after_packed(arrival);
            let next = count.min(CHILDREN - 4);
            children.arrivals.0[next..][..4].copy_from_slice(transitions);
            children.parents.0[next..][..4].fill(place);
            count += allowed;
        }
        children.count = count;
    }

    /// Makes the children's moves. Those that the automaton lets go nowhere are dead at once.
    #[inline(always)]
    fn slide(&mut self) {
        let (simd, one) = (self.simd, self.simd.splat(1));
        for number in self.chunks() {
            let children = &mut self.children;
            let chunk = Chunk::new(simd, number, &children.parents);
            let (from, to) = (chunk.load(&children.arrivals), chunk.inherit(&self.arrival));
            let is_stuck = ((from & simd.splat(PackedTransition::COUNT_MASK)) - one).signs();
            let is_last = (chunk.inherit(&self.moves_left) - one - one).signs();
            let exists = (chunk.children() - simd.splat(children.count as u32)).signs();
            children.alive[chunk.number] = exists & (is_last | !is_stuck);

            let mut place = chunk.children();
            for (partition, entries) in self.partitions.iter_mut().zip(&mut children.entries) {
                let mut probes = [Probes { occupied: one, code: one }; VIEWS];
                for (probes, columns) in probes.iter_mut().zip(&partition.probes) {
                    probes.occupied = chunk.inherit(&columns.occupied);
                    probes.code = chunk.inherit(&columns.code);
                }
                let (moved, tags) = partition.reader.slide(simd, probes, from, to, place);
                chunk.store(moved.occupied, &mut partition.moved.occupied);
                chunk.store(moved.code, &mut partition.moved.code);
                chunk.store(tags, &mut partition.tags);
                // Until its entry is read, a move is taken to waste nothing.
                chunk.store(moved.entry_if_nearer(simd), entries);
                partition.read[chunk.number] = 0;
                place = place + simd.splat(CHILDREN as u32);
            }
        }
    }

    /// Reads entries of the children that are alive: in the first round only one that can drop the
    /// child, and otherwise all that are not yet read. Then drops what it can.
    #[inline(always)]
    fn read(&mut self, is_first_round: bool) {
        let simd = self.simd;
        for number in self.chunks() {
            let chunk = Chunk::new(simd, number, &self.children.parents);
            let mut open = self.children.alive[chunk.number];
            for partition in &mut self.partitions {
                let mut wanted = open & !partition.read[chunk.number];
                if is_first_round {
                    wanted &= (chunk.inherit(&partition.slack) - simd.splat(1)).signs();
                    (partition.read[chunk.number], open) = (wanted, open & !wanted);
                }
                self.requests.push(partition.moved(chunk), chunk.load(&partition.tags), wanted);
            }
        }
        self.requests.fetch(simd, bytemuck::cast_mut(&mut self.children.entries));
        for number in self.chunks() {
            let chunk = Chunk::new(simd, number, &self.children.parents);
            for (partition, entries) in self.partitions.iter().zip(&self.children.entries) {
                let waste = partition.moved(chunk).follow(simd, chunk.load(entries));
                self.children.alive[chunk.number] &=
                    !(chunk.inherit(&partition.slack) - waste).signs();
            }
        }
    }

    /// Pushes the survivors, from place `top` on, and gives the new height of the stack.
    #[inline(always)]
    fn push_survivors(&mut self, mut top: usize, first_link: u32) -> usize {
        let (simd, children) = (self.simd, &self.children);
        for number in self.chunks() {
            let chunk = Chunk::new(simd, number, &children.parents);
            let kept = children.alive[chunk.number];
            let (links, survivors) =
                (chunk.load(&children.parents) + simd.splat(first_link), chunk.compress(kept));
            self.arrival.push(top, chunk.load(&children.arrivals).compress(kept));
            self.parent_link.push(top, links.compress(kept));
            self.moves_left.push(top, survivors.inherit(&self.moves_left) - simd.splat(1));
            for (partition, entries) in self.partitions.iter_mut().zip(&children.entries) {
                let mut moved = partition.moved(chunk);
                let waste = moved.follow(simd, chunk.load(entries)).compress(kept);
                partition.slack.push(top, survivors.inherit(&partition.slack) - waste);
                let (occupied, code) = (moved.occupied.compress(kept), moved.code.compress(kept));
                let tags = chunk.load(&partition.tags).compress(kept);
                for (view, probes) in partition.probes.iter_mut().enumerate() {
                    let is_moved = LaneReader::<VIEWS>::is_of_view(simd, tags, view);
                    probes
                        .occupied
                        .push(top, is_moved.select(occupied, survivors.inherit(&probes.occupied)));
                    probes.code.push(top, is_moved.select(code, survivors.inherit(&probes.code)));
                }
            }
            top += kept.count_ones() as usize;
        }
        top
    }
}

impl<const VIEWS: usize> Partition<VIEWS> {
    fn estimate(&self) -> u32 {
        self.root.iter().map(|probe| u32::from(probe.distance())).sum()
    }

    #[inline(always)]
    fn moved<S: Simd>(&self, chunk: Chunk<S>) -> Probes<S::Vector> {
        Probes { occupied: chunk.load(&self.moved.occupied), code: chunk.load(&self.moved.code) }
    }
}

impl<S: Simd, const VIEWS: usize> Stack for VectorStack<'_, S, VIEWS> {
    const FIRST_BATCH: usize = 24;
    const BATCH: usize = BATCH;

    #[inline(always)]
    fn run<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.simd.run(
            #[inline(always)]
            || work(self),
        )
    }

    fn estimate(&self) -> u32 {
        self.partitions.iter().map(Partition::estimate).max().unwrap_or(0)
    }

    fn start(&mut self, bound: u32) {
        self.len = 1;
        self.arrival.words[0] = PackedTransition::pack(self.root_arrival);
        self.parent_link.words[0] = NO_PARENT;
        self.moves_left.words[0] = bound;
        for partition in &mut self.partitions {
            partition.slack.words[0] = bound - partition.estimate();
            for (columns, root) in partition.probes.iter_mut().zip(partition.root) {
                (columns.occupied.words[0], columns.code.words[0]) = (root.occupied, root.code);
            }
        }
    }

    fn forget_first_move(&mut self) -> bool {
        self.root_arrival = self.automaton.forgetful_start(self.root_arrival.step.blank());
        true
    }

    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn links(&self, places: Range<usize>) -> impl Iterator<Item = Link> {
        let (parents, arrivals) =
            (&self.parent_link.words[places.clone()], &self.arrival.words[places]);
        let link = |(&parent, &arrival)| Link { parent, edge: PackedTransition::edge(arrival) };
        parents.iter().zip(arrivals).map(link)
    }

    fn parents_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        self.parent_link.words[..self.len].iter_mut()
    }

    #[inline(always)]
    fn last_solved(&self, first: usize) -> Option<usize> {
        let left = &self.moves_left.words[first..self.len];
        // The first test has no branch in it, and nearly always settles the matter.
        let is_any = left.iter().fold(false, |any, &left| any | (left == 0));
        is_any.then(|| first + left.iter().rposition(|&left| left == 0).unwrap_or(0))
    }

    fn remove(&mut self, places: Range<usize>) {
        let above = places.end..self.len;
        self.for_each_column(|column| column.words.copy_within(above.clone(), places.start));
        self.len -= places.len();
    }

    #[inline(always)]
    fn expand(&mut self, first: usize, first_link: u32) -> usize {
        let parents = first..self.len;
        self.for_each_column(
            #[inline(always)]
            |column| column.begin_batch(parents.clone()),
        );
        self.list(parents.len());
        self.slide();
        if self.children.count * (self.partitions.len() - 1) >= MIN_DEFERRED_READS {
            self.read(true);
        }
        self.read(false);
        self.len = self.push_survivors(first, first_link);
        self.children.count
    }
}
