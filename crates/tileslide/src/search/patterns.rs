//! Pattern databases as the heuristic: the greatest of several sums of table entries.
//!
//! A batch of children passes through the partitions in turn. For each, one loop asks memory for
//! the entries and a second reads them and drops the children that cannot reach the goal in time.
//! The cache misses overlap, no loop branches on an entry, and a dropped child costs no more reads.

use super::automaton::{Automaton, MAX_EDGES, Transition};
use super::edge::Rules;
use super::ida::{Ida, Link, Node, Searcher, Space};
use crate::board::{Metric, Problem, Shape};
use crate::table::{Cursor, Reader, View};

/// The most views that a guide can have.
pub(crate) const MAX_VIEWS: usize = 32;

/// Children in a batch are numbered by a byte.
const MAX_CHILDREN: usize = 256;

/// Tables and an automaton, ready to guide the search of any board of one shape and goal.
pub(crate) struct Guide {
    rules: Rules,
    views: Vec<View>,
    /// By partition and a tile's goal cell, the view that the tile's moves change.
    owners: Vec<[u8; 32]>,
    /// The views of each partition.
    partitions: Vec<std::ops::Range<usize>>,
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
        // A node has room for a fixed number of views, and small nodes are cheap to copy.
        match (self.rules.metric, self.views.len()) {
            (Metric::Single, ..=4) => Box::new(Ida::new(Patterns::<4, false>::new(self, problem))),
            (Metric::Single, ..=10) => {
                Box::new(Ida::new(Patterns::<10, false>::new(self, problem)))
            }
            (Metric::Single, _) => {
                Box::new(Ida::new(Patterns::<MAX_VIEWS, false>::new(self, problem)))
            }
            (Metric::Multi, _) => Box::new(Ida::new(Patterns::<8, true>::new(self, problem))),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct State<const VIEWS: usize> {
    /// By cell, the goal cell of its tile. The blank's entry is stale.
    homes: [u8; 32],
    cursors: [Cursor; VIEWS],
    /// By view, its distance.
    distances: [u8; VIEWS],
    /// By partition, the sum of its distances.
    sums: [u8; VIEWS],
    arrival: Transition,
}

/// A child that is not yet built.
#[derive(Clone, Copy, Default)]
struct Child {
    arrival: Transition,
    parent: u8,
}

/// The one view of a partition that changes from a parent to a child.
#[derive(Clone, Copy, Default)]
struct Change {
    cursor: Cursor,
    offset: u32,
    view: u8,
    distance: u8,
    sum: u8,
}

pub(super) struct Patterns<'a, const VIEWS: usize, const MULTI: bool> {
    guide: &'a Guide,
    readers: [Reader<'a>; VIEWS],
    root: State<VIEWS>,
    cells: usize,
    children: [Child; MAX_CHILDREN],
    /// The numbers of the children that no partition has dropped.
    alive: [u8; MAX_CHILDREN],
    /// By partition and child.
    changes: Vec<[Change; MAX_CHILDREN]>,
}

impl<'a, const VIEWS: usize, const MULTI: bool> Patterns<'a, VIEWS, MULTI> {
    const METRIC: Metric = if MULTI { Metric::Multi } else { Metric::Single };
    const EDGES: usize = if MULTI { MAX_EDGES } else { 4 };

    pub fn new(guide: &'a Guide, problem: &Problem) -> Self {
        Self {
            guide,
            readers: std::array::from_fn(|view| guide.views[view % guide.views.len()].reader()),
            root: Self::fresh_state(guide, problem),
            cells: problem.shape.cells(),
            children: [Child::default(); _],
            alive: [0; _],
            changes: vec![[Change::default(); _]; guide.partitions.len()],
        }
    }

    fn fresh_state(guide: &Guide, problem: &Problem) -> State<VIEWS> {
        let mut state = State {
            homes: std::array::from_fn(|cell| {
                problem.homes.get(cell).map_or(0, |&home| home as u8)
            }),
            cursors: [Cursor::default(); VIEWS],
            distances: [0; VIEWS],
            sums: [0; VIEWS],
            arrival: guide.automaton.start(problem.blank),
        };
        for (number, view) in guide.views.iter().enumerate() {
            state.cursors[number] = view.cursor(problem);
            state.distances[number] = view.distance(state.cursors[number], problem.blank);
        }
        for (sum, views) in state.sums.iter_mut().zip(&guide.partitions) {
            *sum = state.distances[views.clone()].iter().sum();
        }
        state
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
            slide(usize::from(from) % 32, usize::from(to) % 32);
            to = from;
        }
        slide(usize::from(arrival.blank) % 32, usize::from(to) % 32);
    }

    /// Lists the children that the automaton allows, and gives their number.
    #[inline(always)]
    fn list_children(&mut self, parents: &[Node<State<VIEWS>>]) -> usize {
        let mut count = 0;
        for (parent, node) in (0..).zip(parents) {
            let transitions = self.guide.automaton.after(node.state.arrival);
            for (child, &arrival) in
                self.children[count..][..Self::EDGES].iter_mut().zip(transitions)
            {
                *child = Child { arrival, parent };
            }
            count += usize::from(node.state.arrival.count);
        }
        self.alive = std::array::from_fn(|number| number as u8);
        count
    }

    #[inline(always)]
    fn request(&mut self, partition: usize, parents: &[Node<State<VIEWS>>], count: usize) {
        let (owners, changes) = (&self.guide.owners[partition], &mut self.changes[partition]);
        for number in self.alive[..count].iter().map(|&number| usize::from(number)) {
            let Child { arrival, parent } = self.children[number];
            let (parent, blank) = (&parents[usize::from(parent)].state, usize::from(arrival.blank));
            let view = usize::from(owners[usize::from(parent.homes[blank % 32]) % 32]);
            let (reader, mut cursor) = (&self.readers[view], parent.cursors[view]);
            Self::for_each_slide(
                self.guide,
                parent.arrival.blank,
                arrival,
                #[inline(always)]
                |from, to| {
                    cursor = if MULTI {
                        reader.slide_any(cursor, from, to)
                    } else {
                        reader.slide(cursor, from, to)
                    };
                },
            );
            changes[number] = Change {
                cursor,
                offset: reader.request(Self::METRIC, cursor, blank) as u32,
                view: view as u8,
                distance: parent.distances[view],
                sum: parent.sums[partition],
            };
        }
    }

    /// Reads the requested entries, and gives the number of children still alive.
    #[inline(always)]
    fn filter(
        &mut self,
        partition: usize,
        parents: &[Node<State<VIEWS>>],
        count: usize,
        bound: u32,
    ) -> usize {
        let changes = &mut self.changes[partition];
        let mut kept = 0;
        for place in 0..count.min(MAX_CHILDREN) {
            let number = self.alive[place];
            let change = &mut changes[usize::from(number)];
            let reader = &self.readers[usize::from(change.view)];
            let distance = reader.distance(
                Self::METRIC,
                change.cursor,
                change.offset as usize,
                change.distance,
            );
            change.sum = change.sum - change.distance + distance;
            change.distance = distance;
            let parent = &parents[usize::from(self.children[usize::from(number)].parent)];
            self.alive[kept % MAX_CHILDREN] = number;
            kept += usize::from(parent.link.depth + u32::from(change.sum) < bound);
        }
        kept
    }
}

impl<const VIEWS: usize, const MULTI: bool> Space for Patterns<'_, VIEWS, MULTI> {
    type State = State<VIEWS>;

    const BATCH: usize = 24;

    fn root(&self) -> (State<VIEWS>, u32) {
        (self.root, self.root.sums.into_iter().max().unwrap_or(0).into())
    }

    fn is_goal(&self, state: &State<VIEWS>) -> bool {
        let tiles = (0..self.cells).filter(|&cell| cell != usize::from(state.arrival.blank));
        tiles.into_iter().all(|cell| usize::from(state.homes[cell]) == cell)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        parents: &[Node<State<VIEWS>>],
        first_parent: u32,
        bound: u32,
        stack: &mut Vec<Node<State<VIEWS>>>,
    ) -> u64 {
        let generated = self.list_children(parents);
        let mut count = generated;
        for partition in 0..self.changes.len() {
            self.request(partition, parents, count);
            count = self.filter(partition, parents, count, bound);
        }
        for number in self.alive[..count].iter().map(|&number| usize::from(number)) {
            let Child { arrival, parent } = self.children[number];
            let node = &parents[usize::from(parent)];
            let child = stack.push_mut(*node);
            child.link = Link {
                parent: first_parent + u32::from(parent),
                edge: arrival.edge,
                depth: node.link.depth + 1,
            };
            let state = &mut child.state;
            state.arrival = arrival;
            Self::for_each_slide(self.guide, node.state.arrival.blank, arrival, |from, to| {
                state.homes[to] = node.state.homes[from]
            });
            for (sum, changes) in state.sums.iter_mut().zip(&self.changes) {
                let change = &changes[number];
                *sum = change.sum;
                state.cursors[usize::from(change.view)] = change.cursor;
                state.distances[usize::from(change.view)] = change.distance;
            }
        }
        generated as u64
    }
}
