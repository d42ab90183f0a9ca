//! The results of a comparison, and their figures as text or CSV.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::board::{Board, Error, Goal};
use crate::control::{Limit, Outcome, Work};
use crate::settings::Algorithm;

/// One method's answer for one board.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The board.
    pub board: Board,
    /// Its goal.
    pub goal: Goal,
    /// The method.
    pub algorithm: Algorithm,
    /// The name of what guided it.
    pub heuristic: Option<String>,
    /// That of weighted A*.
    pub weight: Option<f64>,
    /// `None` if there was no time left to try.
    pub answer: Option<Result<Outcome, Error>>,
    /// The time taken.
    pub time: Duration,
}

/// The rows of a [`Comparison`](crate::Comparison), by distance and then by method. It prints as a
/// table whose columns have fixed widths.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComparisonTable {
    pub(super) rows: Vec<ComparisonRow>,
    /// Whether the text and the plot need them to tell rows apart.
    pub(super) shows_weights: bool,
}

/// One method's figures for all boards, or for those at one distance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ComparisonRow {
    /// The boards' distance, if the rows go by it.
    pub distance: Option<u32>,
    /// The algorithm's name.
    pub algorithm: &'static str,
    /// The heuristic's name.
    pub heuristic: Option<String>,
    /// How many boards there are.
    pub boards: usize,
    /// How many of them were solved.
    pub solved: usize,
    /// Over those that were solved.
    pub mean_length: Option<f64>,
    /// `None` unless all were solved, since the easier ones alone would flatter the method.
    pub mean_generated: Option<f64>,
    /// Likewise.
    pub mean_expanded: Option<f64>,
    /// The `b` for which `b + b^2 + ... + b^distance` is the mean of the nodes generated.
    pub branching_factor: Option<f64>,
    /// Over all boards.
    pub total_generated: u64,
    /// Over all boards.
    pub total_expanded: u64,
    /// The most states held at once.
    pub peak_states: u64,
    /// With the time for the method's tables.
    pub total_seconds: f64,
    /// `shortest`, `not proven`, `does not apply`, `dead end` for a beam, or the limit that was met:
    /// `time limit`, `memory limit`, `node limit` or `depth limit`.
    pub result: &'static str,
    /// That of weighted A*.
    pub weight: Option<f64>,
    /// The most states that waited to be expanded at once.
    pub peak_frontier: u64,
    /// The most moves that led to a node.
    pub max_depth: u32,
}

impl ComparisonRow {
    pub(super) fn new(distance: Option<u32>, trials: &[Trial]) -> Self {
        let outcomes = || trials.iter().filter_map(|trial| trial.answer.as_ref()?.as_ref().ok());
        let solutions = || outcomes().filter_map(Outcome::solution);
        let (boards, solved, mut work) = (trials.len(), solutions().count(), Work::default());
        outcomes().for_each(|outcome| work += outcome.work());
        let limit = trials.iter().rev().find_map(|trial| match trial.answer {
            Some(Ok(Outcome::Unknown { limit, .. })) => Some(limit),
            Some(_) => None,
            None => Some(Limit::Time),
        });
        let lengths: f64 = solutions().map(|solution| f64::from(solution.length())).sum();
        let mean = |total: u64| (solved == boards).then(|| total as f64 / boards as f64);
        // The default method looks most answers up, so its nodes are no tree's.
        let tree_depth =
            distance.filter(|&depth| depth > 0 && trials[0].algorithm != Algorithm::Auto);
        Self {
            distance,
            algorithm: trials[0].algorithm.name(),
            heuristic: trials[0].heuristic.clone(),
            weight: trials[0].weight,
            peak_frontier: work.peak_frontier,
            max_depth: work.max_depth,
            boards,
            solved,
            mean_length: (solved > 0).then(|| lengths / solved as f64),
            mean_generated: mean(work.generated),
            mean_expanded: mean(work.expanded),
            branching_factor: mean(work.generated).zip(tree_depth).map(branching_factor),
            total_generated: work.generated,
            total_expanded: work.expanded,
            peak_states: work.peak_states,
            total_seconds: trials.iter().map(|trial| trial.time.as_micros()).sum::<u128>() as f64
                / 1e6,
            result: match limit {
                Some(Limit::Memory) => "memory limit",
                Some(Limit::Nodes) => "node limit",
                Some(Limit::Depth) => "depth limit",
                Some(Limit::Width) => "dead end",
                Some(_) => "time limit",
                None if solved < boards => "does not apply",
                None if solutions().all(|solution| solution.is_optimal()) => "shortest",
                None => "not proven",
            },
        }
    }

    /// The heads and figures between the method and the result. A column is as wide as its head, so that
    /// a row can be printed before the next is known.
    fn columns(&self) -> Vec<(&'static str, Option<String>)> {
        let count = |count: u64| (count > 0).then(|| with_commas(count));
        let fixed = |figure: Option<f64>, digits| figure.map(|figure| format!("{figure:.digits$}"));
        let mean = |figure: Option<f64>| {
            figure.map(|figure| {
                let tenths = (10.0 * figure).round() as u64;
                format!("{}.{}", with_commas(tenths / 10), tenths % 10)
            })
        };
        let (generated, expanded) = (count(self.total_generated), count(self.total_expanded));
        let (peak, seconds) =
            (("peak states", count(self.peak_states)), fixed(Some(self.total_seconds), 4));
        match (self.distance, self.boards) {
            (None, 1) => vec![
                ("length", fixed(self.mean_length, 0)),
                ("    generated", generated),
                ("     expanded", expanded),
                peak,
                ("  seconds", seconds),
            ],
            (None, _) => vec![
                ("mean length", fixed(self.mean_length, 2)),
                ("total generated", generated),
                ("total expanded", expanded),
                peak,
                ("total seconds", seconds),
            ],
            (Some(_), _) => vec![
                ("boards", count(self.boards as u64)),
                ("mean length", fixed(self.mean_length, 2)),
                ("mean generated", mean(self.mean_generated)),
                ("mean expanded", mean(self.mean_expanded)),
                ("branching factor", fixed(self.branching_factor, 2)),
            ],
        }
    }
}

/// By bisection: the size of a full tree grows with its branching factor.
fn branching_factor((nodes, depth): (f64, u32)) -> f64 {
    let (mut low, mut high) = (0.0, nodes);
    for _ in 0..100 {
        let factor = (low + high) / 2.0;
        let tree = (0..depth).fold(0.0, |below, _| factor * (1.0 + below));
        *if tree < nodes { &mut low } else { &mut high } = factor;
    }
    high
}

pub(super) fn with_commas(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", with_commas(count / 1000), count % 1000)
    }
}

impl ComparisonTable {
    pub(super) fn push(&mut self, row: ComparisonRow) {
        self.rows.insert(self.rows.partition_point(|other| other.distance <= row.distance), row);
    }

    /// The rows.
    pub fn rows(&self) -> &[ComparisonRow] {
        &self.rows
    }

    /// The rows as CSV, under the names of their fields.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        self.rows.iter().for_each(|row| writer.serialize(row).expect("a row is plain values"));
        String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any write"))
            .into_owned()
    }
}

impl fmt::Display for ComparisonTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.rows.first() else { return Ok(()) };
        let heads = String::from_iter(first.columns().iter().map(|(head, _)| format!(" {head} ")));
        let distance = first.distance.map_or("", |_| "distance  ");
        let weight = if self.shows_weights { " weight " } else { "" };
        writeln!(f, "{distance}{:15} {:16}{weight}{heads} result", "algorithm", "heuristic")?;
        for row in &self.rows {
            row.distance.map_or(Ok(()), |distance| write!(f, "{distance:8}  "))?;
            write!(f, "{:15} {:16}", row.algorithm, row.heuristic.as_deref().unwrap_or_default())?;
            if self.shows_weights {
                write!(
                    f,
                    " {:>6} ",
                    row.weight.map(|weight| weight.to_string()).unwrap_or_default()
                )?;
            }
            for (head, figure) in row.columns() {
                write!(f, " {:>1$} ", figure.as_deref().unwrap_or("-"), head.len())?;
            }
            write!(f, " {}", row.result)?;
            if row.boards > 1 && row.solved < row.boards {
                write!(f, ", {} of {} solved", row.solved, row.boards)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    /// The first is Russell and Norvig's example.
    #[test]
    fn branching_factors_are_the_roots() {
        let factors = [(52.0, 5), (6.0, 2), (3.0, 1), (2000.0, 2000)].map(super::branching_factor);
        assert_eq!(factors.map(|factor| format!("{factor:.2}")), ["1.92", "2.00", "3.00", "1.00"]);
    }
}
