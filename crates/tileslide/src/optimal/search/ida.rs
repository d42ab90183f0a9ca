//! The IDA* loop: a depth-first search of the paths that may have a given length.
//!
//! It expands several nodes from the top of the stack at once, so that their table reads overlap.
//! The stack always stays in the tie order, earliest on top. So when a path is found, everything
//! below it can be dropped, and any path found afterwards comes earlier.

use serde::{Deserialize, Serialize};

use super::edge::{Edge, Rules};
use super::path_tree::{Link, PathTree};
use super::span::Span;
use super::stack::Stack;
use crate::board::Problem;
use crate::control::Work;

/// Nodes generated between two calls of `should_pause`.
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;
/// A wider batch hides more of the wait for memory, but expands more nodes beyond the answer. So it
/// grows with the search.
const NODES_PER_BATCH_GROWTH: u64 = 1 << 12;
/// A paused span falls into at most this many more, which other threads can take.
const MAX_CUTS: usize = 16;

/// What a search of a span came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    /// The earliest path found.
    pub path: Option<Vec<Edge>>,
    /// What is left of the span, in order.
    pub rest: Vec<Span>,
    /// The heuristic's lower bound for the whole board.
    pub estimate: u32,
    /// Whether paths to the goal have both parities even in the single-tile metric.
    pub is_blank_free: bool,
    pub work: Work,
}

/// A search of one board, whatever its heuristic.
pub(crate) trait Searcher {
    /// Looks for the first path of exactly `bound` moves in a span, given that none is shorter.
    /// `should_pause` receives the number of nodes generated so far.
    fn search(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings;

    /// Says that it joins a long search, so that it need not begin with narrow batches.
    fn join_long_search(&mut self) {}

    /// Gives whether, from now on, it finds a path in each first direction that has one, but for
    /// those that are skipped. They go by their place in the tie order.
    fn skip_starts(&mut self, _skipped: [bool; 4]) -> bool {
        false
    }
}

pub(crate) struct Ida<S> {
    stack: S,
    walk: Walk,
}

/// All of a search but its stack.
#[derive(Default)]
struct Walk {
    paths: PathTree,
    generated: u64,
    /// By their place in the tie order, the directions in which no path needs to start.
    skipped: [bool; 4],
    is_blank_free: bool,
}

impl<S: Stack> Ida<S> {
    pub fn new(stack: S, problem: &Problem, rules: Rules) -> Self {
        let (skipped, is_blank_free) = (rules.mirrored_starts(problem), problem.is_blank_free());
        Self { stack, walk: Walk { skipped, is_blank_free, ..Walk::default() } }
    }
}

fn link(stack: &impl Stack, place: usize) -> Link {
    stack.links(place..place + 1).next().expect("the node is on the stack")
}

/// Drops the nodes from `first` up whose last edges are not wanted.
fn retain(stack: &mut impl Stack, first: usize, is_wanted: impl Fn(Edge) -> bool) {
    for place in (first..stack.len()).rev() {
        if !is_wanted(link(stack, place).edge) {
            stack.remove(place..place + 1);
        }
    }
}

impl Walk {
    fn path(&self, stack: &impl Stack, place: usize) -> Vec<Edge> {
        self.paths.path(link(stack, place))
    }

    /// Replaces the top `count` nodes by their children.
    #[inline(always)]
    fn expand_top(&mut self, stack: &mut impl Stack, count: usize, findings: &mut Findings) {
        let mut first = stack.len() - count;
        if let Some(solved) = stack.last_solved(first) {
            findings.path = Some(self.path(stack, solved));
            stack.remove(0..solved + 1);
            first = 0;
        }
        let first_link = self.paths.extend(stack.links(first..stack.len()));
        findings.work.expanded += (stack.len() - first) as u64;
        findings.work.generated += stack.expand(first, first_link) as u64;
    }

    /// Having expanded the root, or a node on the way down to the start of a span, drops its
    /// children that are skipped or outside the span. Gives whether the way down goes on.
    fn keep_within(&self, stack: &mut impl Stack, span: &Span, depth: usize, first: usize) -> bool {
        retain(stack, first, |edge| depth > 0 || !self.skipped[edge.preference()]);
        let Some(&wanted) = span.from.get(depth) else { return false };
        retain(stack, first, |edge| edge == wanted || (edge > wanted && depth >= span.fixed));
        stack.len() > first && link(stack, stack.len() - 1).edge == wanted
    }

    /// What a paused search has left, as spans that other threads can take. A span is cut off where
    /// the path to the top of the stack parts from the path to a lower node.
    ///
    /// Only large pieces are worth a cut. `earlier` is where the search was some time ago: a branch
    /// that it has not left since then is large, and so its siblings probably are. The first cut is
    /// always made.
    fn rest(&self, stack: &impl Stack, span: &Span, earlier: &[Edge]) -> Vec<Span> {
        let Some(top) = stack.len().checked_sub(1) else { return Vec::new() };
        let (from, mut fixed) = (self.path(stack, top), span.fixed);
        let shared_with =
            |path: &[Edge]| path.iter().zip(&from).take_while(|(a, b)| a == b).count();
        let (mut rest, settled) = (Vec::new(), shared_with(earlier));
        for later in 0..top {
            let shared = shared_with(&self.path(stack, later));
            if !rest.is_empty() && (shared >= settled || rest.len() == MAX_CUTS) {
                break;
            }
            if shared >= fixed {
                rest.push(Span {
                    from: [&from[..shared], &[from[shared].successor()]].concat(),
                    fixed: shared,
                    goals: span.goals.clone(),
                    subtree: None,
                });
                fixed = shared + 1;
            }
        }
        rest.push(Span { from, fixed, goals: span.goals.clone(), subtree: None });
        rest.reverse();
        rest
    }

    /// The nodes to expand at once, when this many of the current span have been generated.
    fn batch<S: Stack>(&self, generated: u64) -> usize {
        let growth = (self.generated + generated) / NODES_PER_BATCH_GROWTH;
        (S::FIRST_BATCH as u64 + growth).min(S::BATCH as u64) as usize
    }

    #[inline(always)]
    fn search<S: Stack>(
        &mut self,
        stack: &mut S,
        bound: u32,
        span: &Span,
        should_pause: &dyn Fn(u64) -> bool,
    ) -> Findings {
        let mut findings = Findings {
            estimate: stack.estimate(),
            is_blank_free: self.is_blank_free,
            ..Findings::default()
        };
        if findings.estimate > bound {
            return findings;
        }
        stack.start(bound);
        self.paths.clear();

        // The search first walks down `span.from`, one node at a time.
        let mut way_down = 0..span.from.len().max(1);
        let mut next_check = NODES_BETWEEN_CHECKS;
        let mut batch = self.batch::<S>(0);
        // Where the search was when its nodes last doubled, and the time before.
        let (mut marks, mut next_mark) = ([Vec::new(), Vec::new()], 0);
        while let Some(below_top) = stack.len().checked_sub(1) {
            let depth = way_down.next();
            let count = if depth.is_some() { 1 } else { stack.len().min(batch) };
            self.expand_top(stack, count, &mut findings);
            if let Some(depth) = depth {
                if findings.path.is_some() || !self.keep_within(stack, span, depth, below_top) {
                    way_down = 0..0;
                }
            } else if findings.work.generated >= next_check {
                next_check = findings.work.generated + NODES_BETWEEN_CHECKS;
                if should_pause(findings.work.generated) {
                    break;
                }
                if stack.len() > 0 && findings.work.generated >= next_mark {
                    marks.swap(0, 1);
                    (marks[0], next_mark) =
                        (self.path(stack, stack.len() - 1), 2 * findings.work.generated);
                }
                if self.paths.needs_sweep() {
                    self.paths.sweep(stack.parents_mut());
                }
                batch = self.batch::<S>(findings.work.generated);
            }
        }
        self.generated += findings.work.generated;
        findings.rest = self.rest(stack, span, &marks[1]);
        findings
    }
}

impl<S: Stack> Searcher for Ida<S> {
    fn join_long_search(&mut self) {
        self.walk.generated += NODES_PER_BATCH_GROWTH * S::BATCH as u64;
    }

    fn skip_starts(&mut self, skipped: [bool; 4]) -> bool {
        self.walk.skipped = skipped;
        self.stack.forget_first_move()
    }

    fn search(&mut self, bound: u32, span: &Span, should_pause: &dyn Fn(u64) -> bool) -> Findings {
        let unturned = span.turned().map(|_| span.unturned());
        let span = unturned.as_ref().unwrap_or(span);
        self.stack.run(
            #[inline(always)]
            |stack| self.walk.search(stack, bound, span, should_pause),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::optimal::search::{Node, Nodes, Space};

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
        let mut ida =
            Ida { stack: Nodes::new(Tree { goal, survivors: Vec::new() }), walk: Walk::default() };
        let findings = ida.search(goal.ilog2(), &Span::default(), &|_| false);
        let path = (0..goal.ilog2()).rev().map(|left| Tree::edge(&(goal >> left)));
        assert_eq!(findings.path, Some(path.collect()));
        assert!(findings.work.expanded > 500_000, "{}", findings.work.expanded);
        assert!(ida.stack.capacity() <= 1 << 11 && ida.walk.paths.capacity() <= 1 << 15);
    }
}
