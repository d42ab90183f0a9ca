//! One breadth-first search backwards from the goal.

use std::hint::select_unpredictable;

use super::rank::{EVEN_ORDERS, Ranker};
use super::{Answer, Packed};
use crate::board::{Move, MoveOrder, Problem, Shape};

/// The tiles 0 to 7 in order, three bits each.
const SORTED: u32 = 0o7654_3210;
/// The most boards that share a distance and a blank cell, rounded up.
const WIDEST_LEVEL: usize = 8192;

/// The answers for one goal cell of the blank, by the blank's cell and half the rank of the order.
///
/// A horizontal move leaves the order of the tiles alone, and a vertical one carries a tile past
/// two others. So exactly the even orders are solvable, wherever the blank is.
pub struct Table {
    answers: Vec<u64>,
    ranker: Ranker,
}

impl Table {
    pub const BYTES: u64 = 9 * EVEN_ORDERS as u64 * 8;

    pub fn build(blank_home: usize, prefer: MoveOrder) -> Self {
        let shape = Shape::new(3, 3).expect("3x3 is a shape");
        let mut table = Self { answers: vec![0; 9 * EVEN_ORDERS], ranker: Ranker::new(SORTED) };
        table.answers[blank_home * EVEN_ORDERS] = 1;
        // The orders at the current distance, by the blank's cell.
        let mut level: [Vec<u32>; 9] = Default::default();
        let mut found = Box::new([0; WIDEST_LEVEL]);
        level[blank_home].push(SORTED);
        while level.iter().any(|orders| !orders.is_empty()) {
            // A move changes the parity of the blank's cell, so the cells that are being filled
            // and those that are being read never meet.
            let filled = usize::from(level.iter().step_by(2).any(|orders| !orders.is_empty()));
            for blank in (filled..9).step_by(2) {
                let mut count = 0;
                // The first move to reach a board stays, which settles ties by the first move.
                for step in prefer.moves() {
                    if let Some(to) = shape.neighbour(blank, step) {
                        count = table.step_back(&level[to], to, step, blank, &mut found, count);
                    }
                }
                level[blank].extend(&found[..count]);
            }
            level.iter_mut().skip(1 - filled).step_by(2).for_each(Vec::clear);
        }
        table
    }

    /// Answers the unanswered boards from which `step` takes the blank to `to` and the tiles to one
    /// of `orders`. Adds their orders to the `count` in `found`, and gives the new count.
    fn step_back(
        &mut self,
        orders: &[u32],
        to: usize,
        step: Move,
        blank: usize,
        found: &mut [u32; WIDEST_LEVEL],
        mut count: usize,
    ) -> usize {
        // A vertical move rotates three neighbouring tiles of the order.
        let window = if step.is_vertical() { 0o777 << (3 * blank.min(to)) } else { 0 };
        let (left, right) = if step == Move::Up { (3, 6) } else { (6, 3) };
        for &after in orders {
            let three = after & window;
            let order = after & !window | (three << left | three >> right) & window;
            let rest = self.answers[to * EVEN_ORDERS + self.ranker.rank(after).0];
            let answer = &mut self.answers[blank * EVEN_ORDERS + self.ranker.rank(order).0];
            let new = *answer == 0;
            *answer = select_unpredictable(new, rest << 2 | step as u64, *answer);
            found[count] = order;
            count += usize::from(new);
        }
        count
    }

    #[inline]
    pub fn answer(&self, ranker: &Ranker, board: Packed) -> Answer {
        let (blank, order) = board.blank_and_order();
        let (rank, even) = ranker.rank(order);
        // Unsolvable boards all load one entry, which stays in the cache.
        let index = select_unpredictable(even, blank * EVEN_ORDERS + rank, 0);
        Answer(select_unpredictable(even, self.answers[index], 0))
    }

    /// The answer for a 3x3 problem whose blank has this table's goal cell.
    pub fn solve(&self, problem: &Problem) -> Answer {
        let blank_home = problem.homes[problem.blank];
        let homes = problem.homes.iter().rev().filter(|&&home| home != blank_home);
        let order =
            homes.fold(0, |order, &home| order << 3 | (home - u16::from(home > blank_home)) as u32);
        let (rank, even) = self.ranker.rank(order);
        Answer(if even { self.answers[problem.blank * EVEN_ORDERS + rank] } else { 0 })
    }
}
