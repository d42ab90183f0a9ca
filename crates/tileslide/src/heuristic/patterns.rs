//! Pattern databases as the heuristic: the greatest of several sums of table entries.
//!
//! A batch of children passes through the partitions in turn. For each, one loop makes the moves,
//! a second finds the blocks, a third asks memory for the entries, and a fourth reads them and drops
//! the children that cannot reach the goal in time. Short loops let the CPU overlap many children,
//! no loop branches on an entry, and a dropped child costs no more reads.

use std::ops::Range;

use crate::board::{Metric, Problem, Shape};
use crate::control::{Control, Limit};
use crate::search::{Automaton, Edge, Ida, MAX_EDGES, Node, Rules, Searcher, Space, Transition};
use crate::table::{Address, Entry, Probe, Reader, Step, View};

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

/// Tables and an automaton, ready to guide the search of any board of one shape and goal.
pub(crate) struct PatternHeuristic {
    rules: Rules,
    views: Vec<View>,
    /// By partition and a tile's goal cell, the view that the tile's moves change.
    owners: Vec<[u8; 256]>,
    /// The views of each partition.
    partitions: Vec<Range<usize>>,
    /// By direction, what a step adds to the blank's cell.
    strides: [i8; 4],
    automaton: Automaton,
}

impl PatternHeuristic {
    /// In the single-tile metric the views of a partition keep each tile once. In the multi-tile
    /// metric a partition is one view. `effort` goes to [`Automaton::new`].
    pub fn new(
        shape: Shape,
        rules: Rules,
        partitions: Vec<Vec<View>>,
        effort: usize,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let (mut views, mut owners, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        for partition in partitions {
            let mut owner = [views.len() as u8; _];
            for (home, owner) in owner.iter_mut().enumerate().take(shape.cells()) {
                *owner += partition.iter().position(|view| view.keeps(home)).unwrap_or(0) as u8;
            }
            owners.push(owner);
            ranges.push(views.len()..views.len() + partition.len());
            views.extend(partition);
        }
        let width = shape.width() as i8;
        let strides = [-width, width, -1, 1];
        let automaton = Automaton::new(shape, rules, effort, control)?;
        Ok(Self { rules, views, owners, partitions: ranges, strides, automaton })
    }

    pub fn partition_count(&self) -> usize {
        self.partitions.len()
    }

    pub fn searcher(&self, problem: &Problem) -> Box<dyn Searcher + '_> {
        // A node has room for a fixed number of cells, views and sums. Small ones are cheap to copy.
        let sizes = (problem.shape.cells(), self.views.len(), self.partitions.len());
        let searcher = match (self.rules.metric, sizes) {
            (Metric::Multi, (_, ..=2, _)) => Patterns::<16, 4, 2, true>::searcher,
            (Metric::Multi, _) => Patterns::<16, MAX_MULTI_VIEWS, MAX_MULTI_VIEWS, true>::searcher,
            (_, (..=16, ..=4, ..=2)) => Patterns::<16, 4, 2, false>::searcher,
            (_, (_, ..=8, _)) => Patterns::<32, 8, 8, false>::searcher,
            (_, (_, ..=16, _)) => Patterns::<32, 16, 16, false>::searcher,
            _ => Patterns::<32, MAX_VIEWS, MAX_VIEWS, false>::searcher,
        };
        searcher(self, problem)
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct State<const CELLS: usize, const VIEWS: usize, const SUMS: usize> {
    probes: [Probe; VIEWS],
    /// By cell, the goal cell of its tile. The blank's cell still shows the tile that left it.
    homes: [u8; CELLS],
    arrival: Transition,
    /// By partition, how much more the moves can waste before its sum rules out the bound.
    slacks: [u8; SUMS],
    moves_left: u16,
}

/// One child's way to its entry in the current partition.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    child: u8,
    /// The one view that the child's move changes.
    view: u8,
    address: Address<'a>,
    entry: Entry<'a>,
}

struct Patterns<'a, const CELLS: usize, const VIEWS: usize, const SUMS: usize, const MULTI: bool> {
    heuristic: &'a PatternHeuristic,
    readers: [Reader<'a>; VIEWS],
    root: State<CELLS, VIEWS, SUMS>,
    cells: usize,
    /// By child, its edge and the place of its parent in the batch.
    arrivals: [Transition; MAX_CHILDREN + MAX_EDGES],
    parents: [u8; MAX_CHILDREN + MAX_EDGES],
    children: [Node<State<CELLS, VIEWS, SUMS>>; MAX_CHILDREN],
    /// The first `alive` are for the children that no partition has dropped.
    lookups: [Lookup<'a>; MAX_CHILDREN],
    alive: usize,
}

impl<'a, const CELLS: usize, const VIEWS: usize, const SUMS: usize, const MULTI: bool>
    Patterns<'a, CELLS, VIEWS, SUMS, MULTI>
{
    const METRIC: Metric = if MULTI { Metric::Multi } else { Metric::Single };
    const EDGES: usize = if MULTI { MAX_EDGES } else { 4 };

    fn searcher(heuristic: &'a PatternHeuristic, problem: &Problem) -> Box<dyn Searcher + 'a> {
        let probe = |view| {
            heuristic.views.get(view).map_or_else(Probe::default, |view: &View| view.probe(problem))
        };
        let root = State {
            probes: std::array::from_fn(probe),
            homes: std::array::from_fn(|cell| {
                problem.homes.get(cell).map_or(0, |&home| home as u8)
            }),
            arrival: heuristic.automaton.start(problem.blank),
            slacks: [0; _],
            moves_left: 0,
        };
        Box::new(Ida::new(Self {
            heuristic,
            readers: std::array::from_fn(|view| {
                heuristic.views[view % heuristic.views.len()].reader()
            }),
            root,
            cells: problem.shape.cells(),
            arrivals: [Transition::default(); _],
            parents: [0; _],
            children: [Node { state: root, parent: 0 }; _],
            lookups: [Lookup { child: 0, view: 0, address: Address::NONE, entry: Entry::NONE }; _],
            alive: 0,
        }))
    }

    /// The lower bound of the root by each partition.
    fn sums(&self) -> impl Iterator<Item = u32> {
        let distances = |views: &Range<usize>| {
            self.root.probes[views.clone()].iter().map(|probe| u32::from(probe.distance())).sum()
        };
        self.heuristic.partitions.iter().map(distances)
    }

    /// Visits the steps of an edge in order.
    #[inline(always)]
    fn for_each_step(
        heuristic: &PatternHeuristic,
        arrival: Transition,
        mut visit: impl FnMut(Step),
    ) {
        let stride = heuristic.strides[arrival.step.direction()];
        for before_last in (1..if MULTI { arrival.edge.tiles() } else { 1 }).rev() {
            visit(arrival.step.shifted(-stride * before_last as i8));
        }
        visit(arrival.step);
    }

    /// Lists the children that the automaton allows, and gives their number.
    #[inline(always)]
    fn list(&mut self, parents: &[Node<State<CELLS, VIEWS, SUMS>>]) -> usize {
        let (automaton, mut count) = (&self.heuristic.automaton, 0);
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
    fn make(&mut self, parents: &[Node<State<CELLS, VIEWS, SUMS>>], first_link: u32, count: usize) {
        for number in 0..count {
            let (arrival, place) = (self.arrivals[number], self.parents[number]);
            let (child, parent) = (&mut self.children[number], &parents[usize::from(place)]);
            *child = *parent;
            child.parent = first_link + u32::from(place);
            child.state.arrival = arrival;
            child.state.moves_left = parent.state.moves_left.wrapping_sub(1);
            let mut blank = parent.state.arrival.step.blank();
            Self::for_each_step(self.heuristic, arrival, |step| {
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
        let Self { heuristic, readers, children, lookups, .. } = self;
        let (owners, count) = (&heuristic.owners[partition], count.min(MAX_CHILDREN));
        for lookup in &mut lookups[..count] {
            let state = &mut children[within::<MAX_CHILDREN>(lookup.child)].state;
            let tile = usize::from(state.homes[within::<CELLS>(state.arrival.step.blank())]);
            let view = within::<VIEWS>(if MULTI { partition } else { owners[tile].into() });
            let probe = &mut state.probes[view];
            Self::for_each_step(
                heuristic,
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
    for Patterns<'_, CELLS, VIEWS, SUMS, MULTI>
{
    type State = State<CELLS, VIEWS, SUMS>;

    const BATCH: usize = MAX_CHILDREN / Self::EDGES;

    fn estimate(&self) -> u32 {
        self.sums().max().unwrap_or(0)
    }

    fn start(&mut self, bound: u32) -> Self::State {
        let mut root = State { moves_left: bound as u16, ..self.root };
        for (slack, sum) in root.slacks.iter_mut().zip(self.sums()) {
            *slack =
                (bound - sum).try_into().expect("no search gets 256 moves beyond its estimate");
        }
        root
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
        for partition in 0..self.heuristic.partitions.len() {
            self.alive = self.filter(partition, self.alive);
        }
        generated
    }

    #[inline(always)]
    fn survivors(&self) -> impl Iterator<Item = &Node<Self::State>> {
        self.lookups[..self.alive].iter().map(|lookup| {
            let child = &self.children[within::<MAX_CHILDREN>(lookup.child)];
            self.heuristic.automaton.prepare(child.state.arrival);
            child
        })
    }
}
