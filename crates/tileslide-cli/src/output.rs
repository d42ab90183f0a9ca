//! Standard output, standard error and the exit code.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use tileslide::board::Remedy;
use tileslide::io::Fields;
use tileslide::{Error, Puzzle};

use crate::bar;
use crate::json::Object;

/// How a run went. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Every board was answered.
    #[default]
    Done,
    /// A limit left something unanswered.
    GaveUp,
    /// A check found something wrong.
    Wrong,
    /// Bad input, bad usage or a failed write.
    Failed,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Wrong => 1,
            Self::Failed => 2,
            Self::GaveUp => 3,
        }
    }
}

/// Standard output, whose errors say that it was a write that failed.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bar::suspended(|| io::stdout().write(bytes)).map_err(write_error)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(write_error)
    }
}

fn write_error(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// Runs a command's printing on buffered standard output, and flushes it.
pub fn print<T>(body: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, Stdout);
    let result = body(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Prints a verdict and gives its status, which stands even if nobody reads the output.
pub fn print_verdict(
    verdict: Status,
    body: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> Status {
    print(body).map_or_else(|error| failure(&error).max(verdict), |()| verdict)
}

/// Prints a note or an error on standard error.
pub fn note(message: impl Display) {
    let line = format!("tileslide: {message}\n");
    // If standard error fails too, there is nowhere left to say so.
    let _ = bar::suspended(|| io::stderr().write_all(line.as_bytes()));
}

/// Says what may be wrong with a lone board, if it is unsolvable.
pub fn note_advice(puzzle: &Puzzle) {
    const MAX_CELLS_SHOWN: usize = 36;
    let board = puzzle.board();
    let Some(advice) = board.advice(puzzle.goal()) else { return };
    note(&advice);
    for other in advice.other_goals {
        let finished =
            other.board(board.shape()).ok().filter(|goal| goal.cells().len() <= MAX_CELLS_SHOWN);
        let looks =
            finished.map_or_else(|| format!("the goal named {other}"), |goal| goal.to_string());
        note(format_args!(
            "or does your finished puzzle look like {looks}? Then give --goal {other}"
        ));
    }
}

/// An error of the library, with the option that would help.
pub fn with_advice(error: &Error) -> String {
    format!("{error}{}", advice(error))
}

fn advice(error: &Error) -> &'static str {
    if *error == Error::OtherGoal { " by --goal" } else { error.remedy().map_or("", remedy) }
}

pub fn remedy(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Size => ": give --size, or end each row with /",
        Remedy::Blank => "; write the blank as 0, or name its sign with --blank",
        Remedy::Column => {
            "; if this is a table, name the boards' column, or columns A..B, with --column"
        }
        Remedy::Goal => ": leave out those two lines, and name the goal with --goal",
        Remedy::LookAlikeGoal => "; if tiles look alike, give a --goal that has them",
        Remedy::Pairs => "; if it is the goal of the first, give --pairs",
        Remedy::Scramble => "; --scramble N makes N random moves at any size",
    }
}

/// Says that an option, if it was given, changes nothing.
pub fn note_unused<T>(option: &str, value: &Option<T>, when: &str) {
    if value.is_some() {
        note(format_args!("{option} has no effect {when}"));
    }
}

/// Reports the error that ends a run. A closed pipe ends it quietly.
pub fn failure(error: &anyhow::Error) -> Status {
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Done;
    }
    note(format_args!("{error:#}{}", error.downcast_ref().map_or("", advice)));
    Status::Failed
}

/// The `--format` of a command that prints either text or JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// An object a line
    Json,
}

impl TextOrJson {
    /// The line that stands in the place of a bad board.
    pub fn invalid(self, fields: &Fields, cause: &str) -> String {
        match self {
            Self::Text => "invalid\n".to_owned(),
            Self::Json => Object::invalid(fields, cause).text(),
        }
    }
}
