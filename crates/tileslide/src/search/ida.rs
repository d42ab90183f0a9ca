//! The one IDA* loop: a depth-first search of the paths that may have a given length.
//!
//! It expands several nodes from the top of the stack at once, so that their table reads overlap.
//! The stack always stays in the tie order, earliest on top. So when a path is found, everything
//! below it can be dropped, and any path found afterwards comes earlier.

use serde::{Deserialize, Serialize};

use super::edge::Edge;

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

/// The last edge of a path, and the number of the node before it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub parent: u32,
    pub depth: u32,
    pub edge: Edge,
}

#[derive(Clone, Copy)]
pub(super) struct Node<State> {
    pub state: State,
    pub link: Link,
}

/// Nodes to expand, and room for their children.
pub(super) struct Batch<'a, State> {
    pub nodes: &'a [Node<State>],
    /// The numbers of the nodes to expand, the last in the tie order first.
    pub parents: &'a [u32],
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
    /// Nodes never move. Each comes after its parent, and all after the top of the stack are spent.
    nodes: Vec<Node<S::State>>,
    /// The numbers of the nodes still to expand, in increasing order.
    stack: Vec<u32>,
    generated: u64,
}

impl<S: Space> Ida<S> {
    pub fn new(space: S) -> Self {
        Self { space, nodes: Vec::new(), stack: Vec::new(), generated: 0 }
    }

    fn link(&self, node: u32) -> Link {
        self.nodes[node as usize].link
    }

    /// Replaces the top `count` nodes by their children.
    #[inline(always)]
    fn expand_top(&mut self, count: usize, bound: u32, findings: &mut Findings) {
        let mut first = self.stack.len() - count;
        let free = self.stack[first + count - 1] + 1;
        while self.nodes.len() < free as usize + S::MAX_CHILDREN {
            self.nodes.extend_from_within(..);
        }
        let is_solved = |&node: &u32| {
            let node = &self.nodes[node as usize];
            node.link.depth == bound && self.space.is_goal(&node.state)
        };
        if let Some(solved) = self.stack[first..].iter().rposition(is_solved) {
            findings.path = Some(self.path(self.stack[first + solved]));
            self.stack.drain(..=first + solved);
            first = 0;
        }
        let (nodes, children) = self.nodes.split_at_mut(free as usize);
        let parents = &self.stack[first..];
        let brood = self.space.expand(Batch { nodes, parents, children });
        findings.expanded += parents.len() as u64;
        findings.generated += brood.generated as u64;
        self.stack.truncate(first);
        self.stack.extend(free..free + brood.kept as u32);
    }

    fn path(&self, node: u32) -> Vec<Edge> {
        let last = self.link(node);
        let links = std::iter::successors(Some(last), |link| Some(self.link(link.parent)));
        let mut edges: Vec<_> = links.take(last.depth as usize).map(|link| link.edge).collect();
        edges.reverse();
        edges
    }

    /// Having expanded a node on the way down to the start of a span, drops its children outside
    /// the span. Gives whether the way down goes on.
    fn keep_within(&mut self, span: &Span, depth: usize, first_child: usize) -> bool {
        let (wanted, edge) = (span.from[depth], |child: u32| self.nodes[child as usize].link.edge);
        let is_within = |edge: Edge| edge == wanted || (edge > wanted && depth >= span.fixed);
        self.stack.extract_if(first_child.., |child| !is_within(edge(*child))).count();
        self.stack[first_child..].last().is_some_and(|&child| edge(child) == wanted)
    }

    /// The paths from the top of the stack on, cut where they part from those lowest on it.
    fn rest(&self, mut fixed: usize) -> Vec<Span> {
        let Some((top, later)) = self.stack.split_last() else { return Vec::new() };
        let from = self.path(*top);
        let mut rest = Vec::new();
        for node in later {
            let shared = self.path(*node).iter().zip(&from).take_while(|(a, b)| a == b).count();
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

    #[inline(always)]
    fn run(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings {
        let mut findings = Findings { estimate: self.space.estimate(), ..Findings::default() };
        if findings.estimate > bound {
            return findings;
        }
        let root = Node { state: self.space.start(bound), link: Link::default() };
        self.nodes.resize(self.nodes.len().max(1), root);
        (self.nodes[0], self.stack) = (root, vec![0]);

        // The search first walks down `span.from`, one node at a time.
        let mut way_down = 0..span.from.len();
        let mut next_check = NODES_BETWEEN_CHECKS;
        let batch =
            (FIRST_BATCH + self.generated / NODES_PER_BATCH_GROWTH).min(S::BATCH as u64) as usize;
        while let Some(below_top) = self.stack.len().checked_sub(1) {
            let depth = way_down.next();
            let count = if depth.is_some() { 1 } else { self.stack.len().min(batch) };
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
