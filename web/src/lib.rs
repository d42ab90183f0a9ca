//! The library for JavaScript. Each function takes one [`call::Call`], and gives the library's result
//! as a JavaScript value. `page/tileslide.ts` puts types on both.

mod call;
mod photo;
mod rules;
mod search;
mod watch;

use heck::ToLowerCamelCase;
use js_sys::JSON;
use serde::Serialize;
use serde_json::{Value, json};
use tileslide::board::Remedy;
use tileslide::{Board, Error};
use wasm_bindgen::prelude::{JsError, JsValue};

type Answer = Result<JsValue, Fault>;

/// The message of an `Error` that is thrown.
pub struct Fault(String);

/// The page's player and a JavaScript caller read the same advice, so it names no control or option.
impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let advice = match error.remedy() {
            Some(Remedy::Size) => ": give the size, or the board in rows",
            Some(Remedy::Blank) => "; write the blank as 0",
            Some(Remedy::Column) => "; if this is a table, give only the board's cells",
            Some(Remedy::Goal) => ": leave out those two lines, and set the goal separately",
            Some(Remedy::LookAlikeGoal) => "; if tiles look alike, give a goal that has them",
            Some(Remedy::Scramble) => "; a scramble makes that many random moves at any size",
            Some(Remedy::Pairs) | None => "",
        };
        Self(format!("{error}{advice}"))
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(message): Fault) -> Self {
        JsError::new(&message).into()
    }
}

/// A result with its keys in camel case.
fn to_js(result: impl Serialize) -> JsValue {
    JSON::parse(&camel_case(json!(result)).to_string()).expect("serde_json writes JSON")
}

fn camel_case(value: Value) -> Value {
    let field = |(key, value): (String, Value)| (key.to_lower_camel_case(), camel_case(value));
    match value {
        Value::Object(fields) => fields.into_iter().map(field).collect(),
        Value::Array(items) => items.into_iter().map(camel_case).collect(),
        plain => plain,
    }
}

fn rows(board: &Board) -> Value {
    board.cells().chunks(board.shape().width()).collect()
}

/// The rows with the tiles numbered as the caller's were, and so with -1 for the blank if from 0.
fn rows_as_written(board: &Board) -> Value {
    let number = |&tile: &u16| i32::from(tile) + i32::from(board.number(1)) - 1;
    board
        .cells()
        .chunks(board.shape().width())
        .map(|row| Value::from_iter(row.iter().map(number)))
        .collect()
}
