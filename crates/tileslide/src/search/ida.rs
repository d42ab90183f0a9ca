//! The one IDA* loop: a depth-first search of the paths that may have a given length.
//!
//! It expands several nodes from the top of the stack at once, so that their table reads overlap.
//! The stack always stays in the tie order, earliest on top. So when a path is found, everything
//! below it can be dropped, and any path found afterwards comes earlier.

use serde::{Deserialize, Serialize};

use super::edge::Edge;
use super::trail::{Link, Trail};

/// Nodes generated between two calls of `should_pause`.
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;
/// A wider batch hides more of the wait for memory, but expands more nodes beyond the answer. So it
/// grows with the search.
const FIRST_BATCH: u64 = 14;
const NODES_PER_BATCH_GROWTH: u64 = 1 << 12;
/// A paused span falls into at most this many more, which other threads can take.
const CUTS_PER_PAUSE: usize = 2;

/// A run of paths in the tie order: those from `from` on that share its first `fixed` edges.
/// It does not depend on the tables, so any process can search it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub from: Vec<Edge>,
    pub fixed: usize,
}

/// What a search of a span came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    /// The earliest path found.
    pub path: Option<Vec<Edge>>,
    /// What is left of the span, in order.
    pub rest: Vec<Span>,
    /// The heuristic's lower bound for the whole board.
    pub estimate: u32,
    pub generated: u64,
    pub expanded: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Node<State> {
    pub state: State,
    pub link: Link,
}

/// Nodes to expand, and room for their children.
pub(super) struct Batch<'a, State> {
    /// The last in the tie order first.
    pub parents: &'a [Node<State>],
    /// The number in the trail of the first parent's link. Those of the others follow it.
    pub first_link: u32,
    pub children: &'a mut [Node<State>],
}

/// How many children were generated, and how many of them were kept.
pub(super) struct Brood {
    pub generated: usize,
    pub kept: usize,
}

/// Boards, their moves and a heuristic.
pub(super) trait Space {
    type State: Copy;

    /// The most nodes to expand at once, and the most children that they can have.
    const BATCH: usize;
    const MAX_CHILDREN: usize;

    /// The lower bound of the board to solve.
    fn estimate(&self) -> u32;

    /// Begins a search with a bound that is at least the estimate, and gives the first state.
    fn start(&mut self, bound: u32) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Keeps the children that could reach the goal within the bound: parent by parent, and each
    /// parent's last edge first.
    fn expand(&mut self, batch: Batch<'_, Self::State>) -> Brood;
}

/// A search of one board, whatever its heuristic.
pub(crate) trait Searcher {
    /// Looks for the first path of exactly `bound` moves in a span, given that none is shorter.
    /// `should_pause` receives the number of nodes generated so far.
    fn search(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings;
}

pub(super) struct Ida<S: Space> {
    space: S,
    /// The first `height` are the nodes still to expand. The others are room for children.
    stack: Vec<Node<S::State>>,
    height: usize,
    /// The nodes being expanded, out of the way of their children.
    parents: Vec<Node<S::State>>,
    trail: Trail,
    generated: u64,
}

impl<S: Space> Ida<S> {
    pub fn new(space: S) -> Self {
        let trail = Trail::default();
        Self { space, stack: Vec::new(), height: 0, parents: Vec::new(), trail, generated: 0 }
    }

    /// Replaces the top `count` nodes by their children.
    #[inline(always)]
    fn expand_top(&mut self, count: usize, bound: u32, findings: &mut Findings) {
        let mut top = &self.stack[self.height - count..self.height];
        self.height -= count;
        let is_solved =
            |node: &Node<_>| node.link.depth == bound && self.space.is_goal(&node.state);
        if let Some(solved) = top.iter().rposition(is_solved) {
            findings.path = Some(self.trail.path(top[solved].link));
            (top, self.height) = (&top[solved + 1..], 0);
        }
        self.parents.clear();
        self.parents.extend_from_slice(top);
        let first_link = self.trail.extend(top.iter().map(|node| node.link));
        while self.stack.len() < self.height + S::MAX_CHILDREN {
            self.stack.extend_from_within(..);
        }
        let (parents, children) = (&self.parents[..], &mut self.stack[self.height..]);
        let brood = self.space.expand(Batch { parents, first_link, children });
        findings.expanded += parents.len() as u64;
        findings.generated += brood.generated as u64;
        self.height += brood.kept;
    }

    /// Having expanded a node on the way down to the start of a span, drops its children outside
    /// the span. Gives whether the way down goes on.
    fn keep_within(&mut self, span: &Span, depth: usize, first_child: usize) -> bool {
        let wanted = span.from[depth];
        let is_within = |edge: Edge| edge == wanted || (edge > wanted && depth >= span.fixed);
        let children = first_child..self.height;
        self.height = first_child;
        for child in children {
            self.stack[self.height] = self.stack[child];
            self.height += usize::from(is_within(self.stack[child].link.edge));
        }
        self.stack[first_child..self.height].last().is_some_and(|child| child.link.edge == wanted)
    }

    /// The paths from the top of the stack on, cut where they part from those lowest on it.
    fn rest(&self, mut fixed: usize) -> Vec<Span> {
        let Some((top, later)) = self.stack[..self.height].split_last() else { return Vec::new() };
        let from = self.trail.path(top.link);
        let mut rest = Vec::new();
        for node in later {
            let shared =
                self.trail.path(node.link).iter().zip(&from).take_while(|(a, b)| a == b).count();
            if shared >= fixed {
                rest.push(Span {
                    from: [&from[..shared], &[from[shared].successor()]].concat(),
                    fixed: shared,
                });
                fixed = shared + 1;
            }
            if rest.len() == CUTS_PER_PAUSE {
                break;
            }
        }
        rest.push(Span { from, fixed });
        rest.reverse();
        rest
    }

    /// The nodes to expand at once, when this many of the current span have been generated.
    fn batch(&self, generated: u64) -> usize {
        let growth = (self.generated + generated) / NODES_PER_BATCH_GROWTH;
        (FIRST_BATCH + growth).min(S::BATCH as u64) as usize
    }

    #[inline(always)]
    fn run(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings {
        let mut findings = Findings { estimate: self.space.estimate(), ..Findings::default() };
        if findings.estimate > bound {
            return findings;
        }
        let root = Node { state: self.space.start(bound), link: Link::default() };
        self.stack.resize(self.stack.len().max(1), root);
        (self.stack[0], self.height) = (root, 1);
        self.trail.clear();

        // The search first walks down `span.from`, one node at a time.
        let mut way_down = 0..span.from.len();
        let mut next_check = NODES_BETWEEN_CHECKS;
        let mut batch = self.batch(0);
        while let Some(below_top) = self.height.checked_sub(1) {
            let depth = way_down.next();
            let count = if depth.is_some() { 1 } else { self.height.min(batch) };
            self.expand_top(count, bound, &mut findings);
            if let Some(depth) = depth {
                if findings.path.is_some() || !self.keep_within(span, depth, below_top) {
                    way_down = 0..0;
                }
            } else if findings.generated >= next_check {
                next_check = findings.generated + NODES_BETWEEN_CHECKS;
                if should_pause(findings.generated) {
                    break;
                }
                if self.trail.needs_sweep() {
                    let waiting = self.stack[..self.height].iter_mut();
                    self.trail.sweep(waiting.map(|node| &mut node.link));
                }
                batch = self.batch(findings.generated);
            }
        }
        self.generated += findings.generated;
        findings.rest = self.rest(span.fixed);
        findings
    }
}

impl<S: Space> Searcher for Ida<S> {
    fn search(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings {
        crate::sys::with_cpu_features(
            #[inline(always)]
            || self.run(bound, span, should_pause),
        )
    }
}
