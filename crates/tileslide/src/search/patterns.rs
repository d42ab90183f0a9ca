//! Pattern databases as the heuristic: the greatest of several sums of table entries.
//!
//! A batch of children passes through the partitions in turn. For each, one loop makes the moves,
//! a second asks memory for the entries, and a third reads them and drops the children that cannot
//! reach the goal in time. The cache misses overlap, no loop branches on an entry, and a dropped child costs no more reads.

use std::ops::Range;

use super::automaton::{Automaton, MAX_EDGES, Transition};
use super::edge::Rules;
use super::ida::{Batch, Brood, Ida, Link, Node, Searcher, Space};
use crate::board::{Metric, Problem, Shape};
use crate::table::{Probe, Reader, View};

/// The most views that a guide can have, in each metric.
pub(crate) const MAX_VIEWS: usize = 32;
pub(crate) const MAX_MULTI_VIEWS: usize = 8;

/// Children in a batch are numbered by a byte.
const MAX_CHILDREN: usize = 256;

/// Tables and an automaton, ready to guide the search of any board of one shape and goal.
pub(crate) struct Guide {
    rules: Rules,
    views: Vec<View>,
    /// By partition and a tile's goal cell, the view that the tile's moves change.
    owners: Vec<[u8; 32]>,
    /// The views of each partition.
    partitions: Vec<Range<usize>>,
    /// By preference, what a step adds to the blank's cell.
    strides: [u8; 4],
    automaton: Automaton,
}

impl Guide {
    /// In the single-tile metric the views of a partition keep each tile once. In the multi-tile
    /// metric a partition is one view. `effort` goes to [`Automaton::new`].
    pub fn new(shape: Shape, rules: Rules, partitions: Vec<Vec<View>>, effort: usize) -> Self {
        let (mut views, mut owners, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        for partition in partitions {
            let mut owner = [views.len() as u8; 32];
            for (home, owner) in owner.iter_mut().enumerate().take(shape.cells()) {
                *owner += partition.iter().position(|view| view.keeps(home)).unwrap_or(0) as u8;
            }
            owners.push(owner);
            ranges.push(views.len()..views.len() + partition.len());
            views.extend(partition);
        }
        let width = shape.width() as u8;
        let strides = rules
            .prefer
            .moves()
            .map(|step| [width.wrapping_neg(), width, u8::MAX, 1][step as usize]);
        let automaton = Automaton::new(shape, rules, effort);
        Self { rules, views, owners, partitions: ranges, strides, automaton }
    }

    pub fn partition_count(&self) -> usize {
        self.partitions.len()
    }

    pub fn searcher(&self, problem: &Problem) -> Box<dyn Searcher + '_> {
        // A node has room for a fixed number of cells and views, and small ones are cheap to copy.
        match (self.rules.metric, problem.shape.cells(), self.views.len()) {
            (Metric::Multi, ..) => Patterns::<16, MAX_MULTI_VIEWS, true>::searcher(self, problem),
            (_, ..=16, ..=4) => Patterns::<16, 4, false>::searcher(self, problem),
            (_, _, ..=8) => Patterns::<32, 8, false>::searcher(self, problem),
            _ => Patterns::<32, MAX_VIEWS, false>::searcher(self, problem),
        }
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct State<const CELLS: usize, const VIEWS: usize> {
    probes: [Probe; VIEWS],
    /// By cell, the goal cell of its tile. The blank's entry is stale.
    homes: [u8; CELLS],
    arrival: Transition,
    /// By partition, how much more the moves can waste before its sum rules out the bound.
    slacks: [u8; VIEWS],
}

/// The one view of a partition that changes from a parent to a child.
#[derive(Clone, Copy, Default)]
struct Change {
    probe: Probe,
    placement: u32,
    view: u8,
    slack: u8,
}

/// The children of a batch before they are built, by their numbers.
struct Candidates {
    arrivals: [Transition; MAX_CHILDREN + MAX_EDGES],
    parents: [u32; MAX_CHILDREN + MAX_EDGES],
    /// The bit offsets of the requested entries.
    offsets: [u64; MAX_CHILDREN],
    /// The numbers of those that no partition has dropped.
    alive: [u8; MAX_CHILDREN],
}

struct Patterns<'a, const CELLS: usize, const VIEWS: usize, const MULTI: bool> {
    guide: &'a Guide,
    readers: [Reader<'a>; VIEWS],
    root: State<CELLS, VIEWS>,
    cells: usize,
    candidates: Candidates,
    /// By partition and candidate.
    changes: Vec<[Change; MAX_CHILDREN]>,
}

type Nodes<const CELLS: usize, const VIEWS: usize> = [Node<State<CELLS, VIEWS>>];

impl<'a, const CELLS: usize, const VIEWS: usize, const MULTI: bool>
    Patterns<'a, CELLS, VIEWS, MULTI>
{
    const METRIC: Metric = if MULTI { Metric::Multi } else { Metric::Single };
    const EDGES: usize = if MULTI { MAX_EDGES } else { 4 };

    fn searcher(guide: &'a Guide, problem: &Problem) -> Box<dyn Searcher + 'a> {
        let probe = |view| {
            guide.views.get(view).map_or_else(Probe::default, |view: &View| view.probe(problem))
        };
        let root = State {
            probes: std::array::from_fn(probe),
            homes: std::array::from_fn(|cell| {
                problem.homes.get(cell).map_or(0, |&home| home as u8)
            }),
            arrival: guide.automaton.start(problem.blank),
            slacks: [0; VIEWS],
        };
        let candidates = Candidates {
            arrivals: [Transition::default(); _],
            parents: [0; _],
            offsets: [0; _],
            alive: [0; _],
        };
        Box::new(Ida::new(Self {
            guide,
            readers: std::array::from_fn(|view| guide.views[view % guide.views.len()].reader()),
            root,
            cells: problem.shape.cells(),
            candidates,
            changes: vec![[Change::default(); _]; guide.partitions.len()],
        }))
    }

    /// The lower bound of the root by each partition.
    fn sums(&self) -> impl Iterator<Item = u32> {
        let distances = |views: &Range<usize>| {
            self.root.probes[views.clone()].iter().map(|probe| u32::from(probe.distance())).sum()
        };
        self.guide.partitions.iter().map(distances)
    }

    /// Visits the cells that each tile of an edge leaves and enters.
    #[inline(always)]
    fn for_each_slide(
        guide: &Guide,
        blank: u8,
        arrival: Transition,
        mut slide: impl FnMut(usize, usize),
    ) {
        let stride = guide.strides[arrival.edge.preference()];
        let mut to = blank;
        for _ in 1..if MULTI { arrival.edge.tiles() } else { 1 } {
            let from = to.wrapping_add(stride);
            slide(usize::from(from) % CELLS, usize::from(to) % CELLS);
            to = from;
        }
        slide(usize::from(arrival.blank) % CELLS, usize::from(to) % CELLS);
    }

    /// Lists the children that the automaton allows, and gives their number.
    #[inline(always)]
    fn list(&mut self, nodes: &Nodes<CELLS, VIEWS>, parents: &[u32]) -> usize {
        let (candidates, mut count) = (&mut self.candidates, 0);
        for &parent in parents {
            let arrival = nodes[parent as usize].state.arrival;
            let (transitions, next) = (self.guide.automaton.after(arrival), count % MAX_CHILDREN);
            candidates.arrivals[next..][..Self::EDGES].copy_from_slice(&transitions[..Self::EDGES]);
            candidates.parents[next..][..Self::EDGES].fill(parent);
            count += usize::from(arrival.count);
        }
        candidates.alive = std::array::from_fn(|number| number as u8);
        count
    }

    #[inline(always)]
    fn slide(&mut self, partition: usize, nodes: &Nodes<CELLS, VIEWS>, count: usize) {
        let (owners, changes) = (&self.guide.owners[partition], &mut self.changes[partition]);
        let Candidates { arrivals, parents, alive, .. } = &self.candidates;
        for number in alive[..count].iter().map(|&number| usize::from(number)) {
            let (arrival, parent) = (arrivals[number], &nodes[parents[number] as usize].state);
            let blank = usize::from(arrival.blank) % CELLS;
            let view = if MULTI {
                partition
            } else {
                owners[usize::from(parent.homes[blank]) % 32].into()
            } % VIEWS;
            let (reader, mut probe) = (&self.readers[view], parent.probes[view]);
            Self::for_each_slide(
                self.guide,
                parent.arrival.blank,
                arrival,
                #[inline(always)]
                |from, to| probe = reader.slide(Self::METRIC, probe, from, to),
            );
            changes[number] = Change {
                probe,
                placement: reader.placement(probe),
                view: view as u8,
                slack: parent.slacks[partition % VIEWS],
            };
        }
    }

    #[inline(always)]
    fn request(&mut self, partition: usize, count: usize) {
        let (Candidates { arrivals, offsets, alive, .. }, changes) =
            (&mut self.candidates, &self.changes[partition]);
        for number in alive[..count].iter().map(|&number| usize::from(number)) {
            let (Change { probe, placement, view, .. }, blank) =
                (changes[number], arrivals[number].blank);
            offsets[number] = self.readers[usize::from(view) % VIEWS].offset(
                Self::METRIC,
                probe,
                placement,
                blank.into(),
            );
        }
    }

    /// Reads the requested entries, and gives the number of candidates still alive.
    #[inline(always)]
    fn filter(&mut self, partition: usize, count: usize) -> usize {
        let (Candidates { offsets, alive, .. }, changes) =
            (&mut self.candidates, &mut self.changes[partition]);
        let mut kept = 0;
        for place in 0..count.min(MAX_CHILDREN) {
            let number = usize::from(alive[place]);
            let Change { probe, view, slack, .. } = &mut changes[number];
            let waste = self.readers[usize::from(*view) % VIEWS].waste(
                Self::METRIC,
                probe,
                offsets[number],
            );
            let is_dropped;
            (*slack, is_dropped) = slack.overflowing_sub(waste as u8);
            alive[kept % MAX_CHILDREN] = number as u8;
            kept += usize::from(!is_dropped);
        }
        kept
    }
}

impl<const CELLS: usize, const VIEWS: usize, const MULTI: bool> Space
    for Patterns<'_, CELLS, VIEWS, MULTI>
{
    type State = State<CELLS, VIEWS>;

    const BATCH: usize = 16;
    const MAX_CHILDREN: usize = Self::BATCH * Self::EDGES;

    fn estimate(&self) -> u32 {
        self.sums().max().unwrap_or(0)
    }

    fn start(&mut self, bound: u32) -> Self::State {
        let mut root = self.root;
        for (slack, sum) in root.slacks.iter_mut().zip(self.sums()) {
            *slack =
                (bound - sum).try_into().expect("no search gets 256 moves beyond its estimate");
        }
        root
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        let mut tiles = (0..self.cells).filter(|&cell| cell != usize::from(state.arrival.blank));
        tiles.all(|cell| usize::from(state.homes[cell]) == cell)
    }

    #[inline(always)]
    fn expand(&mut self, Batch { nodes, parents, children }: Batch<'_, Self::State>) -> Brood {
        let generated = self.list(nodes, parents);
        let mut kept = generated;
        for partition in 0..self.changes.len() {
            self.slide(partition, nodes, kept);
            self.request(partition, kept);
            kept = self.filter(partition, kept);
        }
        let Candidates { arrivals, parents, alive, .. } = &self.candidates;
        for (child, number) in
            children.iter_mut().zip(alive[..kept].iter().map(|&number| usize::from(number)))
        {
            let (arrival, parent) = (arrivals[number], &nodes[parents[number] as usize]);
            self.guide.automaton.prepare(arrival);
            child.link =
                Link { parent: parents[number], depth: parent.link.depth + 1, edge: arrival.edge };
            let (state, parent) = (&mut child.state, &parent.state);
            (state.probes, state.homes, state.arrival) = (parent.probes, parent.homes, arrival);
            Self::for_each_slide(self.guide, parent.arrival.blank, arrival, |from, to| {
                state.homes[to] = parent.homes[from]
            });
            for (slack, changes) in state.slacks.iter_mut().zip(&self.changes) {
                let change = &changes[number];
                (*slack, state.probes[usize::from(change.view) % VIEWS]) =
                    (change.slack, change.probe);
            }
        }
        Brood { generated, kept }
    }
}
