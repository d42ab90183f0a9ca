//! The one IDA* loop: a depth-first search of the paths that may have a given length.
//!
//! It expands several nodes from the top of the stack at once, so that their table reads overlap.
//! The stack always stays in the tie order, earliest on top. So when a path is found, everything
//! below it can be dropped, and any path found afterwards comes earlier.

use serde::{Deserialize, Serialize};

use super::edge::Edge;

/// Nodes generated between two calls of `should_pause`.
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;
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

/// The last edge of a path, and where on the trail the rest of it is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link {
    pub parent: u32,
    pub edge: Edge,
    pub depth: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Node<State> {
    pub state: State,
    pub link: Link,
}

/// Boards, their moves and a heuristic.
pub(super) trait Space {
    type State: Copy;

    /// How many nodes to expand at once.
    const BATCH: usize;

    /// The board to solve, and its lower bound.
    fn root(&self) -> (Self::State, u32);

    fn is_goal(&self, state: &Self::State) -> bool;

    /// Pushes the children that could reach the goal within `bound`: parent by parent, and each
    /// parent's last edge first. The parents are on the trail from `first_parent` on. Gives the
    /// number of children generated.
    fn expand(
        &mut self,
        parents: &[Node<Self::State>],
        first_parent: u32,
        bound: u32,
        stack: &mut Vec<Node<Self::State>>,
    ) -> u64;
}

/// A search of one board, whatever its heuristic.
pub(crate) trait Searcher {
    /// Looks for the first path of exactly `bound` moves in a span, given that none is shorter.
    /// `should_pause` receives the number of nodes generated so far.
    fn search(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings;
}

pub(super) struct Ida<S: Space> {
    space: S,
    stack: Vec<Node<S::State>>,
    batch: Vec<Node<S::State>>,
    /// The links of expanded nodes. A node higher on the stack has its parent later on the trail.
    trail: Vec<Link>,
}

impl<S: Space> Ida<S> {
    pub fn new(space: S) -> Self {
        Self { space, stack: Vec::new(), batch: Vec::new(), trail: Vec::new() }
    }

    /// Replaces the top `count` nodes by their children.
    #[inline(always)]
    fn expand_top(&mut self, count: usize, bound: u32, findings: &mut Findings) {
        let first = self.stack.len() - count;
        self.batch.clear();
        self.batch.extend_from_slice(&self.stack[first..]);
        self.stack.truncate(first);
        self.trail.truncate(self.batch[count - 1].link.parent as usize + 1);

        let is_solved =
            |node: &Node<S::State>| node.link.depth == bound && self.space.is_goal(&node.state);
        if let Some(solved) = self.batch.iter().rposition(is_solved) {
            findings.path = Some(self.path(self.batch[solved].link));
            self.stack.clear();
            self.batch.drain(..=solved);
        }
        let first_parent = self.trail.len() as u32;
        self.trail.extend(self.batch.iter().map(|node| node.link));
        findings.expanded += self.batch.len() as u64;
        findings.generated += self.space.expand(&self.batch, first_parent, bound, &mut self.stack);
    }

    fn path(&self, last: Link) -> Vec<Edge> {
        let links =
            std::iter::successors(Some(last), |link| Some(self.trail[link.parent as usize]));
        let mut edges: Vec<_> = links.take(last.depth as usize).map(|link| link.edge).collect();
        edges.reverse();
        edges
    }

    /// Having expanded a node on the way down to the start of a span, drops its children outside
    /// the span. Gives whether the way down goes on.
    fn keep_within(&mut self, span: &Span, depth: usize, first_child: usize) -> bool {
        let edge = span.from[depth];
        let is_within = |child: Edge| child == edge || (child > edge && depth >= span.fixed);
        self.stack.extract_if(first_child.., |child| !is_within(child.link.edge)).count();
        self.stack[first_child..].last().is_some_and(|child| child.link.edge == edge)
    }

    /// The paths from the top of the stack on, cut where they part from those lowest on it.
    fn rest(&self, mut fixed: usize) -> Vec<Span> {
        let Some((top, later)) = self.stack.split_last() else { return Vec::new() };
        let from = self.path(top.link);
        let mut rest = Vec::new();
        for node in later {
            let shared = self.path(node.link).iter().zip(&from).take_while(|(a, b)| a == b).count();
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
        let (state, estimate) = self.space.root();
        let mut findings = Findings { estimate, ..Findings::default() };
        self.trail.clear();
        self.stack.clear();
        self.stack.extend((estimate <= bound).then_some(Node { state, link: Link::default() }));

        // The search first walks down `span.from`, one node at a time.
        let mut way_down = 0..span.from.len();
        let mut next_check = NODES_BETWEEN_CHECKS;
        while let Some(below_top) = self.stack.len().checked_sub(1) {
            let depth = way_down.next();
            let count = if depth.is_some() { 1 } else { self.stack.len().min(S::BATCH) };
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
