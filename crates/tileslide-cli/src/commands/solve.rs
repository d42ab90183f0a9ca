//! `tileslide solve`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tileslide::control::Work;
use tileslide::io::{Fields, Guide, Record};
use tileslide::settings::{self, Ties};
use tileslide::tables::EightTable;
use tileslide::{
    Board, Checkpoint, Error, Metric, Notation, Outcome, Path, Puzzle, ReadOptions, Solver,
};

use crate::args::{self, NotationArg, PreferArg, SolverArgs};
use crate::batch::{AnswerEights, Answering};
use crate::input::{Input, MovesInput};
use crate::json::Object;
use crate::method::{Method, SearchArgs};
use crate::output::{self, Status, TextOrJson};
use crate::records::{self, Place, Records};
use crate::remarks::Remarks;
use crate::trace;
use crate::watch::Watch;

/// Print the moves that solve each board
///
/// Prints a line for each board, in input order: its moves, unsolvable, invalid or unknown. Up to
/// 16 cells the moves are the fewest possible, unless --time-limit cuts the search short.
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("job").args(["all", "improve", "stages", "checkpoint", "trace"])))]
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
    /// Print every shortest path, as they are found, with an empty line between boards
    #[arg(long, conflicts_with_all = ["Method", "SearchArgs"])]
    all: bool,
    /// With --all, stop after this many for each board
    #[arg(long, value_name = "N")]
    max: Option<NonZeroUsize>,
    /// Solve as a person does: the top row, then the left column, and so on
    #[arg(long)]
    stages: bool,
    /// Shorten the path for one board that --moves gives
    #[arg(long, conflicts_with_all = ["Method", "SearchArgs", "optimal"])]
    improve: bool,
    #[command(flatten)]
    moves: MovesInput,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    search: SearchArgs,
    /// Before each answer, print the method's first N expansions with g, h and f [default: 20]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "20")]
    #[arg(value_parser = trace::count)]
    trace: Option<usize>,
    #[arg(skip)]
    is_textbook: bool,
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
    /// Numbered steps for a real puzzle
    Guide,
    /// An object a line
    Json,
}

impl Format {
    /// Whether an answer takes several lines, so that an empty one has to come between two.
    fn takes_lines(self) -> bool {
        matches!(self, Self::Steps | Self::Guide)
    }
}

impl Solve {
    pub fn run(mut self) -> Result<Status> {
        // clap waives `requires` where the required option would conflict with another.
        ensure!(self.max.is_none() || self.all, "--max needs --all");
        ensure!(!self.moves.is_given() || self.improve, "--moves and --moves-file need --improve");
        if !self.improve && !matches!(self.format, Format::Moves | Format::Json) {
            output::note_unused("--notation", &self.notation.given, "in this --format");
        }
        let options = self.input.options(&self.solver.goal)?;
        let solver = self.solver.solver_with(options.goal.clone(), |settings| {
            (settings.optimal, settings.stages) = (self.optimal, self.stages);
            self.method.apply(settings);
            settings.search = self.search.get();
            // Any shortest path has the length. But an order belongs to a checkpoint, and it steers a
            // textbook method and stages.
            let is_plain =
                matches!(settings.method(), Ok(settings::Method::Auto | settings::Method::Optimal));
            let keeps_order =
                self.prefer.get() != Ties::default() && (self.checkpoint.is_some() || !is_plain);
            let is_any = self.format == Format::Length && !keeps_order;
            settings.prefer = if is_any { Ties::Any } else { self.prefer.get() };
        })?;
        self.notation.get().check(&solver.settings().goal, options.size)?;
        self.is_textbook = matches!(solver.settings().method(), Ok(settings::Method::Textbook(_)));
        ensure!(
            self.trace.is_none() || self.is_textbook,
            "--trace needs a textbook method, such as --algorithm astar"
        );
        if self.improve {
            return self.answer_improved(&solver, options);
        }
        let (mut records, remarks) =
            (Records::new(self.input.sources(), options), Remarks::default());
        let status = match &self.checkpoint {
            Some(file) => self.answer_saving(file, &solver, &mut records, &remarks)?,
            None if self.all => self.answer_all(&solver, &mut records, &remarks)?,
            None => self.answer_batch(&solver, &mut records, &remarks),
        };
        remarks.print(&records);
        Ok(status)
    }

    fn answer_batch(
        &self,
        solver: &Solver,
        records: &mut Records<'_>,
        remarks: &Remarks,
    ) -> Status {
        let answer = |place: &Place, record: Record, out: &mut dyn Write| {
            if let (Some(count), Ok(puzzle)) = (self.trace, &record.puzzle) {
                // Whatever keeps the search from starting is reported with the answer.
                let expansions = solver.trace(puzzle, count, &Watch::start(self.time_limit));
                trace::write(&expansions.unwrap_or_default(), self.format == Format::Json, out)?;
            }
            self.answer(
                |puzzle, watch| solver.solve_with(puzzle, watch),
                (place, &record),
                remarks,
                out,
            )
        };
        Answering {
            answer_eights: match (self.format, self.notation.get()) {
                (Format::Moves, Notation::Blank) => Some(EightTable::write_moves as AnswerEights),
                (Format::Length, _) => Some(EightTable::write_lengths),
                _ => None,
            },
            ..Answering::new(solver, self.solver.resources.threads(), &answer)
        }
        .run(records)
    }

    fn answer_all(
        &self,
        solver: &Solver,
        records: &mut Records<'_>,
        remarks: &Remarks,
    ) -> Result<Status> {
        let status = output::print(|out| {
            let mut status = Status::Done;
            while let Some((place, record)) = records.next(true) {
                if place.number > 1 && self.format != Format::Json {
                    writeln!(out)?;
                }
                status = status.max(self.list(solver, (&place, &record), remarks, out)?);
                out.flush()?;
            }
            Ok(status)
        })?;
        Ok(status.max(records.status))
    }

    fn list(
        &self,
        solver: &Solver,
        (place, record): (&Place, &Record),
        remarks: &Remarks,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        let watch = Watch::start(self.time_limit);
        let solutions = records::apply((place, record), |puzzle| {
            self.check(puzzle).and_then(|()| solver.solutions(puzzle))
        });
        let (puzzle, mut solutions) = match solutions {
            Ok(begun) => begun,
            Err(cause) => return self.invalid(record, &cause, out),
        };
        let outcomes = std::iter::from_fn(|| solutions.next_with(&watch));
        for (index, outcome) in
            outcomes.take(self.max.map_or(usize::MAX, NonZeroUsize::get)).enumerate()
        {
            if index > 0 && self.format.takes_lines() {
                writeln!(out)?;
            }
            self.write((puzzle, &record.fields), &outcome, watch.elapsed(), out)?;
            out.flush()?;
            if remarks.note(place, puzzle, &outcome) == Status::GaveUp {
                return Ok(Status::GaveUp);
            }
        }
        Ok(Status::Done)
    }

    fn answer_improved(&self, solver: &Solver, options: ReadOptions) -> Result<Status> {
        let text = self.moves.text(Some(&self.input))?;
        let text = text.context("--improve needs a path: give --moves or --moves-file")?;
        let (puzzle, fields) = self.input.one_record(options)?;
        self.check(&puzzle)?;
        let (notation, watch) = (self.notation.get(), Watch::start(self.time_limit));
        let path = notation.read(&text, puzzle.board())?;
        // Each may be tens of megabytes, so neither the text nor the path is kept past its use.
        drop(text);
        let outcome = solver.improve(&puzzle, &path, &watch)?;
        let (time, before) = (watch.stop(), path.length(self.solver.metric()));
        drop(path);
        output::print(|out| Ok(self.write((&puzzle, &fields), &outcome, time, out)?))?;
        if let Some(solution) = outcome.solution() {
            let after = solution.length();
            let proof = if solution.is_optimal() { "shortest" } else { "not proven shortest" };
            output::note(format_args!("from {before} moves to {after}, {proof}"));
        }
        Ok(Status::Done)
    }

    /// Reads all boards first, since the checkpoint has to belong to exactly these.
    fn answer_saving(
        &self,
        file: &PathBuf,
        solver: &Solver,
        records: &mut Records<'_>,
        remarks: &Remarks,
    ) -> Result<Status> {
        let all = Vec::from_iter(std::iter::from_fn(|| records.next(true)));
        let puzzles = all.iter().filter_map(|(_, record)| record.puzzle.as_ref().ok());
        let puzzles = Vec::from_iter(puzzles.filter(|puzzle| self.check(puzzle).is_ok()));
        let mut checkpoint = Checkpoint::open(file, solver, &puzzles)?;
        let (mut status, mut answered) = (records.status, 0);
        let printed = output::print(|out| {
            for (place, record) in &all {
                let solve = |_: &Puzzle, watch: &Watch| {
                    answered += 1;
                    checkpoint.solve(answered - 1, watch)
                };
                status = status.max(self.answer(solve, (place, record), remarks, out)?.0);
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
        solve: impl FnOnce(&Puzzle, &Watch) -> Result<Outcome, Error>,
        (place, record): (&Place, &Record),
        remarks: &Remarks,
        out: &mut dyn Write,
    ) -> io::Result<(Status, Work)> {
        if self.format.takes_lines() && place.number > 1 {
            writeln!(out)?;
        }
        let watch = Watch::start(self.time_limit);
        let solve = |puzzle| self.check(puzzle).and_then(|()| solve(puzzle, &watch));
        let (puzzle, outcome) = match records::apply((place, record), solve) {
            Ok(solved) => solved,
            Err(cause) => return Ok((self.invalid(record, &cause, out)?, Work::default())),
        };
        self.write((puzzle, &record.fields), &outcome, watch.stop(), out)?;
        Ok((remarks.note(place, puzzle, &outcome), outcome.work()))
    }

    /// A record's own goal or size may rule out the notation.
    fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        self.notation.get().check(puzzle.goal(), Some(puzzle.board().shape()))
    }

    fn invalid(&self, record: &Record, cause: &str, out: &mut dyn Write) -> io::Result<Status> {
        let format = if self.format == Format::Json { TextOrJson::Json } else { TextOrJson::Text };
        write!(out, "{}", format.invalid(&record.fields, cause)).map(|()| Status::Failed)
    }

    fn write(
        &self,
        (puzzle, fields): (&Puzzle, &Fields),
        outcome: &Outcome,
        time: Duration,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (board, notation) = (puzzle.board(), self.notation.get());
        match (self.format, outcome) {
            (Format::Json, _) => {
                let report = notation.report(outcome, board);
                let object = Object::of(fields, puzzle, self.input.column.as_deref());
                let object = object.in_terms(self.solver.metric(), notation).with_report(&report);
                match outcome {
                    Outcome::Unsolvable(_) => object,
                    _ if self.is_textbook => object.with_cost(&report, time).with_counts(&report),
                    Outcome::Solved(_) => object.with_cost(&report, time),
                    _ => object,
                }
                .write(out)
            }
            (Format::Moves, Outcome::Solved(solution)) => {
                writeln!(out, "{}", notation.write(solution.path(), board))
            }
            (Format::Length, Outcome::Solved(solution)) => writeln!(out, "{}", solution.length()),
            (Format::Steps, Outcome::Solved(solution)) => {
                write_steps(board.clone(), solution.path(), self.solver.metric(), out)
            }
            (Format::Guide, Outcome::Solved(solution)) => {
                write!(out, "{}", Guide::new(board, solution.path(), solution.stages()))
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
