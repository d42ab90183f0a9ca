//! An additive pattern database, after Korf and Felner.
//!
//! Split the tiles into groups. For each group, take all other tiles off the board, and store how
//! many moves every placement of the group needs. A real move shifts a tile of one group only, so
//! the groups' numbers add up.

use std::collections::VecDeque;

use super::{Meter, tiles};
use crate::board::{Move, Problem, Shape};
use crate::control::Limit;

/// Groups are as large as this many entries in all allow: 5, 5 and 5 tiles on a 4x4 board.
const MAX_ENTRIES: u64 = 1 << 22;

/// Above this not even pairs fit, and groups of one are just Manhattan distance.
pub(super) const MAX_CELLS: usize = 200;

const UNREACHED: u8 = u8::MAX;

pub(crate) struct Patterns {
    groups: Vec<Group>,
}

struct Group {
    /// The goal cells of its tiles.
    homes: Vec<usize>,
    /// The moves needed, under the [`index`] of the tiles' cells.
    distances: Vec<u8>,
}

/// The cells as the digits of a number. Some numbers are no placement, which wastes a little room.
fn index(shape: Shape, cells: impl Iterator<Item = usize>) -> usize {
    cells.fold(0, |index, cell| index * shape.cells() + cell)
}

impl Patterns {
    pub(super) fn new(shape: Shape, blank_home: usize, meter: &Meter<'_>) -> Result<Self, Limit> {
        let tiles = shape.cells() - 1;
        let entries =
            |size: usize| tiles.div_ceil(size) as u64 * (shape.cells() as u64).pow(size as u32);
        let size = (1..=tiles).take_while(|&size| entries(size) <= MAX_ENTRIES).count();
        meter.fit(entries(size))?;

        // Neighbours hinder each other most, so a group is the tiles nearest to a far one.
        let mut free: Vec<usize> = (0..shape.cells()).filter(|&cell| cell != blank_home).collect();
        let mut groups = Vec::new();
        while let Some(&far) = free.iter().max_by_key(|&&cell| shape.distance(cell, blank_home)) {
            free.sort_by_key(|&cell| shape.distance(cell, far));
            let homes = free.drain(..size.min(free.len())).collect();
            groups.push(Group::new(shape, homes, meter)?);
        }
        Ok(Self { groups })
    }

    pub(super) fn estimate(&self, state: &Problem) -> u32 {
        let mut cell_of = [0; MAX_CELLS];
        for (cell, home) in tiles(state) {
            cell_of[home] = cell as u8;
        }
        let moves = |group: &Group| {
            let cells = group.homes.iter().map(|&home| cell_of[home].into());
            u32::from(group.distances[index(state.shape, cells)])
        };
        self.groups.iter().map(moves).sum()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.groups.iter().map(|group| group.distances.len() as u64).sum()
    }
}

impl Group {
    /// Breadth-first search from the goal. A tile may step to any neighbouring cell that is free.
    fn new(shape: Shape, homes: Vec<usize>, meter: &Meter<'_>) -> Result<Self, Limit> {
        let base = shape.cells();
        let neighbours: Vec<Vec<usize>> = (0..base)
            .map(|cell| Move::ALL.iter().filter_map(|&step| shape.neighbour(cell, step)).collect())
            .collect();
        let weights: Vec<usize> = (0..homes.len() as u32).map(|digit| base.pow(digit)).collect();
        let goal = index(shape, homes.iter().copied());
        let mut distances = vec![UNREACHED; base.pow(homes.len() as u32)];
        distances[goal] = 0;
        let mut queue = VecDeque::from([goal]);
        let (mut cells, mut done) = (Vec::new(), 0);
        while let Some(placement) = queue.pop_front() {
            done += 1;
            meter.tick(done)?;
            cells.clear();
            cells.extend(weights.iter().map(|weight| placement / weight % base));
            for (&from, &weight) in cells.iter().zip(&weights) {
                for &to in &neighbours[from] {
                    let next = placement - from * weight + to * weight;
                    if distances[next] == UNREACHED && !cells.contains(&to) {
                        distances[next] = distances[placement] + 1;
                        queue.push_back(next);
                    }
                }
            }
        }
        Ok(Self { homes, distances })
    }
}
