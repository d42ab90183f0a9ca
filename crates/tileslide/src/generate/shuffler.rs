//! Boards drawn uniformly.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::board::{Board, Error, Goal, Metric, Shape};

/// A source of random boards. A seed gives the same uniform boards on every platform and in every
/// release.
///
/// ```
/// use tileslide::{Goal, Shape, Shuffler};
///
/// let board = Shuffler::new(Shape::new(4, 4)?, &Goal::Last, 7)?.solvable();
/// assert!(board.parity(&Goal::Last)?.is_solvable());
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shuffler {
    pub(super) goal: Board,
    random: ChaCha8Rng,
    pub(super) pool: Option<Pool>,
}

/// The numbers, in the exact table, of all boards at some rare distances.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    pub metric: Metric,
    pub distances: RangeInclusive<u32>,
    pub numbers: Vec<u32>,
}

impl Shuffler {
    /// Boards of one shape, for one goal.
    ///
    /// # Errors
    /// If the goal is a board of another shape.
    pub fn new(shape: Shape, goal: &Goal, seed: u64) -> Result<Self, Error> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Ok(Self { goal: goal.board(shape)?, random: ChaCha8Rng::from_seed(key), pool: None })
    }

    /// A board drawn uniformly from those that can reach the goal.
    pub fn solvable(&mut self) -> Board {
        self.shuffled(true)
    }

    /// A board drawn uniformly from those that cannot reach the goal.
    pub fn unsolvable(&mut self) -> Board {
        self.shuffled(false)
    }

    fn shuffled(&mut self, solvable: bool) -> Board {
        let shape = self.goal.shape();
        let mut cells = self.goal.cells().to_vec();
        let mut swaps = 0;
        for last in (1..cells.len()).rev() {
            let other = self.below(last as u64 + 1) as usize;
            cells.swap(last, other);
            swaps += usize::from(other != last);
        }
        let blank = cells.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        if (swaps + shape.distance(blank, self.goal.blank())).is_multiple_of(2) != solvable {
            // Swapping two tiles pairs off the two classes, so the draw stays uniform.
            let first = if blank < 2 { 2 } else { 0 };
            cells.swap(first, first + 1);
        }
        Board::from_permutation(shape, cells)
    }

    /// Uniform in `0..bound`. Written out because rand's samplers change between its releases.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.random.next_u64();
            if draw < fair {
                return draw % bound;
            }
        }
    }
}
