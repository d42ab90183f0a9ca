//! Levels the ground under the blank.
//!
//! Where the tiles mostly want to go one way, the blank gains by going the other. That gain is
//! paid back on its return, but a beam sees only the gain: it runs into a corner, or a hollow of
//! its own making, and stalls. Only loops bring lasting progress. So the force on the blank is
//! split into a gradient and a circulation (Helmholtz), and the gradient is cancelled by a pull
//! that depends on the blank's cell alone. That pull solves a Poisson equation.
//!
//! Each link between two cells has a *rise*, which would just cancel what the blank gains by
//! crossing it. Heights `h` whose differences match the rises best, by least squares, satisfy
//!
//! ```text
//! links(x) * h(x) - sum of h(n) over the neighbours n  =  rises into x - rises out of x
//! ```
//!
//! at every cell `x`: the Laplacian of `h` is the divergence of the rises. On four cells:
//!
//! ```text
//!    rises              heights       left over
//!    a --2-> b          0    1        a --1-> b
//!    |       |                        ^       |
//!    0       2                        1       1
//!    v       v                        |       v
//!    c --0-> d          1    2        c <-1-- d
//! ```
//!
//! The rises add up to 4 round the loop. No heights can cancel that, so it is left, spread evenly.

use super::construct::Builder;
use super::recipe::{Recipe, UNIT};
use super::region::{Point, Region};
use crate::board::Move;

/// Rounds of successive over-relaxation. The first guess already holds the long waves.
const ROUNDS: usize = 10;
const OVER_RELAXATION: f32 = 1.7;

/// The pull for each cell of a region, with a border of zeros around it.
pub(super) struct Levels {
    origin: Point,
    stride: usize,
    heights: Vec<f32>,
    /// The mean size of the force between two cells.
    pub force: f32,
}

impl Levels {
    pub fn new(
        board: &Builder,
        region: Region,
        recipe: Recipe,
        weight: impl Fn(Point) -> i16,
    ) -> Self {
        let origin = region.low - Point::new(1, 1);
        let (width, height) = (region.width() as usize, region.height() as usize);
        let (stride, cells) = (width + 2, (width + 2) * (height + 2));
        // What each cell's tile gains by a step right and by a step down, less the opposite step.
        let mut urges = vec![[0.0; 2]; cells];
        for at in region.cells() {
            let Some(home) = board.tile(at) else { continue };
            let scale = recipe.levelling * f32::from(weight(home));
            let urge = |way: i32| scale * (UNIT * way.signum() + 2 * recipe.square * way) as f32;
            let way = home - at;
            urges[(at - origin).cell(stride)] = [urge(way.x.into()), urge(way.y.into())];
        }
        let (mut inflow, mut links) = (vec![0.0; cells], vec![0.0f32; cells]);
        let (mut columns, mut rows, mut total) = (vec![0.0; stride], vec![0.0; height + 2], 0.0);
        for at in region.cells() {
            let (local, cell) = (at - origin, (at - origin).cell(stride));
            let mut link = |step: Move, axis: usize, next: usize| {
                if !region.contains(at.step(step)) {
                    return 0.0;
                }
                let rise = -(urges[cell][axis] + urges[next][axis]) / 2.0;
                (inflow[cell], inflow[next]) = (inflow[cell] - rise, inflow[next] + rise);
                (links[cell], links[next]) = (links[cell] + 1.0, links[next] + 1.0);
                total += rise.abs();
                rise
            };
            columns[local.x as usize + 1] += link(Move::Right, 0, cell + 1) / height as f32;
            rows[local.y as usize + 1] += link(Move::Down, 1, cell + stride) / width as f32;
        }
        for means in [&mut columns, &mut rows] {
            (1..means.len()).for_each(|index| means[index] += means[index - 1]);
        }
        let mut heights = vec![0.0; cells];
        for local in region.cells().map(|at| at - origin) {
            heights[local.cell(stride)] = columns[local.x as usize] + rows[local.y as usize];
        }
        let shares: Vec<f32> =
            links.iter().map(|&n| if n > 0.0 { OVER_RELAXATION / n } else { 0.0 }).collect();
        // A row at a time: the rows above and below are known, the cell to the left just found.
        for _ in 0..ROUNDS {
            for y in 1..=height {
                let (above, rest) = heights[(y - 1) * stride..].split_at_mut(stride);
                let (row, below) = rest.split_at_mut(stride);
                let (below, at) = (&below[..stride], y * stride);
                let (inflow, shares) = (&inflow[at..][..stride], &shares[at..][..stride]);
                for x in 1..stride - 1 {
                    let known = inflow[x] + above[x] + below[x] + row[x + 1];
                    let kept = (1.0 - OVER_RELAXATION) * row[x] + shares[x] * known;
                    row[x] = kept + shares[x] * row[x - 1];
                }
            }
        }
        Self { origin, stride, heights, force: total / (2 * region.area()) as f32 }
    }

    pub fn pull(&self, at: Point) -> f32 {
        self.heights[(at - self.origin).cell(self.stride)]
    }
}
