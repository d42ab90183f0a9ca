//! `tileslide info`

use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;
use serde_json::{Value, json};
use tileslide::{Error, Notation, Puzzle, Solver};

use crate::args::{NotationArg, SolverArgs};
use crate::input::Input;
use crate::json::{self, Object};
use crate::output::{self, Status, TextOrJson};
use crate::watch::Watch;

/// Say whether each board is solvable, how hard, and its best moves
///
/// What would take more than a few seconds to find is left out, or null in JSON.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tileslide info -b '2 3 4/1 5 0/7 6 8'")]
pub struct Info {
    #[command(flatten)]
    input: Input,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Info {
    pub fn run(self) -> Result<Status> {
        let (options, notation) = (self.input.options(&self.solver.goal)?, self.notation.get());
        let solver = self.solver.solver_with(options.goal.clone(), |_| {})?;
        notation.check(&solver.settings().goal, options.size)?;
        let (mut is_first, mut lone) = (true, None);
        let status = self.input.answer_each(options, self.format, |puzzle, fields| {
            notation.check(puzzle.goal(), Some(puzzle.board().shape()))?;
            let facts = facts(&solver, puzzle, notation)?;
            lone = is_first.then(|| puzzle.clone());
            Ok(match (self.format, std::mem::take(&mut is_first)) {
                (TextOrJson::Json, _) => {
                    let object = Object::of(fields, puzzle, self.input.column.as_deref());
                    object.in_terms(self.solver.metric(), notation).with(facts).text()
                }
                (TextOrJson::Text, true) => text(puzzle, facts),
                (TextOrJson::Text, false) => format!("\n{}", text(puzzle, facts)),
            })
        })?;
        lone.inspect(output::note_advice);
        Ok(status)
    }
}

fn facts(solver: &Solver, puzzle: &Puzzle, notation: Notation) -> Result<Value, Error> {
    let (board, info) = (puzzle.board(), solver.info(puzzle, &Watch::start(None))?);
    let status = match info.distance {
        Some(_) => "solved",
        None if info.parity.is_solvable() => "unknown",
        None => "unsolvable",
    };
    let written =
        |paths: Vec<_>| Vec::from_iter(paths.iter().map(|path| notation.write(path, board)));
    let heuristics = solver.heuristics(puzzle, &Watch::start(None))?.into_iter();
    Ok(json!({
        "status": status,
        "solvable": info.parity.is_solvable(),
        "reason": info.parity.to_string(),
        "rank": board.rank().ok().map(|rank| rank.to_string()),
        "lower_bound": info.lower_bound,
        "length": info.distance,
        "next_moves": info.next_moves.map(written),
        "shortest_paths": info.shortest_paths.map(|count| count.to_string()),
        "proof_seconds": info.proof_seconds.map(|seconds| seconds.ceil() as u64),
        "heuristics": Value::from_iter(heuristics.map(|(named, value)| (named.name(), value.map(json::estimate)))),
    }))
}

fn text(puzzle: &Puzzle, mut facts: Value) -> String {
    (facts["board"], facts["goal"]) = (json!(puzzle.board()), json!(puzzle.own_goal()));
    const ROWS: [(&str, &str); 10] = [
        ("board", "board"),
        ("goal", "goal"),
        ("solvable", "solvable"),
        ("because", "reason"),
        ("rank", "rank"),
        ("heuristics", "heuristics"),
        ("lower bound", "lower_bound"),
        ("distance", "length"),
        ("best next moves", "next_moves"),
        ("shortest paths", "shortest_paths"),
    ];
    let rows = ROWS.into_iter().filter(|(_, key)| !facts[key].is_null());
    let rows = rows.map(|(label, key)| (label, plain(&facts[key])));
    let proof = facts["proof_seconds"].as_u64().map(|seconds| {
        (
            "proof",
            format!("about {} with solve --optimal", HumanDuration(Duration::from_secs(seconds))),
        )
    });
    rows.chain(proof).map(|(label, value)| format!("{label:17}{value}\n")).collect()
}

fn plain(value: &Value) -> String {
    match value {
        Value::Bool(true) => "yes".to_owned(),
        Value::Bool(false) => "no".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => Vec::from_iter(items.iter().map(plain)).join(", "),
        Value::Object(items) => {
            let known = items.iter().filter(|(_, value)| !value.is_null());
            Vec::from_iter(known.map(|(name, value)| format!("{name} {value}"))).join(", ")
        }
        other => other.to_string(),
    }
}
