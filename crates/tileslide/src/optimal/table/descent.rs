//! The distance of one state in an additive table, where a search of a board starts.
//!
//! [`Table::descend`] reads the entries of all of a state's neighbours at every step. Here the tiles
//! that would come nearer home are tried first. The first usually leads down, so the CPU predicts
//! that and waits for the entries of several steps at once.

use super::cells::{CellSet, Grid, count_before, members};
use super::codes::move_symbol;
use super::distances::Table;
use super::reader::{Coder, Probe, symbol_bits};
use crate::board::Metric;

const BITS: u32 = symbol_bits(Metric::Single) as u32;

/// By the direction in which the blank takes them, the tiles that such a move brings nearer home.
struct Homeward([CellSet; 4]);

impl Homeward {
    #[inline(always)]
    fn note(&mut self, width: usize, cell: usize, home: CellSet) {
        let (cell, home, width) = (cell as u8, home.trailing_zeros() as u8, width as u8);
        let (row, home_row) = (cell / width, home / width);
        let (column, home_column) = (cell % width, home % width);
        let is_nearer =
            [row < home_row, row > home_row, column < home_column, column > home_column];
        for (set, is_nearer) in self.0.iter_mut().zip(is_nearer) {
            *set = *set & !(1 << cell) | CellSet::from(is_nearer) << cell;
        }
    }
}

impl Table {
    /// As [`Table::distance`], for a probe of a single-tile table that has a coder.
    #[inline(always)]
    pub(super) fn additive_distance(&self, coder: &Coder, mut probe: Probe, blank: usize) -> u8 {
        let (blocks, homes, entries) =
            (&*self.index.blocks, &self.pattern().classes, &*self.entries);
        let (grid, mut homeward) = (Grid::new(self.pattern().shape), Homeward([0; 4]));
        let home = |code: u32, place: usize| homes[(code >> (place as u32 * BITS)) as usize % 8];
        for (place, cell) in members(probe.occupied).enumerate() {
            homeward.note(grid.width, cell, home(probe.code, place));
        }
        let entry = |code, block: usize| entries[coder.rank(code) + block / 8] >> (block % 8) & 1;
        let mut block = blocks.number(probe.occupied, blank);
        let mut residue = entry(probe.code, block) << 1 | self.parity(block);
        let goal = (self.goal.0, self.index.order_number(self.goal.1) * self.index.order_bytes());
        let width = grid.width as isize;
        'steps: for steps in 0..=u8::MAX {
            if (block, coder.rank(probe.code)) == goal {
                return steps;
            }
            residue = (residue + 3) % 4;
            // A move is a bit: 32 times its direction, plus the tile's cell.
            let as_moves =
                |sets: [CellSet; 4]| sets.iter().rfold(0, |all, &set| all << 32 | u128::from(set));
            let movable =
                as_moves(grid.shifted(blocks.get(block).blank)) & as_moves([probe.occupied; 4]);
            let nearer = movable & as_moves(homeward.0);
            for mut moves in [nearer, movable ^ nearer] {
                while moves != 0 {
                    let (direction, from) =
                        (moves.trailing_zeros() / 32, moves.trailing_zeros() as usize % 32);
                    moves &= moves - 1;
                    let to =
                        from.wrapping_add_signed([width, -width, 1, -1][direction as usize % 4]);
                    let occupied = probe.occupied ^ 1 << from ^ 1 << to;
                    let places = [count_before(probe.occupied, from), count_before(occupied, to)];
                    let code = move_symbol(probe.code, BITS, places[0] as u32, places[1] as u32);
                    let next = blocks.number(occupied, from);
                    if entry(code, next) == residue >> 1 {
                        homeward.note(grid.width, to, home(code, places[1]));
                        (probe, block) = (Probe { occupied, code }, next);
                        continue 'steps;
                    }
                }
            }
        }
        unreachable!("every state of a solvable board has a way down")
    }
}
