//! `tileslide verify`

use anyhow::{Context, Result, ensure};
use tileslide::Verdict;

use crate::args::{NotationArg, SolverArgs};
use crate::cases::solver_for;
use crate::input::{Input, MovesInput};
use crate::output::{self, Status};
use crate::watch::Watch;

/// Check that moves take a board to the goal
///
/// Prints whether they do, their length and, where it is cheap to know, the shortest length. Exits
/// with 1 if they do not.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tileslide verify -b '1 2 3/0 4 6/7 5 8' --moves rdr")]
pub struct Verify {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    moves: MovesInput,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !(self.input.reads_stdin() && self.moves.reads_stdin()),
            "the board and the moves cannot both come from standard input"
        );
        let text = self.moves.text()?.context("give the moves with --moves or --moves-file")?;
        let goal = self.solver.goal.named(&self.input.options())?;
        let solver = self.solver.solver_with(goal.as_ref(), |_| {})?;
        let (board, own_goal) = self.input.one_board(goal)?;
        let solver = solver_for(&solver, own_goal.as_ref());
        let goal = &solver.settings().goal;
        let parity = board.parity(goal)?;

        let notation = self.notation.notation;
        let Verdict { is_readable, path, fault, other_notation, .. } =
            notation.verify_goal(&text, &board, goal)?;
        let hint = || {
            if let Some(other) = other_notation {
                output::note(format_args!("these moves reach the goal with --notation {other}"));
            }
        };
        if let Some(fault) = fault.as_ref().filter(|_| !is_readable) {
            output::note(format_args!("the moves are not in {notation} notation: {fault}"));
            hint();
            return Ok(Status::Failed);
        }
        let verdict = if fault.is_some() { Status::Wrong } else { Status::Done };
        let status = output::print_verdict(verdict, |out| {
            match &fault {
                None => writeln!(out, "reaches the goal")?,
                Some(fault) => writeln!(out, "does not reach the goal: {fault}")?,
            }
            if let Some(path) = path {
                writeln!(out, "length: {}", path.length(self.solver.metric.metric))?;
            }
            // The verdict does not wait for a search.
            out.flush()?;
            if !parity.is_solvable() {
                writeln!(out, "unsolvable: {parity}")?;
            } else if let Some(shortest) = solver.known_distance(&board, &Watch::start(None))? {
                writeln!(out, "shortest: {shortest}")?;
            }
            Ok(())
        });
        if fault.is_none() {
            return Ok(status);
        }
        hint();
        output::note_advice(&board, &solver.settings().goal);
        Ok(status)
    }
}
