//! The calls that search, which can take long and belong in a worker.

use js_sys::Function;
use serde_json::json;
use tileslide::{Error, Guide, Outcome, Shuffler, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::request::{Options, Request};
use crate::{Fault, rows};

fn report(request: &Request, outcome: &Outcome) -> Result<String, Fault> {
    request.notation.check(request.goal())?;
    Ok(json!(request.notation.report(outcome, &request.board)).to_string())
}

#[wasm_bindgen]
pub fn solve(board: &str, options: &str, on_progress: Option<Function>) -> Result<String, Fault> {
    let request = Request::new(board, options, on_progress)?;
    report(&request, &request.solver.solve_with(&request.board, &request.watch)?)
}

#[wasm_bindgen]
pub fn guide(board: &str, options: &str, on_progress: Option<Function>) -> Result<String, Fault> {
    let Request { board, solver, watch, .. } = Request::new(board, options, on_progress)?;
    let outcome = solver.solve_with(&board, &watch)?;
    let solution =
        outcome.solution().ok_or_else(|| Fault(outcome.report().reason.unwrap_or_default()))?;
    Ok(json!(Guide::new(&board, solution.path(), solution.stages()).to_string()).to_string())
}

/// Null if there is no move to give.
#[wasm_bindgen]
pub fn hint(board: &str, options: &str, on_progress: Option<Function>) -> Result<String, Fault> {
    let Request { board, solver, watch, .. } = Request::new(board, options, on_progress)?;
    let hint = match solver.hint(&board, &watch) {
        Err(Error::Unsolvable(_) | Error::Stopped(_)) => None,
        hint => hint?,
    };
    let hint = hint.map(|hint| {
        json!({"move": hint.step.letter(), "tile": hint.tile, "moves_left": hint.moves_left, "optimal": hint.is_optimal})
    });
    Ok(json!(hint).to_string())
}

#[wasm_bindgen]
pub fn info(board: &str, options: &str, on_progress: Option<Function>) -> Result<String, Fault> {
    let Request { board, solver, notation, watch } = Request::new(board, options, on_progress)?;
    let info = solver.info(&board, &watch)?;
    let written =
        |paths: Vec<_>| Vec::from_iter(paths.iter().map(|path| notation.write(path, &board)));
    let facts = json!({
        "solvable": info.parity.is_solvable(),
        "reason": info.parity.to_string(),
        "lower_bound": info.lower_bound,
        "distance": info.distance,
        "next_moves": info.next_moves.map(written),
        "shortest_paths": info.shortest_paths.map(|count| count as f64),
    });
    Ok(facts.to_string())
}

#[wasm_bindgen]
pub fn grade(
    reviews: bool,
    moves: &str,
    board: &str,
    options: &str,
    on_progress: Option<Function>,
) -> Result<String, Fault> {
    let Request { board, solver, notation, watch } = Request::new(board, options, on_progress)?;
    let grade = if reviews { Solver::review } else { Solver::grade };
    let grade = grade(&solver, &board, moves, notation, &watch)?;
    let mut object = json!(grade);
    (object["board"], object["end_board"]) =
        (rows(&board), grade.end_board.as_ref().map(rows).into());
    Ok(object.to_string())
}

#[wasm_bindgen]
pub fn improve(
    moves: &str,
    board: &str,
    options: &str,
    on_progress: Option<Function>,
) -> Result<String, Fault> {
    let request = Request::new(board, options, on_progress)?;
    let path = request.notation.read(moves, &request.board)?;
    report(&request, &request.solver.improve(&request.board, &path, &request.watch)?)
}

#[wasm_bindgen]
pub struct Solutions {
    request: Request,
    paths: tileslide::Solutions,
}

#[wasm_bindgen]
impl Solutions {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str, options: &str) -> Result<Self, Fault> {
        let request = Request::new(board, options, None)?;
        Ok(Self { paths: request.solver.solutions(&request.board)?, request })
    }

    /// The next answer, or null.
    pub fn advance(
        &mut self,
        options: &str,
        on_progress: Option<Function>,
    ) -> Result<String, Fault> {
        let outcome = self.paths.next_with(&Options::new(options).watch(on_progress));
        outcome.map_or(Ok("null".to_owned()), |outcome| report(&self.request, &outcome))
    }
}

/// The rows of a solvable board: uniformly random, or else at a distance such as `5 9`.
#[wasm_bindgen]
pub fn generate(size: &str, options: &str, on_progress: Option<Function>) -> Result<String, Fault> {
    let (options, shape) = (Options::new(options), size.parse()?);
    let solver = options.solver(shape)?;
    let seed = options.text("seed").and_then(|seed| seed.parse().ok()).unwrap_or_default();
    let mut shuffler = Shuffler::new(shape, &solver.settings().goal, seed)?;
    let ends = |text: &str| {
        text.split_once(' ').and_then(|(a, b)| Some(a.parse().ok()?..=b.parse().ok()?))
    };
    let board = match options.text("distance").and_then(ends) {
        Some(distances) => {
            solver.generate(&mut shuffler, distances, &options.watch(on_progress))?
        }
        None => shuffler.solvable(),
    };
    Ok(rows(&board).to_string())
}
