//! Breadth-first search: from the board, from the goal, or from both.
//!
//! A queue hands out boards in the order in which they were reached, so all boards at one distance
//! from the root come before any at the next. The first way found to a board is a shortest one.

use std::collections::VecDeque;

use super::expansion::Score;
use super::meter::Meter;
use super::rules::{Rules, Slide, path_of};
use super::visited::{Hashed, Id, Visited};
use crate::board::{Path, Problem};
use crate::control::Limit;
use crate::settings::GoalTest;

/// A breadth-first search that can be left and taken up again.
pub(crate) struct BreadthFirst<V> {
    rules: Rules,
    is_backward: bool,
    visited: V,
    queue: VecDeque<Id>,
    /// The distance from the root of the board at the queue's front.
    depth: u32,
    /// How many of the queue's boards are at that distance. The others are one further.
    left_at_depth: usize,
}

impl<V: Visited> BreadthFirst<V> {
    /// All roots are at distance 0.
    fn new(
        problem: &Problem,
        roots: impl Iterator<Item = Problem>,
        rules: Rules,
        meter: &Meter<'_>,
    ) -> Result<Self, Limit> {
        let (mut visited, mut queue) = (V::new(problem, meter)?, VecDeque::new());
        for root in roots {
            queue.extend(visited.insert(&root, Slide::NONE));
            meter.fit(visited.bytes())?;
            meter.tick(queue.len())?;
        }
        Ok(Self { rules, is_backward: false, visited, depth: 0, left_at_depth: queue.len(), queue })
    }

    fn from_start(start: &Problem, rules: Rules, meter: &Meter<'_>) -> Result<Self, Limit> {
        Self::new(start, std::iter::once(start.clone()), rules, meter)
    }

    /// A search from the goal of this problem, which serves every board with the same goal.
    pub fn from_goal(problem: &Problem, rules: Rules, meter: &Meter<'_>) -> Result<Self, Limit> {
        let search = Self::new(problem, problem.goals(), rules.reversed(), meter)?;
        Ok(Self { is_backward: true, ..search })
    }

    /// The path from a board to the root. Searches on only if the board has not been reached yet.
    pub fn path_from(&mut self, start: &Problem, meter: &mut Meter<'_>) -> Result<Path, Limit> {
        if self.visited.find(start).is_none() {
            self.reach(|state| state == start, meter)?;
        }
        meter.hold(self.visited.len(), 0)?;
        Ok(path_of(self.visited.way_to_root(start.clone())))
    }

    pub fn bytes(&self) -> u64 {
        self.visited.bytes() + (self.queue.capacity() * size_of::<Id>()) as u64
    }

    /// The first new board that is wanted.
    fn reach(
        &mut self,
        is_wanted: impl Fn(&Problem) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Problem, Limit> {
        loop {
            meter.prove((self.depth + 1).into())?;
            meter.hold(self.visited.len(), self.bytes())?;
            if let Some(found) = self.expand_next(0, meter, &is_wanted)? {
                return Ok(found);
            }
        }
    }

    /// The first board at the front of the queue that is solved.
    fn reach_at_front(&mut self, meter: &mut Meter<'_>) -> Result<Problem, Limit> {
        loop {
            meter.hold(self.visited.len(), self.bytes())?;
            let Some(&front) = self.queue.front() else { return Err(meter.exhausted()) };
            let state = self.visited.state(front);
            meter.prove(self.depth.into())?;
            if state.is_solved() {
                return Ok(state);
            } else if self.depth == meter.depth_limit {
                self.queue.pop_front();
            } else {
                self.expand_next(0, meter, |_| false)?;
            }
        }
    }

    /// Takes a board from the queue and adds its new successors. Gives the first that is wanted.
    /// `others` wait in another queue of the same search.
    fn expand_next(
        &mut self,
        others: usize,
        meter: &mut Meter<'_>,
        is_wanted: impl Fn(&Problem) -> bool,
    ) -> Result<Option<Problem>, Limit> {
        let id = *self.queue.front().expect("a solvable board is reached before the queue ends");
        let mut state = self.visited.state(id);
        let slides = self.rules.slides(state.blank, self.visited.link(id));
        meter.generate(slides.total())?;
        meter.expand(
            &state,
            Score { is_backward: self.is_backward, ..Score::sum(self.depth, 0.0) },
        )?;
        self.queue.pop_front();
        let mut wanted = None;
        for slide in slides {
            slide.apply(&mut state);
            if let Ok(new) = self.visited.insert(&state, slide) {
                self.queue.push_back(new);
                meter.reach(self.depth + 1, self.queue.len() + others);
                wanted = wanted.or_else(|| is_wanted(&state).then(|| state.clone()));
            }
            slide.undone().apply(&mut state);
        }
        self.left_at_depth -= 1;
        if self.left_at_depth == 0 {
            self.depth += 1;
            self.left_at_depth = self.queue.len();
        }
        Ok(wanted)
    }
}

/// Searches from the board until the goal is reached.
pub(crate) fn forward(
    start: &Problem,
    rules: Rules,
    goal_test: GoalTest,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    let mut search = BreadthFirst::<Hashed>::from_start(start, rules, meter)?;
    meter.reach(0, 1);
    let goal = match goal_test {
        GoalTest::Generated if !start.is_solved() => search.reach(Problem::is_solved, meter)?,
        _ => search.reach_at_front(meter)?,
    };
    meter.hold(search.visited.len(), 0)?;
    Ok(path_of(search.visited.way_from_root(goal)))
}

/// Searches from both ends, a whole layer at a time on the side whose queue is shorter.
///
/// While the sides, complete to depths `a` and `b`, have no board in common, every path is longer
/// than `a + b`. The next layer can only give a path of `a + b + 1`, so the first meeting is best.
pub(crate) fn bidirectional(
    start: &Problem,
    rules: Rules,
    meter: &mut Meter<'_>,
) -> Result<Path, Limit> {
    let mut ahead = BreadthFirst::<Hashed>::from_start(start, rules, meter)?;
    let mut behind = BreadthFirst::<Hashed>::from_goal(start, rules, meter)?;
    let mut meeting = start.is_solved().then(|| start.clone());
    loop {
        if let Some(middle) = meeting {
            meter.hold(ahead.visited.len() + behind.visited.len(), 0)?;
            let first_half = ahead.visited.way_from_root(middle.clone());
            return Ok(path_of(first_half.chain(behind.visited.way_to_root(middle))));
        }
        meter.prove((ahead.depth + behind.depth + 1).into())?;
        let (side, other) = if ahead.queue.len() <= behind.queue.len() {
            (&mut ahead, &behind)
        } else {
            (&mut behind, &ahead)
        };
        let layer = side.depth;
        while meeting.is_none() && side.depth == layer {
            meter.hold(side.visited.len() + other.visited.len(), side.bytes() + other.bytes())?;
            let is_met = |state: &Problem| other.visited.find(state).is_some();
            meeting = side.expand_next(other.queue.len(), meter, is_met)?;
        }
    }
}
