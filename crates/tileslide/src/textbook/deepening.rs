//! Iterative deepening: IDA*, and plain IDDFS when the estimate is always zero.
//!
//! A depth-first search turns back wherever moves made plus the estimate exceed a bound. If it
//! fails, the lowest sum that it turned back at is the next bound. Only one path is ever held.

use super::meter::Meter;
use super::rules::{Rules, Slide, path_of};
use crate::board::{Path, Problem};
use crate::control::Limit;

pub(crate) fn search(
    start: &Problem,
    rules: Rules,
    estimate: impl Fn(&Problem) -> u32,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    meter.hold(1, 0)?;
    if start.is_solved() {
        return Ok(Path::default());
    }
    let mut state = start.clone();
    let mut bound = estimate(start).max(1);
    loop {
        meter.lower_bound = bound;
        meter.expand()?;
        let mut next_bound = u32::MAX;
        // For each board on the path: the slide that reached it, and those still to be tried.
        // A stack of our own, since paths on large boards are too long for recursion.
        let mut stack = vec![(Slide::NONE, rules.slides(state.blank, Slide::NONE))];
        while let Some((last, untried)) = stack.last_mut() {
            let Some(slide) = untried.next() else {
                last.undone().apply(&mut state);
                stack.pop();
                continue;
            };
            meter.generate();
            meter.hold(stack.len() + 1, size_of_val(stack.as_slice()) as u64)?;
            slide.apply(&mut state);
            let (g, h) = (stack.len() as u32, estimate(&state));
            if g + h > bound {
                next_bound = next_bound.min(g + h);
                slide.undone().apply(&mut state);
            } else if h == 0 && state.is_solved() {
                return Ok(path_of(stack.iter().map(|&(slide, _)| slide).chain([slide])));
            } else {
                meter.expand()?;
                stack.push((slide, rules.slides(state.blank, slide)));
            }
        }
        bound = next_bound;
    }
}
