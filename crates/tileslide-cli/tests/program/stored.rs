//! Tables and checkpoints that releases wrote. Each has a folder in `stored`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::harness::{Sandbox, run};

/// One of the 17 boards that need 80 moves, by Korf and Schultze (2005).
const HARDEST: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

#[test]
fn stored_tables_are_used_as_they_are_and_never_evicted() {
    let (sandbox, mut tables) = (Sandbox::new(), Vec::new());
    fs::create_dir(sandbox.path("cache")).unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/program/stored/a846400/tables");
    for file in stored.read_dir().unwrap().map(Result::unwrap) {
        let (path, bytes) = (sandbox.path("cache").join(file.file_name()), fs::read(file.path()));
        fs::write(&path, bytes.as_ref().unwrap()).unwrap();
        tables.push((path, bytes.unwrap()));
    }
    for option in ["--goal=last", "--metric=multi", "--goal=top-row", "--goal=1 1 2/2 3 0"] {
        let census = ["census", "--size", "3x2", option];
        let counted = sandbox.run(&census, "");
        assert_eq!((counted.out, &*counted.err), (run(&census, "").ok(), ""));
        // This would add a table if it did not find its own among them.
        sandbox.run(&["tables", "build", "--size", "3x2", option], "").ok();
    }
    assert_eq!(sandbox.run(&["tables", "list"], "").ok().matches("  kept  ").count(), 4);
    assert!(tables.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
}

fn resumed(stored: &str, options: &[&str], boards: &str) -> Vec<Value> {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("saved"), stored).unwrap();
    let solve = ["solve", "--optimal", "--checkpoint", "saved", "--format", "json"];
    let run = sandbox.run(&[&solve, options].concat(), boards);
    run.out.lines().map(|line| line.parse().unwrap()).collect()
}

const FROM_GOAL: &str = include_str!("stored/a846400/from-goal.checkpoint");
const AT_ONCE: [&str; 4] = ["--time-limit", "0", "--memory", "0"];

/// With no time to search, a bound or a path can only have come from the file.
#[test]
fn stored_checkpoints_keep_their_bounds_and_paths() {
    assert_eq!(resumed(FROM_GOAL, &AT_ONCE, HARDEST)[0]["lower_bound"], 74);
    let stored = include_str!("stored/a846400/partial-goal.checkpoint");
    let options = [&AT_ONCE[..], &["--goal", "fringes"]].concat();
    let answers = resumed(stored, &options, &format!("2 3 4/1 5 0/7 6 8\n{HARDEST}"));
    assert!(answers[0]["moves"] == "d" && answers[1]["lower_bound"] == 38, "{answers:?}");
}

#[test]
#[ignore = "slow"]
fn a_stored_search_from_the_goal_ends_with_the_published_length() {
    assert_eq!(resumed(FROM_GOAL, &["--prefer", "any"], HARDEST)[0]["length"], 80);
}

/// Three tiles are alike. Of the three solvable ways to number them, the best needs 74 moves.
#[test]
#[ignore = "slow"]
fn a_stored_search_by_whole_goals_keeps_its_bound_and_ends_with_the_least_length() {
    let stored = include_str!("stored/0.2.0/whole-goals.checkpoint");
    let goal = ["--goal", "1 2 3 4/5 6 7 8/9 10 11 12/13 13 13 0"];
    let board = "0 12 9 13/13 11 10 13/3 7 2 5/4 8 6 1";
    assert_eq!(resumed(stored, &[&AT_ONCE[..], &goal].concat(), board)[0]["lower_bound"], 72);
    assert_eq!(resumed(stored, &goal, board)[0]["length"], 74);
}
