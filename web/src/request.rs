//! The options of one call, with its solver and its clock.

use std::cell::Cell;
use std::time::Duration;

use js_sys::{Date, Function};
use serde_json::{Map, Value, json};
use tileslide::{Board, Control, Error, Event, Goal, Notation, Path, ReadOptions, Shape, Solver};
use wasm_bindgen::prelude::JsValue;

/// What a phone's browser can be expected to spare.
const MEMORY: u64 = 256 << 20;
const MILLISECONDS_BETWEEN_REPORTS: f64 = 100.0;

thread_local! {
    /// Its clones share their tables and hints, so later calls gain from earlier ones.
    static SOLVER: Solver = Solver::new().memory(MEMORY);
    static LAST_REPORT: Cell<f64> = const { Cell::new(0.0) };
}

/// A JSON object whose values are all text.
pub struct Options(Map<String, Value>);

impl Options {
    pub fn new(json: &str) -> Self {
        Self(serde_json::from_str(json).unwrap_or_default())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.text(name) == Some("true")
    }

    pub fn parsed<T: std::str::FromStr<Err = Error>>(
        &self,
        name: &str,
    ) -> Result<Option<T>, Error> {
        self.text(name).map(str::parse).transpose()
    }

    pub fn notation(&self) -> Result<Notation, Error> {
        Ok(self.parsed("notation")?.unwrap_or_default())
    }

    /// The shape serves only a goal that shows none, so that rows of another shape are refused.
    pub fn goal(&self, shape: Option<Shape>) -> Result<Goal, Error> {
        let text = self.text("goal").unwrap_or("last");
        Goal::parse(text, None).or_else(|_| Goal::parse(text, shape))
    }

    /// A goal with look-alike tiles says how often each number comes.
    pub fn for_reading(&self) -> Result<ReadOptions, Error> {
        let mut options = ReadOptions::default();
        options.size = self.parsed("size")?;
        options.goal = self.goal(options.size).ok().filter(Goal::has_look_alikes);
        Ok(options)
    }

    pub fn board(&self, text: &str) -> Result<Board, Error> {
        self.for_reading()?.read_board(text)
    }

    pub fn solver(&self, shape: Shape) -> Result<Solver, Error> {
        let solver = SOLVER.with(Solver::clone);
        let mut settings = solver.settings().clone();
        settings.goal = self.goal(Some(shape))?;
        for name in ["metric", "prefer", "optimal", "stages"] {
            self.text(name).map(|value| settings.set(name, value)).transpose()?;
        }
        solver.with_settings(settings)
    }

    pub fn watch(&self, on_progress: Option<Function>) -> Watch {
        let seconds = self.text("timeLimit").and_then(|seconds| seconds.parse::<f64>().ok());
        LAST_REPORT.set(Date::now());
        Watch { deadline: seconds.map(|seconds| Date::now() + 1000.0 * seconds), on_progress }
    }
}

/// A call about one board.
pub struct Request {
    pub board: Board,
    pub solver: Solver,
    pub notation: Notation,
    pub watch: Watch,
}

impl Request {
    pub fn new(board: &str, options: &str, on_progress: Option<Function>) -> Result<Self, Error> {
        let options = Options::new(options);
        let (watch, board) = (options.watch(on_progress), options.board(board)?);
        Ok(Self {
            solver: options.solver(board.shape())?,
            notation: options.notation()?,
            board,
            watch,
        })
    }

    pub fn goal(&self) -> &Goal {
        &self.solver.settings().goal
    }
}

/// The clock and the progress callback of one call. Times are in milliseconds.
pub struct Watch {
    deadline: Option<f64>,
    on_progress: Option<Function>,
}

impl Control for Watch {
    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| Duration::from_millis((deadline - Date::now()) as u64))
    }

    fn report(&self, event: &Event<'_>) {
        let Some(on_progress) = &self.on_progress else { return };
        if Date::now() - LAST_REPORT.get() < MILLISECONDS_BETWEEN_REPORTS {
            return;
        }
        let progress = match *event {
            Event::Building { done, .. } => json!({"stage": "building", "done": done}),
            Event::Searching { lower_bound, nodes, done, nodes_left, .. } => {
                json!({"stage": "searching", "lowerBound": lower_bound, "nodes": nodes, "done": done, "nodesLeft": nodes_left})
            }
            Event::Improved { length, moves, .. } => {
                json!({"stage": "improving", "length": length, "moves": Path::from(moves.to_vec()).to_string()})
            }
            _ => return,
        };
        LAST_REPORT.set(Date::now());
        // An exception in the callback must not unwind through the solver.
        let _ = on_progress.call1(&JsValue::NULL, &progress.to_string().into());
    }
}
