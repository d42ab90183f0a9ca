//! Beam search: breadth-first search that keeps only the most promising boards at each depth.
//!
//! A board that was kept is never taken again, so the search ends. One that was dropped may return.

use super::evaluator::Evaluator;
use super::expansion::Score;
use super::meter::Meter;
use super::rules::{Rules, Slide, path_of};
use super::visited::{Hashed, Id, Visited};
use crate::board::{Path, Problem};
use crate::control::Limit;

pub(super) fn search(
    start: &Problem,
    rules: Rules,
    width: usize,
    mut evaluator: Evaluator<'_>,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    meter.reach(0, 1);
    meter.hold(1, 0)?;
    if start.is_solved() {
        return Ok(Path::default());
    }
    let mut kept = Hashed::new(start, meter)?;
    let root = kept.insert(start, Slide::NONE).expect("the set was empty");
    let (mut beam, mut has_dropped) = (vec![(evaluator.estimate(start)?, root)], false);
    for depth in 0..meter.depth_limit {
        if !has_dropped {
            // So far this is breadth-first search.
            meter.prove(f64::from(depth) + 1.0)?;
        }
        let mut successors = Hashed::new(start, meter)?;
        for &(h, id) in &beam {
            let mut state = kept.state(id);
            let slides = rules.slides(state.blank, kept.link(id));
            meter.generate(slides.total())?;
            meter.expand(&state, Score { f: h, ..Score::sum(depth, h) })?;
            meter.reach(depth + 1, beam.len());
            for slide in slides {
                slide.apply(&mut state);
                if state.is_solved() {
                    kept.insert(&state, slide).expect("the goal is new");
                    return Ok(path_of(kept.way_from_root(state)));
                } else if kept.find(&state).is_none() && successors.insert(&state, slide).is_ok() {
                    evaluator.push(&state)?;
                }
                slide.undone().apply(&mut state);
            }
            // Each successor is ranked, and may be copied.
            meter.hold(kept.len() + successors.len(), kept.bytes() + 2 * successors.bytes())?;
        }
        let mut ranked: Vec<(f64, Id)> = evaluator.drain()?.zip(0..).collect();
        // The sort is stable, so ties go to the older.
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        has_dropped |= ranked.len() > width;
        let keep = |(h, id)| {
            (h, kept.insert(&successors.state(id), successors.link(id)).expect("it is new"))
        };
        beam = ranked.into_iter().take(width).map(keep).collect();
        if beam.is_empty() {
            return Err(Limit::Width);
        }
    }
    Err(if has_dropped { Limit::Depth } else { meter.exhausted() })
}
