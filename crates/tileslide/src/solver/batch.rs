//! What a caller with many boards needs to know.

use super::{ALWAYS_SHORTEST_CELLS, Solver};
use crate::board::Shape;

impl Solver {
    /// Whether boards of this shape are best solved side by side, a thread each. Otherwise one
    /// solve may use every core and all the memory allowed.
    pub fn solves_side_by_side(&self, shape: Shape) -> bool {
        shape.cells() <= ALWAYS_SHORTEST_CELLS
            && (self.textbook.is_off() || self.textbook.shares_one_search())
    }
}
