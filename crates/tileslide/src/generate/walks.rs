//! Walks of a given length that end at the goal, drawn uniformly.
//!
//! The walks are those that an automaton allows. Up to 25 cells it is the search's own, which refuses
//! most walks that are not a first shortest path. Above, it only refuses to turn back. Either allows
//! every first shortest path.
//!
//! Let `ways[k][s]` be the number of walks of `k` moves from state `s` that bring the blank to a goal
//! cell. It is the sum of `ways[k - 1]` over the states that follow `s`. If each move is picked in
//! proportion to the ways that it leaves, the product of the odds is the same for every walk.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::shuffler::Shuffler;
use crate::board::{Error, Metric, Move, Problem, Shape};
use crate::control::{Control, Limit, lock};
use crate::optimal::proof::Context;
use crate::optimal::search::{Automaton, Edge, Rules};
use crate::optimal::store::Family;
use crate::optimal::table::MAX_CELLS;

/// No board that a longer walk leads to can be proven.
pub(super) const MAX_WALK: u32 = 255;
/// How many sequences the automaton examines. It decides which boards a seed gives.
const AUTOMATON_EFFORT: usize = 1 << 16;

/// An automaton whose first states are those before any move, by the blank's cell.
struct Graph {
    shape: Shape,
    rules: Rules,
    /// By state, the blank's cell.
    cells: Vec<u16>,
    /// By state, the edges and the states that they lead to. If it is empty, a state is a cell and the
    /// last direction, and the edges follow from those: a large board has too many to list.
    listed: Vec<Vec<(Edge, u32)>>,
}

impl Graph {
    fn new(shape: Shape, rules: Rules, control: &dyn Control) -> Result<Self, Limit> {
        if shape.cells() > if rules.metric == Metric::Single { MAX_CELLS } else { 16 } {
            let cells = (0..=Move::ALL.len()).flat_map(|_| 0..=(shape.cells() - 1) as u16);
            return Ok(Self { shape, rules, cells: cells.collect(), listed: Vec::new() });
        }
        let automaton = Automaton::new(shape, rules, AUTOMATON_EFFORT, control)?;
        let mut states = Vec::from_iter((0..shape.cells()).map(|cell| automaton.start(cell)));
        let mut numbers = FxHashMap::from_iter(states.iter().map(|it| it.state()).zip(0..));
        let mut listed = Vec::new();
        while let Some(&state) = states.get(listed.len()) {
            listed.push(Vec::from_iter(automaton.allowed(state).map(|next| {
                let number = *numbers.entry(next.state()).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                });
                (next.edge, number)
            })));
        }
        let cells = states.iter().map(|state| state.step.blank() as u16).collect();
        Ok(Self { shape, rules, cells, listed })
    }

    fn for_each_edge(&self, state: usize, mut visit: impl FnMut(Edge, usize)) {
        if let Some(edges) = self.listed.get(state) {
            return edges.iter().for_each(|&(edge, next)| visit(edge, next as usize));
        }
        let (shape, cell) = (self.shape, usize::from(self.cells[state]));
        let last = (state / shape.cells()).checked_sub(1).map(|way| Move::ALL[way]);
        for (preference, step) in self.rules.prefer.moves().into_iter().enumerate() {
            if last.is_none_or(|last| !self.rules.is_pointless(last, step)) {
                for tiles in 1..=shape.room(cell, step).min(self.rules.reach()) {
                    let end = shape.ahead(cell, step, tiles);
                    visit(Edge::new(preference, tiles), (1 + step as usize) * shape.cells() + end);
                }
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Walks {
    graph: Arc<Graph>,
    /// The counts outgrow any integer. As floats they are off by a few parts in 10^16, and the same
    /// on every platform.
    ways: Vec<Arc<[f64]>>,
}

impl Walks {
    /// The walks of up to `length` moves to a goal. The store keeps them for the next board.
    pub fn kept(
        context: Context<'_>,
        goal: &Problem,
        length: u32,
        control: &dyn Control,
    ) -> Result<Arc<Self>, Error> {
        let slot = context.store.slot::<Arc<Self>>(Family::of(goal, context.rules), "walks");
        let mut kept = lock(&slot.table);
        let mut walks = match &*kept {
            Some(walks) if walks.ways.len() > length as usize => return Ok(Arc::clone(walks)),
            Some(shorter) => Self::clone(shorter),
            None => Self::new(goal, context.rules, control).map_err(Error::Stopped)?,
        };
        let bytes = (u64::from(length) + 1) * size_of_val(&*walks.ways[0]) as u64;
        context.check_memory(&format!("drawing boards at distance {length}"), bytes)?;
        while walks.ways.len() <= length as usize {
            control.check().map_err(Error::Stopped)?;
            walks.lengthen();
        }
        slot.set_bytes(bytes);
        Ok(Arc::clone(kept.insert(Arc::new(walks))))
    }

    fn new(goal: &Problem, rules: Rules, control: &dyn Control) -> Result<Self, Limit> {
        let graph = Graph::new(goal.shape, rules, control)?;
        let mut is_end = vec![false; goal.shape.cells()];
        goal.blank_homes().for_each(|cell| is_end[cell] = true);
        let ways = graph.cells.iter().map(|&cell| f64::from(u8::from(is_end[usize::from(cell)])));
        Ok(Self { ways: vec![ways.collect()], graph: Arc::new(graph) })
    }

    fn lengthen(&mut self) {
        let shorter = &self.ways[self.ways.len() - 1];
        let ways = |state| {
            let mut sum = 0.0;
            self.graph.for_each_edge(state, |_, next| sum += shorter[next]);
            sum
        };
        self.ways.push((0..shorter.len()).map(ways).collect());
    }

    /// How many walks of this length start in a cell, or else anywhere.
    pub fn count(&self, length: u32, start: Option<usize>) -> f64 {
        let starts = &self.ways[length as usize][..self.graph.shape.cells()];
        start.map_or_else(|| starts.iter().sum(), |cell| starts[cell])
    }

    /// One of those walks, and the board that it solves. There have to be some.
    pub fn draw(&self, length: u32, shuffler: &mut Shuffler) -> (Vec<Move>, Problem) {
        let (graph, start) = (&self.graph, shuffler.blank_cell);
        let mut state = start.unwrap_or_else(|| {
            let mut choice = Choice::new(shuffler.fraction() * self.count(length, None));
            let starts = self.ways[length as usize].iter().take(graph.shape.cells());
            starts.enumerate().for_each(|(cell, &ways)| choice.offer(cell, ways));
            choice.item
        });
        let mut edges = Vec::with_capacity(length as usize);
        for left in (0..length as usize).rev() {
            let mut choice = Choice::new(shuffler.fraction() * self.ways[left + 1][state]);
            graph.for_each_edge(state, |edge, next| {
                choice.offer((edge, next), self.ways[left][next])
            });
            edges.push(choice.item.0);
            state = choice.item.1;
        }
        let moves = graph.rules.moves(&edges);
        let mut board = Problem::solved(graph.shape, graph.cells[state].into())
            .with_classes(shuffler.solved.classes.clone());
        moves.iter().rev().for_each(|step| _ = board.slide(step.opposite()));
        (moves, board)
    }
}

/// With the weights of some items laid end to end, the item that covers a point. If rounding puts
/// the point beyond them all, it is the last that has any weight.
struct Choice<T> {
    point: f64,
    item: T,
}

impl<T: Default> Choice<T> {
    fn new(point: f64) -> Self {
        Self { point, item: T::default() }
    }

    fn offer(&mut self, item: T, weight: f64) {
        if self.point >= 0.0 && weight > 0.0 {
            (self.item, self.point) = (item, self.point - weight);
        }
    }
}
