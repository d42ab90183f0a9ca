//! The ways to write a path.

use std::fmt::Write;
use std::str::FromStr;

use strum::VariantArray;

use super::board_list;
use super::move_reader::MoveText;
use super::move_tokens::ARROWS;
use super::words::one_of;
use crate::board::{BadMove, Board, Error, Goal, Metric, Move, MoveFault, Path, Puzzle, Shape};
use crate::control::{Outcome, Report};

/// On a larger board, the boards on the way take hundreds of megabytes.
const MAX_LISTED_CELLS: usize = 400;

/// A way to write moves. Capitals mean the blank's move to some programs and the tile's to others,
/// so the notation is never guessed. Prints and parses as its name in lower case.
///
/// ```
/// use tileslide::{Board, Notation};
///
/// let board: Board = "1 2 3/0 4 6/7 5 8".parse()?;
/// let path = Notation::Blank.read("rdr", &board)?;
/// assert_eq!(Notation::Tile.write(&path, &board), "LUL");
/// assert_eq!(Notation::Numbers.write(&path, &board), "4 5 8");
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, VariantArray, serde::Serialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// The way the blank goes: `ulld`.
    #[default]
    Blank,
    /// The way the tile goes, in capitals, with a count for repeats: `DR2U`.
    Tile,
    /// The tiles moved: `4 3 2 1`.
    Numbers,
    /// The tiles moved, and the way that each goes: `4 down, 3 right, 2 right, 1 up`.
    Words,
    /// The way the tile goes, as an arrow: `↓→→↑`.
    Arrows,
    /// The boards on the way: `1 0/3 2 -> 1 2/3 0`.
    Boards,
}

/// What playing the moves of a text on a board comes to.
pub(crate) struct Replay {
    /// The board after the moves that can be played, and how many tiles they slide.
    pub end: Board,
    pub played: usize,
    /// Of all the moves, in the metric, if they can be read.
    pub length: Option<u32>,
    /// A fault in the text, or else the first move that leaves the board.
    pub error: Option<Error>,
}

impl Notation {
    /// Writes a path that starts at `board`. Tile numbers stop at a move that would leave the board.
    pub fn write(self, path: &Path, board: &Board) -> String {
        if self == Self::Boards {
            return board_list::write(path, board);
        }
        self.write_directions(path).unwrap_or_else(|| {
            let (mut moved, mut text) = (board.clone(), String::new());
            let slid = path.moves().iter().map_while(|&step| Some((moved.slide(step)?, step)));
            for (tile, step) in slid {
                let tile = board.number(tile);
                match self {
                    Self::Words => write!(text, "{tile} {}, ", step.opposite().word()),
                    _ => write!(text, "{tile} "),
                }
                .expect("a string takes any text");
            }
            text.truncate(text.trim_end_matches([',', ' ']).len());
            text
        })
    }

    /// `None` if the notation names tiles.
    pub(super) fn write_directions(self, path: &Path) -> Option<String> {
        let arrow = |step: &Move| ARROWS[step.opposite() as usize].chars().next();
        match self {
            Self::Blank => Some(path.to_string()),
            Self::Tile => {
                let mut text = String::new();
                for run in path.moves().chunk_by(PartialEq::eq) {
                    text.push(run[0].opposite().letter().to_ascii_uppercase());
                    if run.len() > 1 {
                        text += &run.len().to_string();
                    }
                }
                Some(text)
            }
            Self::Arrows => path.moves().iter().map(arrow).collect(),
            Self::Numbers | Self::Words | Self::Boards => None,
        }
    }

    /// The outcome for `board` as plain values, with its moves in this notation.
    pub fn report(self, outcome: &Outcome, board: &Board) -> Report {
        let mut report = outcome.report();
        if let Some(solution) = outcome.solution().filter(|_| self != Self::Blank) {
            report.moves = Some(self.write(solution.path(), board));
            let mut board = board.clone();
            for (stage, (_, path)) in report.stages.iter_mut().flatten().zip(solution.stages()) {
                stage.moves = self.write(path, &board);
                board = board.after(path).unwrap_or(board);
            }
        }
        report
    }

    /// Reads a path that starts at `board`. A direction is a letter in either case, a word (`up`) or an
    /// arrow, and letters may have a count. A tile in line with the blank pushes those between.
    /// Punctuation, the numbers of a list, words such as `then` and `#` comments are skipped, but
    /// nothing that may be a move or a count.
    ///
    /// # Errors
    /// [`Error::BadMove`] for the first move that cannot be read or played.
    pub fn read(self, text: &str, board: &Board) -> Result<Path, Error> {
        let mut moves = Vec::new();
        self.read_legal(&MoveText::new(text), board, |step| moves.push(step)).map(|()| moves.into())
    }

    /// The first `count` moves of a text, which are known to be legal.
    pub(crate) fn played(self, text: &MoveText<'_>, board: &Board, count: usize) -> Vec<Move> {
        let mut moves = Vec::with_capacity(count);
        let _ = self
            .read_legal(text, board, |step| moves.extend((moves.len() < count).then_some(step)));
        moves
    }

    /// Gives `each` the moves for as long as they stay on the board. Of two faults, one in the
    /// text comes first.
    pub(super) fn read_legal(
        self,
        text: &MoveText<'_>,
        board: &Board,
        mut each: impl FnMut(Move),
    ) -> Result<(), Error> {
        let (shape, mut index, mut illegal) = (board.shape(), 0, None);
        let mut room = shape.rooms(board.blank());
        self.read_runs(text, Some(board), Metric::Multi, |step, repeats| {
            if illegal.is_none() {
                let legal = repeats.min(room[step as usize]);
                (0..legal).for_each(|_| each(step));
                room[step as usize] -= legal;
                room[step.opposite() as usize] += legal;
                index += legal;
                illegal = (legal < repeats).then(|| self.off_board(index, step));
            }
        })?;
        illegal.map_or(Ok(()), Err)
    }

    /// Gives `each` the blank's directions, each with its count. The metric says how far apart the
    /// boards of a list may be.
    pub(super) fn read_runs(
        self,
        text: &MoveText<'_>,
        board: Option<&Board>,
        metric: Metric,
        mut each: impl FnMut(Move, usize),
    ) -> Result<(), Error> {
        match self {
            Self::Blank => text.directions(each),
            Self::Tile | Self::Arrows => text.directions(|way, count| each(way.opposite(), count)),
            Self::Numbers | Self::Words => {
                text.pushes(self == Self::Words, board.ok_or_else(|| self.needs_board())?, each)
            }
            Self::Boards => {
                board_list::read(&text.text, board.ok_or_else(|| self.needs_board())?, metric, each)
            }
        }
    }

    pub(super) fn needs_board(self) -> Error {
        Error::BadOption(format!("the notation {self} names tiles, so it needs a board"))
    }

    /// The board after the moves in a text.
    ///
    /// # Errors
    /// Names the first move that cannot be read or played.
    pub fn play(self, text: &str, board: &Board) -> Result<Board, Error> {
        let mut end = board.clone();
        self.read_legal(&MoveText::new(text), board, |step| _ = end.slide(step)).map(|()| end)
    }

    /// The puzzle that the moves in a text solve, as players share a solution without its scramble.
    ///
    /// ```
    /// use tileslide::{Goal, Notation};
    ///
    /// let puzzle = Notation::Tile.puzzle_solved_by("UL2", "3x2".parse()?, &Goal::Last)?;
    /// assert_eq!(puzzle.board().to_string(), "0 2 3/1 4 5");
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal is not one board of this shape, the notation names tiles, a move cannot be read, or
    /// no board lets the moves end at the goal.
    pub fn puzzle_solved_by(self, text: &str, shape: Shape, goal: &Goal) -> Result<Puzzle, Error> {
        if !goal.is_one_board() {
            let cause = "moves tell their board only if the goal is one board";
            return Err(Error::Unsupported(cause.to_owned()));
        }
        let text = MoveText::new(text);
        let (mut board, mut runs, answer) = (goal.board(shape)?, Vec::new(), text.answer());
        answer.check_finished()?;
        if answer.claims_unsolvable() {
            return Err(Error::input(
                "the text says that there is no solution, so it tells no board",
            ));
        }
        let add = |step, repeats| runs.push((step, repeats as u8));
        self.read_runs(&answer, None, Metric::Single, add)?;
        let steps =
            runs.iter().flat_map(|&(step, repeats)| std::iter::repeat_n(step, repeats.into()));
        let count = runs.iter().map(|&(_, repeats)| usize::from(repeats)).sum::<usize>();
        match steps.rev().position(|step| board.slide(step.opposite()).is_none()) {
            None => Puzzle::with_default_goal(board, goal.clone()),
            Some(undone) => Err(Error::input(format!(
                "the moves solve no {shape} board: taken back from the goal, move {} leaves the board",
                count - undone
            ))),
        }
    }

    /// The error for a move that leaves the board, in this notation's terms.
    fn off_board(self, index: usize, step: Move) -> Error {
        let written = self.write_directions(&vec![step].into()).filter(|_| self != Self::Blank);
        BadMove { index, fault: written.map_or(MoveFault::OffBoard(step), MoveFault::NoTile) }
            .into()
    }

    /// Refuses to write paths that could not be read back, or would be huge.
    ///
    /// # Errors
    /// For tile numbers, if the goal has look-alike tiles. For boards, above 400 cells.
    pub fn check(self, goal: &Goal, shape: Option<Shape>) -> Result<(), Error> {
        let cause = match self {
            Self::Numbers if goal.has_look_alikes() => {
                "tile numbers cannot say which of two look-alike tiles moves".to_owned()
            }
            Self::Boards if shape.is_some_and(|shape| shape.cells() > MAX_LISTED_CELLS) => {
                format!("a path is written as boards only up to {MAX_LISTED_CELLS} cells")
            }
            _ => return Ok(()),
        };
        Err(Error::Unsupported(format!("{cause}: use another notation")))
    }

    /// Plays the moves of a text as far as they go, and counts them all.
    pub(crate) fn replay(self, text: &MoveText<'_>, board: &Board, metric: Metric) -> Replay {
        let (mut end, mut played, mut illegal) = (board.clone(), 0, None);
        let (mut single, mut multi, mut last) = (0, 0, None);
        let read = self.read_runs(text, Some(board), metric, |step, repeats| {
            single += repeats as u32;
            multi += u32::from(last.replace(step) != Some(step));
            if illegal.is_none() {
                let legal = (0..repeats).map_while(|_| end.slide(step)).count();
                played += legal;
                illegal = (legal < repeats).then(|| self.off_board(played, step));
            }
        });
        let length = read.is_ok().then_some(if metric == Metric::Multi { multi } else { single });
        Replay { end, played, length, error: read.err().or(illegal) }
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        one_of(text, Self::VARIANTS, "a notation")
    }
}
