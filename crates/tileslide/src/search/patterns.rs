//! Pattern databases as the heuristic: the greatest of several sums of table entries.
//!
//! A batch of children passes through the partitions in turn. For each, one loop makes the moves,
//! a second asks memory for the entries, and a third reads them and drops the children that cannot
//! reach the goal in time. The cache misses overlap, no loop branches on an entry, and a dropped
//! child costs no more reads.

use std::ops::Range;

use super::automaton::{Automaton, MAX_EDGES, Transition};
use super::edge::Rules;
use super::ida::{Batch, Brood, Ida, Node, Searcher, Space};
use super::trail::Link;
use crate::board::{Metric, Problem, Shape};
use crate::table::{Address, Entry, Probe, Reader, Step, View};

/// The most views that a guide can have, in each metric.
pub(crate) const MAX_VIEWS: usize = 32;
pub(crate) const MAX_MULTI_VIEWS: usize = 8;

const MAX_CHILDREN: usize = 128;

/// Tables and an automaton, ready to guide the search of any board of one shape and goal.
pub(crate) struct Guide {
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

impl Guide {
    /// In the single-tile metric the views of a partition keep each tile once. In the multi-tile
    /// metric a partition is one view. `effort` goes to [`Automaton::new`].
    pub fn new(shape: Shape, rules: Rules, partitions: Vec<Vec<View>>, effort: usize) -> Self {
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
    /// With the parent's distance.
    probe: Probe,
    view: u8,
    /// The parent's.
    slack: u8,
    waste: u8,
}

/// The children of a batch before they are built, by their numbers.
struct Candidates<'a> {
    arrivals: [Transition; MAX_CHILDREN + MAX_EDGES],
    parents: [u8; MAX_CHILDREN + MAX_EDGES],
    /// The numbers of those that no partition has dropped. The two lists below go by place in this.
    alive: [u8; MAX_CHILDREN],
    addresses: [Address<'a>; MAX_CHILDREN],
    entries: [Entry<'a>; MAX_CHILDREN],
}

struct Patterns<'a, const CELLS: usize, const VIEWS: usize, const MULTI: bool> {
    guide: &'a Guide,
    readers: [Reader<'a>; VIEWS],
    root: State<CELLS, VIEWS>,
    cells: usize,
    candidates: Candidates<'a>,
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
            addresses: [Address::NONE; _],
            entries: [Entry::NONE; _],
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

    /// Visits the steps of an edge in order.
    #[inline(always)]
    fn for_each_step(guide: &Guide, arrival: Transition, mut visit: impl FnMut(Step)) {
        let stride = guide.strides[arrival.step.direction()];
        for before_last in (1..if MULTI { arrival.edge.tiles() } else { 1 }).rev() {
            visit(arrival.step.shifted(-stride * before_last as i8));
        }
        visit(arrival.step);
    }

    /// Lists the children that the automaton allows, and gives their number.
    #[inline(always)]
    fn list(&mut self, nodes: &Nodes<CELLS, VIEWS>) -> usize {
        let (candidates, mut count) = (&mut self.candidates, 0);
        for (parent, node) in nodes.iter().enumerate() {
            let arrival = node.state.arrival;
            let (transitions, next) = (self.guide.automaton.after(arrival), count % MAX_CHILDREN);
            candidates.arrivals[next..][..Self::EDGES].copy_from_slice(&transitions[..Self::EDGES]);
            candidates.parents[next..][..Self::EDGES].fill(parent as u8);
            count += usize::from(arrival.count);
        }
        candidates.alive = std::array::from_fn(|number| number as u8);
        count
    }

    /// Makes the moves in one partition, and asks memory for the entries.
    #[inline(always)]
    fn request(&mut self, partition: usize, nodes: &Nodes<CELLS, VIEWS>, count: usize) {
        let (owners, changes) = (&self.guide.owners[partition], &mut self.changes[partition]);
        let Candidates { arrivals, parents, alive, addresses, entries } = &mut self.candidates;
        let count = count.min(MAX_CHILDREN);
        for place in 0..count {
            let number = usize::from(alive[place]) % MAX_CHILDREN;
            let (arrival, parent) = (arrivals[number], &nodes[parents[number] as usize].state);
            let tile = usize::from(parent.homes[arrival.step.blank() % CELLS]);
            let view = if MULTI { partition } else { owners[tile].into() } % VIEWS;
            let (reader, mut probe) = (&self.readers[view], parent.probes[view]);
            Self::for_each_step(
                self.guide,
                arrival,
                #[inline(always)]
                |step| probe = reader.slide(Self::METRIC, probe, step),
            );
            let change = &mut changes[number];
            (change.probe, change.view, change.slack) =
                (probe, view as u8, parent.slacks[partition % VIEWS]);
            addresses[place] = reader.address(probe, arrival.step);
        }
        for (entry, address) in entries.iter_mut().zip(&addresses[..count]) {
            *entry = address.entry(Self::METRIC);
        }
    }

    /// Reads the requested entries, and gives the number of candidates still alive.
    #[inline(always)]
    fn filter(&mut self, partition: usize, count: usize) -> usize {
        let (Candidates { entries, alive, .. }, changes) =
            (&mut self.candidates, &mut self.changes[partition]);
        let mut kept = 0;
        for place in 0..count.min(MAX_CHILDREN) {
            let number = alive[place];
            let change = &mut changes[usize::from(number) % MAX_CHILDREN];
            change.waste = entries[place].waste(Self::METRIC);
            alive[kept % MAX_CHILDREN] = number;
            kept += usize::from(change.waste <= change.slack);
        }
        kept
    }
}

impl<const CELLS: usize, const VIEWS: usize, const MULTI: bool> Space
    for Patterns<'_, CELLS, VIEWS, MULTI>
{
    type State = State<CELLS, VIEWS>;

    const BATCH: usize = MAX_CHILDREN / Self::EDGES;
    const MAX_CHILDREN: usize = MAX_CHILDREN;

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
        let mut tiles = (0..self.cells).filter(|&cell| cell != state.arrival.step.blank());
        tiles.all(|cell| usize::from(state.homes[cell]) == cell)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        Batch { parents: nodes, first_link, children }: Batch<'_, Self::State>,
    ) -> Brood {
        let generated = self.list(nodes);
        let mut kept = generated;
        for partition in 0..self.changes.len() {
            self.request(partition, nodes, kept);
            kept = self.filter(partition, kept);
        }
        let Candidates { arrivals, parents, alive, .. } = &self.candidates;
        for (child, number) in children
            .iter_mut()
            .zip(alive[..kept].iter().map(|&number| usize::from(number) % MAX_CHILDREN))
        {
            let (arrival, parent) = (arrivals[number], &nodes[parents[number] as usize]);
            self.guide.automaton.prepare(arrival);
            child.link = Link {
                parent: first_link + u32::from(parents[number]),
                depth: parent.link.depth + 1,
                edge: arrival.edge,
            };
            let (state, parent) = (&mut child.state, &parent.state);
            state.probes = parent.probes;
            state.homes = parent.homes;
            state.arrival = arrival;
            let mut blank = parent.arrival.step.blank();
            Self::for_each_step(self.guide, arrival, |step| {
                state.homes[blank % CELLS] = parent.homes[step.blank() % CELLS];
                blank = step.blank();
            });
            for (slack, changes) in state.slacks.iter_mut().zip(&self.changes) {
                let change = &changes[number];
                *slack = change.slack - change.waste;
                state.probes[usize::from(change.view) % VIEWS] = change.probe.after(change.waste);
            }
        }
        Brood { generated, kept }
    }
}
