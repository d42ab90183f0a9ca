//! Questions that an exact table answers outright.

use std::ops::RangeInclusive;

use super::cells::members;
use super::index::{Cursor, Estimate};
use super::orders::GROUP_ORDERS;
use super::sweep::Sweep;
use super::view::View;
use crate::board::{Metric, Move, MoveOrder, Problem, Shape};
use crate::control::Control;
use crate::outcome::{Limit, Work};
use crate::sys;

/// Twelve cells make 239,500,800 solvable boards; the next shape, 7x2, has 182 times as many.
pub(crate) const MAX_EXACT_CELLS: usize = 12;

/// The most moves that cost 1 from one board: five along a row of 6x2, and one across.
const MAX_NEIGHBOURS: usize = 6;

/// The true distance of every solvable board of one shape, for one goal cell of the blank.
#[derive(Clone)]
pub(crate) struct Exact {
    view: View,
    shape: Shape,
    blank_home: usize,
    /// By cell and direction, the next cell.
    neighbours: [[Option<u8>; 4]; MAX_EXACT_CELLS],
}

/// A board as the table knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct State {
    cursor: Cursor,
    blank: usize,
}

impl Exact {
    pub fn new(view: View, shape: Shape, blank_home: usize) -> Self {
        let next = |cell, step| shape.neighbour(cell, step).map(|next| next as u8);
        let neighbours = std::array::from_fn(|cell| Move::ALL.map(|step| next(cell, step)));
        Self { view, shape, blank_home, neighbours }
    }

    /// The number of boards at each distance.
    pub fn counts(&self) -> &[u64] {
        &self.view.table.counts
    }

    /// The first shortest path in the order given.
    pub fn solve(&self, problem: &Problem, prefer: MoveOrder) -> (Vec<Move>, Work) {
        sys::with_cpu_features(
            #[inline(always)]
            || match self.view.table.pattern().metric {
                Metric::Single => self.descend(Metric::Single, problem, prefer),
                Metric::Multi => self.descend(Metric::Multi, problem, prefer),
            },
        )
    }

    #[inline(always)]
    fn descend(&self, metric: Metric, problem: &Problem, prefer: MoveOrder) -> (Vec<Move>, Work) {
        let (table, symmetry) = (&*self.view.table, &self.view.symmetry);
        let residue = |State { cursor, blank }: State| {
            table.residue(
                table.index.blocks.number(cursor.occupied, symmetry.cell(blank)),
                cursor.order,
            )
        };
        let mut state = State { cursor: self.view.cursor(problem), blank: problem.blank };
        let mut height = residue(state);
        let (mut moves, mut work) = (Vec::<Move>::with_capacity(64), Work::default());
        for _ in self.counts() {
            // All neighbours are read before any is chosen, so that the cache misses overlap.
            let mut neighbours = [(Move::Up, 0, State::default()); MAX_NEIGHBOURS];
            let mut count = 0;
            for step in
                prefer.moves().into_iter().filter(|step| moves.last() != Some(&step.opposite()))
            {
                let (mut next, mut tiles) = (state, 0);
                while let Some(from) = self.neighbours[next.blank][step as usize].map(usize::from)
                    && (tiles == 0 || metric == Metric::Multi)
                {
                    let cursor = table.index.slide(
                        next.cursor,
                        symmetry.cell(from),
                        symmetry.cell(next.blank),
                    );
                    (next, tiles) = (State { cursor, blank: from }, tiles + 1);
                    neighbours[count] = (step, tiles, next);
                    count += 1;
                }
            }
            height = (height + 3) % 4;
            let mut lower = 0u32;
            for (place, &(_, _, next)) in neighbours[..count].iter().enumerate() {
                lower |= u32::from(residue(next) == height) << place;
            }
            let Some(&(step, tiles, next)) = neighbours.get(lower.trailing_zeros() as usize) else {
                break;
            };
            work.expanded += 1;
            work.generated += count as u64;
            moves.extend(std::iter::repeat_n(step, tiles));
            state = next;
        }
        (moves, work)
    }

    /// The most memory in use during [`Exact::boards_within`], the table's included.
    pub fn listing_bytes(&self) -> u64 {
        let Estimate { bytes, scratch_bytes, words, .. } = Estimate::new(self.view.table.pattern());
        // A second build's worth, and two sets of boards.
        2 * bytes + scratch_bytes + 2 * 4 * words
    }

    /// The numbers of the boards whose distance lies in a range. The table holds distances only
    /// modulo 4, so this searches from the goal again.
    pub fn boards_within(
        &self,
        distances: RangeInclusive<u32>,
        control: &dyn Control,
    ) -> Result<Vec<u32>, Limit> {
        let index = &self.view.table.index;
        let mut sweep = Sweep::new(index, control)?;
        let mut reached_within = |distance: u32| {
            while sweep.counts.len() <= distance as usize && sweep.advance(control)? {}
            Ok(sweep.reached())
        };
        let nearer = match distances.start().checked_sub(1) {
            Some(distance) => reached_within(distance)?,
            None => vec![0; index.word_count()],
        };
        let words = reached_within(*distances.end())?.into_iter().zip(nearer).enumerate();
        let numbers = words.flat_map(|(word, (all, nearer))| {
            members(all & !nearer).map(move |bit| (word * GROUP_ORDERS + bit) as u32)
        });
        Ok(numbers.collect())
    }

    /// The board that has a number from [`Exact::boards_within`].
    pub fn board(&self, number: u32) -> Problem {
        let (index, symmetry) = (&self.view.table.index, self.view.symmetry);
        let unturned = |cell: usize| symmetry.preimage(1 << cell).trailing_zeros() as usize;
        let mut homes = vec![self.blank_home as u16; self.shape.cells()];
        let mut unplaced = index.pattern.classes.clone();
        let mut twins = Vec::new();
        let (word, bit) = (number as usize / GROUP_ORDERS, number as usize % GROUP_ORDERS);
        for (cell, class) in index.state(word, bit) {
            homes[unturned(cell)] = unturned(unplaced[class].trailing_zeros() as usize) as u16;
            unplaced[class] &= unplaced[class] - 1;
            if index.pattern.classes[class].count_ones() == 2 {
                twins.push(unturned(cell));
            }
        }
        let blank = homes.iter().take_while(|&&home| usize::from(home) != self.blank_home).count();
        let mut problem = Problem { shape: self.shape, homes, blank };
        if !problem.parity().is_solvable() {
            problem.homes.swap(twins[0], twins[1]);
        }
        problem
    }
}
