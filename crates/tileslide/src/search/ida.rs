//! The IDA* loop: a depth-first search of the paths that may have a given length.
//!
//! It expands several nodes from the top of the stack at once, so that their table reads overlap.
//! The stack always stays in the tie order, earliest on top. So when a path is found, everything
//! below it can be dropped, and any path found afterwards comes earlier.

use serde::{Deserialize, Serialize};

use super::edge::Edge;
use super::path_tree::{Link, NO_PARENT, PathTree};
use crate::control::Work;

/// Nodes generated between two calls of `should_pause`.
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;
/// A wider batch hides more of the wait for memory, but expands more nodes beyond the answer. So it
/// grows with the search.
const FIRST_BATCH: u64 = 14;
const NODES_PER_BATCH_GROWTH: u64 = 1 << 12;
/// A paused span falls into at most this many more, which other threads can take.
const MOST_CUTS: usize = 16;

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
    pub work: Work,
}

/// Aligned so that copying one splits no cache line.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Node<State> {
    pub state: State,
    /// The number of its parent's link in the path tree.
    pub parent: u32,
}

/// Boards, their moves and a heuristic.
pub(crate) trait Space {
    type State: Copy;

    /// The most nodes to expand at once.
    const BATCH: usize;

    /// The lower bound of the board to solve. In the single-tile metric it has to have the parity
    /// of the answer, since bounds rise from it in steps of 2.
    fn estimate(&self) -> u32;

    /// Begins a search with a bound that is at least the estimate, and gives the first state.
    fn start(&mut self, bound: u32) -> Self::State;

    /// The edge that led to a state.
    fn edge(state: &Self::State) -> Edge;

    /// Whether a state is the goal, reached in just as many moves as the bound.
    fn is_solved(&self, state: &Self::State) -> bool;

    /// Generates the children of nodes whose links are numbered from `first_link` on, and gives
    /// their number.
    fn expand(&mut self, parents: &[Node<Self::State>], first_link: u32) -> usize;

    /// Those of the last children that could reach the goal within the bound: parent by parent,
    /// and each parent's last edge first.
    fn survivors(&self) -> impl Iterator<Item = &Node<Self::State>>;
}

/// A search of one board, whatever its heuristic.
pub(crate) trait Searcher {
    /// Looks for the first path of exactly `bound` moves in a span, given that none is shorter.
    /// `should_pause` receives the number of nodes generated so far.
    fn search(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings;
}

pub(crate) struct Ida<S: Space> {
    space: S,
    /// The nodes still to expand.
    stack: Vec<Node<S::State>>,
    paths: PathTree,
    generated: u64,
}

impl<S: Space> Ida<S> {
    pub fn new(space: S) -> Self {
        Self { space, stack: Vec::new(), paths: PathTree::default(), generated: 0 }
    }

    #[inline(always)]
    fn link(node: &Node<S::State>) -> Link {
        Link { parent: node.parent, edge: S::edge(&node.state) }
    }

    fn path(&self, node: &Node<S::State>) -> Vec<Edge> {
        self.paths.path(Self::link(node))
    }

    /// Replaces the top `count` nodes by their children.
    #[inline(always)]
    fn expand_top(&mut self, count: usize, findings: &mut Findings) {
        let mut first = self.stack.len() - count;
        let is_solved = |node: &Node<_>| self.space.is_solved(&node.state);
        if let Some(solved) = self.stack[first..].iter().rposition(is_solved) {
            findings.path = Some(self.path(&self.stack[first + solved]));
            self.stack.drain(..=first + solved);
            first = 0;
        }
        let parents = &self.stack[first..];
        let first_link = self.paths.extend(parents.iter().map(Self::link));
        findings.work.generated += self.space.expand(parents, first_link) as u64;
        findings.work.expanded += parents.len() as u64;
        self.stack.truncate(first);
        self.stack.extend(self.space.survivors().copied());
    }

    /// Having expanded a node on the way down to the start of a span, drops its children outside
    /// the span. Gives whether the way down goes on.
    fn keep_within(&mut self, span: &Span, depth: usize, first_child: usize) -> bool {
        let wanted = span.from[depth];
        let is_within = |edge: Edge| edge == wanted || (edge > wanted && depth >= span.fixed);
        self.stack.extract_if(first_child.., |child| !is_within(S::edge(&child.state))).count();
        self.stack[first_child..].last().is_some_and(|child| S::edge(&child.state) == wanted)
    }

    /// The paths from the top of the stack on, cut where they part from those lower on it. A cut
    /// pays where the piece is likely to be large: at each depth where the search has stayed in one
    /// branch since it was at `earlier`, and at least once.
    fn rest(&self, mut fixed: usize, earlier: &[Edge]) -> Vec<Span> {
        let Some((top, later)) = self.stack.split_last() else { return Vec::new() };
        let from = self.path(top);
        let shared_with =
            |path: &[Edge]| path.iter().zip(&from).take_while(|(a, b)| a == b).count();
        let (mut rest, settled) = (Vec::new(), shared_with(earlier));
        for node in later {
            let shared = shared_with(&self.path(node));
            if !rest.is_empty() && (shared >= settled || rest.len() == MOST_CUTS) {
                break;
            }
            if shared >= fixed {
                rest.push(Span {
                    from: [&from[..shared], &[from[shared].successor()]].concat(),
                    fixed: shared,
                });
                fixed = shared + 1;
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
        self.stack.clear();
        self.stack.push(Node { state: self.space.start(bound), parent: NO_PARENT });
        self.paths.clear();

        // The search first walks down `span.from`, one node at a time.
        let mut way_down = 0..span.from.len();
        let mut next_check = NODES_BETWEEN_CHECKS;
        let mut batch = self.batch(0);
        // Where the search was when its nodes last doubled, and the time before.
        let (mut marks, mut next_mark) = ([Vec::new(), Vec::new()], 0);
        while let Some(below_top) = self.stack.len().checked_sub(1) {
            let depth = way_down.next();
            let count = if depth.is_some() { 1 } else { self.stack.len().min(batch) };
            self.expand_top(count, &mut findings);
            if let Some(depth) = depth {
                if findings.path.is_some() || !self.keep_within(span, depth, below_top) {
                    way_down = 0..0;
                }
            } else if findings.work.generated >= next_check {
                next_check = findings.work.generated + NODES_BETWEEN_CHECKS;
                if should_pause(findings.work.generated) {
                    break;
                }
                if let Some(top) =
                    self.stack.last().filter(|_| findings.work.generated >= next_mark)
                {
                    marks.swap(0, 1);
                    (marks[0], next_mark) = (self.path(top), 2 * findings.work.generated);
                }
                if self.paths.needs_sweep() {
                    self.paths.sweep(self.stack.iter_mut().map(|node| &mut node.parent));
                }
                batch = self.batch(findings.work.generated);
            }
        }
        self.generated += findings.work.generated;
        findings.rest = self.rest(span.fixed, &marks[1]);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A full binary tree whose nodes are numbered by level, with one leaf as the goal.
    struct Tree {
        goal: u32,
        survivors: Vec<Node<u32>>,
    }

    impl Space for Tree {
        type State = u32;

        const BATCH: usize = 32;

        fn estimate(&self) -> u32 {
            0
        }

        fn start(&mut self, _: u32) -> u32 {
            1
        }

        fn edge(state: &u32) -> Edge {
            Edge::new(*state as usize % 2, 1)
        }

        fn is_solved(&self, state: &u32) -> bool {
            *state == self.goal
        }

        /// Every fifth node but those on the way to the goal is dropped, which mixes the depths.
        fn expand(&mut self, parents: &[Node<u32>], first_link: u32) -> usize {
            let children = parents.iter().zip(first_link..).flat_map(|(node, parent)| {
                [1, 0].map(|side| Node { state: 2 * node.state + side, parent })
            });
            let survives = |&Node { state, .. }: &Node<u32>| {
                let left = self.goal.ilog2().checked_sub(state.ilog2());
                left.is_some_and(|left| state % 5 != 0 || state == self.goal >> left)
            };
            self.survivors = children.filter(survives).collect();
            2 * parents.len()
        }

        fn survivors(&self) -> impl Iterator<Item = &Node<u32>> {
            self.survivors.iter()
        }
    }

    #[test]
    fn a_long_search_keeps_its_path_in_little_memory() {
        let goal = 0b1111_0110_1001_1100_0101_0011_1010;
        let mut ida = Ida::new(Tree { goal, survivors: Vec::new() });
        let findings = ida.search(goal.ilog2(), &Span::default(), &|_| false);
        let path = (0..goal.ilog2()).rev().map(|left| Tree::edge(&(goal >> left)));
        assert_eq!(findings.path, Some(path.collect()));
        assert!(findings.work.expanded > 500_000, "{}", findings.work.expanded);
        assert!(ida.stack.capacity() <= 1 << 11 && ida.paths.capacity() <= 1 << 15);
    }
}
