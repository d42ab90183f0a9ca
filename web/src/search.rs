//! The calls that search, which can take long and belong in a worker.

use js_sys::{Array, Uint32Array};
use serde_json::json;
use tileslide::generate::{Selection, parse_seed};
use tileslide::io::Guide;
use tileslide::{Error, Goal, Outcome, Puzzle, Shuffler, Solver};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::call::Call;
use crate::{Answer, Fault, rows, rows_as_written, to_js};

fn report(call: &Call, puzzle: &Puzzle, outcome: &Outcome) -> Answer {
    let notation = call.notation()?;
    notation.check(puzzle.goal(), Some(puzzle.board().shape()))?;
    Ok(to_js(notation.report(outcome, puzzle.board())))
}

#[wasm_bindgen]
pub fn solve(call: &Call) -> Answer {
    let puzzle = call.puzzle()?;
    report(call, &puzzle, &call.solver()?.solve_with(&puzzle, &call.watch())?)
}

#[wasm_bindgen]
pub fn guide(call: &Call) -> Answer {
    let puzzle = call.puzzle()?;
    let outcome = call.solver()?.solve_with(&puzzle, &call.watch())?;
    let solution =
        outcome.solution().ok_or_else(|| Fault(outcome.report().reason.unwrap_or_default()))?;
    Ok(Guide::new(puzzle.board(), solution.path(), solution.stages()).to_string().into())
}

#[wasm_bindgen]
pub fn hint(call: &Call) -> Answer {
    match call.solver()?.hint(&call.puzzle()?, &call.watch()) {
        Err(Error::Unsolvable(_) | Error::Stopped(_)) => Ok(JsValue::NULL),
        hint => Ok(to_js(hint?)),
    }
}

#[wasm_bindgen]
pub fn info(call: &Call) -> Answer {
    let (puzzle, notation) = (call.puzzle()?, call.notation()?);
    notation.check(&Goal::Last, Some(puzzle.board().shape()))?;
    let mut info = call.solver()?.info(&puzzle, &call.watch())?;
    // The count may take 128 bits, which JSON's values lack.
    let count = info.shortest_paths.take().map(|count| count as f64);
    let mut object = json!(info);
    object["shortest_paths"] = count.into();
    for (index, path) in info.next_moves.iter().flatten().enumerate() {
        object["next_moves"][index] = notation.write(path, puzzle.board()).into();
    }
    // The forecast assumes the speed of native code.
    object.as_object_mut().map(|fields| fields.shift_remove("proof_seconds"));
    Ok(to_js(object))
}

#[wasm_bindgen]
pub fn grade(reviews: bool, call: &Call) -> Answer {
    let (puzzle, moves) = (call.puzzle()?, call.text("moves"));
    let grade = if reviews { Solver::review } else { Solver::grade };
    let verdict = grade(&call.solver()?, &puzzle, &moves, call.notation()?, &call.watch())?;
    let mut object = json!(verdict);
    (object["board"], object["moves"]) = (rows_as_written(puzzle.board()), moves.into());
    object["end_board"] = verdict.end_board.as_ref().map(rows_as_written).into();
    Ok(to_js(object))
}

#[wasm_bindgen]
pub fn improve(call: &Call) -> Answer {
    let puzzle = call.puzzle()?;
    let path = call.notation()?.read(&call.text("moves"), puzzle.board())?;
    report(call, &puzzle, &call.solver()?.improve(&puzzle, &path, &call.watch())?)
}

#[wasm_bindgen]
pub struct Solutions {
    call: Call,
    puzzle: Puzzle,
    paths: tileslide::Solutions,
}

#[wasm_bindgen]
pub fn solutions(call: Call) -> Result<Solutions, Fault> {
    let puzzle = call.puzzle()?;
    Ok(Solutions { paths: call.solver()?.solutions(&puzzle)?, call, puzzle })
}

#[wasm_bindgen]
impl Solutions {
    /// The next answer, or null. Each has the whole time limit.
    pub fn advance(&mut self) -> Answer {
        let outcome = self.paths.next_with(&self.call.watch());
        outcome.map_or(Ok(JsValue::NULL), |outcome| report(&self.call, &self.puzzle, &outcome))
    }
}

/// The rows of each board of a selection. A range is its least and its most.
#[wasm_bindgen]
pub fn generate(call: &Call) -> Answer {
    let (solver, goal) = (call.solver()?, call.goal("goal")?.unwrap_or_default());
    let seed = parse_seed(&call.get("seed").as_string().unwrap_or_default())?;
    let shuffler = Shuffler::new(call.text("size").parse()?, &goal, seed)?;
    let range = |name| match Uint32Array::new(&call.get(name)).to_vec()[..] {
        [least, most] => Some(least..=most),
        _ => None,
    };
    let mut wanted = Selection::default();
    wanted.count = call.get("count").as_f64().map_or(1, |count| count as u64);
    (wanted.distances, wanted.scramble) = (range("distance"), range("scramble"));
    wanted.blank_home = call.get("blankHome").is_truthy();
    wanted.unique = call.get("unique").is_truthy();
    let (watch, all) = (call.watch(), Array::new());
    for board in wanted.boards(&solver, shuffler, &watch)? {
        all.push(&to_js(rows(&board?)));
    }
    Ok(all.into())
}
