//! `tileslide compare`

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use tileslide::compare::{Lineup, Trial};
use tileslide::control::{Limit, Report};
use tileslide::io::Fields;
use tileslide::{Algorithm, Comparison, Heuristic, Metric, Notation, Outcome, Puzzle};

use crate::args::{self, PreferArg, SolverArgs};
use crate::input::Input;
use crate::json::Object;
use crate::method::{Named, SearchArgs};
use crate::output::{self, Status, TextOrJson};
use crate::picture_file::PictureFile;
use crate::watch::Watch;

/// Compare textbook algorithms and heuristics on the same boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tileslide compare -b '8 7 0/6 5 4/3 2 1'")]
pub struct Compare {
    #[command(flatten)]
    input: Input,
    /// Only these algorithms, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = Named(Algorithm::ALL))]
    algorithm: Vec<Algorithm>,
    /// Only these heuristics, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = Named(Heuristic::ALL))]
    heuristic: Vec<Heuristic>,
    /// The weights of weighted-astar, separated by commas [default: 2]
    #[arg(long, value_name = "W", value_delimiter = ',')]
    weight: Vec<f64>,
    #[command(flatten)]
    prefer: PreferArg,
    /// The time for each method on each board [default: 0.5, or 1 for all the boards of a row]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<Duration>,
    /// A row for each distance and method, with mean nodes and the effective branching factor
    #[arg(long)]
    by_distance: bool,
    /// Also draw the nodes generated against distance, on a log scale; implies --by-distance
    #[arg(long, value_name = "FILE.svg", value_parser = PictureFile::svg)]
    plot: Option<PictureFile>,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// A table for people
    #[default]
    Text,
    /// The table's rows, with every figure
    Csv,
    /// An object for each method and board, or with --by-distance for each row
    Json,
}

impl Compare {
    pub fn run(mut self) -> Result<Status> {
        if let Some(file) = &self.plot {
            file.check_apart_from(self.input.files())?;
            self.by_distance = true;
        }
        let options = self.input.options(&self.solver.goal)?;
        let solver =
            self.solver.solver_with(options.goal.clone(), |it| it.prefer = self.prefer.get())?;
        let mut lineup = Lineup::default();
        (lineup.algorithms, lineup.heuristics) = (self.algorithm.clone(), self.heuristic.clone());
        (lineup.weights, lineup.search) = (self.weight.clone(), self.search.get());
        let mut comparison = Comparison::of(&solver, &lineup)?
            .time_limit(self.time_limit)
            .by_distance(self.by_distance);
        // Rows of data have no place for a board that is left out, so only a note tells of it.
        let format = match self.format {
            Format::Text => Some(TextOrJson::Text),
            Format::Json if !self.by_distance => Some(TextOrJson::Json),
            _ => None,
        };
        let mut status = self.input.answer_each(options, format, |puzzle, fields| {
            let board = puzzle.board();
            let parity =
                comparison.add(board.clone(), puzzle.goal().clone(), &Watch::start(None))?;
            Ok(match format {
                _ if parity.is_solvable() => String::new(),
                Some(TextOrJson::Text) => format!("unsolvable: {board}\n"),
                Some(TextOrJson::Json) => {
                    let object = Object::of(fields, puzzle, self.input.column.as_deref());
                    object.with_report(&Outcome::Unsolvable(parity).report()).text()
                }
                None => {
                    output::note(format_args!("{board} is unsolvable, and is left out"));
                    String::new()
                }
            })
        })?;
        output::print(|out| self.print(&mut comparison, out))?;
        let table = comparison.table();
        if self.time_limit.is_none() && table.rows().iter().any(|row| row.result == "time limit") {
            output::note("some methods ran out of time; --time-limit gives them more");
        }
        if let Some(file) = &self.plot {
            file.write(table.svg().as_bytes())?;
        }
        if !comparison.solved_all() {
            status = status.max(Status::GaveUp);
        }
        Ok(status)
    }

    /// Runs the methods. Unless the rows go by distance, each is printed as soon as it is known.
    fn print(&self, comparison: &mut Comparison, out: &mut dyn Write) -> Result<()> {
        let (start, mut printed) = (Instant::now(), 0);
        let text = |comparison: &Comparison| match self.format {
            Format::Text => comparison.table().to_string(),
            Format::Csv => comparison.table().csv(),
            Format::Json => {
                comparison.table().rows().iter().map(|row| format!("{}\n", json!(row))).collect()
            }
        };
        let run_next = |comparison: &mut Comparison| {
            comparison.run_next(&|| start.elapsed(), &Watch::start(None))
        };
        while let Some(trials) = run_next(comparison) {
            if self.by_distance {
                continue;
            } else if self.format == Format::Json {
                trials
                    .into_iter()
                    .try_for_each(|trial| write_trial(trial, self.solver.metric(), out))?;
            } else {
                let text = text(comparison);
                write!(out, "{}", &text[std::mem::replace(&mut printed, text.len())..])?;
            }
            out.flush()?;
        }
        if self.by_distance {
            write!(out, "{}", text(comparison))?;
        }
        Ok(())
    }
}

fn write_trial(trial: Trial, metric: Metric, out: &mut dyn Write) -> Result<()> {
    let Trial { board, goal, algorithm, heuristic, weight, answer, time, .. } = trial;
    let report = match answer {
        Some(Ok(outcome)) => outcome.report(),
        Some(Err(error)) => Report::unknown(error),
        None => Report::unknown(Limit::Time),
    };
    let (fields, work) = (Fields::default(), report.work);
    let is_counted = algorithm != Algorithm::Auto;
    let object = Object::of(&fields, &Puzzle::with_default_goal(board, goal)?, None)
        .in_terms(metric, Notation::Blank)
        .with_report(&report)
        .with_cost(&report, time)
        .set("expanded", work.expanded)
        .set("peak_states", is_counted.then_some(work.peak_states))
        .set("peak_frontier", is_counted.then_some(work.peak_frontier))
        .set("max_depth", is_counted.then_some(work.max_depth))
        .set("algorithm", algorithm.name())
        .set("heuristic", heuristic)
        .set("weight", weight);
    Ok(object.write(out)?)
}
