//! The scalar kernel of the pattern search: portable, for both metrics, and the reference for the others.
//!
//! A batch of children passes through the partitions in turn. For each, one loop makes the moves,
//! a second finds the blocks, a third asks memory for the entries, and a fourth reads them and drops
//! the children that cannot reach the goal in time. Short loops let the CPU overlap many children,
//! no loop branches on an entry, and a dropped child costs no more reads.

use xxhash_rust::xxh3::xxh3_64;

use super::cpu::Kernel;
use super::patterns::PatternHeuristic;
use crate::board::{Metric, Problem};
use crate::optimal::search::{
    Automaton, Edge, Ida, MAX_EDGES, Node, Nodes, Searcher, Space, Transition,
};
use crate::optimal::table::{Address, PendingEntry, Probe, Reader, Step, View, members};

/// The most views that a heuristic can have, in each metric.
pub(crate) const MAX_VIEWS: usize = 32;
pub(crate) const MAX_MULTI_VIEWS: usize = 8;

const MAX_CHILDREN: usize = 128;

/// An index that is known to lie below `LEN`, a power of two. Masking it spares the search a bounds
/// check, and a debug build checks that the mask changes nothing.
#[inline(always)]
fn within<const LEN: usize>(index: impl Into<usize>) -> usize {
    let index = index.into();
    debug_assert!(index < LEN);
    index % LEN
}

/// Picks the kernel that is compiled for the least sizes that will do. A node has room for a fixed
/// number of cells, views and sums, and small ones are cheap to copy.
pub(super) fn searcher<'a>(
    heuristic: &'a PatternHeuristic,
    problem: &Problem,
    probes: &[Probe],
) -> Box<dyn Searcher + 'a> {
    let partitions = &heuristic.partitions;
    let sizes = (problem.shape.cells(), partitions.iter().map(Vec::len).sum(), partitions.len());
    let sized = match (heuristic.rules.metric, sizes) {
        (Metric::Multi, (_, ..=2, _)) => ScalarSpace::<16, 4, 2, true>::searcher,
        (Metric::Multi, _) => ScalarSpace::<16, MAX_MULTI_VIEWS, MAX_MULTI_VIEWS, true>::searcher,
        (_, (..=16, ..=4, ..=2)) => ScalarSpace::<16, 4, 2, false>::searcher,
        (_, (_, ..=8, _)) => ScalarSpace::<32, 8, 8, false>::searcher,
        (_, (_, ..=16, _)) => ScalarSpace::<32, 16, 16, false>::searcher,
        _ => ScalarSpace::<32, MAX_VIEWS, MAX_VIEWS, false>::searcher,
    };
    sized(heuristic, problem, probes)
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct ScalarState<const CELLS: usize, const VIEWS: usize, const SUMS: usize> {
    probes: [Probe; VIEWS],
    /// By cell, the goal cell of its tile. The blank's cell still shows the tile that left it.
    homes: [u8; CELLS],
    arrival: Transition,
    /// By partition, how much more the moves can waste before its sum rules out the bound.
    slacks: [u8; SUMS],
    moves_left: u16,
}

impl<const CELLS: usize, const VIEWS: usize, const SUMS: usize> ScalarState<CELLS, VIEWS, SUMS> {
    /// With the goal cell of the last tile that it moved.
    pub fn last_move(&self) -> (Transition, u8) {
        (self.arrival, self.homes[within::<CELLS>(self.arrival.step.blank())])
    }
}

/// One child's way to its entry in the current partition.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    child: u8,
    /// The one view that the child's move changes.
    view: u8,
    address: Address<'a>,
    entry: PendingEntry<'a>,
}

pub(crate) struct ScalarSpace<
    'a,
    const CELLS: usize,
    const VIEWS: usize,
    const SUMS: usize,
    const MULTI: bool,
> {
    automaton: &'a Automaton,
    readers: [Reader<'a>; VIEWS],
    /// By partition, its sum for the root.
    sums: Vec<u32>,
    /// By partition and a tile's goal cell, the view that the tile's moves change.
    owners: [[u8; CELLS]; SUMS],
    /// By direction, what a step adds to the blank's cell.
    strides: [i8; 4],
    root: ScalarState<CELLS, VIEWS, SUMS>,
    cells: usize,
    /// By child, its edge and the place of its parent in the batch.
    arrivals: [Transition; MAX_CHILDREN + MAX_EDGES],
    parents: [u8; MAX_CHILDREN + MAX_EDGES],
    children: [Node<ScalarState<CELLS, VIEWS, SUMS>>; MAX_CHILDREN],
    /// The first `alive` are for the children that no partition has dropped.
    lookups: [Lookup<'a>; MAX_CHILDREN],
    alive: usize,
}

impl<'a, const CELLS: usize, const VIEWS: usize, const SUMS: usize, const MULTI: bool>
    ScalarSpace<'a, CELLS, VIEWS, SUMS, MULTI>
{
    const METRIC: Metric = if MULTI { Metric::Multi } else { Metric::Single };
    const EDGES: usize = if MULTI { MAX_EDGES } else { 4 };

    fn searcher(
        heuristic: &'a PatternHeuristic,
        problem: &Problem,
        probes: &[Probe],
    ) -> Box<dyn Searcher + 'a> {
        let nodes = Nodes::new(Self::from_probes(heuristic, problem, probes));
        let nodes = nodes.portable(heuristic.kernel == Kernel::Portable);
        Box::new(Ida::new(nodes, problem, heuristic.rules))
    }

    pub fn new(heuristic: &'a PatternHeuristic, problem: &Problem) -> Self {
        Self::from_probes(heuristic, problem, &heuristic.probes(problem))
    }

    fn from_probes(heuristic: &'a PatternHeuristic, problem: &Problem, given: &[Probe]) -> Self {
        let (mut views, mut probes) = (Vec::<&View>::new(), [Probe::default(); VIEWS]);
        let (mut owners, mut sums) = ([[0; CELLS]; SUMS], vec![0; heuristic.partitions.len()]);
        for (number, partition) in heuristic.partitions.iter().enumerate() {
            for view in partition {
                let probe = given[views.len()];
                members(view.tiles()).for_each(|home| owners[number][home] = views.len() as u8);
                sums[number] += u32::from(probe.distance());
                probes[views.len()] = probe;
                views.push(view);
            }
        }
        let width = problem.shape.width() as i8;
        let root = ScalarState {
            probes,
            homes: std::array::from_fn(|cell| {
                problem.homes.get(cell).map_or(0, |&home| home as u8)
            }),
            arrival: heuristic.automaton.start(problem.blank),
            slacks: [0; _],
            moves_left: 0,
        };
        Self {
            automaton: &heuristic.automaton,
            readers: std::array::from_fn(|view| views[view % views.len()].reader()),
            sums,
            owners,
            strides: [-width, width, -1, 1],
            root,
            cells: problem.shape.cells(),
            arrivals: [Transition::default(); _],
            parents: [0; _],
            children: [Node { state: root, parent: 0 }; _],
            lookups: [Lookup {
                child: 0,
                view: 0,
                address: Address::NONE,
                entry: PendingEntry::NONE,
            }; _],
            alive: 0,
        }
    }

    /// Starts the automaton in a state that earlier moves have left it in.
    pub fn arrive(&mut self, arrival: Transition) {
        self.root.arrival = arrival;
    }

    pub fn slacks<'s>(&self, state: &'s ScalarState<CELLS, VIEWS, SUMS>) -> &'s [u8] {
        &state.slacks[..self.sums.len()]
    }

    /// In the single-tile metric, whether a state is the goal, with or without moves left.
    pub fn is_goal(&self, state: &ScalarState<CELLS, VIEWS, SUMS>) -> bool {
        u16::from(state.slacks[0]) == state.moves_left
    }

    pub fn board_hash(&self, state: &ScalarState<CELLS, VIEWS, SUMS>) -> u64 {
        let mut homes = state.homes;
        homes[within::<CELLS>(state.arrival.step.blank())] = u8::MAX;
        xxh3_64(&homes)
    }

    /// Visits the steps of an edge in order.
    #[inline(always)]
    fn for_each_step(strides: [i8; 4], arrival: Transition, mut visit: impl FnMut(Step)) {
        let stride = strides[arrival.step.direction()];
        for before_last in (1..if MULTI { arrival.edge.tiles() } else { 1 }).rev() {
            visit(arrival.step.shifted(-stride * before_last as i8));
        }
        visit(arrival.step);
    }

    /// Lists the children that the automaton allows, and gives their number.
    #[inline(always)]
    fn list(&mut self, parents: &[Node<ScalarState<CELLS, VIEWS, SUMS>>]) -> usize {
        let (automaton, mut count) = (self.automaton, 0);
        for (place, parent) in parents.iter().enumerate() {
            let arrival = parent.state.arrival;
            let (transitions, next) = (automaton.after(arrival), within::<MAX_CHILDREN>(count));
            self.arrivals[next..][..Self::EDGES].copy_from_slice(&transitions[..Self::EDGES]);
            self.parents[next..][..Self::EDGES].fill(place as u8);
            count += usize::from(arrival.count);
        }
        count.min(MAX_CHILDREN)
    }

    /// Makes the listed children, all but their probes and slacks.
    #[inline(always)]
    fn make(
        &mut self,
        parents: &[Node<ScalarState<CELLS, VIEWS, SUMS>>],
        first_link: u32,
        count: usize,
    ) {
        for number in 0..count {
            let (arrival, place) = (self.arrivals[number], self.parents[number]);
            let (child, parent) = (&mut self.children[number], &parents[usize::from(place)]);
            *child = *parent;
            child.parent = first_link + u32::from(place);
            child.state.arrival = arrival;
            child.state.moves_left = parent.state.moves_left.wrapping_sub(1);
            let mut blank = parent.state.arrival.step.blank();
            Self::for_each_step(self.strides, arrival, |step| {
                child.state.homes[within::<CELLS>(blank)] =
                    parent.state.homes[within::<CELLS>(step.blank())];
                blank = step.blank();
            });
            self.lookups[number].child = number as u8;
        }
    }

    /// Passes the first `count` lookups through a partition, and gives the number that survive.
    #[inline(always)]
    fn filter(&mut self, partition: usize, count: usize) -> usize {
        let Self { owners, strides, readers, children, lookups, .. } = self;
        let (owners, count) = (&owners[within::<SUMS>(partition)], count.min(MAX_CHILDREN));
        for lookup in &mut lookups[..count] {
            let state = &mut children[within::<MAX_CHILDREN>(lookup.child)].state;
            let tile = within::<CELLS>(state.homes[within::<CELLS>(state.arrival.step.blank())]);
            let view = within::<VIEWS>(if MULTI { partition } else { owners[tile].into() });
            let probe = &mut state.probes[view];
            Self::for_each_step(
                *strides,
                state.arrival,
                #[inline(always)]
                |step| *probe = readers[view].slide(Self::METRIC, *probe, step),
            );
            lookup.view = view as u8;
        }
        for lookup in &mut lookups[..count] {
            let state = &children[within::<MAX_CHILDREN>(lookup.child)].state;
            let view = within::<VIEWS>(lookup.view);
            lookup.address = readers[view].address(state.probes[view], state.arrival.step);
        }
        for lookup in &mut lookups[..count] {
            let reader = &readers[within::<VIEWS>(lookup.view)];
            lookup.entry = reader.entry(Self::METRIC, lookup.address);
        }
        let mut kept = 0;
        for place in 0..count {
            let Lookup { child, view, entry, .. } = lookups[place];
            let state = &mut children[within::<MAX_CHILDREN>(child)].state;
            let waste = state.probes[within::<VIEWS>(view)].follow(Self::METRIC, entry);
            let slack = &mut state.slacks[within::<SUMS>(partition)];
            let (left, is_dropped) = slack.overflowing_sub(waste);
            *slack = left;
            lookups[within::<MAX_CHILDREN>(kept)].child = child;
            kept += usize::from(!is_dropped);
        }
        kept
    }
}

impl<const CELLS: usize, const VIEWS: usize, const SUMS: usize, const MULTI: bool> Space
    for ScalarSpace<'_, CELLS, VIEWS, SUMS, MULTI>
{
    type State = ScalarState<CELLS, VIEWS, SUMS>;

    const BATCH: usize = MAX_CHILDREN / Self::EDGES;

    fn estimate(&self) -> u32 {
        self.sums.iter().copied().max().unwrap_or(0)
    }

    fn start(&mut self, bound: u32) -> Self::State {
        let mut root = ScalarState { moves_left: bound as u16, ..self.root };
        for (slack, sum) in root.slacks.iter_mut().zip(&self.sums) {
            *slack =
                (bound - sum).try_into().expect("no search gets 256 moves beyond its estimate");
        }
        root
    }

    fn forget_first_move(&mut self) -> bool {
        self.arrive(self.automaton.forgetful_start(self.root.arrival.step.blank()));
        true
    }

    #[inline(always)]
    fn edge(state: &Self::State) -> Edge {
        state.arrival.edge
    }

    #[inline(always)]
    fn is_solved(&self, state: &Self::State) -> bool {
        let mut tiles = (0..self.cells).filter(|&cell| cell != state.arrival.step.blank());
        state.moves_left == 0 && tiles.all(|cell| usize::from(state.homes[cell]) == cell)
    }

    #[inline(always)]
    fn expand(&mut self, parents: &[Node<Self::State>], first_link: u32) -> usize {
        let generated = self.list(parents);
        self.make(parents, first_link, generated);
        self.alive = generated;
        for partition in 0..self.sums.len() {
            self.alive = self.filter(partition, self.alive);
        }
        generated
    }

    #[inline(always)]
    fn survivors(&self) -> impl Iterator<Item = &Node<Self::State>> {
        self.lookups[..self.alive].iter().map(|lookup| {
            let child = &self.children[within::<MAX_CHILDREN>(lookup.child)];
            self.automaton.prepare(child.state.arrival);
            child
        })
    }
}
