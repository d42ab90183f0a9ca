//! Moves and whole replies. A path that is read in one notation has to read back from every other.

#![no_main]

use tileslide::Notation::{Arrows, Blank, Boards, Numbers, Tile, Words};
use tileslide::{Board, Goal, Metric, Notation, Path};
use tileslide_fuzz::{check_message, in_bounded_memory, text_and_choice};

const NOTATIONS: [Notation; 6] = [Blank, Tile, Arrows, Numbers, Words, Boards];
const BOARDS: [&str; 4] =
    ["1 2 3/4 0 5/7 8 6", "1 2/0 3", "0 1 2/3 -1 4", "1 2 3 4/5 0 6 8/9 10 7 11/13 14 15 12"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| in_bounded_memory(input, || {
    let (text, choice) = text_and_choice(input);
    let (text, board) = (String::from_utf8_lossy(text), BOARDS[choice % 4].parse().unwrap());
    let metric = [Metric::Single, Metric::Multi][choice / 4 % 2];
    let notation = NOTATIONS[choice / 8 % NOTATIONS.len()];
    check_path(notation, &text, &board);
    let verdict = notation.verify_in(metric, &text, &board, &Goal::Last);
    assert_eq!(verdict.correct, verdict.fault.inspect(|fault| check_message(fault)).is_none());
    assert!(!verdict.reaches_goal || Goal::Last.is_met_by(&verdict.end_board.unwrap()).unwrap());
    if let Ok(puzzle) = notation.puzzle_solved_by(&text, board.shape(), &Goal::Last) {
        assert!(notation.verify(&text, puzzle.board(), &Goal::Last).correct);
    }
    if let Ok(path) = text.parse::<Path>() {
        assert_eq!(path.to_string().parse(), Ok(path));
    }
}));

fn check_path(notation: Notation, text: &str, board: &Board) {
    let Ok(path) = notation.read(text, board).inspect_err(|error| check_message(error)) else {
        return;
    };
    assert_eq!(notation.play(text, board).unwrap(), board.after(&path).unwrap());
    for other in NOTATIONS {
        assert_eq!(other.read(&other.write(&path, board), board).as_ref(), Ok(&path), "{other}");
    }
}
