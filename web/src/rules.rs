//! Reading boards and moving tiles. All of it is quick enough for a page's main thread.

use serde_json::json;
use tileslide::{Board, Goal, Move, Notation, Path, Picture};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{board_and_goal, parse_goal, rows, shape};

/// The rows of the one board in a text.
#[wasm_bindgen]
pub fn read(text: &str, size: Option<String>, goal: &str) -> Result<String, JsError> {
    Ok(rows(&board_and_goal(text, goal, shape(size)?)?.0).to_string())
}

/// The rows of a board that meets a goal.
#[wasm_bindgen]
pub fn goal_board(goal: &str, size: &str) -> Result<String, JsError> {
    let shape = size.parse()?;
    Ok(rows(&parse_goal(goal, shape)?.example(shape)?).to_string())
}

/// Whether a board is solved, why it is unsolvable if it is, and the colours of its tiles.
#[wasm_bindgen]
pub fn inspect(board: &str, goal: &str) -> Result<String, JsError> {
    let (board, goal) = board_and_goal(board, goal, None)?;
    let parity = board.parity(&goal)?;
    let other_goal = [Goal::Last, Goal::First, Goal::Snail]
        .into_iter()
        .find(|other| board.parity(other).is_ok_and(|parity| parity.is_solvable()));
    let unsolvable = (!parity.is_solvable()).then(|| {
        json!({"reason": parity.to_string(), "otherGoal": other_goal.map(|goal| goal.to_string())})
    });
    let facts = json!({
        "solved": goal.is_met_by(&board)?,
        "unsolvable": unsolvable,
        "colours": Picture::new(&board, &goal)?.colours(),
    });
    Ok(facts.to_string())
}

/// The rows of the board after some moves of the blank.
#[wasm_bindgen]
pub fn play(board: &str, moves: &str, goal: &str) -> Result<String, JsError> {
    let (board, _) = board_and_goal(board, goal, None)?;
    Ok(rows(&board.after(&Notation::Blank.read(moves, &board)?)?).to_string())
}

/// The tiles that some moves of the blank slide, as far as the moves are legal.
#[wasm_bindgen]
pub fn tiles_moved(board: &str, moves: &str, goal: &str) -> Result<Vec<u16>, JsError> {
    let (mut board, _) = board_and_goal(board, goal, None)?;
    let path = Notation::Blank.read(moves, &board)?;
    Ok(path.moves().iter().map_while(|&step| board.slide(step)).collect())
}

/// The moves that push a tile towards the blank: none unless they share a row or a column.
#[wasm_bindgen]
pub fn moves_to_push(board: &str, tile: u16) -> Result<String, JsError> {
    let board = Board::parse(board, None)?;
    let run = Move::ALL.into_iter().find_map(|step| {
        let mut board = board.clone();
        let before = std::iter::from_fn(|| board.slide(step)).position(|slid| slid == tile)?;
        Some(vec![step; before + 1])
    });
    Ok(Path::from(run.unwrap_or_default()).to_string())
}

/// The moves that take some moves back.
#[wasm_bindgen]
pub fn undo(moves: &str) -> String {
    moves.chars().rev().filter_map(Move::from_letter).map(|step| step.opposite().letter()).collect()
}
