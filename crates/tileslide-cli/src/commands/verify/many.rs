//! Grades a stream of attempts on all cores, in order.

use std::borrow::Cow;
use std::io::Write;
use std::process;
use std::sync::Mutex;

use anyhow::Result;
use serde_json::{Value, json};
use tileslide::{BatchClient, Board, Goal, Grade, ReadOptions, Shape, Solver, Work};

use super::Verify;
use crate::attempts::{Attempts, Record, field};
use crate::batch::run_batch;
use crate::cases::Place;
use crate::output::{self, Status, Stdout, TextOrJson};
use crate::source::Source;

/// The keys that only some verdicts have, and that an earlier run may have left in a record.
const OCCASIONAL_KEYS: [&str; 2] = ["reason", "other_notation"];

pub fn grade(command: &Verify, solver: &Solver, goal: Option<Goal>) -> Status {
    let mut options = command.input.options();
    let board_key = options.column.take().unwrap_or_else(|| "board".to_owned());
    options.goal = goal;
    let input = Mutex::new(Input { sources: Box::new(command.input.sources()), open: None });
    let client = Client { command, solver, options, board_key, input, status: Mutex::default() };
    run_batch(solver, &client, command.solver.resources.threads());
    client.status.into_inner().unwrap()
}

struct Client<'a> {
    command: &'a Verify,
    solver: &'a Solver,
    options: ReadOptions,
    board_key: String,
    input: Mutex<Input<'a>>,
    status: Mutex<Status>,
}

struct Input<'a> {
    sources: Box<dyn Iterator<Item = Result<Source>> + Send + 'a>,
    open: Option<Attempts>,
}

struct Attempt {
    place: Place,
    record: Record,
    /// The board and its own goal, or what is wrong with them.
    board: Result<(Board, Option<Goal>), String>,
}

#[derive(Default)]
struct Verdicts {
    text: Vec<u8>,
    status: Status,
}

/// A value as the text that it stands for. A list is read as it is written.
fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

impl Client<'_> {
    fn raise(&self, status: Status) {
        let mut worst = self.status.lock().unwrap();
        *worst = status.max(*worst);
    }

    fn try_read(&self, input: &mut Input<'_>, wait: bool) -> Result<Option<Attempt>> {
        loop {
            if !wait && !input.open.as_ref().is_some_and(Attempts::is_at_hand) {
                return Ok(None);
            }
            if let Some(mut attempts) = input.open.take()
                && let Some((place, record)) = attempts.next()?
            {
                input.open = Some(attempts);
                let board =
                    record.as_ref().map_err(String::clone).and_then(|record| self.board(record));
                return Ok(Some(Attempt { place, record: record.unwrap_or_default(), board }));
            }
            let Some(source) = wait.then(|| input.sources.next()).flatten() else {
                return Ok(None);
            };
            input.open = Some(Attempts::open(source?, &self.board_key)?);
        }
    }

    fn board(&self, record: &Record) -> Result<(Board, Option<Goal>), String> {
        let given =
            |key| field(record, key).filter(|value| !value.is_null() && *value != "").map(text);
        let board = given(&self.board_key)
            .ok_or_else(|| format!("the attempt has no {}", self.board_key))?;
        let Some(goal) = given("goal") else {
            return Ok((self.options.read_board(&board).map_err(|error| error.to_string())?, None));
        };
        let mut options = self.options.clone();
        options.size = options.size.or_else(|| Some(options.read_board(&board).ok()?.shape()));
        let goal = options.read_goal(&goal).map_err(|error| format!("goal: {error}"))?;
        let named = options.goal.replace(goal.clone());
        let board = options.read_board(&board).map_err(|error| error.to_string())?;
        let whole = |goal: &Goal| goal.board(board.shape()).ok();
        match named.filter(|named| {
            *named != goal && (whole(named).is_none() || whole(named) != whole(&goal))
        }) {
            Some(named) => Err(format!("the attempt has the goal {goal}, but --goal is {named}")),
            None => Ok((board, Some(goal))),
        }
    }

    fn grade(&self, attempt: &Attempt) -> Result<Grade, String> {
        let (board, goal) = attempt.board.as_ref().map_err(String::clone)?;
        let own = goal.clone().map(|goal| self.solver.clone().goal(goal));
        let moves = field(&attempt.record, "moves").filter(|moves| !moves.is_null()).map(text);
        let solver = own.as_ref().unwrap_or(self.solver);
        let grade = self.command.grade(solver, board, moves.as_deref().unwrap_or_default());
        let mut grade = grade.map_err(|error| error.to_string())?;
        if moves.is_none() && !grade.reaches_goal {
            grade.reason = Some("the attempt has no moves".to_owned());
        }
        Ok(grade)
    }
}

impl BatchClient for Client<'_> {
    type Case = Attempt;
    type Answers = Verdicts;

    fn read(&self, wait: bool) -> Option<Attempt> {
        let mut input = self.input.lock().unwrap();
        loop {
            match self.try_read(&mut input, wait) {
                Ok(attempt) => return attempt,
                Err(error) => self.raise(output::failure(&error)),
            }
        }
    }

    fn shape(&self, attempt: &Attempt) -> Option<Shape> {
        attempt.board.as_ref().ok().map(|(board, _)| board.shape())
    }

    fn answer(&self, attempt: Attempt, verdicts: &mut Verdicts) -> Work {
        let grade = self.grade(&attempt);
        verdicts.status = verdicts.status.max(match &grade {
            Ok(grade) if grade.reaches_goal => Status::Done,
            Ok(_) => Status::Wrong,
            Err(cause) => {
                output::note(format_args!("{}: {cause}", attempt.place));
                Status::Failed
            }
        });
        match self.command.format {
            Some(TextOrJson::Text) => {
                writeln!(verdicts.text, "{}", grade.map_or("invalid".to_owned(), line))
            }
            _ => serde_json::to_writer(&mut verdicts.text, &merged(attempt.record, grade))
                .map_err(Into::into)
                .and_then(|()| writeln!(verdicts.text)),
        }
        .expect("memory takes any text");
        Work::default()
    }

    fn write(&self, verdicts: &mut Verdicts) {
        self.raise(verdicts.status);
        if let Err(error) = Stdout.write_all(&verdicts.text) {
            // Other workers may be waiting for input. The verdicts so far stand.
            process::exit(
                output::failure(&error.into()).max(*self.status.lock().unwrap()).code().into(),
            );
        }
        verdicts.text.clear();
    }

    fn bytes(&self, verdicts: &Verdicts) -> usize {
        verdicts.text.capacity()
    }
}

/// The record with the verdict's keys in it.
fn merged(mut record: Record, grade: Result<Grade, String>) -> Record {
    let verdict = match grade {
        Ok(grade) => json!(grade),
        Err(cause) => json!({"status": "invalid", "reaches_goal": false, "reason": cause}),
    };
    let Value::Object(keys) = verdict else { unreachable!("a verdict is a struct") };
    record.retain(|key, _| !OCCASIONAL_KEYS.contains(&key.as_str()));
    record.extend(keys);
    record
}

fn line(grade: Grade) -> String {
    let mut line = grade.reason.map_or("reaches the goal".to_owned(), |reason| {
        format!("does not reach the goal: {reason}")
    });
    for (name, value) in [("length", grade.length), ("shortest", grade.shortest)] {
        line.extend(value.map(|value| format!("; {name}: {value}")));
    }
    let mistakes = grade.review.and_then(|review| review.mistakes);
    line.extend(mistakes.map(|mistakes| format!("; mistakes: {mistakes:?}")));
    line
}
