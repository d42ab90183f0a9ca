//! The library's report on a board. It is a class because a dictionary would take a good share of a
//! 3x3 solve to make.

use std::borrow::Cow;
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::{Deserialize, Serialize};
use tileslide::{Metric, Outcome, Settings};

use crate::errors::refuse;

/// It is pickled as JSON, so a new field has to be optional.
#[pyclass(module = "tileslide._native", frozen, get_all)]
#[derive(Serialize, Deserialize)]
pub struct Report {
    status: Cow<'static, str>,
    moves: Option<String>,
    length: Option<u32>,
    reason: Option<String>,
    lower_bound: Option<u32>,
    /// `None` unless they were asked for.
    stages: Option<Vec<Stage>>,
    multi_tile: bool,
    nodes: u64,
    expanded: u64,
    #[serde(default)]
    peak_frontier: u64,
    #[serde(default)]
    max_depth: u32,
    seconds: f64,
}

#[derive(Clone, Serialize, Deserialize, IntoPyObject)]
struct Stage {
    name: String,
    moves: String,
    length: u32,
}

impl Report {
    pub fn of(outcome: &Outcome, settings: &Settings, start: Instant) -> Self {
        let (seconds, report) = (start.elapsed().as_secs_f64(), outcome.report());
        let stages = report.stages.into_iter().flatten();
        let stages = stages.map(|it| Stage { name: it.name, moves: it.moves, length: it.length });
        Self {
            status: report.status.into(),
            moves: report.moves,
            length: report.length,
            reason: report.reason,
            lower_bound: report.lower_bound,
            stages: settings.stages.then(|| stages.collect()),
            multi_tile: settings.metric == Metric::Multi,
            nodes: report.work.generated,
            expanded: report.work.expanded,
            peak_frontier: report.work.peak_frontier,
            max_depth: report.work.max_depth,
            seconds,
        }
    }
}

#[pymethods]
impl Report {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str(json).or_else(refuse)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<Self>(), (serde_json::to_string(self).or_else(refuse)?,)))
    }
}
