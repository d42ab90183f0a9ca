//! The JSON keys that commands share.

use std::time::Duration;

use serde_json::{Value, json};
use tileslide::{Board, Notation, Outcome};

/// The object for a board's outcome.
pub fn outcome(board: &Board, outcome: &Outcome, notation: Notation, time: Duration) -> Value {
    let unanswered = |status: &str, reason: &dyn ToString| json!({"board": board.to_string(), "status": status, "reason": reason.to_string()});
    match outcome {
        Outcome::Solved(solution) => json!({
            "board": board.to_string(),
            "status": "solved",
            "moves": notation.write(solution.path(), board),
            "length": solution.length(),
            "optimal": solution.is_optimal(),
            "lower_bound": solution.lower_bound(),
            "nodes": solution.work().generated,
            "seconds": time.as_micros() as f64 / 1e6,
        }),
        Outcome::Unsolvable(parity) => unanswered("unsolvable", parity),
        Outcome::Unknown { limit, lower_bound, .. } => {
            let mut object = unanswered("unknown", limit);
            object["lower_bound"] = json!(lower_bound);
            object
        }
        _ => unanswered("unknown", &"the solver gave no answer"),
    }
}
