//! Boards from files, standard input and `-b`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tileslide::{Board, BoardReader, Entry, Error, Shape};

use crate::output::{self, Status, TextOrJson};

/// Where a command's boards come from.
#[derive(clap::Args)]
pub struct Input {
    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A board, such as '2 3 4/1 5 0/7 6 8'
    #[arg(short, long, conflicts_with = "files", allow_hyphen_values = true)]
    board: Vec<String>,
    /// The boards' shape, width first: 4x3, or 4 for 4x4 [default: as they are written]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Shape>,
}

/// An open stream of text, with its name for messages.
pub struct Source {
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self { name: "standard input".to_owned(), bytes: Box::new(io::stdin()) });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: Box::new(file) })
    }
}

impl Input {
    /// The sources in order, each opened when its turn comes.
    pub fn sources(&self) -> impl Iterator<Item = Result<Source>> + Send {
        let typed = self.board.iter().map(|text| {
            Ok(Source { name: "-b".to_owned(), bytes: Box::new(io::Cursor::new(text.clone())) })
        });
        let stdin = (self.files.is_empty() && self.board.is_empty()).then_some(Path::new("-"));
        typed.chain(self.files.iter().map(PathBuf::as_path).chain(stdin).map(Source::open))
    }

    /// The board of a command that takes exactly one.
    #[allow(dead_code)]
    pub fn one_board(&self) -> Result<Board> {
        let mut found = None;
        for source in self.sources() {
            let Source { name, bytes } = source?;
            for entry in BoardReader::new(bytes, self.size) {
                let entry = entry.with_context(|| format!("cannot read {name}"))?;
                let Some((line, board)) = board_in(entry, &name) else { continue };
                let board = board.map_err(|cause| anyhow::anyhow!("{name}:{line}: {cause}"))?;
                let first = found.replace(board).is_none();
                anyhow::ensure!(first, "{name}:{line}: a second board; this command takes one");
            }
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
            let mut status = Status::Done;
            for source in self.sources() {
                let Source { name, bytes } = source?;
                for entry in BoardReader::new(bytes, self.size) {
                    let entry = entry.with_context(|| format!("cannot read {name}"))?;
                    let Some((line, board)) = board_in(entry, &name) else { continue };
                    let answered = match board.map(|board| answer(&board, out)) {
                        Ok(Ok(status)) => Ok(status),
                        Ok(Err(error)) => Err(error.downcast::<Error>()?.to_string()),
                        Err(cause) => Err(cause),
                    };
                    status = status.max(match answered {
                        Ok(status) => status,
                        Err(cause) => {
                            output::note(format_args!("{name}:{line}: {cause}"));
                            writeln!(out, "{}", format.invalid(&cause))?;
                            Status::Failed
                        }
                    });
                    out.flush()?;
                }
            }
            Ok(status)
        })
    }
}

fn board_in(entry: Entry, name: &str) -> Option<(u64, Result<Board, String>)> {
    match entry {
        Entry::Board { line, board, .. } => Some((line, Ok(board))),
        Entry::Invalid { line, cause, .. } => Some((line, Err(cause))),
        Entry::Title { line, .. } => {
            output::note(format_args!("{name}:{line}: skipped as a title"));
            None
        }
        _ => None,
    }
}

/// Moves that the user supplies.
#[derive(clap::Args)]
#[allow(dead_code)]
pub struct MovesInput {
    /// The moves, written as --notation says
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// A file that holds the moves; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
}

#[allow(dead_code)]
impl MovesInput {
    /// The text for `Notation::read`, if either option was given.
    pub fn text(&self) -> Result<Option<String>> {
        let Some(path) = &self.moves_file else { return Ok(self.moves.clone()) };
        let Source { name, bytes } = Source::open(path)?;
        let text = io::read_to_string(decoded(bytes));
        Ok(Some(text.with_context(|| format!("cannot read {name}"))?))
    }
}

/// Text as UTF-8, whatever byte-order mark it starts with.
#[allow(dead_code)]
pub fn decoded(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}
