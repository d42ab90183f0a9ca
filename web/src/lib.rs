//! The library for JavaScript. Boards and settings come in as text, and are read as the program
//! reads them; answers go out as JSON. `page/tileslide.ts` puts types on both.

mod rules;
mod search;

use serde_json::Value;
use tileslide::{Board, Error, Goal, ReadOptions, Shape};

fn rows(board: &Board) -> Value {
    board.cells().chunks(board.shape().width()).collect()
}

fn shape(size: Option<String>) -> Result<Option<Shape>, Error> {
    size.map(|size| size.parse()).transpose()
}

/// The shape serves only a goal that shows none, so that rows of another shape are refused.
fn parse_goal(text: &str, shape: Shape) -> Result<Goal, Error> {
    Goal::parse(text, None).or_else(|_| Goal::parse(text, Some(shape)))
}

/// A board and its goal. A goal with look-alike tiles says how often each number comes.
fn board_and_goal(board: &str, goal: &str, size: Option<Shape>) -> Result<(Board, Goal), Error> {
    let mut options = ReadOptions::default();
    (options.size, options.goal) =
        (size, Goal::parse(goal, size).ok().filter(Goal::has_look_alikes));
    let board = options.read_board(board)?;
    let goal = parse_goal(goal, board.shape())?;
    Ok((board, goal))
}
