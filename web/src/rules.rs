//! Reading boards and moving tiles. All of it is quick enough for a page's main thread.

use serde_json::json;
use tileslide::{BoardReader, Entry, Picture, Rewrite};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::request::{Options, Request};
use crate::{Fault, rows, without_flags};

/// The rows of the one board in a text.
#[wasm_bindgen]
pub fn read(text: &str, options: &str) -> Result<String, Fault> {
    Ok(rows(&Options::new(options).board(text)?).to_string())
}

/// The same, with the goal that the text gives it and the reader's notes.
#[wasm_bindgen]
pub fn read_with_notes(text: &str, options: &str) -> Result<String, Fault> {
    let (options, mut found, mut notes) = (Options::new(options), None, Vec::new());
    for entry in BoardReader::with_options(text.as_bytes(), options.for_reading()?).flatten() {
        match entry {
            Entry::Board { board, goal, .. } if found.is_none() => found = Some((board, goal)),
            Entry::Note { text, .. } => notes.push(without_flags(&text)),
            Entry::Title { line, .. } => notes.push(format!("line {line} was skipped as a title")),
            // Reading one board gives the fault its words.
            _ => _ = options.board(text)?,
        }
    }
    let (board, goal) = found.map_or_else(|| options.board(text).map(|board| (board, None)), Ok)?;
    Ok(json!({"board": rows(&board), "goal": goal, "notes": notes}).to_string())
}

/// The goal as the library writes it, and the rows of a board that meets it.
#[wasm_bindgen]
pub fn goal_example(size: &str, options: &str) -> Result<String, Fault> {
    let shape = size.parse()?;
    let goal = Options::new(options).goal(Some(shape))?;
    Ok(json!({"goal": goal.to_string(), "board": rows(&goal.example(shape)?)}).to_string())
}

/// Whether a board is solved, what may be wrong if it is unsolvable, and the colours of its tiles.
#[wasm_bindgen]
pub fn inspect(board: &str, options: &str) -> Result<String, Fault> {
    let request = Request::new(board, options, None)?;
    let (board, goal) = (&request.board, request.goal());
    let unsolvable = board.advice(goal).map(|advice| {
        let others = Vec::from_iter(advice.other_goals.iter().map(ToString::to_string));
        json!({"advice": advice.to_string(), "swapped": advice.swapped, "other_goals": others})
    });
    let facts = json!({
        "solved": goal.is_met_by(board)?,
        "unsolvable": unsolvable,
        "colours": Picture::new(board, goal)?.colours(),
    });
    Ok(facts.to_string())
}

/// The rows of the board after some moves.
#[wasm_bindgen]
pub fn play(moves: &str, board: &str, options: &str) -> Result<String, Fault> {
    let options = Options::new(options);
    Ok(rows(&options.notation()?.play(moves, &options.board(board)?)?).to_string())
}

/// `board` is empty if there is none.
#[wasm_bindgen]
pub fn rewrite(moves: &str, board: &str, options: &str) -> Result<String, Fault> {
    let (options, mut rewrite) = (Options::new(options), Rewrite::default());
    (rewrite.from, rewrite.to) = (options.notation()?, options.parsed("to")?);
    (rewrite.invert, rewrite.simplify) = (options.is_set("invert"), options.is_set("simplify"));
    let board = (!board.is_empty()).then(|| options.board(board)).transpose()?;
    Ok(json!(rewrite.apply(moves, board.as_ref())?).to_string())
}
