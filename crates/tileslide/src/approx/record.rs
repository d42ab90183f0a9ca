//! What a search leaves for training: boards of the path that won, and rivals that lost to them.

use super::arena::Arena;
use super::network::{SLOTS, Sight, Symbol};
use super::steps::Steps;
use super::walker::{Layer, Walker};

/// A board as a network sees it, walls included.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(super) cells: Vec<Sight>,
    pub(super) stride: usize,
}

impl Snapshot {
    /// The cells of the window that has this one in its middle.
    fn around(&self, middle: usize) -> [usize; 9] {
        std::array::from_fn(|slot| middle + slot / 3 * self.stride + slot % 3 - self.stride - 1)
    }

    /// What is in the slots of a window.
    pub fn window(&self, middle: usize) -> [Symbol; SLOTS] {
        let around = self.around(middle).map(|cell| self.cells[cell].symbol);
        std::array::from_fn(|slot| around.get(slot).copied().unwrap_or(self.cells[middle].bearing))
    }

    /// The middles of the windows in which it differs from another board of the same search.
    pub fn differences(&self, other: &Self) -> Vec<usize> {
        let cells = (0..self.cells.len()).filter(|&cell| self.cells[cell] != other.cells[cell]);
        let mut middles = Vec::from_iter(cells.flat_map(|cell| self.around(cell)));
        middles.sort_unstable();
        middles.dedup();
        middles
    }
}

/// Boards of one depth with their scores. Once the search is over, the last is the winner's ancestor.
pub(crate) struct Contest {
    pub depth: u32,
    pub boards: Vec<(Snapshot, i64)>,
    /// What the pulls had gained since the search began.
    lifts: Vec<i32>,
}

/// The contests of one search.
#[derive(Default)]
pub(super) struct Recorder {
    pub contests: Vec<Contest>,
    /// The steps of the path that won.
    pub steps: u32,
    /// What the scores of the current layer are relative to.
    base: i64,
    lifts: Vec<i32>,
}

impl Recorder {
    const RIVALS: usize = 16;
    /// Neighbouring layers teach much the same. The number is odd, as runs alternate between the axes.
    const EVERY: u32 = 3;

    /// Takes rivals, evenly spaced, from a layer that the walker is in. `leader` is its best score.
    pub fn sample<S: Steps>(&mut self, walker: &mut Walker, layer: &Layer, leader: i32) {
        if layer.depth == 0 {
            *self = Self::default();
        }
        if layer.depth % Self::EVERY == 1 && layer.leaves.len() >= Self::RIVALS {
            let boards = (0..Self::RIVALS).map(|rival| {
                let leaf = layer.leaves[(2 * rival + 1) * layer.leaves.len() / (2 * Self::RIVALS)];
                walker.visit::<S>(layer, leaf.trail);
                (walker.arena.snapshot(), self.base + i64::from(leaf.summary.score))
            });
            let (boards, lifts) = (boards.collect(), self.lifts.clone());
            self.contests.push(Contest { depth: layer.depth, boards, lifts });
        }
        self.lifts.resize(self.lifts.len().max(layer.lifts.len()), 0);
        self.lifts.iter_mut().zip(&layer.lifts).for_each(|(sum, lift)| *sum += lift);
        self.base += i64::from(leader);
    }

    /// Plays the path that won from the root, and enters its boards in the contests.
    pub fn finish<S: Steps>(&mut self, mut arena: Arena, codes: &[u8]) {
        self.steps = codes.len() as u32;
        self.contests.retain(|contest| contest.depth <= self.steps);
        let (mut contests, mut score) = (self.contests.iter_mut().peekable(), 0);
        for (depth, &code) in (0..).zip(codes) {
            for step in S::moves(&arena, code, depth) {
                score += i64::from(arena.after(Default::default(), step).score);
                arena.slide([step]);
            }
            if let Some(contest) = contests.next_if(|contest| contest.depth == depth + 1) {
                contest
                    .boards
                    .push((arena.snapshot(), score + i64::from(arena.own_lift(&contest.lifts))));
            }
        }
    }
}
