//! Iterative deepening: IDA*, and plain IDDFS when the estimate is always zero.
//!
//! A depth-first search turns back wherever moves made plus the estimate exceed a bound. If it
//! fails, the lowest sum that it turned back at is the next bound. Only one path is ever held.
//!
//! A board other than the goal is at least a move from it, so none is expanded at the bound.

use super::evaluator::Evaluator;
use super::expansion::Score;
use super::meter::{Meter, TOLERANCE, rounded_up};
use super::rules::{Rules, Slide, path_of};
use crate::board::{Path, Problem};
use crate::control::Limit;

pub(super) fn search(
    start: &Problem,
    rules: Rules,
    mut evaluator: Evaluator<'_>,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    meter.hold(1, 0)?;
    meter.reach(0, 1);
    if start.is_solved() {
        return Ok(Path::default());
    }
    let mut state = start.clone();
    let least_left = |h: f64, state: &Problem| if h == 0.0 && !state.is_solved() { 1.0 } else { h };
    let first_estimate = evaluator.estimate(start)?;
    let mut bound = rounded_up(least_left(first_estimate, start));
    while bound < f64::INFINITY && meter.depth_limit > 0 {
        meter.prove(bound)?;
        meter.expand(start, Score::sum(0, first_estimate))?;
        let mut next_bound = f64::INFINITY;
        // For each board on the path: the slide that reached it, and those still to be tried.
        // A stack of our own, since paths on large boards are too long for recursion.
        let mut stack = vec![(Slide::NONE, rules.slides(state.blank, Slide::NONE))];
        while let Some((last, untried)) = stack.last_mut() {
            let Some(slide) = untried.next() else {
                last.undone().apply(&mut state);
                stack.pop();
                continue;
            };
            meter.generate(1)?;
            meter.reach(stack.len() as u32, stack.len() + 1);
            meter.hold(stack.len() + 1, size_of_val(stack.as_slice()) as u64)?;
            slide.apply(&mut state);
            let (g, h) = (stack.len() as u32, evaluator.estimate(&state)?);
            let f = f64::from(g) + least_left(h, &state);
            if f > bound + TOLERANCE {
                next_bound = next_bound.min(f);
                slide.undone().apply(&mut state);
            } else if state.is_solved() {
                return Ok(path_of(stack.iter().map(|&(slide, _)| slide).chain([slide])));
            } else if g == meter.depth_limit {
                slide.undone().apply(&mut state);
            } else {
                meter.expand(&state, Score::sum(g, h))?;
                stack.push((slide, rules.slides(state.blank, slide)));
            }
        }
        bound = rounded_up(next_bound);
    }
    Err(meter.exhausted())
}
