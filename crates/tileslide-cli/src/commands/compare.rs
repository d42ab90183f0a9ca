//! `tileslide compare`

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use serde_json::Value;
use tileslide::{
    Algorithm, Board, Error, Goal, Heuristic, Limit, Outcome, Report, Settings, Solver, Work,
};

use crate::args::{self, PreferArg, SolverArgs};
use crate::input::Input;
use crate::json;
use crate::method::{self, Method};
use crate::output::{self, Status, TextOrJson};
use crate::watch::Watch;

// Without a time limit, a row has this long for all its boards together.
const ROW_TIME_FOR_ONE: Duration = Duration::from_millis(500);
const ROW_TIME_FOR_MANY: Duration = Duration::from_secs(1);

/// Print a table of the textbook algorithms and heuristics at work on the same boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tileslide compare -b '8 7 0/6 5 4/3 2 1'")]
pub struct Compare {
    #[command(flatten)]
    input: Input,
    /// Only these algorithms, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = method::algorithms())]
    algorithm: Vec<Algorithm>,
    /// Only these heuristics, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = method::heuristics())]
    heuristic: Vec<Heuristic>,
    /// The weight of weighted-astar [default: 2]
    #[arg(long, value_name = "W")]
    weight: Option<f64>,
    #[command(flatten)]
    prefer: PreferArg,
    /// The time for each method on each board [default: 0.5, or 1 for all of several boards]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time_limit: Option<Duration>,
    /// A table, or a JSON object for each method and board
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Compare {
    pub fn run(self) -> Result<Status> {
        let goal = self.solver.goal.named(&self.input.options())?;
        let rows = self.rows(goal.as_ref())?;
        let usual_goal = goal.clone().unwrap_or_default();
        let (mut boards, mut unsolvable) = (Vec::new(), Vec::new());
        let status = self.input.answer_each(self.format, goal, |board, own_goal, _| {
            let goal = own_goal.cloned().map_or_else(|| usual_goal.clone(), Goal::Board);
            match board.parity(&goal)? {
                parity if parity.is_solvable() => boards.push((board.clone(), goal)),
                parity => unsolvable.push((board.clone(), Outcome::Unsolvable(parity))),
            }
            Ok(Status::Done)
        })?;

        output::print(|out| {
            for (board, outcome) in &unsolvable {
                match self.format {
                    TextOrJson::Text => writeln!(out, "unsolvable: {board}")?,
                    TextOrJson::Json => {
                        writeln!(out, "{}", json::object(board, &outcome.report()))?
                    }
                }
            }
            if boards.is_empty() {
                return Ok(status);
            }
            if self.format == TextOrJson::Text {
                let length = if boards.len() > 1 { "mean" } else { "length" };
                let heads = [length, "generated", "expanded", "peak states", "seconds"];
                write_line(out, ["algorithm", "heuristic"], heads.map(str::to_owned), "result")?;
            }
            let mut answered = vec![false; boards.len()];
            let mut timed_out = false;
            // Each solver is dropped after its row, and its tables with it.
            for solver in rows {
                out.flush()?;
                let totals = self.run_row(&solver, &boards, &mut answered, out)?;
                timed_out |= totals.limit == Some(Limit::Time);
                if self.format == TextOrJson::Text {
                    totals.write(solver.settings(), boards.len(), out)?;
                }
            }
            out.flush()?;
            if timed_out && self.time_limit.is_none() {
                output::note("some methods ran out of time; --time-limit gives them more");
            }
            Ok(if answered.contains(&false) { status.max(Status::GaveUp) } else { status })
        })
    }

    /// The methods to compare, each with a solver of its own, so that each pays for its tables.
    fn rows(&self, goal: Option<&Goal>) -> Result<Vec<Solver>> {
        let mut algorithms = self.algorithm.clone();
        if algorithms.is_empty() {
            algorithms.extend(Algorithm::ALL);
            algorithms.retain(|algorithm| algorithm.is_informed() || self.heuristic.is_empty());
            algorithms.sort_by_key(|&algorithm| algorithm == Algorithm::Auto);
        }
        ensure!(
            self.heuristic.is_empty() || algorithms.iter().any(|named| named.is_informed()),
            "none of these algorithms takes a heuristic"
        );
        ensure!(
            self.weight.is_none() || algorithms.contains(&Algorithm::WeightedAstar),
            "none of these algorithms takes a weight"
        );
        let heuristics = if self.heuristic.is_empty() { Heuristic::ALL } else { &self.heuristic };
        let mut methods = Vec::new();
        for algorithm in algorithms {
            let weight = self.weight.filter(|_| algorithm == Algorithm::WeightedAstar);
            let with = |heuristic| Method { algorithm, heuristic, weight };
            if algorithm.is_informed() {
                methods.extend(heuristics.iter().copied().map(Some).map(with));
            } else {
                methods.push(with(None));
            }
        }
        let row = |method: Method| {
            self.solver.solver_with(goal, |settings| {
                self.prefer.apply(settings);
                method.apply(settings);
            })
        };
        methods.into_iter().map(row).collect()
    }

    fn run_row(
        &self,
        solver: &Solver,
        boards: &[(Board, Goal)],
        answered: &mut [bool],
        out: &mut dyn Write,
    ) -> Result<Totals> {
        let row_time = if boards.len() == 1 { ROW_TIME_FOR_ONE } else { ROW_TIME_FOR_MANY };
        let (method, mut totals) = (solver.settings(), Totals::default());
        let mut preparing = Duration::ZERO;
        if method.heuristic.is_some() && self.time_limit.is_none() {
            // Solving the goal builds the heuristic's tables, which should not use up the row's
            // time. A refusal will come again below.
            let (board, goal) = &boards[0];
            let (solver, goal) = (solver.clone().goal(goal.clone()), goal.example(board.shape())?);
            let start = Instant::now();
            let _ = solver.solve(&goal);
            preparing = start.elapsed();
        }
        let row_time = row_time + preparing;
        for (index, (board, goal)) in boards.iter().enumerate() {
            let solver = solver.clone().goal(goal.clone());
            let preparing = std::mem::take(&mut preparing);
            let left = row_time.saturating_sub(totals.time + preparing);
            // On a large board the default method uses all the time that it is given.
            let is_open_ended = !method.is_textbook() && !method.proves(board.shape());
            let share =
                if is_open_ended { left.div_f64((boards.len() - index) as f64) } else { left };
            let watch = Watch::start(Some(self.time_limit.unwrap_or(share)));
            let is_tried = self.time_limit.is_some() || !left.is_zero();
            let answer = is_tried.then(|| solver.solve_with(board, &watch));
            let time = preparing + watch.elapsed();
            drop(watch);
            answered[index] |= matches!(answer, Some(Ok(Outcome::Solved(_))));
            totals.add(answer.as_ref(), time);
            if self.format == TextOrJson::Json {
                writeln!(out, "{}", record(method, board, answer, time))?;
            }
        }
        Ok(totals)
    }
}

/// One method's answer for one board, which is `None` if there was no time left to try.
fn record(
    method: &Settings,
    board: &Board,
    answer: Option<Result<Outcome, Error>>,
    time: Duration,
) -> Value {
    let report = match answer {
        Some(Ok(outcome)) => outcome.report(),
        Some(Err(error)) => Report::unknown(error),
        None => Report::unknown(Limit::Time),
    };
    let (mut record, work) = (json::object(board, &report), report.work);
    json::add_cost(&mut record, &report, time);
    record["expanded"] = work.expanded.into();
    record["peak_states"] = method.is_textbook().then_some(work.peak_states).into();
    record["algorithm"] = method.algorithm.name().into();
    record["heuristic"] = method.heuristic.map(Heuristic::name).into();
    record
}

/// One method's results over all boards.
#[derive(Default)]
struct Totals {
    solved: usize,
    proven: usize,
    length: u64,
    work: Work,
    time: Duration,
    limit: Option<Limit>,
}

impl Totals {
    fn add(&mut self, answer: Option<&Result<Outcome, Error>>, time: Duration) {
        self.time += time;
        match answer {
            Some(Ok(Outcome::Solved(solution))) => {
                self.solved += 1;
                self.proven += usize::from(solution.is_optimal());
                self.length += u64::from(solution.length());
            }
            Some(Ok(Outcome::Unknown { limit, .. })) => self.limit = Some(*limit),
            None => self.limit = Some(Limit::Time),
            Some(_) => {}
        }
        if let Some(Ok(outcome)) = answer {
            self.work += outcome.work();
        }
    }

    fn write(&self, method: &Settings, boards: usize, out: &mut dyn Write) -> Result<()> {
        let mut result = match self.limit {
            Some(Limit::Memory) => "memory limit",
            Some(_) => "time limit",
            None if self.solved < boards => "does not apply",
            None if self.proven == boards => "shortest",
            None => "not proven",
        }
        .to_owned();
        if boards > 1 && self.solved < boards {
            result += &format!(", {} of {boards} solved", self.solved);
        }
        let length = match self.solved {
            0 => "-".to_owned(),
            _ if boards == 1 => self.length.to_string(),
            solved => format!("{:.2}", self.length as f64 / solved as f64),
        };
        let count = |count: u64| if count > 0 { HumanCount(count).to_string() } else { "-".into() };
        let Work { generated, expanded, peak_states, .. } = self.work;
        let seconds = format!("{:.4}", self.time.as_secs_f64());
        let figures = [length, count(generated), count(expanded), count(peak_states), seconds];
        let names = [method.algorithm.name(), method.heuristic.map_or("", Heuristic::name)];
        write_line(out, names, figures, &result)
    }
}

/// The widths are fixed, so that a row can be printed as soon as it is known.
fn write_line(
    out: &mut dyn Write,
    [algorithm, heuristic]: [&str; 2],
    [length, generated, expanded, peak, seconds]: [String; 5],
    result: &str,
) -> Result<()> {
    Ok(writeln!(
        out,
        "{algorithm:15} {heuristic:16} {length:>7} {generated:>13} {expanded:>13} {peak:>11} \
         {seconds:>9}  {result}"
    )?)
}
