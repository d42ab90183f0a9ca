//! The ways in which one line can be read. Its neighbours decide among them.

use std::borrow::Cow;

use super::cells::{Cells, STRAY, Seen, square_side};
use super::tokens::{Token, cell_of, is_border, plain_punctuation, tokens};
use crate::board::Shape;
use crate::notation::{fold, quoted};

/// Up to this many cells, every tile is one digit and needs no separator.
pub const MAX_SPELLED: usize = 10;

/// A line that holds something.
#[derive(Debug, Default)]
pub struct Line {
    pub number: u64,
    /// An empty line stands before it.
    pub after_gap: bool,
    /// It starts with a word that is no cell.
    pub like_title: bool,
    /// At least half of it is prose, as in `Puzzle 2`.
    like_heading: bool,
    /// The width and height of a game ID.
    pub declared: Option<(usize, usize)>,
    /// A cell for each word.
    pub plain: Cells,
    /// A cell for each character, if the words are of one length: `123/456/78x`.
    pub spelled: Option<Cells>,
    /// With its empty field as the blank, if it has one such field and no other blank.
    pub filled: Option<Cells>,
    /// The numbers of empty fields before its first word and after its last.
    padding: [usize; 2],
    /// What is left of those if the blank of `filled` is one of them.
    padding_if_filled: Option<[usize; 2]>,
}

impl Line {
    /// Reads a line. Empty lines, comments and borders give `None`.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let mut text = String::from_utf8_lossy(bytes);
        if !text.is_ascii() {
            text = Cow::Owned(fold(&text).chars().map(plain_punctuation).collect());
        }
        let text = text.split('#').next().filter(|text| !is_border(text))?;
        let (declared, text) = game_id(text).map_or((None, text), |(id, rest)| (Some(id), rest));
        let tokens = tokens(text);
        let words = tokens.iter().filter_map(|token| match token {
            Token::Word(word) => Some(*word),
            _ => None,
        });
        let Some(first) = words.clone().next() else {
            return declared.map(|_| Self::junk("the game ID holds no cells".to_owned()));
        };
        let mut line = Self { declared, plain: read(&tokens, None, false), ..Self::default() };
        let symbols = first.bytes().filter(|&byte| cell_of(byte).is_some()).count();
        if line.plain.values().contains(&STRAY) {
            // `x1` could be a row, but not beside `x2`.
            let is_header = line.plain.len() > 1
                && words.clone().all(|word| word.len() <= 3 && word.starts_with(['x', 'X']));
            line.like_title = first.starts_with(char::is_alphabetic)
                && (symbols < first.len() || is_header && first.len() > 1)
                && !line.is_board_but_for_first_word();
            let is_prose = |word: &&str| word.len() > 2 && !word.contains(char::is_numeric);
            line.like_heading = 2 * words.clone().filter(is_prose).count() >= line.plain.len();
        }
        if first.len() > 1
            && 2 * symbols > first.len()
            && words.clone().all(|w| w.len() == first.len())
        {
            line.spelled = Some(read(&tokens, None, true));
        }
        if tokens.contains(&Token::Hole) {
            line.find_blank_among_holes(&tokens);
        }
        // `[1] [2] [3]` is one row, but `12/30` is two.
        if line.plain.height() == line.plain.len() && !text.contains('/') {
            [&mut line.plain].into_iter().chain(&mut line.spelled).for_each(Cells::join_rows);
        }
        Some(line)
    }

    /// A line that cannot be part of any board.
    pub fn junk(cause: String) -> Self {
        let mut plain = Cells::default();
        plain.push_stray(|| cause);
        Self { plain, ..Self::default() }
    }

    pub fn placed(self, number: u64, after_gap: bool) -> Self {
        Self { number, after_gap, ..self }
    }

    /// To skip `NaN,2,3,4,5,6,7,8,0` as a title would shift every answer after it.
    fn is_board_but_for_first_word(&self) -> bool {
        let count = self.plain.len();
        square_side(count).is_some_and(|side| side > 2)
            && Seen::default().add_all(&self.plain.values()[1..], count)
    }

    fn find_blank_among_holes(&mut self, tokens: &[Token<'_>]) {
        let is_word = |token: &Token<'_>| matches!(token, Token::Word(_));
        let words = tokens.iter().position(is_word)..tokens.iter().rposition(is_word);
        let holes = (0..tokens.len()).filter(|&at| tokens[at] == Token::Hole);
        let (inner, outer): (Vec<_>, Vec<_>) = holes.partition(|&at| words.contains(&Some(at)));
        let before = outer.iter().filter(|&&at| Some(at) < words.start).count();
        self.padding = [before, outer.len() - before];
        if self.plain.values().contains(&0) {
            return;
        }
        let (hole, padding) = match (&inner[..], self.padding) {
            (&[hole], _) => (hole, None),
            ([], [before, 0]) => (outer[0], Some([before - 1, 0])),
            ([], [0, after]) => (outer[0], Some([0, after - 1])),
            _ => return,
        };
        self.filled = Some(read(tokens, Some(hole), false));
        self.padding_if_filled = padding;
    }

    /// Whether its empty field can be the blank of a board that also holds `other`. At a row's
    /// edge it may be mere padding, so it has to be one more than the other rows have.
    pub fn holds_blank_beside(&self, other: &Self) -> bool {
        self.filled.is_some()
            && (self.number == other.number
                || self.padding_if_filled.is_none_or(|padding| padding == other.padding))
    }

    pub fn is_one_word(&self) -> bool {
        self.plain.len() == 1
    }

    /// Whether it is no part of a board, however it is read.
    pub fn is_junk(&self) -> bool {
        let has_no_cell = || self.plain.values().iter().all(|&value| value == STRAY);
        self.spelled.is_none() && (self.like_heading || has_no_cell())
    }

    /// The number that stands alone on it.
    pub fn lone_number(&self) -> Option<usize> {
        match *self.plain.values() {
            [value] if value != STRAY => Some(value as usize),
            _ => None,
        }
    }

    /// The shape that it announces: by a number alone, or by one before a top row of that width.
    pub fn leading_size(&self) -> Option<Shape> {
        let (&side, row) = self.plain.values().split_first()?;
        let shape = Shape::new(side as usize, side as usize).ok()?;
        ([0, shape.width()].contains(&row.len()) && !self.plain.is_remainder()).then_some(shape)
    }

    /// Its cells: by character if asked for and possible, or else by word.
    pub fn cells(&self, spelled: bool) -> &Cells {
        self.spelled.as_ref().filter(|_| spelled).unwrap_or(&self.plain)
    }

    /// The readings that a line has without help from a size.
    pub fn readings(&self) -> impl Iterator<Item = &Cells> {
        let word_a_row = self.plain.len() == self.plain.height() || self.declared.is_some();
        let spelled =
            self.spelled.as_ref().filter(|cells| word_a_row && cells.len() <= MAX_SPELLED);
        [&self.plain].into_iter().chain(spelled).chain(&self.filled)
    }

    /// Removes the first cells of a reading, which leaves only that reading.
    pub fn drop_cells(&mut self, count: usize, spelled: bool) {
        if let Some(cells) = self.spelled.take().filter(|_| spelled) {
            self.plain = cells;
        }
        self.filled = None;
        self.plain.drop_first(count);
    }
}

/// Splits `4x3:1,2,...` into the sides and the rest.
fn game_id(text: &str) -> Option<((usize, usize), &str)> {
    let (id, rest) = text.split_once(':')?;
    let (width, height) = id.trim_start_matches([' ', '\t', '"', '\'']).split_once(['x', 'X'])?;
    Some(((width.parse().ok()?, height.trim_end().parse().ok()?), rest))
}

/// The cells of a line, with the token at index `blank` as the blank.
fn read(tokens: &[Token<'_>], blank: Option<usize>, spelled: bool) -> Cells {
    let mut cells = Cells::with_capacity(tokens.len());
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            Token::Word(word) if spelled => {
                for c in word.chars() {
                    match u8::try_from(c).ok().and_then(cell_of) {
                        Some(value) => cells.push(value),
                        None => cells.push_stray(|| not_a_cell(&c.to_string())),
                    }
                }
            }
            Token::Word(word) => match value_of(word) {
                Some(value) => cells.push(value),
                None => cells.push_stray(|| not_a_cell(word)),
            },
            Token::Hole if blank == Some(at) => cells.push(0),
            Token::Hole => {}
            Token::RowEnd => cells.end_row(),
        }
    }
    cells
}

fn value_of(word: &str) -> Option<u32> {
    let value = match *word.as_bytes() {
        [byte] => cell_of(byte),
        // Spreadsheets and NumPy write whole numbers as `7.0`, `7.` or `7E+00`.
        [b'0'..=b'9', ..] => word.parse().ok().or_else(|| {
            let number: f64 = word.parse().ok().filter(|_| word.contains(['.', '+']))?;
            (number.fract() == 0.0).then_some(number as u32)
        }),
        _ => None,
    };
    value.filter(|&value| value != STRAY)
}

fn not_a_cell(word: &str) -> String {
    if word.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        "the line is not text in UTF-8, or in UTF-16 with a byte-order mark".to_owned()
    } else {
        format!("{} is neither a tile nor the blank", quoted(word))
    }
}
