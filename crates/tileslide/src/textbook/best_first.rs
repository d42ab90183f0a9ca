//! Best-first search: uniform-cost search, A*, weighted A* and greedy search differ only in their
//! [`Priority`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::evaluator::Evaluator;
use super::expansion::Score;
use super::meter::Meter;
use super::rules::{Rules, Slide, path_of};
use super::visited::{Hashed, Id, Visited};
use crate::board::{Path, Problem};
use crate::control::Limit;
use crate::settings::{Algorithm, GoalTest, Textbook};

/// The board with the lowest `moves * g + estimate * h` is expanded next, where `g` is the number
/// of moves that led to it and `h` the estimate of those left.
#[derive(Clone, Copy)]
struct Priority {
    moves: f64,
    estimate: f64,
}

impl Priority {
    fn new(method: Textbook) -> Self {
        match method.algorithm {
            Algorithm::Greedy => Self { moves: 0.0, estimate: 1.0 },
            _ => Self { moves: 1.0, estimate: method.weight },
        }
    }

    fn of(self, Node { g, h, .. }: Node) -> f64 {
        self.moves * f64::from(g) + self.estimate * h
    }
}

/// A board that waits to be expanded. Ties go to the one that seems nearer, then to the older.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenNode {
    priority: i64,
    h: i32,
    id: Id,
}

/// An integer that is ordered as the float is: the bits of its size, with its sign.
fn ordered(value: f64) -> i64 {
    let size = value.abs().to_bits() as i64;
    if value < 0.0 { -size } else { size }
}

#[derive(Clone, Copy)]
struct Node {
    g: u32,
    h: f64,
    is_open: bool,
}

/// If a move changes the estimate by at most one (it is consistent), A* reaches a board by a shortest
/// path before it expands it. With any other estimate, or in batches, it may have to expand it again.
struct BestFirst {
    rules: Rules,
    priority: Priority,
    goal_test: GoalTest,
    /// Whether an expanded board is opened again when a shorter way to it turns up.
    reopens: bool,
    visited: Hashed,
    nodes: Vec<Node>,
    heap: BinaryHeap<Reverse<OpenNode>>,
    /// The open boards. The heap has more entries, as it keeps a board's old ones.
    frontier: usize,
}

/// Expands the most promising boards, a batch at a time, until the first of them is the goal.
pub(super) fn search(
    start: &Problem,
    rules: Rules,
    method: Textbook,
    mut evaluator: Evaluator<'_>,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    let is_plain_astar = method.weight == 1.0 && method.algorithm != Algorithm::Greedy;
    let mut search = BestFirst {
        rules,
        priority: Priority::new(method),
        goal_test: method.goal_test(),
        reopens: is_plain_astar || method.batch() > 1 || meter.limits_depth(),
        visited: Hashed::new(start, meter)?,
        nodes: vec![Node { g: 0, h: 0.0, is_open: true }],
        heap: BinaryHeap::new(),
        frontier: 1,
    };
    // The boards that the last batch made or found a shorter way to, and those that have estimates.
    let mut opened = vec![search.visited.insert(start, Slide::NONE).expect("the set was empty")];
    let mut estimated = 0;
    meter.reach(0, 1);
    evaluator.push(start)?;
    loop {
        for (node, h) in search.nodes[estimated..].iter_mut().zip(evaluator.drain()?) {
            node.h = h;
        }
        estimated = search.nodes.len();
        opened.drain(..).for_each(|id| search.enqueue(id));
        for place in 0..method.batch() {
            meter.hold(search.visited.len(), search.bytes())?;
            let Some(id) = search.most_promising() else {
                if place == 0 { return Err(meter.exhausted()) } else { break }
            };
            let (state, node) = (search.visited.state(id), search.nodes[id as usize]);
            if place == 0 && search.priority.moves > 0.0 {
                // Some open board lies on a shortest path, and its priority is at most this many times that.
                meter.prove(search.priority.of(node) / method.weight)?;
            }
            if state.is_solved() {
                // Later in a batch it has to wait: the boards before it may lead to a shorter way.
                if place == 0 {
                    return Ok(path_of(search.visited.way_from_root(state)));
                } else {
                    break;
                }
            }
            search.heap.pop();
            (search.nodes[id as usize].is_open, search.frontier) = (false, search.frontier - 1);
            if node.g < meter.depth_limit
                && let Some(goal) = search.expand(id, state, &mut opened, &mut evaluator, meter)?
            {
                meter.hold(search.visited.len(), 0)?;
                return Ok(path_of(search.visited.way_from_root(goal)));
            }
        }
    }
}

impl BestFirst {
    fn bytes(&self) -> u64 {
        let own = size_of_val(self.nodes.as_slice()) + size_of_val(self.heap.as_slice());
        self.visited.bytes() + own as u64
    }

    fn enqueue(&mut self, id: Id) {
        let mut node = self.nodes[id as usize];
        if self.goal_test == GoalTest::Generated && node.h == 0.0 {
            // An open board is then no goal. Without this, A* could take a step too many.
            node.h = 1.0;
        }
        let (priority, h) = (ordered(self.priority.of(node)), (ordered(node.h) >> 32) as i32);
        self.heap.push(Reverse(OpenNode { priority, h, id }));
    }

    fn most_promising(&mut self) -> Option<Id> {
        while !self.nodes[self.heap.peek()?.0.id as usize].is_open {
            self.heap.pop();
        }
        Some(self.heap.peek()?.0.id)
    }

    /// Opens a board's successors. Gives the goal, if it is among them and they are to be tested.
    fn expand(
        &mut self,
        id: Id,
        mut state: Problem,
        opened: &mut Vec<Id>,
        evaluator: &mut Evaluator<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Problem>, Limit> {
        let (node, mut goal) = (self.nodes[id as usize], None);
        let (slides, g) = (self.rules.slides(state.blank, self.visited.link(id)), node.g + 1);
        meter.generate(slides.total())?;
        meter.expand(&state, Score { f: self.priority.of(node), ..Score::sum(node.g, node.h) })?;
        for slide in slides {
            slide.apply(&mut state);
            let next = self.visited.insert(&state, slide).unwrap_or_else(|known| known);
            if next as usize == self.nodes.len() {
                self.nodes.push(Node { g: u32::MAX, h: 0.0, is_open: true });
                self.frontier += 1;
                evaluator.push(&state)?;
            }
            let child = &mut self.nodes[next as usize];
            if g < child.g && (child.is_open || self.reopens) {
                self.frontier += usize::from(!child.is_open);
                (child.g, child.is_open) = (g, true);
                self.visited.relink(next, slide);
                opened.push(next);
                meter.reach(g, self.frontier);
            }
            if self.goal_test == GoalTest::Generated && goal.is_none() && state.is_solved() {
                goal = Some(state.clone());
            }
            slide.undone().apply(&mut state);
        }
        Ok(goal)
    }
}
