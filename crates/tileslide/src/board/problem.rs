//! A board and its goal in one: every tile is renamed after its goal cell.

use super::{Board, Error, Goal, Move, Parity, Shape};

/// What the solvers work on. Only the shape and the blank's goal cell are left of the goal, so
/// goals that agree in those share their tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Problem {
    pub shape: Shape,
    /// For each cell, the goal cell of what stands there, the blank included.
    pub homes: Vec<u16>,
    /// The blank's cell.
    pub blank: usize,
}

impl Problem {
    pub fn new(board: &Board, goal: &Goal) -> Result<Self, Error> {
        let shape = board.shape();
        let mut home_of = vec![0; shape.cells()];
        for (cell, &tile) in goal.board(shape)?.cells().iter().enumerate() {
            home_of[usize::from(tile)] = cell as u16;
        }
        let homes = board.cells().iter().map(|&tile| home_of[usize::from(tile)]).collect();
        Ok(Self { shape, homes, blank: board.blank() })
    }

    /// The goal itself.
    pub fn solved(shape: Shape, blank: usize) -> Self {
        Self { shape, homes: (0..shape.cells()).map(|cell| cell as u16).collect(), blank }
    }

    /// This problem, solved.
    pub fn goal(&self) -> Self {
        Self::solved(self.shape, self.blank_home())
    }

    /// The board with the tiles named as in `goal`. The inverse of [`Problem::new`].
    pub fn board(&self, goal: &Board) -> Board {
        let cells = self.homes.iter().map(|&home| goal.cells()[usize::from(home)]).collect();
        Board::from_permutation(self.shape, cells)
    }

    /// The problem of getting from the goal to the board.
    pub fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[usize::from(home)] = cell as u16;
        }
        Self { shape: self.shape, homes, blank: self.blank_home() }
    }

    /// The blank's goal cell.
    pub fn blank_home(&self) -> usize {
        self.homes[self.blank].into()
    }

    pub fn is_solved(&self) -> bool {
        self.homes.iter().enumerate().all(|(cell, &home)| cell == usize::from(home))
    }

    /// Moves the blank. Gives `false`, and changes nothing, if the edge is in the way.
    pub fn slide(&mut self, step: Move) -> bool {
        let Some(to) = self.shape.neighbour(self.blank, step) else { return false };
        self.homes.swap(self.blank, to);
        self.blank = to;
        true
    }

    /// Makes the moves, as far as they are legal. Gives whether all were.
    pub fn follow(&mut self, moves: &[Move]) -> bool {
        moves.iter().all(|&step| self.slide(step))
    }

    /// Whether every move is legal and the last one ends at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut replay = self.clone();
        replay.follow(moves) && replay.is_solved()
    }

    /// The sum of the tiles' distances from home: a lower bound in single-tile moves.
    pub fn manhattan(&self) -> u32 {
        let tiles = self.homes.iter().enumerate().filter(|&(cell, _)| cell != self.blank);
        tiles.map(|(cell, &home)| self.shape.distance(cell, home.into()) as u32).sum()
    }

    pub fn parity(&self) -> Parity {
        // Each swap sends one tile home, which sorts a permutation in the fewest swaps.
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = homes[cell].into();
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        Parity { swaps, blank_steps: self.shape.distance(self.blank, self.blank_home()) }
    }
}

impl Board {
    /// Whether the goal can be reached, and why. Takes time linear in the number of cells.
    ///
    /// # Errors
    /// If the goal is a board of another shape.
    pub fn parity(&self, goal: &Goal) -> Result<Parity, Error> {
        Ok(Problem::new(self, goal)?.parity())
    }
}
