//! The fast path for 3x3 boards, one to a line.
//!
//! It knows no syntax. It takes a line that the general reader has accepted, and reads the lines
//! that differ from it only in the nine characters of the cells. Any other line, a bad board too,
//! is left to the general reader.

use super::lines::WINDOW;
use super::tokens::cell_of;
use crate::board::Packed;

const MAX_LENGTH: usize = 64;

/// For each cell and character, the term that it adds to a [`Packed`].
static TERMS: [[u64; 256]; 9] = {
    let mut terms = [[0; 256]; 9];
    let mut index = 0;
    while index < 9 * 256 {
        let (cell, byte) = (index / 256, index % 256);
        if let Some(tile) = cell_of(byte as u8) {
            terms[cell][byte] = Packed::term(cell, tile);
        }
        index += 1;
    }
    terms
};

/// Whether the next line that holds anything may be a label, by its first byte.
pub fn may_be_label(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| {
        byte.is_ascii_alphabetic() && !b"xX".contains(&byte) || b"#\"'".contains(&byte)
    })
}

pub struct Layout {
    /// The line, with zeros at the cells and after its end.
    fixed: [u8; MAX_LENGTH],
    /// All ones at the bytes that have to be equal.
    mask: [u8; MAX_LENGTH],
    cells: [u8; 9],
    length: usize,
}

impl Layout {
    /// The layout of `line`, line end included, which the general reader took for `board`.
    pub fn learn(line: &[u8], board: Packed) -> Option<Self> {
        if line.len() > MAX_LENGTH || !line.is_ascii() || !line.ends_with(b"\n") {
            return None;
        }
        let end = memchr::memchr(b'#', line).unwrap_or(line.len());
        let start = memchr::memchr(b':', &line[..end]).unwrap_or(0);
        let mut places = (start..end).filter(|&at| cell_of(line[at]).is_some());
        let (fixed, mask) = ([0; MAX_LENGTH], [0; MAX_LENGTH]);
        let mut layout = Self { fixed, mask, cells: [0; 9], length: line.len() };
        layout.fixed[..line.len()].copy_from_slice(line);
        layout.mask[..line.len()].fill(u8::MAX);
        for cell in &mut layout.cells {
            let at = places.next()?;
            (*cell, layout.fixed[at], layout.mask[at]) = (at as u8, 0, 0);
        }
        let mut window = [0; WINDOW];
        window[..line.len()].copy_from_slice(line);
        let agrees = layout.board::<MAX_LENGTH>(&window) == Some(board);
        (agrees && places.next().is_none()).then_some(layout)
    }

    /// Reads lines while they fit, and gives the numbers of bytes and of lines. `text` ends with
    /// [`WINDOW`] spare bytes.
    pub fn read(&self, text: &[u8], boards: &mut Vec<Packed>) -> (usize, usize) {
        let (mut bytes, mut lines, mut before_last) = (0, 0, None);
        loop {
            let before = boards.len();
            match self.length {
                ..=32 => self.read_run::<32>(&text[bytes..], boards),
                _ => self.read_run::<MAX_LENGTH>(&text[bytes..], boards),
            }
            lines += boards.len() - before;
            bytes += (boards.len() - before) * self.length;
            if boards.len() > before {
                before_last = Some((bytes - self.length, lines - 1));
            }
            let rest = &text[bytes..text.len() - WINDOW];
            match rest {
                [b'\n', ..] => bytes += 1,
                [b'\r', b'\n', ..] => bytes += 2,
                // The label may give the last board a goal.
                _ if may_be_label(rest.trim_ascii_start())
                    && let Some(taken) = before_last =>
                {
                    boards.pop();
                    return taken;
                }
                _ => return (bytes, lines),
            }
            lines += 1;
        }
    }

    fn read_run<const SPAN: usize>(&self, mut text: &[u8], boards: &mut Vec<Packed>) {
        while text.len() >= self.length + WINDOW
            && let Some(board) = text.first_chunk().and_then(|window| self.board::<SPAN>(window))
        {
            boards.push(board);
            text = &text[self.length..];
        }
    }

    /// A byte indexes the window without a bounds check, and the comparison of `SPAN` bytes
    /// compiles to vector instructions.
    #[inline(always)]
    fn board<const SPAN: usize>(&self, window: &[u8; WINDOW]) -> Option<Packed> {
        let differs = |at: usize| (window[at] & self.mask[at]) ^ self.fixed[at];
        if (0..SPAN).fold(0, |any, at| any | differs(at)) != 0 {
            return None;
        }
        let term = |cell: usize| TERMS[cell][usize::from(window[usize::from(self.cells[cell])])];
        Packed::from_terms((0..9).map(term).sum())
    }
}
