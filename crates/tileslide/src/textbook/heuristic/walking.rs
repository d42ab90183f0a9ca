//! Walking distance, after Ken'ichiro Takahashi.
//!
//! Forget the order within each row, and keep only how many of its tiles belong to which row. A
//! vertical move takes any tile from a row next to the blank's. That puzzle is small enough to
//! solve outright, and so is its twin for columns and horizontal moves. The two answers add up.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::{COLUMN, Grid, Meter, ROW, tiles};
use crate::board::{Problem, Shape};
use crate::control::Limit;

const MAX_SIDE: usize = 6;

/// Larger shapes have tens of millions of tallies.
pub(super) fn fits(shape: Shape) -> bool {
    shape.cells() <= 16 && shape.width().max(shape.height()) <= MAX_SIDE
}

/// For each line and each goal line, the number of such tiles, in three bits.
type Tally = u128;

/// The tally of one tile that stands in `line` and belongs to `home`.
fn one(line: usize, home: usize) -> Tally {
    1 << (3 * (line * MAX_SIDE + home))
}

pub(crate) struct WalkingDistance {
    columns: HashMap<Tally, u8>,
    rows: HashMap<Tally, u8>,
}

impl WalkingDistance {
    pub(super) fn new(shape: Shape, blank_home: usize, meter: &Meter<'_>) -> Result<Self, Limit> {
        let (column, row) = shape.column_and_row(blank_home);
        Ok(Self {
            columns: distances(shape.width(), shape.height(), column, meter)?,
            rows: distances(shape.height(), shape.width(), row, meter)?,
        })
    }

    pub(super) fn estimate(&self, grid: &Grid, state: &Problem) -> u32 {
        let tally = |axis: usize| -> Tally {
            tiles(state).map(|(cell, home)| one(grid.0[cell][axis], grid.0[home][axis])).sum()
        };
        u32::from(self.columns[&tally(COLUMN)]) + u32::from(self.rows[&tally(ROW)])
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.columns.allocation_size() + self.rows.allocation_size()) as u64
    }
}

/// Breadth-first search from the goal's tally, for `lines` lines of `length` cells.
fn distances(
    lines: usize,
    length: usize,
    blank_home: usize,
    meter: &Meter<'_>,
) -> Result<HashMap<Tally, u8>, Limit> {
    let full: Tally = (0..lines).map(|line| length as Tally * one(line, line)).sum();
    let goal = full - one(blank_home, blank_home);
    let mut distances = HashMap::from([(goal, 0)]);
    let mut queue = VecDeque::from([(goal, blank_home, 0)]);
    while let Some((tally, blank, distance)) = queue.pop_front() {
        meter.tick(distances.len() - queue.len())?;
        meter.fit(distances.allocation_size() as u64)?;
        for line in (0..lines).filter(|line| line.abs_diff(blank) == 1) {
            for home in (0..lines).filter(|&home| tally & (7 * one(line, home)) != 0) {
                let next = tally - one(line, home) + one(blank, home);
                distances.entry(next).or_insert_with(|| {
                    queue.push_back((next, line, distance + 1));
                    distance + 1
                });
            }
        }
    }
    Ok(distances)
}
