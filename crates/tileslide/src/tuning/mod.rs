//! Fits the evaluation weights and networks of `approx`. `examples/tune.rs` is its program.
//!
//! It draws its own boards from a seed. The held-out ones come from a seed that no run can have.

mod evolve;
mod start;
#[cfg(test)]
mod tests;
mod train;

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use bytemuck::{Zeroable, bytes_of, cast_slice_mut};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::approx::model::{MAGIC, Model};
use crate::approx::samples::TrainingBatch;
use crate::approx::weights::PhaseWeights;
use crate::approx::{Attempt, Budget, Builder, Pace, Strategy};
use crate::board::{Goal, Metric, Move, Problem, Shape};
use crate::control::Unlimited;
use crate::files::write_file;
use crate::generate::Shuffler;
use train::{Schedule, Trainer};

/// Evaluation weights that are fitted together, and the boards that they serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Subject {
    /// Sides up to 7.
    Small,
    /// Sides from 8 to 13.
    Medium,
    /// Longer sides, up to the boards that are roamed.
    Large,
    /// Roaming, and the peeling that follows it.
    Roaming,
    /// Undoing short scrambles.
    Retracing,
}

impl Subject {
    /// The sides of its boards, and the nodes that an attempt gets for each unit of distance.
    fn scale(self) -> (RangeInclusive<usize>, u64) {
        match self {
            Self::Small => (5..=7, 8000),
            Self::Medium => (8..=12, 2000),
            Self::Large => (15..=21, 1600),
            Self::Roaming => (30..=50, 150),
            Self::Retracing => (8..=30, 1500),
        }
    }

    /// The weights that belong to it, with the others zero.
    fn chosen(self, all: PhaseWeights) -> PhaseWeights {
        let PhaseWeights { small, medium, large, roaming, roam, peeling, peel, retracing } = all;
        let none = PhaseWeights::zeroed();
        match self {
            Self::Small => PhaseWeights { small, ..none },
            Self::Medium => PhaseWeights { medium, ..none },
            Self::Large => PhaseWeights { large, ..none },
            Self::Roaming => PhaseWeights { roaming, roam, peeling, peel, ..none },
            Self::Retracing => PhaseWeights { retracing, ..none },
        }
    }

    /// Half the boards are inverted, as for attempts from the goal: there the blank may belong anywhere.
    fn board(self, random: &mut Random) -> Problem {
        let side = random.random_range(self.scale().0);
        let (shape, cells) = (Shape::new(side, side).expect("the side is in range"), side * side);
        let scramble = match self {
            Self::Retracing => Some(side..=cells / 2),
            Self::Small if random.random_bool(0.5) => Some(side * cells..=4 * side * cells),
            _ => None,
        };
        let problem = match scramble.map(|moves| random.random_range(moves)) {
            Some(moves) => scrambled(shape, moves, random),
            None => shuffled(shape, random),
        };
        if random.random_bool(0.5) { problem.inverse() } else { problem }
    }
}

/// A uniformly random board whose blank belongs in the last cell.
fn shuffled(shape: Shape, random: &mut Random) -> Problem {
    let shuffler = Shuffler::new(shape, &Goal::Last, random.random());
    let problem = shuffler.and_then(|mut boards| Problem::new(&boards.solvable(), &Goal::Last));
    problem.expect("the goal suits any shape")
}

/// The end of a random walk from the same goal, which never turns back.
fn scrambled(shape: Shape, moves: usize, random: &mut Random) -> Problem {
    let (mut problem, mut back) = (Problem::solved(shape, shape.cells() - 1), None);
    for _ in 0..moves {
        let mut steps = std::iter::repeat_with(|| Move::ALL[random.random_range(0..4)]);
        back = steps.find(|&step| Some(step) != back && problem.slide(step)).map(Move::opposite);
    }
    problem
}

/// The model of one metric, and the steps that change it. The same steps and seeds give the same model
/// on any number of threads.
#[derive(Clone)]
pub struct Tuner {
    metric: Metric,
    model: Model,
}

impl Tuner {
    const HELD_OUT_SEED: u64 = u64::MAX;

    /// With no network.
    pub fn new(metric: Metric) -> Self {
        Self { metric, model: start::model(metric) }
    }

    /// With the model that this build holds.
    pub fn fitted(metric: Metric) -> Self {
        Self { metric, model: Model::fitted(metric) }
    }

    /// Trains the network for so many steps of a beam of this width.
    ///
    /// It takes only small boards, where a search reaches the goal. A search on a larger one often
    /// stalls, and the network would learn to lead into that dead end.
    pub fn train(&mut self, steps: u64, width: usize, rate: f32, seed: u32) {
        let mut random = Random::seed_from_u64(seed.into());
        // A run does the work of two or three moves.
        let (temperature, horizon) =
            if self.metric == Metric::Single { (2.5, 20) } else { (3.5, 8) };
        let schedule = Schedule { rate, temperature, horizon, steps };
        let mut trainer = Trainer::new(schedule, &self.model.parameters, &mut random);
        loop {
            self.model.parameters = trainer.parameters();
            if trainer.left() == 0.0 {
                break;
            }
            let board = Builder::new(&Subject::Small.board(&mut random));
            let pace = Pace::new(&Unlimited, Budget::Width(width));
            let mut learner = |batch: TrainingBatch<'_>| trainer.learn(batch);
            Attempt::new(board, self.metric, self.model, pace)
                .with_learner(&mut learner)
                .solve(Strategy::Sort);
        }
    }

    /// Fits the subject's weights to this many boards.
    pub fn evolve(&mut self, subject: Subject, boards: usize, seed: u32) {
        let Self { metric, model: Model { phases, parameters } } = *self;
        let length = |problem: &Problem, &phases: &PhaseWeights| {
            attempted(problem, metric, subject, Model { phases, parameters })
        };
        let (chosen, board) = (subject.chosen(phases), |random: &mut Random| subject.board(random));
        let mut random = Random::seed_from_u64(seed.into());
        self.model.phases = evolve::evolve(phases, &chosen, boards, &mut random, board, length);
        // As they will be saved, so that the model that is scored is the one that is built in.
        let weights: &mut [f32] = cast_slice_mut(std::slice::from_mut(&mut self.model.phases));
        weights.iter_mut().for_each(|weight| *weight = (*weight * 1e3).round() / 1e3);
    }

    /// The length of one attempt on each of some boards that no tuning sees.
    pub fn held_out(&self, subject: Subject, boards: usize) -> Vec<u32> {
        let mut random = Random::seed_from_u64(Self::HELD_OUT_SEED);
        let problems = Vec::from_iter((0..boards).map(|_| subject.board(&mut random)));
        let length = |problem| attempted(problem, self.metric, subject, self.model);
        problems.par_iter().map(length).collect()
    }

    /// The model as it lies in memory, to keep between steps.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::bytes_of_mut(&mut self.model)
    }

    /// Writes the two files that `Model::fitted` includes. `recipe` says how they were made.
    pub fn save(&self, folder: &Path, recipe: &str) -> io::Result<()> {
        let path = |extension| folder.join(self.metric.to_string()).with_extension(extension);
        let header = format!("{MAGIC}{recipe}\n");
        let comment =
            String::from_iter(header.trim_end().lines().map(|line| format!("// {line}\n")));
        write_file(&path("rs"), format!("{comment}{:#.3?}\n", self.model.phases).as_bytes())?;
        write_file(&path("bin"), &[header.as_bytes(), bytes_of(&self.model.parameters)].concat())
    }
}

fn attempted(problem: &Problem, metric: Metric, subject: Subject, model: Model) -> u32 {
    let strategy = if subject == Subject::Retracing { Strategy::Retrace } else { Strategy::Sort };
    let budget = Budget::Nodes(subject.scale().1 * u64::from(problem.manhattan()));
    let attempt = Attempt::new(Builder::new(problem), metric, model, Pace::new(&Unlimited, budget));
    let moves = attempt.solve(strategy).0.expect("nothing ends it early");
    assert!(problem.is_solved_by(&moves));
    metric.length(&moves)
}
