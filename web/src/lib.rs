//! The library for JavaScript. Boards, moves and options come in as text, and are read as the program
//! reads them; answers go out as JSON. `page/tileslide.ts` puts types on both.

mod photo;
mod request;
mod rules;
mod search;

use serde_json::Value;
use tileslide::{Board, Error};
use wasm_bindgen::prelude::{JsError, JsValue};

/// The program's flags in messages, and what stands for each here.
const FLAGS: [(&str, &str); 5] = [
    (", or name its sign with --blank", ""),
    ("; if this is a table, name the boards' column with --column", ""),
    ("a --goal", "a goal"),
    ("--goal", "the goal's setting"),
    ("--size", "the size"),
];

/// The message of an `Error` that is thrown.
pub struct Fault(String);

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(without_flags(&error.to_string()))
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(message): Fault) -> Self {
        JsError::new(&message).into()
    }
}

fn without_flags(message: &str) -> String {
    FLAGS.iter().fold(message.to_owned(), |message, (flag, words)| message.replace(flag, words))
}

fn rows(board: &Board) -> Value {
    board.cells().chunks(board.shape().width()).collect()
}
