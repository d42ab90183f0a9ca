//! One breadth-first search backwards from the goal.

use std::hint::select_unpredictable;

use super::Answer;
use super::rank::{EVEN_ORDERS, Ranker};
use crate::board::{Move, MoveOrder, Packed, Problem, Shape};

/// The tiles 0 to 7 in order, three bits each.
const SORTED: u32 = 0o7654_3210;
/// The index that all unsolvable boards share.
const UNSOLVABLE: usize = 9 * EVEN_ORDERS;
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
    pub fn build(blank_home: usize, prefer: MoveOrder) -> Self {
        let shape = Shape::new(3, 3).expect("3x3 is a shape");
        let mut search = Search {
            table: Self { answers: vec![0; UNSOLVABLE + 1], ranker: Ranker::new(SORTED) },
            reached: [[0; _]; 9],
            found: vec![State::default(); WIDEST_LEVEL],
        };
        let mut level: [Vec<State>; 9] = Default::default();
        level[blank_home].push(State { order: SORTED, rank: 0, rank_after: 0 });
        search.table.answers[blank_home * EVEN_ORDERS] = 1;
        search.reached[blank_home][0] = 1;
        // A move changes the parity of the blank's cell, so even and odd cells take turns.
        for parity in (blank_home + 1..).map(|turn| turn % 2) {
            for blank in (parity..9).step_by(2) {
                level[blank].clear();
                // The first move to reach a board stays, which settles ties by the first move.
                for step in prefer.moves() {
                    if let Some(to) = shape.neighbour(blank, step) {
                        let found = search.step_back(&level[to], to, step, blank);
                        level[blank].extend(found);
                    }
                }
            }
            if level.iter().all(Vec::is_empty) {
                break;
            }
        }
        search.table
    }

    /// Where the board's answer is.
    #[inline]
    pub(super) fn index(ranker: &Ranker, board: Packed) -> usize {
        let (blank, order) = board.blank_and_order();
        let (rank, even) = ranker.rank(order);
        select_unpredictable(even, blank * EVEN_ORDERS + rank, UNSOLVABLE)
    }

    #[inline]
    pub(super) fn answer(&self, index: usize) -> Answer {
        Answer(self.answers[index])
    }

    /// The answer for a 3x3 problem whose blank has this table's goal cell.
    pub(crate) fn solve(&self, problem: &Problem) -> Answer {
        let blank_home = problem.homes[problem.blank];
        let homes = problem.homes.iter().rev().filter(|&&home| home != blank_home);
        let order =
            homes.fold(0, |order, &home| order << 3 | (home - u16::from(home > blank_home)) as u32);
        let (rank, even) = self.ranker.rank(order);
        Answer(if even { self.answers[problem.blank * EVEN_ORDERS + rank] } else { 0 })
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    order: u32,
    rank: u16,
    /// The rank after the first move of its answer.
    rank_after: u16,
}

struct Search {
    table: Table,
    /// A bit for each answer: unlike the answers, these fit the fastest cache.
    reached: [[u64; 512]; 9],
    found: Vec<State>,
}

impl Search {
    /// Answers, and gives, the new boards from which `step` takes the blank from `blank` to `to`
    /// and the tiles to one of `states`.
    fn step_back(&mut self, states: &[State], to: usize, step: Move, blank: usize) -> &[State] {
        // A vertical move rotates three neighbouring tiles of the order.
        let window = if step.is_vertical() { 0o777 << (3 * blank.min(to)) } else { 0 };
        let (left, right) = if step == Move::Up { (3, 6) } else { (6, 3) };
        let (reached, found, mut count) = (&mut self.reached[blank], &mut self.found[..], 0);
        for after in states {
            let three = after.order & window;
            let order = after.order & !window | (three << left | three >> right) & window;
            let (rank, _) = self.table.ranker.rank(order);
            // Whether a board is new cannot be predicted, so it is stored either way.
            found[count] = State { order, rank: rank as u16, rank_after: after.rank };
            count += usize::from(reached[rank / 64] & 1 << (rank % 64) == 0);
            reached[rank / 64] |= 1 << (rank % 64);
        }
        let answers = &mut self.table.answers[..];
        for state in &found[..count] {
            let rest = answers[to * EVEN_ORDERS + usize::from(state.rank_after)];
            answers[blank * EVEN_ORDERS + usize::from(state.rank)] = rest << 2 | step as u64;
        }
        &found[..count]
    }
}
