//! The JSON keys that commands share.

use std::time::Duration;

use serde_json::{Value, json};
use tileslide::{Board, Report};

/// The object for a board's outcome.
pub fn object(board: &Board, report: &Report) -> Value {
    let Value::Object(keys) = json!(report) else { unreachable!("a report is a struct") };
    [("board".to_owned(), board.to_string().into())].into_iter().chain(keys).collect()
}

/// Adds what the outcome cost.
pub fn add_cost(object: &mut Value, report: &Report, time: Duration) {
    object["nodes"] = report.work.generated.into();
    object["seconds"] = (time.as_micros() as f64 / 1e6).into();
}
