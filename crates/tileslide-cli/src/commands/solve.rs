//! `tileslide solve`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use tileslide::{
    Board, Checkpoint, EightTable, Error, Goal, Metric, Notation, Outcome, Path, Solver, Work,
};

use crate::args::{self, NotationArg, PreferArg, SolverArgs};
use crate::batch::{AnswerEights, Answering};
use crate::cases::{Case, Cases, solver_for};
use crate::input::Input;
use crate::json;
use crate::method::Method;
use crate::output::{self, Status, TextOrJson};
use crate::watch::Watch;

/// Print the moves that solve each board
///
/// Prints a line for each board, in input order: its moves, unsolvable, invalid or unknown. Up to
/// 16 cells the moves are the fewest possible, unless --time-limit cuts the search short.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '2 3 4 1 5 x 7 6 8' | tileslide solve")]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// What to print for each board
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    prefer: PreferArg,
    /// Give only answers that are proven shortest, at any size
    #[arg(long)]
    optimal: bool,
    /// Keep improving each board's path for this long; 0 gives the first path found
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<Duration>,
    /// Save the search in this file as it goes, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    method: Method,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// The moves
    #[default]
    Moves,
    /// Their number
    Length,
    /// Every board on the way, and an empty line between answers
    Steps,
    /// An object a line
    Json,
}

/// What is worth a remark when all boards are done.
#[derive(Default)]
struct Remarks {
    unproven: AtomicU64,
    /// Each of the first two boards, if it is unsolvable, and the goal that came with it.
    unsolvable: [OnceLock<(Board, Option<Board>)>; 2],
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let goal = self.solver.goal.named(&self.input.options())?;
        let solver = self.solver.solver_with(goal.as_ref(), |settings| {
            self.prefer.apply(settings);
            settings.any_shortest |= self.format == Format::Length;
            settings.optimal = self.optimal;
            self.method.apply(settings);
        })?;
        self.notation.notation.check(&solver.settings().goal)?;
        let (mut cases, remarks) = (self.input.cases(goal), Remarks::default());
        let status = match &self.checkpoint {
            Some(file) => self.answer_saving(file, &solver, &mut cases, &remarks)?,
            None => self.answer_batch(&solver, &mut cases, &remarks),
        };
        remarks.print(cases.count, &solver.settings().goal);
        Ok(status)
    }

    fn answer_batch(&self, solver: &Solver, cases: &mut Cases<'_>, remarks: &Remarks) -> Status {
        Answering {
            solver,
            threads: self.solver.resources.threads(),
            answer: &|case, out| {
                let solver = solver_for(solver, case.goal.as_ref());
                self.answer(|board, watch| solver.solve_with(board, watch), case, remarks, out)
            },
            answer_eights: match (self.format, self.notation.notation) {
                (Format::Moves, Notation::Blank) => Some(EightTable::write_moves as AnswerEights),
                (Format::Length, _) => Some(EightTable::write_lengths),
                _ => None,
            },
        }
        .run(cases)
    }

    /// Reads all boards first, since the checkpoint has to belong to exactly these.
    fn answer_saving(
        &self,
        file: &PathBuf,
        solver: &Solver,
        cases: &mut Cases<'_>,
        remarks: &Remarks,
    ) -> Result<Status> {
        let all: Vec<Case> = std::iter::from_fn(|| cases.next(true)).collect();
        let goal_of = |case: &Case| {
            case.goal.clone().map_or_else(|| solver.settings().goal.clone(), Goal::Board)
        };
        let mut boards = Vec::from_iter(
            all.iter().filter_map(|case| Some((case.board.clone().ok()?, goal_of(case)))),
        );
        boards.retain(|(board, goal)| goal.is_met_by(board).is_ok());
        let mut checkpoint = Checkpoint::open_with_goals(file, solver, &boards)?;
        let (mut status, mut answered) = (cases.status, 0);
        let printed = output::print(|out| {
            for case in &all {
                let solve = |board: &Board, watch: &Watch| {
                    goal_of(case).is_met_by(board)?;
                    answered += 1;
                    checkpoint.solve(answered - 1, watch)
                };
                status = status.max(self.answer(solve, case, remarks, out)?.0);
                out.flush()?;
            }
            Ok(status)
        });
        let saved = checkpoint
            .save()
            .map_or_else(|error| output::failure(&error.into()), |()| Status::Done);
        Ok(printed.unwrap_or_else(|error| output::failure(&error)).max(saved))
    }

    fn answer(
        &self,
        solve: impl FnOnce(&Board, &Watch) -> Result<Outcome, Error>,
        case: &Case,
        remarks: &Remarks,
        out: &mut dyn Write,
    ) -> io::Result<(Status, Work)> {
        if self.format == Format::Steps && case.number > 1 {
            writeln!(out)?;
        }
        let board = match &case.board {
            Ok(board) => board,
            Err(cause) => return self.invalid(cause, out),
        };
        let watch = Watch::start(self.time_limit);
        let outcome = match solve(board, &watch) {
            Ok(outcome) => outcome,
            Err(error) => {
                output::note(format_args!("{}: {error}", case.place));
                return self.invalid(&error.to_string(), out);
            }
        };
        self.write(board, case.goal.as_ref(), &outcome, watch, out)?;
        match &outcome {
            Outcome::Solved(solution) if !solution.is_optimal() => {
                remarks.unproven.fetch_add(1, Ordering::Relaxed);
            }
            Outcome::Unsolvable(_) if case.number <= 2 => {
                remarks.unsolvable[case.number as usize - 1]
                    .get_or_init(|| (board.clone(), case.goal.clone()));
            }
            Outcome::Unknown { limit, lower_bound, .. } => {
                let place = &case.place;
                output::note(format_args!(
                    "{place}: {limit}; no path is shorter than {lower_bound}"
                ));
                return Ok((Status::GaveUp, outcome.work()));
            }
            _ => {}
        }
        Ok((Status::Done, outcome.work()))
    }

    fn invalid(&self, cause: &str, out: &mut dyn Write) -> io::Result<(Status, Work)> {
        let format = if self.format == Format::Json { TextOrJson::Json } else { TextOrJson::Text };
        writeln!(out, "{}", format.invalid(cause)).map(|()| (Status::Failed, Work::default()))
    }

    fn write(
        &self,
        board: &Board,
        own_goal: Option<&Board>,
        outcome: &Outcome,
        watch: Watch,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let notation = self.notation.notation;
        match (self.format, outcome) {
            (Format::Json, _) => {
                let report = outcome.report(|path| notation.write(path, board));
                let mut object = json::object(board, &report);
                if outcome.solution().is_some() {
                    json::add_cost(&mut object, &report, watch.elapsed());
                }
                if let Some(goal) = own_goal {
                    object["goal"] = goal.to_string().into();
                }
                writeln!(out, "{object}")
            }
            (Format::Moves, Outcome::Solved(solution)) => {
                writeln!(out, "{}", notation.write(solution.path(), board))
            }
            (Format::Length, Outcome::Solved(solution)) => writeln!(out, "{}", solution.length()),
            (Format::Steps, Outcome::Solved(solution)) => {
                write_steps(board.clone(), solution.path(), self.solver.metric.metric, out)
            }
            _ => writeln!(out, "{}", outcome.status()),
        }
    }
}

/// The board, and then the board after each move that the metric counts.
pub fn write_steps(
    mut board: Board,
    path: &Path,
    metric: Metric,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{board}")?;
    for run in path.moves().chunk_by(|a, b| metric == Metric::Multi && a == b) {
        for &step in run {
            board.slide(step);
        }
        writeln!(out, "{board}")?;
    }
    Ok(())
}

impl Remarks {
    fn print(self, boards: u64, goal: &Goal) {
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
