//! The three ways to write a path.

use std::fmt::Write;
use std::str::FromStr;

use strum::VariantArray;

use super::values::one_of;
use super::{fold, quoted};
use crate::board::{Board, Error, Goal, Move, Path, Shape};

/// A way to write moves. Capitals mean the blank's move to some programs and the tile's to others,
/// so the notation is never guessed. Prints and parses as `blank`, `tile` or `numbers`.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, VariantArray)]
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
}

/// Whether some moves take a board to its goal, from [`Notation::verify`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the text is moves in the notation.
    pub is_readable: bool,
    /// The moves, unless they are unreadable or name a tile that cannot be played.
    pub path: Option<Path>,
    /// Why they miss the goal, in plain words. `None` if they reach it.
    pub fault: Option<String>,
    /// If they miss it, a notation in which the same text would reach it.
    pub other_notation: Option<Notation>,
}

impl Notation {
    /// Writes a path that starts at `board`. Numbers stop at a move that would leave the board.
    pub fn write(self, path: &Path, board: &Board) -> String {
        match self {
            Self::Blank => path.to_string(),
            Self::Tile => {
                let mut text = String::new();
                for run in path.moves().chunk_by(PartialEq::eq) {
                    text.push(run[0].opposite().letter().to_ascii_uppercase());
                    if run.len() > 1 {
                        text += &run.len().to_string();
                    }
                }
                text
            }
            Self::Numbers => {
                let mut board = board.clone();
                let mut text = String::new();
                for tile in path.moves().iter().map_while(|&step| board.slide(step)) {
                    write!(text, "{tile} ").expect("a string takes any text");
                }
                text.pop();
                text
            }
        }
    }

    /// Reads a path that starts at `board`. Letters may be in either case, spelled out (`up`) or
    /// followed by a count. Spaces, commas, quotes, brackets and `#` comments are skipped.
    ///
    /// # Errors
    /// [`Error::BadMoves`] if the text is not in this notation, and [`Error::StuckTile`] if a tile
    /// number cannot be played. Letters that leave the board are found by [`Board::after`].
    pub fn read(self, text: &str, board: &Board) -> Result<Path, Error> {
        let text = fold(text).to_lowercase();
        let words = text
            .lines()
            .flat_map(|line| line.split('#').next())
            .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;'\"[]()".contains(c)))
            .filter(|word| !word.is_empty());
        let mut moves = Vec::new();
        let mut board = board.clone();
        for word in words {
            match self {
                Self::Blank | Self::Tile => read_letters(word, &mut moves)?,
                Self::Numbers => moves.push(slide_tile(word, moves.len(), &mut board)?),
            }
        }
        let turned = |step: Move| if self == Self::Tile { step.opposite() } else { step };
        Ok(moves.into_iter().map(turned).collect())
    }

    /// Checks that the moves in a text take `board` to `goal`.
    ///
    /// ```
    /// use tileslide::Notation;
    ///
    /// let verdict = Notation::Blank.verify("L", &"1 2/0 3".parse()?, &"1 2/3 0".parse()?);
    /// assert_eq!(verdict.fault.unwrap(), "move 1 (l) would take the blank off the board");
    /// assert_eq!(verdict.other_notation, Some(Notation::Tile));
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    pub fn verify(self, text: &str, board: &Board, goal: &Board) -> Verdict {
        self.verdict(text, board, &|end| end == goal)
    }

    /// The same for any goal.
    ///
    /// # Errors
    /// If the goal has another shape than the board, or other tiles.
    pub fn verify_goal(self, text: &str, board: &Board, goal: &Goal) -> Result<Verdict, Error> {
        goal.is_met_by(board)?;
        Ok(self.verdict(text, board, &|end| goal.is_met_by(end) == Ok(true)))
    }

    /// Refuses to write paths that could not be read back.
    ///
    /// # Errors
    /// For tile numbers, if the goal has look-alike tiles.
    pub fn check(self, goal: &Goal) -> Result<(), Error> {
        let cause =
            "tile numbers cannot say which of two look-alike tiles moves: use another notation";
        let is_clear = self != Self::Numbers || !goal.has_look_alikes();
        is_clear.then_some(()).ok_or_else(|| Error::Unsupported(cause.to_owned()))
    }

    fn verdict(self, text: &str, board: &Board, goal: &dyn Fn(&Board) -> bool) -> Verdict {
        let path = self.read(text, board);
        let fault = match &path {
            Ok(path) => self.fault(path, board, goal),
            Err(error) => Some(error.to_string()),
        };
        let solves = |other: &Self| {
            other.read(text, board).is_ok_and(|path| other.fault(&path, board, goal).is_none())
        };
        let others = Self::VARIANTS.iter().copied().filter(|&other| other != self);
        Verdict {
            is_readable: !matches!(path, Err(Error::BadMoves(_))),
            path: path.ok(),
            other_notation: others.filter(|_| fault.is_some()).find(solves),
            fault,
        }
    }

    /// Why a path does not take `board` to `goal`, in this notation's terms. `None` if it does.
    fn fault(self, path: &Path, board: &Board, goal: &dyn Fn(&Board) -> bool) -> Option<String> {
        match board.after(path) {
            Ok(end) if goal(&end) => None,
            Ok(end) => Some(format!("the moves end at {end}")),
            Err(illegal) if self == Self::Tile => {
                let letter = self.write(&vec![illegal.step].into(), board);
                Some(format!("move {} ({letter}) has no tile to slide", illegal.index + 1))
            }
            Err(illegal) => Some(illegal.to_string()),
        }
    }
}

fn read_letters(word: &str, moves: &mut Vec<Move>) -> Result<(), Error> {
    let mut rest = if ["up", "down", "left", "right"].contains(&word) { &word[..1] } else { word };
    while let Some(letter) = rest.chars().next() {
        let refuse = |cause| Error::BadMoves(format!("move {}: {cause}", moves.len() + 1));
        let step = Move::from_letter(letter)
            .ok_or_else(|| refuse(format!("{letter:?} is not one of u, d, l and r")))?;
        let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
        let count;
        (count, rest) = rest[1..].split_at(digits);
        let repeats = match count.parse() {
            _ if count.is_empty() => 1,
            Ok(repeats @ 1..Shape::MAX_SIDE) => repeats,
            _ => return Err(refuse(format!("{} is not a count from 1 to 255", quoted(count)))),
        };
        moves.extend(std::iter::repeat_n(step, repeats));
    }
    Ok(())
}

fn slide_tile(word: &str, index: usize, board: &mut Board) -> Result<Move, Error> {
    let tile: u16 = word.parse().map_err(|_| {
        Error::BadMoves(format!("move {}: {} is not a tile's number", index + 1, quoted(word)))
    })?;
    let beside = |step| board.shape().neighbour(board.blank(), step);
    let mut steps = Move::ALL
        .into_iter()
        .filter(|&step| beside(step).is_some_and(|cell| board.cells()[cell] == tile));
    let step = steps.next().ok_or(Error::StuckTile { index, tile })?;
    if steps.next().is_some() {
        return Err(Error::BadMoves(format!(
            "move {}: two tiles next to the blank are numbered {tile}",
            index + 1
        )));
    }
    board.slide(step);
    Ok(step)
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        one_of(text, Self::VARIANTS, "a notation")
    }
}
