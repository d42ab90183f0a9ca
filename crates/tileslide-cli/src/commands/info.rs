//! `tileslide info`

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;
use serde_json::{Value, json};
use tileslide::{Board, Notation};

use crate::args::{NotationArg, SolverArgs};
use crate::cases::solver_for;
use crate::input::Input;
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
        let goal = self.solver.goal.named(&self.input.options())?;
        let solver = self.solver.solver_with(goal.as_ref(), |_| {})?;
        self.notation.notation.check(&solver.settings().goal)?;
        let (mut is_first, mut lone) = (true, None);
        let status = self.input.answer_each(self.format, goal, |board, goal, out| {
            let solver = solver_for(&solver, goal);
            let info = solver.info(board, &Watch::start(None))?;
            let mut facts = facts(board, &info, self.notation.notation);
            let heuristics = solver.heuristics(board, &Watch::start(None))?;
            facts["heuristics"] = heuristics
                .into_iter()
                .map(|(heuristic, value)| (heuristic.name(), value))
                .collect();
            if let Some(goal) = goal {
                facts["goal"] = goal.to_string().into();
            }
            lone = is_first.then(|| (board.clone(), solver.settings().goal.clone()));
            if self.format == TextOrJson::Json {
                writeln!(out, "{facts}")?;
            } else {
                if !is_first {
                    writeln!(out)?;
                }
                write_text(&facts, out)?;
            }
            is_first = false;
            Ok(Status::Done)
        })?;
        lone.inspect(|(board, goal)| output::note_advice(board, goal));
        Ok(status)
    }
}

fn facts(board: &Board, info: &tileslide::Info, notation: Notation) -> Value {
    let status = match info.distance {
        Some(_) => "solved",
        None if info.parity.is_solvable() => "unknown",
        None => "unsolvable",
    };
    let written =
        |paths: &Vec<_>| Vec::from_iter(paths.iter().map(|path| notation.write(path, board)));
    json!({
        "board": board.to_string(),
        "status": status,
        "solvable": info.parity.is_solvable(),
        "reason": info.parity.to_string(),
        "rank": board.rank().ok().map(|rank| rank.to_string()),
        "lower_bound": info.lower_bound,
        "length": info.distance,
        "next_moves": info.next_moves.as_ref().map(written),
        "shortest_paths": info.shortest_paths.map(|count| count.to_string()),
        "proof_seconds": info.proof_time.map(|time| time.as_secs_f64().ceil() as u64),
    })
}

fn write_text(facts: &Value, out: &mut dyn Write) -> io::Result<()> {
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
    for (label, key) in ROWS.into_iter().filter(|(_, key)| !facts[key].is_null()) {
        writeln!(out, "{label:17}{}", plain(&facts[key]))?;
    }
    if let Some(seconds) = facts["proof_seconds"].as_u64() {
        let time = HumanDuration(Duration::from_secs(seconds));
        writeln!(out, "{:17}about {time} with solve --optimal", "proof")?;
    }
    Ok(())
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
