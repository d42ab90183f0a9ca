//! What solving a board comes to.

use serde::{Deserialize, Serialize};

use crate::board::{Limit, Metric, Parity, Path};

/// The answer for one board.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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

    /// `solved`, `unsolvable` or `unknown`.
    pub fn status(&self) -> &'static str {
        self.into()
    }

    /// What the outcome cost.
    pub fn work(&self) -> Work {
        match self {
            Self::Solved(solution) => solution.work,
            Self::Unsolvable(_) => Work::default(),
            Self::Unknown { work, .. } => *work,
        }
    }

    /// The outcome as plain values, with the moves as the blank's letters.
    ///
    /// ```
    /// use tileslide::Solver;
    ///
    /// let report = Solver::new().solve(&"1 2/0 3".parse()?)?.report();
    /// let json = r#"{"status":"solved","moves":"r","length":1,"optimal":true,"lower_bound":1}"#;
    /// assert_eq!(serde_json::to_string(&report)?, json);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn report(&self) -> Report {
        let status = self.status();
        match self {
            Self::Solved(solution) => Report {
                status,
                moves: Some(solution.path.to_string()),
                length: Some(solution.length),
                optimal: Some(solution.is_optimal()),
                reason: None,
                lower_bound: Some(solution.lower_bound),
                stages: solution.stages.as_ref().map(|stages| {
                    Vec::from_iter(stages.iter().map(|(name, path)| Stage {
                        name: name.clone(),
                        moves: path.to_string(),
                        length: path.length(solution.metric),
                    }))
                }),
                work: solution.work,
            },
            Self::Unsolvable(parity) => Report { status, ..Report::unknown(parity) },
            &Self::Unknown { limit, lower_bound, work } => {
                Report { lower_bound: Some(lower_bound), work, ..Report::unknown(limit) }
            }
        }
    }
}

/// An [`Outcome`] as plain values. It serialises without `work` and without what is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// `solved`, `unsolvable` or `unknown`.
    pub status: &'static str,
    /// The path, if the board is solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// Its length in the metric.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
    /// Whether it is proven shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// Why the board is not solved, in plain words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// A length that no path can beat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u32>,
    /// The path's stages, if it was asked for in stages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<Stage>>,
    /// What the answer cost. Unlike the rest, it may differ from run to run.
    #[serde(skip)]
    pub work: Work,
}

/// A part of the path in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// What it puts in place, such as `top row` or `column 2`.
    pub name: String,
    /// Its moves.
    pub moves: String,
    /// Their length in the metric.
    pub length: u32,
}

impl Report {
    /// The report on a board of which nothing is known.
    pub fn unknown(reason: impl ToString) -> Self {
        Self {
            status: "unknown",
            moves: None,
            length: None,
            optimal: None,
            reason: Some(reason.to_string()),
            lower_bound: None,
            stages: None,
            work: Work::default(),
        }
    }
}

/// A path to the goal, with what is proven about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    path: Path,
    stages: Option<Vec<(String, Path)>>,
    metric: Metric,
    length: u32,
    lower_bound: u32,
    work: Work,
}

impl Solution {
    pub(crate) fn new(path: Path, metric: Metric, lower_bound: u32, work: Work) -> Self {
        let length = path.length(metric);
        Self { path, stages: None, metric, length, lower_bound, work }
    }

    /// A solution whose path is known to be shortest.
    pub(crate) fn proven(path: Path, metric: Metric, work: Work) -> Self {
        let solution = Self::new(path, metric, 0, work);
        Self { lower_bound: solution.length, ..solution }
    }

    pub(crate) fn in_stages(
        stages: Vec<(String, Path)>,
        metric: Metric,
        lower_bound: u32,
        work: Work,
    ) -> Self {
        let path = stages.iter().flat_map(|(_, path)| path.moves()).copied().collect();
        Self { stages: Some(stages), ..Self::new(path, metric, lower_bound, work) }
    }

    /// The name and the moves of each stage, under [`Method::Stages`](crate::settings::Method::Stages).
    pub fn stages(&self) -> &[(String, Path)] {
        self.stages.as_deref().unwrap_or_default()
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Work {
    /// Nodes generated: successors that were made and looked at.
    pub generated: u64,
    /// Nodes expanded: those whose successors were generated.
    pub expanded: u64,
    /// The most states held at once. Only the textbook algorithms count this.
    pub peak_states: u64,
    /// The most states that waited to be expanded at once, or for iterative deepening the longest
    /// path. Only the textbook algorithms count this.
    pub peak_frontier: u64,
    /// The most moves that led to a node. Only the textbook algorithms count this.
    pub max_depth: u32,
}

impl Work {
    pub(crate) fn new(generated: u64, expanded: u64) -> Self {
        Self { generated, expanded, ..Self::default() }
    }
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.generated += other.generated;
        self.expanded += other.expanded;
        self.peak_states = self.peak_states.max(other.peak_states);
        self.peak_frontier = self.peak_frontier.max(other.peak_frontier);
        self.max_depth = self.max_depth.max(other.max_depth);
    }
}
