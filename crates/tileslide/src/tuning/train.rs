//! Trains a network by self-play.
//!
//! A narrow beam solves board after board. The path that wins shows, for each depth, which board of the
//! beam was worth keeping. The loss is the cross-entropy of that board among some rivals, with the scores
//! as negative logits, and Adam takes its steps after each search.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::random::Random;
use crate::approx::network::{
    CHANNELS, Network, OUTPUT_UNIT, OWN_CHANNELS, SLOTS, Symbol, View, Weights,
};
use crate::approx::recipe::Size;
use crate::approx::record::{Contest, Snapshot};
use crate::approx::trial::{Lesson, Pupil};

/// Adam's decay of the mean gradient and of its square.
const DECAYS: [f32; 2] = [0.9, 0.999];
/// The most contests in one update.
const BATCH: usize = 128;
/// The size of the first, random weights, in moves.
const FIRST_WEIGHTS: f32 = 0.06;

/// The gradient of the loss for each row of a network's table.
type Gradient = Vec<[[f32; CHANNELS]; SLOTS]>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    /// The rate of learning at the start. It falls evenly to zero.
    pub rate: f32,
    /// The difference in score, in moves, that makes a board e times as likely to win.
    pub temperature: f32,
    /// A search that stops short of the goal says nothing about its last steps.
    pub horizon: u32,
    /// The steps of all searches together.
    pub steps: u64,
}

pub(super) struct Trainer {
    size: Size,
    course: Course,
    /// In moves.
    weights: Weights<f32>,
    moments: [Weights<f32>; 2],
    /// The decays to the power of the number of updates.
    decayed: [f32; 2],
    steps: u64,
}

impl Trainer {
    /// One that goes on from some weights, or from random ones if those are all zero.
    pub fn new(size: Size, course: Course, start: &Weights, random: &mut Random) -> Self {
        let (mut weights, is_fresh) = (Weights::<f32>::zeroed(), *start == Weights::<i8>::zeroed());
        for (weight, &start) in
            cast_slice_mut::<_, f32>(&mut weights).iter_mut().zip(cast_slice::<_, i8>(start))
        {
            *weight = if is_fresh {
                FIRST_WEIGHTS * random.signed()
            } else {
                f32::from(start) / OUTPUT_UNIT
            };
        }
        Self { size, course, weights, moments: Zeroable::zeroed(), decayed: [1.0; 2], steps: 0 }
    }

    /// The share of the course that is left.
    pub fn left(&self) -> f32 {
        self.course.steps.saturating_sub(self.steps) as f32 / self.course.steps as f32
    }

    pub fn weights(&self) -> Weights {
        self.weights
            .map(|slots| slots.map(|row| row.map(|w| (w * OUTPUT_UNIT).round_ties_even() as i8)))
    }

    fn update(&mut self, gradient: &Weights<f32>) {
        const MOST: f32 = i8::MAX as f32 / OUTPUT_UNIT;
        self.decayed = [0, 1].map(|moment| self.decayed[moment] * DECAYS[moment]);
        let rate = self.course.rate * self.left() * (1.0 - self.decayed[1]).sqrt()
            / (1.0 - self.decayed[0]);
        let [means, squares] =
            self.moments.each_mut().map(|moment| cast_slice_mut::<_, f32>(moment));
        let weights =
            cast_slice_mut::<_, f32>(&mut self.weights)
                .iter_mut()
                .zip(cast_slice::<_, f32>(gradient));
        for ((weight, slope), (mean, square)) in weights.zip(means.iter_mut().zip(squares)) {
            // The small terms keep the moments of an unused weight from turning subnormal, which is slow.
            *mean += (1.0 - DECAYS[0]) * (slope + 1e-12 - *mean);
            *square += (1.0 - DECAYS[1]) * (slope * slope + 1e-8 - *square);
            *weight = (*weight - rate * *mean / square.sqrt()).clamp(-MOST, MOST);
        }
    }
}

impl Pupil for Trainer {
    fn size(&self) -> Size {
        self.size
    }

    fn learn(&mut self, lesson: Lesson<'_>) -> Option<Weights> {
        let horizon = if lesson.has_arrived { 0 } else { self.course.horizon };
        let decided =
            lesson.contests.partition_point(|contest| contest.depth + horizon <= lesson.steps);
        for batch in lesson.contests[..decided].chunks(BATCH) {
            let mut gradient: Gradient = vec![[[0.0; CHANNELS]; SLOTS]; 256];
            for contest in batch {
                add_contest(
                    &mut gradient,
                    lesson.network,
                    contest,
                    lesson.unit * self.course.temperature,
                );
            }
            self.update(&by_feature(&gradient, lesson.reverses));
        }
        self.steps += u64::from(lesson.steps.max(1));
        (self.left() > 0.0).then(|| self.weights())
    }
}

/// Adds the gradient of one contest's loss.
fn add_contest(gradient: &mut Gradient, network: &Network, contest: &Contest, temperature: f32) {
    let least = contest.boards.iter().map(|&(_, score)| score).min().unwrap_or(0);
    let odds = |score: i64| ((least - score) as f32 / temperature).exp();
    let total: f32 = contest.boards.iter().map(|&(_, score)| odds(score)).sum();
    let Some(((winner, _), rivals)) = contest.boards.split_last() else { return };
    for (rival, score) in rivals {
        let chance = odds(*score) / total;
        for middle in winner.differences(rival) {
            add_window(gradient, network, winner, middle, chance);
            add_window(gradient, network, rival, middle, -chance);
        }
    }
}

/// Adds `factor` times the gradient of one window's score.
fn add_window(
    gradient: &mut Gradient,
    network: &Network,
    board: &Snapshot,
    middle: usize,
    factor: f32,
) {
    let symbols = board.window(middle);
    let channels = network.window(symbols);
    let slopes: [f32; CHANNELS] = std::array::from_fn(|channel| {
        if channels[channel] > 0 { [factor, -factor][channel % 2] } else { 0.0 }
    });
    for (slot, symbol) in symbols.into_iter().enumerate() {
        let row = &mut gradient[usize::from(symbol.0)][slot];
        row.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
    }
}

/// The gradient for the weights that the rows are made of.
fn by_feature(gradient: &Gradient, reverses: [bool; 2]) -> Weights<f32> {
    let mut weights = Weights::<f32>::zeroed();
    for (half, view) in View::pair(reverses).into_iter().enumerate() {
        let slots: [usize; SLOTS] = std::array::from_fn(|slot| view.slot(slot));
        for (symbol, rows) in Symbol::all().zip(gradient) {
            for feature in symbol.features(view) {
                for (row, slot) in rows.iter().zip(slots) {
                    let slopes = &row[half * OWN_CHANNELS..];
                    weights[feature][slot]
                        .iter_mut()
                        .zip(slopes)
                        .for_each(|(sum, slope)| *sum += slope);
                }
            }
        }
    }
    weights
}
