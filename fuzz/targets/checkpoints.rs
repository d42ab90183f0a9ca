//! Checkpoints. The input is the JSON of their boards, which gets a true checksum; or else a whole file.

#![no_main]

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use tempfile::TempDir;
use tileslide::{Board, Checkpoint, Goal, Metric, Solver, TimeLimit};
use tileslide_fuzz::{check_message, in_bounded_memory, text_and_choice};
use xxhash_rust::xxh3::xxh3_64;

const BOARDS: [&str; 2] = ["1 2 3/4 0 5/7 8 6", "1 2 3 4/6 10 7 8/5 0 11 12/9 13 14 15"];
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().optimal(true).memory(16 << 20));

libfuzzer_sys::fuzz_target!(|input: &[u8]| in_bounded_memory(input, || {
    let (text, choice) = text_and_choice(input);
    let metric = [Metric::Single, Metric::Multi][choice % 2];
    let goal = [Goal::Last, Goal::Fringes][choice / 2 % 2].clone();
    let solver = SOLVER.clone().metric(metric).goal(goal.clone());
    let boards = BOARDS.map(|board| board.parse::<Board>().unwrap());
    let file = FOLDER.path().join("saved");
    let (open, read) = (|| Checkpoint::open(&file, &solver, &boards), || fs::read(&file).unwrap());

    let _ = fs::remove_file(&file);
    drop(open().unwrap());
    let bytes = if choice < 128 { with_boards(&read(), text) } else { text.to_vec() };
    fs::write(&file, &bytes).unwrap();
    let Ok(mut checkpoint) = open().inspect_err(|error| check_message(error)) else {
        return assert!(read() == bytes, "a refused file has changed");
    };
    checkpoint.save().unwrap();
    drop(checkpoint);
    let (saved, mut checkpoint) = (read(), open().unwrap());
    checkpoint.save().unwrap();
    assert!(read() == saved);
    for (index, board) in boards.iter().enumerate() {
        let outcome = checkpoint.solve(index, &TimeLimit::new(Duration::from_millis(5))).unwrap();
        let end = outcome.solution().map(|solution| board.after(solution.path()).unwrap());
        assert!(end.is_none_or(|end| goal.is_met_by(&end).unwrap()));
    }
    checkpoint.save().unwrap();
    drop(checkpoint);
    open().unwrap();
}));

/// A checkpoint with other progress than that of a new one, which has none.
fn with_boards(new: &[u8], boards: &[u8]) -> Vec<u8> {
    let json = str::from_utf8(new).unwrap().lines().nth(1).unwrap();
    let json = json.replace("{}", &String::from_utf8_lossy(boards));
    format!("tileslide checkpoint 3 {:016x}\n{json}\n", xxh3_64(json.as_bytes())).into()
}
