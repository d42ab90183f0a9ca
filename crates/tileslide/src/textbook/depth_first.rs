//! Depth-first search with a stack, which remembers every board so as to take none twice.
//!
//! It follows the first move that leads somewhere new, so its paths wander: one of 100,000 moves is
//! no surprise on 3x3.

use super::expansion::Score;
use super::meter::Meter;
use super::rules::{Rules, Slide, path_of};
use super::visited::{Hashed, Visited};
use crate::board::{Path, Problem};
use crate::control::Limit;
use crate::settings::GoalTest;

pub(super) fn search(
    start: &Problem,
    rules: Rules,
    goal_test: GoalTest,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    let mut visited = Hashed::new(start, meter)?;
    let mut stack = vec![(visited.insert(start, Slide::NONE).expect("the set was empty"), 0)];
    // By board, the fewest moves in which it has been reached.
    let (mut depths, mut goal) = (vec![0], None);
    meter.reach(0, 1);
    loop {
        let bytes = size_of_val(stack.as_slice()) + size_of_val(depths.as_slice());
        meter.hold(visited.len(), visited.bytes() + bytes as u64)?;
        if let Some(goal) = goal {
            return Ok(path_of(visited.way_from_root(goal)));
        }
        let Some((id, depth)) = stack.pop() else { return Err(meter.exhausted()) };
        let mut state = visited.state(id);
        if state.is_solved() {
            goal = Some(state);
            continue;
        } else if depth == meter.depth_limit || depth > depths[id as usize] {
            continue;
        }
        let slides = Vec::from_iter(rules.slides(state.blank, visited.link(id)));
        meter.generate(slides.len())?;
        meter.expand(&state, Score::sum(depth, 0.0))?;
        // The preferred move goes on the stack last, so that it comes off first.
        for slide in slides.into_iter().rev() {
            slide.apply(&mut state);
            let next = visited.insert(&state, slide).unwrap_or_else(|known| known);
            let is_new = next as usize == depths.len();
            depths.extend(is_new.then_some(u32::MAX));
            if is_new || meter.limits_depth() && depth + 1 < depths[next as usize] {
                depths[next as usize] = depth + 1;
                visited.relink(next, slide);
                stack.push((next, depth + 1));
                meter.reach(depth + 1, stack.len());
            }
            if goal_test == GoalTest::Generated && state.is_solved() {
                goal = Some(state.clone());
            }
            slide.undone().apply(&mut state);
        }
    }
}
