//! Manhattan and Euclidean distance, and the linear conflicts that add to the first.

use crate::board::{Problem, Shape};

/// Each tile's cell and its goal cell. The blank is not a tile.
pub(super) fn tiles(state: &Problem) -> impl Iterator<Item = (usize, usize)> {
    let cells = state.homes.iter().map(|&home| usize::from(home)).enumerate();
    cells.filter(|&(cell, _)| cell != state.blank)
}

fn has_one_home(state: &Problem, home: usize) -> bool {
    state.classes.as_ref().is_none_or(|classes| classes.cells_like(home).len() == 1)
}

/// The column and row of each cell, which saves dividing.
pub(crate) struct Coordinates(pub(super) Vec<[usize; 2]>);

pub(super) const COLUMN: usize = 0;
pub(super) const ROW: usize = 1;

impl Coordinates {
    pub(super) fn manhattan(&self, state: &Problem) -> u32 {
        if state.classes.is_some() {
            return state.manhattan();
        }
        let distance = |(&[x, y], &home): (&[usize; 2], &u16)| {
            let [home_x, home_y] = self.0[usize::from(home)];
            (x.abs_diff(home_x) + y.abs_diff(home_y)) as u32
        };
        // Taking the blank off at the end is quicker than looking for it in each cell.
        let all: u32 = self.0.iter().zip(&state.homes).map(distance).sum();
        all - distance((&self.0[state.blank], &state.homes[state.blank]))
    }

    /// A tile that has several goal cells counts 0.
    pub(super) fn euclidean(&self, state: &Problem) -> f64 {
        let distance = |(cell, home): (usize, usize)| {
            let ([x, y], [home_x, home_y]) = (self.0[cell], self.0[home]);
            ((x.abs_diff(home_x).pow(2) + y.abs_diff(home_y).pow(2)) as f64).sqrt()
        };
        let placed = tiles(state).filter(|&(_, home)| has_one_home(state, home));
        placed.map(distance).fold(0.0, |sum, more| sum + more)
    }

    /// The fewest tiles that must step out of their goal row or column and back.
    ///
    /// Tiles cannot pass each other within a line, so those that stay in it are already in order:
    /// all but a longest increasing subsequence must leave. Counting reversed pairs instead would
    /// overestimate, since one tile that leaves can settle several pairs.
    pub(super) fn tiles_in_the_way(&self, state: &Problem) -> u32 {
        let (width, height) = (state.shape.width(), state.shape.height());
        // `ends[n]` is the lowest home that ends an increasing subsequence of `n + 1` tiles.
        let mut ends = [0; Shape::MAX_SIDE];
        let mut leaving = |axis: usize, line: usize, first: usize, stride: usize, length: usize| {
            let (mut belonging, mut staying) = (0, 0);
            for cell in (0..length).map(|along| first + along * stride) {
                let home = state.homes[cell];
                if cell != state.blank
                    && self.0[usize::from(home)][axis] == line
                    && has_one_home(state, home.into())
                {
                    let shorter = ends[..staying].partition_point(|&end| end < home);
                    ends[shorter] = home;
                    staying = staying.max(shorter + 1);
                    belonging += 1;
                }
            }
            (belonging - staying) as u32
        };
        let in_rows: u32 = (0..height).map(|row| leaving(ROW, row, row * width, 1, width)).sum();
        let in_columns: u32 = (0..width).map(|x| leaving(COLUMN, x, x, width, height)).sum();
        in_rows + in_columns
    }
}
