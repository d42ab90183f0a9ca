//! Boards from files, standard input and `-b`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use tileslide::{Board, Error, Shape};

use crate::cases::{Case, Cases};
use crate::output::{self, Status, TextOrJson};
use crate::source::{Source, decoded};

/// Room for the tile numbers that solve a 256x256 board, several times over.
const MAX_MOVES_BYTES: u64 = 1 << 30;
/// Answers that come quicker than this share a write.
const FLUSH_EVERY: Duration = Duration::from_micros(200);

/// Where a command's boards come from.
#[derive(clap::Args)]
pub struct Input {
    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A board, such as '2 3 4/1 5 0/7 6 8'
    #[arg(short, long, conflicts_with = "files", allow_hyphen_values = true, value_parser = not_empty)]
    board: Vec<String>,
    /// The boards' shape, width first: 4x3, or 4 for 4x4 [default: as they are written]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Shape>,
}

impl Input {
    /// The boards of all sources in order. Each source is opened when its turn comes.
    pub fn cases(&self) -> Cases<'_> {
        let typed = (1..).zip(&self.board).map(|(number, text)| {
            let name =
                if self.board.len() == 1 { "-b".to_owned() } else { format!("-b number {number}") };
            Ok(Source::new(&name, io::Cursor::new(text.clone())))
        });
        let stdin = (self.files.is_empty() && self.board.is_empty()).then_some(Path::new("-"));
        let files = self.files.iter().map(PathBuf::as_path).chain(stdin).map(Source::open);
        Cases::new(typed.chain(files), self.size, false)
    }

    pub fn reads_stdin(&self) -> bool {
        self.board.is_empty()
            && (self.files.is_empty() || self.files.iter().any(|file| file == "-"))
    }

    /// The board of a command that takes exactly one.
    pub fn one_board(&self) -> Result<Board> {
        let (mut cases, mut found) = (self.cases(), None);
        while let Some(Case { place, board, .. }) = cases.try_next(true)? {
            let board = board.map_err(|cause| anyhow!("{place}: {cause}"))?;
            ensure!(
                found.replace(board).is_none(),
                "{place}: a second board; this command takes one"
            );
        }
        found.context("the input holds no board")
    }

    /// Has `answer` print something for each board in turn. A bad board, or one for which `answer`
    /// gives a library [`Error`], is reported and printed as invalid, and the run goes on.
    pub fn answer_each(
        &self,
        format: TextOrJson,
        mut answer: impl FnMut(&Board, &mut dyn Write) -> Result<Status>,
    ) -> Result<Status> {
        output::print(|out| {
            let (mut cases, mut status) = (self.cases(), Status::Done);
            let mut flushed = Instant::now();
            loop {
                let buffered = cases.next(false);
                if buffered.is_none() || flushed.elapsed() > FLUSH_EVERY {
                    out.flush()?;
                    flushed = Instant::now();
                }
                let Some(Case { place, board, .. }) = buffered.or_else(|| cases.next(true)) else {
                    return Ok(status.max(cases.status));
                };
                match board.map(|board| answer(&board, out)) {
                    Ok(Ok(answered)) => status = status.max(answered),
                    Ok(Err(error)) => {
                        let cause = error.downcast::<Error>()?.to_string();
                        output::note(format_args!("{place}: {cause}"));
                        writeln!(out, "{}", format.invalid(&cause))?;
                        status = Status::Failed;
                    }
                    Err(cause) => writeln!(out, "{}", format.invalid(&cause))?,
                }
            }
        })
    }
}

fn not_empty(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("a board has cells") } else { Ok(text.to_owned()) }
}

/// Moves that the user supplies.
#[derive(clap::Args)]
pub struct MovesInput {
    /// The moves, written as --notation says
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// A file that holds the moves; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
}

impl MovesInput {
    pub fn reads_stdin(&self) -> bool {
        self.moves_file.as_ref().is_some_and(|file| file == "-")
    }

    /// The text for `Notation::read`, if either option was given.
    pub fn text(&self) -> Result<Option<String>> {
        let Some(path) = &self.moves_file else { return Ok(self.moves.clone()) };
        let Source { name, bytes, .. } = Source::open(path)?;
        let text = io::read_to_string(decoded(bytes).take(MAX_MOVES_BYTES + 1));
        let text = text.with_context(|| format!("cannot read {name}"))?;
        ensure!(text.len() as u64 <= MAX_MOVES_BYTES, "{name} holds more than 1 GiB of moves");
        Ok(Some(text))
    }
}
