//! The tuner's own boards and random numbers.

use std::ops::RangeInclusive;

use crate::board::{Goal, Move, Problem, Shape};
use crate::generate::Shuffler;

/// A seeded source.
pub(super) struct Random(Shuffler);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(shuffler(Shape::new(2, 2).expect("the least shape"), seed))
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.0.below((range.end() - range.start() + 1) as u64) as usize
    }

    /// Uniform between -1 and 1.
    pub fn signed(&mut self) -> f32 {
        const HALF: usize = 1 << 20;
        self.within(0..=2 * HALF) as f32 / HALF as f32 - 1.0
    }

    /// A uniformly random board whose blank belongs in the last cell.
    pub fn shuffled(&mut self, shape: Shape) -> Problem {
        let board = shuffler(shape, self.0.below(u64::MAX)).solvable();
        Problem::new(&board, &Goal::Last).expect("the goal suits any board")
    }

    /// The end of a random walk from the same goal, which never turns back.
    pub fn scrambled(&mut self, shape: Shape, moves: usize) -> Problem {
        let (mut problem, mut back) = (Problem::solved(shape, shape.cells() - 1), None);
        for _ in 0..moves {
            let mut steps = std::iter::repeat_with(|| Move::ALL[self.within(0..=3)]);
            back =
                steps.find(|&step| Some(step) != back && problem.slide(step)).map(Move::opposite);
        }
        problem
    }
}

fn shuffler(shape: Shape, seed: u64) -> Shuffler {
    Shuffler::new(shape, &Goal::Last, seed).expect("the goal suits any shape")
}
