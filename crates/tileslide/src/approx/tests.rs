use super::*;
use crate::board::{Goal, Shape};
use crate::generate::Shuffler;

/// A uniformly random solvable board, for a random goal: the blank may belong anywhere.
fn random_problem(width: usize, height: usize, seed: u64) -> Problem {
    let shape = Shape::new(width, height).unwrap();
    let goal = Goal::Board(Shuffler::new(shape, &Goal::Last, seed).unwrap().solvable());
    Problem::new(&Shuffler::new(shape, &goal, !seed).unwrap().solvable(), &goal).unwrap()
}

#[test]
fn the_first_path_arrives_on_every_small_shape() {
    for (width, height) in (2..=9).flat_map(|width| (2..=9).map(move |height| (width, height))) {
        for seed in 0..200 {
            let problem = random_problem(width, height, seed);
            assert!(problem.is_solved_by(&first_path(&problem)), "{problem:?}");
        }
    }
}

#[test]
fn the_first_path_arrives_on_long_and_large_boards() {
    for (width, height) in [(2, 40), (256, 2), (2, 256), (3, 256), (256, 5), (50, 41)] {
        let problem = random_problem(width, height, 1);
        assert!(problem.is_solved_by(&first_path(&problem)), "{width}x{height}");
    }
}
