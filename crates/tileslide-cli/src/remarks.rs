//! The notes that `solve` adds to its answers.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use tileslide::{Board, Goal, Outcome};

use crate::cases::Case;
use crate::output::{self, Status};

/// What is worth a remark when all boards are done.
#[derive(Default)]
pub struct Remarks {
    unproven: AtomicU64,
    /// Each of the first two boards, if it is unsolvable, and the goal that came with it.
    unsolvable: [OnceLock<(Board, Option<Board>)>; 2],
}

impl Remarks {
    /// Takes note of an outcome, and reports a limit at once.
    pub fn note(&self, case: &Case, board: &Board, outcome: &Outcome) -> Status {
        match outcome {
            Outcome::Solved(solution) if !solution.is_optimal() && solution.stages().is_empty() => {
                self.unproven.fetch_add(1, Ordering::Relaxed);
            }
            Outcome::Unsolvable(_) if case.number <= 2 => {
                self.unsolvable[case.number as usize - 1]
                    .get_or_init(|| (board.clone(), case.goal.clone()));
            }
            Outcome::Unknown { limit, lower_bound, .. } => {
                let place = &case.place;
                output::note(format_args!(
                    "{place}: {limit}; no path is shorter than {lower_bound}"
                ));
                return Status::GaveUp;
            }
            _ => {}
        }
        Status::Done
    }

    pub fn print(self, boards: u64, goal: &Goal) {
        match self.unproven.into_inner() {
            0 => {}
            1 => output::note("1 answer is not proven shortest"),
            count => output::note(format_args!("{count} answers are not proven shortest")),
        }
        match (boards, self.unsolvable.map(OnceLock::into_inner)) {
            (1, [Some((board, own_goal)), _]) => {
                output::note_advice(&board, &own_goal.map_or_else(|| goal.clone(), Goal::Board))
            }
            // Two such boards of one shape can reach each other.
            (2, [Some((first, None)), Some((second, None))])
                if first != second && first.shape() == second.shape() =>
            {
                output::note("if the second board is the goal of the first, give --pairs")
            }
            _ => {}
        }
    }
}
