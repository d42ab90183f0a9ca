//! What solving a board comes to.

use std::fmt;

use crate::board::{Metric, Parity, Path};

/// The answer for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A path to the goal.
    Solved(Solution),
    /// No path exists; the parity says why.
    Unsolvable(Parity),
    /// A limit ended the work before there was an answer of the kind asked for.
    #[non_exhaustive]
    Unknown {
        /// The limit that was met.
        limit: Limit,
        /// No path is shorter than this.
        lower_bound: u32,
        /// The work done until then.
        work: Work,
    },
}

impl Outcome {
    /// The solution, if the board was solved.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// A path to the goal, with what is proven about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    path: Path,
    length: u32,
    lower_bound: u32,
    work: Work,
}

impl Solution {
    pub(crate) fn new(path: Path, metric: Metric, lower_bound: u32, work: Work) -> Self {
        let length = path.length(metric);
        Self { path, length, lower_bound, work }
    }

    /// A solution whose path is known to be shortest.
    pub(crate) fn proven(path: Path, metric: Metric, work: Work) -> Self {
        let length = path.length(metric);
        Self { path, length, lower_bound: length, work }
    }

    /// The moves of the blank.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path's length in the metric that was asked for.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// A length that no path can beat.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// Whether the path is proven shortest.
    pub fn is_optimal(&self) -> bool {
        self.length == self.lower_bound
    }

    /// What the answer cost.
    pub fn work(&self) -> Work {
        self.work
    }
}

/// Search counts. They may change between runs and releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Nodes generated: successors that were made and looked at.
    pub generated: u64,
    /// Nodes expanded: those whose successors were generated.
    pub expanded: u64,
    /// The most states held at once. Only the textbook algorithms count this.
    pub peak_states: u64,
}

impl Work {
    pub(crate) fn new(generated: u64, expanded: u64) -> Self {
        Self { generated, expanded, peak_states: 0 }
    }
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.generated += other.generated;
        self.expanded += other.expanded;
        self.peak_states = self.peak_states.max(other.peak_states);
    }
}

/// What cut a piece of work short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// Going on would take more memory than allowed.
    Memory,
    /// The fixed amount of work was spent.
    Effort,
    /// The caller cancelled.
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Effort => "the work allowed was spent",
            Self::Cancelled => "the work was cancelled",
        })
    }
}
