//! What construction does about free tiles, which may end in any free cell.
//!
//! They keep the names that the matching gave them, so that the board stays solvable, but count for no
//! distance. A free cell gets the nearest of them, by a cycle of three names, which keeps the parity.

use std::collections::VecDeque;

use super::construct::Builder;
use super::region::{Line, Point, Region};
use crate::board::Move;

impl Builder {
    /// Whether a cell, or the tile named after it, is free.
    #[inline]
    pub fn is_free(&self, cell: Point) -> bool {
        self.free.as_ref().is_some_and(|classes| classes.is_free(cell.cell(self.width)))
    }

    /// The cells of the region that are not free.
    pub fn placed_cells(&self) -> usize {
        match self.free {
            Some(_) => self.region.cells().filter(|&at| !self.is_free(at)).count(),
            None => self.region.area(),
        }
    }

    /// The share of a line's cells that are not free, in thousandths.
    pub fn placed_share(&self, line: Line) -> usize {
        match self.free {
            Some(_) => {
                1000 * (0..line.length).filter(|&index| !self.is_free(line.cell(index))).count()
                    / line.length
            }
            None => 1000,
        }
    }

    /// Names the nearest free tile after a free cell of a line, if three are left to choose from.
    pub fn claim(&mut self, line: Line, index: usize) {
        let (name, named) = (line.cell(index), self.place(line.cell(index)));
        let is_open = |at: Point| {
            let is_locked = line.depth(at) == 0 && at.distance(line.first) < index as i32;
            !is_locked && at != self.blank && self.is_free(self.name_at(at))
        };
        let Some(nearest) = self.nearest(name, is_open).filter(|&at| at != named) else { return };
        let Some(third) =
            self.nearest(self.blank_home, |at| is_open(at) && at != named && at != nearest)
        else {
            return;
        };
        let names = [(nearest, name), (named, self.name_at(third)), (third, self.name_at(nearest))];
        names.into_iter().for_each(|(at, name)| self.rename(at, name));
    }

    fn nearest(&self, centre: Point, is_wanted: impl Fn(Point) -> bool) -> Option<Point> {
        (0..=8).find_map(|doublings| {
            let around = Region::single(centre).widened(1 << doublings, self.region);
            around.cells().filter(|&at| is_wanted(at)).min_by_key(|at| at.distance(centre))
        })
    }

    /// If only free tiles are away, takes the blank through free cells to one where it may end.
    /// Gives whether the goal is then met.
    pub fn end_among_free_tiles(&mut self) -> bool {
        let Some(classes) = self.free.as_ref().filter(|_| self.distance == 0) else { return false };
        if classes.is_blank_free() {
            return true;
        }
        // By cell, the first move of a shortest way to the blank's.
        let mut ways = vec![None; classes.names().len()];
        let mut queue = VecDeque::from([self.blank_home]);
        while let Some(at) = queue.pop_front() {
            for step in Move::ALL {
                let next = at.step(step);
                if self.region.contains(next)
                    && self.is_free(next)
                    && ways[next.cell(self.width)].is_none()
                {
                    ways[next.cell(self.width)] = Some(step.opposite());
                    queue.push_back(next);
                }
            }
        }
        while let Some(step) = ways[self.blank.cell(self.width)] {
            self.slide(step);
        }
        self.blank == self.blank_home
    }
}
