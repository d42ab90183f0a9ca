//! Solving and generating, which can take long and belong in a worker.

use std::cell::Cell;
use std::time::Duration;

use js_sys::{Date, Function};
use serde_json::json;
use tileslide::{Control, Event, Path, Shuffler, Solver};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::{board_and_goal, parse_goal, rows};

/// What a phone's browser can be expected to spare.
const MEMORY: u64 = 256 << 20;
const MILLISECONDS_BETWEEN_REPORTS: f64 = 100.0;

thread_local! {
    /// Its clones share their tables, so later calls gain from earlier ones.
    static SOLVER: Solver = Solver::new().memory(MEMORY);
    static LAST_REPORT: Cell<f64> = const { Cell::new(0.0) };
}

/// The clock and the progress callback of one call. Times are in milliseconds.
struct Watch {
    deadline: Option<f64>,
    on_progress: Option<Function>,
}

impl Watch {
    fn start(seconds: Option<f64>, on_progress: Option<Function>) -> Result<Self, JsError> {
        if seconds.is_some_and(|seconds| Duration::try_from_secs_f64(seconds).is_err()) {
            return Err(JsError::new("a time limit is a number of seconds, such as 10 or 0.5"));
        }
        LAST_REPORT.set(Date::now());
        Ok(Self { deadline: seconds.map(|seconds| Date::now() + 1000.0 * seconds), on_progress })
    }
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
            Event::Improved { length, .. } => json!({"stage": "improving", "length": length}),
            _ => return,
        };
        LAST_REPORT.set(Date::now());
        // An exception in the callback must not unwind through the solver.
        let _ = on_progress.call1(&JsValue::NULL, &progress.to_string().into());
    }
}

/// The answer for a board. `settings` are the names and values of the library's, in turn.
#[wasm_bindgen]
pub fn solve(
    board: &str,
    goal: &str,
    settings: Vec<String>,
    seconds: Option<f64>,
    on_progress: Option<Function>,
) -> Result<String, JsError> {
    let (board, goal) = board_and_goal(board, goal, None)?;
    let solver = SOLVER.with(Solver::clone);
    let mut chosen = solver.settings().clone();
    chosen.goal = goal;
    for [name, value] in settings.as_chunks().0 {
        chosen.set(name, value)?;
    }
    let watch = Watch::start(seconds, on_progress)?;
    let outcome = solver.with_settings(chosen)?.solve_with(&board, &watch)?;
    Ok(serde_json::to_string(&outcome.report(Path::to_string))?)
}

/// The rows of a solvable board: uniformly random, or else from `nearest` to `farthest` moves away.
#[wasm_bindgen]
pub fn generate(
    size: &str,
    goal: &str,
    seed: u64,
    nearest: Option<u32>,
    farthest: Option<u32>,
    on_progress: Option<Function>,
) -> Result<String, JsError> {
    let shape = size.parse()?;
    let goal = parse_goal(goal, shape)?;
    let mut shuffler = Shuffler::new(shape, &goal, seed)?;
    let board = match nearest.zip(farthest) {
        Some((nearest, farthest)) => {
            let watch = Watch::start(None, on_progress)?;
            SOLVER.with(|solver| solver.generate(&mut shuffler, nearest..=farthest, &watch))?
        }
        None => shuffler.solvable(),
    };
    Ok(rows(&board).to_string())
}
