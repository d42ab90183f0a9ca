//! Training data from a search: boards on the path that it chose, each with rivals from the same layer.

use super::network::{CellInput, Network, Parameters, SLOTS, Symbol};
use super::steps::Steps;
use super::walker::{Layer, Walker};
use super::window::SearchWindow;

/// A board as a network sees it, walls included.
#[derive(Clone)]
pub(crate) struct Snapshot {
    cells: Vec<CellInput>,
    stride: usize,
}

impl Snapshot {
    fn of(window: &SearchWindow) -> Self {
        let (cells, stride) = window.inputs();
        Self { cells: cells.to_vec(), stride }
    }

    /// The cells of the neighbourhood that has this one in its middle.
    fn around(&self, middle: usize) -> [usize; 9] {
        std::array::from_fn(|slot| middle + slot / 3 * self.stride + slot % 3 - self.stride - 1)
    }

    /// What is in the slots of a neighbourhood.
    pub fn neighbourhood(&self, middle: usize) -> [Symbol; SLOTS] {
        let around = self.around(middle).map(|cell| self.cells[cell].symbol);
        std::array::from_fn(|slot| around.get(slot).copied().unwrap_or(self.cells[middle].bearing))
    }

    /// The middles of the neighbourhoods in which it differs from another board of the same search.
    pub fn differences(&self, other: &Self) -> Vec<usize> {
        let cells = (0..self.cells.len()).filter(|&cell| self.cells[cell] != other.cells[cell]);
        let mut middles = Vec::from_iter(cells.flat_map(|cell| self.around(cell)));
        middles.sort_unstable();
        middles.dedup();
        middles
    }
}

/// Boards of one depth with their scores. Once the search is over, the last is the one on the
/// chosen path, which should score best.
pub(crate) struct RankingSample {
    pub depth: u32,
    pub boards: Vec<(Snapshot, i64)>,
    /// How the potentials had changed since the search began.
    shifts: Vec<i32>,
}

/// Takes the batch of each search, and gives the parameters for the next, or `None` to end the attempt.
pub(crate) type Learner<'a> = dyn FnMut(TrainingBatch<'_>) -> Option<Parameters> + 'a;

/// The samples of one search, with the network that scored them.
pub(crate) struct TrainingBatch<'a> {
    pub recorded: &'a Recorder,
    pub network: &'a Network,
    /// The axes that the network sees reversed.
    pub reverses: [bool; 2],
    /// What the network's output for one move adds to a score.
    pub unit: f32,
}

/// Collects the samples of one search.
#[derive(Default)]
pub(crate) struct Recorder {
    pub samples: Vec<RankingSample>,
    /// The steps of the chosen path.
    pub steps: u32,
    /// Whether that path reached the goal.
    pub has_arrived: bool,
    /// What the scores of the current layer are relative to.
    base: i64,
    shifts: Vec<i32>,
}

impl Recorder {
    const RIVALS: usize = 16;
    /// Neighbouring layers give much the same samples. The interval is odd, as runs alternate between the axes.
    const EVERY: u32 = 3;

    /// Takes rivals, evenly spaced, from a layer that the walker is in. `leader` is its best score.
    pub(super) fn record<S: Steps>(&mut self, walker: &mut Walker, layer: &Layer, leader: i32) {
        if layer.depth == 0 {
            *self = Self::default();
        }
        if layer.depth % Self::EVERY == 1 && layer.leaves.len() >= Self::RIVALS {
            let boards = (0..Self::RIVALS).map(|rival| {
                let leaf = layer.leaves[(2 * rival + 1) * layer.leaves.len() / (2 * Self::RIVALS)];
                walker.visit::<S>(layer, leaf.trail);
                (Snapshot::of(&walker.window), self.base + i64::from(leaf.summary.score))
            });
            let (boards, shifts) = (boards.collect(), self.shifts.clone());
            self.samples.push(RankingSample { depth: layer.depth, boards, shifts });
        }
        self.shifts.resize(self.shifts.len().max(layer.shifts.len()), 0);
        self.shifts.iter_mut().zip(&layer.shifts).for_each(|(sum, shift)| *sum += shift);
        self.base += i64::from(leader);
    }

    /// Plays the chosen path from the root, and adds its boards to the samples.
    pub(super) fn finish<S: Steps>(
        &mut self,
        mut window: SearchWindow,
        codes: &[u8],
        has_arrived: bool,
    ) {
        (self.steps, self.has_arrived) = (codes.len() as u32, has_arrived);
        self.samples.retain(|sample| sample.depth <= self.steps);
        let (mut samples, mut score) = (self.samples.iter_mut().peekable(), 0);
        for (depth, &code) in (0..).zip(codes) {
            for step in S::moves(&window, code, depth) {
                score += i64::from(window.after(Default::default(), step).score);
                window.slide([step]);
            }
            if let Some(sample) = samples.next_if(|sample| sample.depth == depth + 1) {
                let shift = i64::from(window.blank_shift(&sample.shifts));
                sample.boards.push((Snapshot::of(&window), score + shift));
            }
        }
    }
}
