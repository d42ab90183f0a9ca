//! `tileslide verify`

use anyhow::{Context, Result, ensure};
use tileslide::{Error, Notation};

use crate::args::{NotationArg, SolverArgs};
use crate::input::{Input, MovesInput};
use crate::output::{self, Status};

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
        let solver = self.solver.solver(self.input.size)?;
        let board = self.input.one_board()?;
        let goal = self.solver.goal.get(self.input.size)?;
        let (parity, goal) = (board.parity(&goal)?, goal.board(board.shape())?);

        let notation = self.notation.notation;
        let other = Notation::that_solves(&text, &board, &goal).filter(|&other| other != notation);
        let hint = other.map(|other| format!("these moves reach the goal with --notation {other}"));
        let (length, fault) = match notation.read(&text, &board) {
            Ok(path) => {
                (Some(path.length(self.solver.metric.metric)), notation.fault(&path, &board, &goal))
            }
            Err(stuck @ Error::StuckTile(..)) => (None, Some(stuck.to_string())),
            Err(error) => {
                output::note(format_args!("the moves are not in {notation} notation: {error}"));
                hint.into_iter().for_each(output::note);
                return Ok(Status::Failed);
            }
        };
        output::print(|out| {
            match &fault {
                None => writeln!(out, "reaches the goal")?,
                Some(fault) => writeln!(out, "does not reach the goal: {fault}")?,
            }
            if let Some(length) = length {
                writeln!(out, "length: {length}")?;
            }
            // The verdict does not wait for a search.
            out.flush()?;
            if !parity.is_solvable() {
                writeln!(out, "unsolvable: {parity}")?;
            } else if let Some(shortest) = solver.known_distance(&board)? {
                writeln!(out, "shortest: {shortest}")?;
            }
            Ok(())
        })?;
        if fault.is_none() {
            return Ok(Status::Done);
        }
        hint.into_iter().for_each(output::note);
        Ok(Status::Wrong)
    }
}
