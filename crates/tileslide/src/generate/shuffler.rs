//! Boards drawn uniformly.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use xxhash_rust::xxh3::xxh3_64;

use crate::board::{Board, Error, Goal, Metric, Parity, Problem, Shape};

/// The seed that a text stands for: the number that it is, or else its hash. So a date or a name can
/// seed a daily puzzle, and gives the same boards in every release.
///
/// # Errors
/// If the text is empty.
pub fn parse_seed(text: &str) -> Result<u64, Error> {
    match text.trim() {
        "" => Err(Error::BadOption("the seed is empty".to_owned())),
        text => Ok(text.parse().unwrap_or_else(|_| xxh3_64(text.as_bytes()))),
    }
}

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
    /// An example of the goal, and the same as a problem.
    pub(super) goal: Board,
    pub(super) solved: Problem,
    /// The cell that every board has its blank in, if there is one.
    pub(super) blank_cell: Option<usize>,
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
    /// If the goal is of another shape.
    pub fn new(shape: Shape, goal: &Goal, seed: u64) -> Result<Self, Error> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let (solved, goal) = (Problem::of_goal(goal, shape)?, goal.board(shape)?);
        Ok(Self { goal, solved, blank_cell: None, random: ChaCha8Rng::from_seed(key), pool: None })
    }

    /// A source with a seed of its own, which this one draws.
    pub(super) fn fork(&mut self) -> Self {
        let key = self.next_key();
        self.with_key(key)
    }

    pub(super) fn next_key(&mut self) -> [u8; 32] {
        let mut key = [0; 32];
        self.random.fill_bytes(&mut key);
        key
    }

    pub(super) fn with_key(&self, key: [u8; 32]) -> Self {
        let (goal, solved) = (self.goal.clone(), self.solved.clone());
        Self { goal, solved, random: ChaCha8Rng::from_seed(key), pool: None, ..*self }
    }

    /// How many solvable boards there are, up to the most that fit.
    pub(super) fn board_count(&self) -> u128 {
        // The multinomial coefficient, one cell at a time.
        let (mut count, mut copies) = (1u128, vec![0; self.goal.cells().len()]);
        for (cells, &tile) in (1..).zip(self.goal.cells()) {
            copies[usize::from(tile)] += 1;
            let Some(product) = count.checked_mul(cells) else { return u128::MAX };
            count = product / copies[usize::from(tile)];
        }
        let count = count / self.blank_cell.map_or(1, |_| self.goal.cells().len() as u128);
        if self.solved.parity() == Parity::EITHER { count } else { count / 2 }
    }

    /// A board drawn uniformly from those that can reach the goal.
    pub fn solvable(&mut self) -> Board {
        self.shuffled(true)
    }

    /// A board drawn uniformly from those that cannot reach the goal.
    ///
    /// # Errors
    /// If every board can reach it, as with free or look-alike tiles.
    pub fn unsolvable(&mut self) -> Result<Board, Error> {
        if self.solved.classes.is_some() && self.solved.parity() == Parity::EITHER {
            return Err(Error::Unsupported(format!("no board is unsolvable: {}", Parity::EITHER)));
        }
        Ok(self.shuffled(false))
    }

    fn shuffled(&mut self, solvable: bool) -> Board {
        self.shuffled_problem(solvable).board(&self.goal)
    }

    /// All its tiles are told apart.
    pub(super) fn shuffled_problem(&mut self, solvable: bool) -> Problem {
        let (shape, blank_home) = (self.goal.shape(), self.goal.blank());
        let mut problem = Problem::solved(shape, blank_home);
        let mut swaps = self.shuffle(&mut problem.homes);
        problem.blank =
            problem.homes.iter().take_while(|&&home| usize::from(home) != blank_home).count();
        if let Some(cell) = self.blank_cell.filter(|&cell| cell != problem.blank) {
            problem.homes.swap(problem.blank, cell);
            (problem.blank, swaps) = (cell, swaps + 1);
        }
        let is_solvable = match &self.solved.classes {
            None => (swaps + shape.distance(problem.blank, blank_home)).is_multiple_of(2),
            classes => problem.clone().with_classes(classes.clone()).parity().is_solvable(),
        };
        if is_solvable != solvable {
            // Swapping two tiles pairs off the two parities, so the draw stays uniform.
            let first = if problem.blank < 2 { 2 } else { 0 };
            problem.homes.swap(first, first + 1);
        }
        problem
    }

    /// One of the boards that a problem stands for.
    pub(super) fn board_of(&mut self, problem: &Problem) -> Board {
        let mut whole = problem.distinct();
        let places = whole.inverse().homes;
        for cells in problem.classes.iter().flat_map(|classes| classes.of_tiles()) {
            let mut homes = cells.to_vec();
            self.shuffle(&mut homes);
            cells.iter().zip(homes).for_each(|(&cell, home)| {
                whole.homes[usize::from(places[usize::from(cell)])] = home
            });
        }
        whole.board(&self.goal)
    }

    /// Gives the number of swaps.
    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) -> usize {
        let mut swaps = 0;
        for last in (1..items.len()).rev() {
            let other = self.below(last as u64 + 1) as usize;
            items.swap(last, other);
            swaps += usize::from(other != last);
        }
        swaps
    }

    /// Uniform from 0 up to, but not at, 1.
    pub(super) fn fraction(&mut self) -> f64 {
        let bits = f64::MANTISSA_DIGITS;
        (self.random.next_u64() >> (u64::BITS - bits)) as f64 / (1u64 << bits) as f64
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
