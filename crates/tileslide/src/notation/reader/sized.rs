//! A board whose number of cells is known: from a size line, or from the caller.

use std::io::{self, Read};

use super::ahead::{Ahead, Found};
use super::cells::{Seen, board, counted};
use super::line::{Line, MAX_SPELLED};
use super::one_line::{Numbering, stands_alone};
use crate::board::Shape;

/// Whether a line's words can be rows, or whole boards, of this shape with no separators.
fn spells(line: &Line, shape: Shape) -> bool {
    let word_length = line.cells(true).len() / line.plain.len();
    shape.cells() <= MAX_SPELLED && word_length.is_multiple_of(shape.width())
}

impl<R: Read> Ahead<R> {
    /// The next board or fault when the caller gives the shape.
    pub fn with_size(&mut self, shape: Shape, numbering: &mut Numbering) -> io::Result<Found> {
        let top = &self.lines[0];
        if let Some((width, height)) = top.declared
            && (width, height) != (shape.width(), shape.height())
        {
            let cause = format!("the game ID says {width}x{height} but the size is {shape}");
            return Ok(Found::fault(0, cause, 1));
        } else if let Some(board) = numbering.board_of_shape(top, shape) {
            return Ok(Found::new(Ok(board), 1));
        }
        let like_size_line = top.leading_size() == Some(shape);
        let found = self.take_board(false, shape)?;
        if like_size_line
            && found.as_ref().is_none_or(|found| found.part.is_some())
            && let Some(found) = self.after_size_line(shape)?
        {
            return Ok(found);
        }
        match found {
            Some(found) => Ok(found),
            None if like_size_line
                && self.lines[0].is_one_word()
                && self.peek(1)?.is_some_and(|line| !line.is_one_word()) =>
            {
                self.broken_after_size_line(shape.width())
            }
            None => self.broken_with_size(shape),
        }
    }

    /// The board after a size line, which has to end with a line.
    pub fn after_size_line(&mut self, shape: Shape) -> io::Result<Option<Found>> {
        Ok(self.take_board(true, shape)?.filter(|found| found.part.is_none()))
    }

    /// The next cells, or those after the size, if they are a board.
    fn take_board(&mut self, after_size: bool, shape: Shape) -> io::Result<Option<Found>> {
        match self.take_reading(after_size, shape, false)? {
            None if shape.cells() <= MAX_SPELLED => self.take_reading(after_size, shape, true),
            found => Ok(found),
        }
    }

    fn take_reading(
        &mut self,
        after_size: bool,
        shape: Shape,
        spell: bool,
    ) -> io::Result<Option<Found>> {
        let count = shape.cells();
        let (mut values, mut seen) = (Vec::with_capacity(count), Seen::default());
        let mut index = 0;
        let part = loop {
            let Some(line) = self.peek(index)? else { return Ok(None) };
            let has_size = after_size && index == 0;
            let spelled = spell && !has_size && spells(line, shape);
            let cells = &line.cells(spelled).values()[usize::from(has_size)..];
            let taken = cells.len().min(count - values.len());
            if !seen.add_all(&cells[..taken], count) {
                return Ok(None);
            }
            values.extend(&cells[..taken]);
            if taken < cells.len() {
                break Some((taken, spelled));
            }
            index += 1;
            if values.len() + 1 == count && !seen.has(0) {
                let filled = self.with_empty_cell(usize::from(after_size)..index);
                values = filled.filter(|filled| filled.len() == count).unwrap_or(values);
            }
            if values.len() == count {
                break None;
            }
        };
        let board = board(shape.width(), shape.height(), &values).ok();
        Ok(board.map(|board| Found { part, ..Found::new(Ok(board), index) }))
    }

    /// The cells of these lines with their one empty cell as the blank.
    fn with_empty_cell(&self, lines: std::ops::Range<usize>) -> Option<Vec<u32>> {
        let lines = || self.lines.range(lines.clone());
        let holds_blank = |line: &Line| lines().all(|other| line.holds_blank_beside(other));
        (lines().filter(|line| holds_blank(line)).count() == 1).then(|| {
            let cells = lines().map(|line| match &line.filled {
                Some(filled) if holds_blank(line) => filled,
                _ => &line.plain,
            });
            cells.flat_map(|cells| cells.values()).copied().collect()
        })
    }

    /// The fault of a board that follows a size line. It ends before the next size line.
    pub fn broken_after_size_line(&mut self, side: usize) -> io::Result<Found> {
        let Ok(shape) = Shape::new(side, side) else {
            return Ok(Found::oversized(format!("the size line says {side}"), 1, side));
        };
        let mut broken = Broken::new(shape, 1);
        while broken.values.len() < shape.cells()
            && let Some(line) = self.peek(broken.end)?
        {
            let in_rows = broken.values.len() >= broken.end;
            let size_line = in_rows && line.lone_number().is_some_and(|side| side > 1);
            if size_line && !broken.spelled(line) || stands_alone(line) && line.plain.len() != side
            {
                break;
            }
            broken.add(line, usize::MAX);
        }
        let count = broken.values.len();
        if count != shape.cells() && broken.stray.is_none() {
            let wanted = shape.cells();
            let cause = format!("the size line asks for {wanted} cells but is followed by {count}");
            return Ok(Found::fault(0, cause, broken.end));
        }
        Ok(broken.found(None))
    }

    /// The fault of the next cells when the caller gives the shape. A cell too few or too many
    /// must not shift all later boards, so a board that starts with a line also ends with one.
    fn broken_with_size(&mut self, shape: Shape) -> io::Result<Found> {
        let count = shape.cells();
        let mid_line = self.lines[0].plain.is_remainder();
        let mut broken = Broken::new(shape, 0);
        while broken.values.len() < count
            && let Some(line) = self.peek(broken.end)?
        {
            let spelled = broken.spelled(line);
            let (length, wanted) = (line.cells(spelled).len(), count - broken.values.len());
            let first = broken.end == 0;
            let nearer_end = !mid_line && length >= 2 * wanted;
            let whole = length == count && line.cells(spelled).is_whole();
            let gap = line.after_gap && broken.end > 1 && broken.gaps == 0;
            if !first && (nearer_end || whole || gap || line.is_junk()) {
                break;
            } else if length > wanted && (mid_line || length >= 2 * count) {
                broken.add(line, wanted);
                broken.end -= 1;
                return Ok(broken.found(Some((wanted, spelled))));
            }
            broken.gaps += usize::from(!first && line.after_gap);
            broken.add(line, usize::MAX);
            if line.is_junk() {
                break;
            }
        }
        Ok(broken.found(None))
    }
}

/// The cells of a bad board, gathered to tell what is wrong with it.
struct Broken {
    shape: Shape,
    values: Vec<u32>,
    seen: Seen,
    /// The index of the next line.
    end: usize,
    gaps: usize,
    /// The first line with a repeated tile, or one too large.
    slip: Option<usize>,
    stray: Option<(usize, String)>,
}

impl Broken {
    fn new(shape: Shape, end: usize) -> Self {
        let (values, seen) = Default::default();
        Self { shape, values, seen, end, gaps: 0, slip: None, stray: None }
    }

    /// Whether the line is most likely meant to be read by character.
    fn spelled(&self, line: &Line) -> bool {
        let one_long_word = line.is_one_word() && line.cells(true).len() > self.shape.width();
        let small = self.shape.cells() <= MAX_SPELLED;
        let numbers = || line.plain.values().iter().all(|&value| (value as usize) < MAX_SPELLED);
        (spells(line, self.shape) || small && one_long_word) && !numbers()
    }

    fn add(&mut self, line: &Line, at_most: usize) {
        let cells = line.cells(self.spelled(line));
        let values = &cells.values()[..cells.len().min(at_most)];
        if !self.seen.add_all(values, self.shape.cells()) {
            self.slip.get_or_insert(self.end);
        }
        if self.stray.is_none() {
            self.stray = cells.stray_within(values.len()).map(|cause| (self.end, cause));
        }
        self.values.extend(values);
        self.end += 1;
    }

    fn found(self, part: Option<(usize, bool)>) -> Found {
        let (shape, count) = (self.shape, self.values.len());
        let (at, board) = match self.stray {
            Some((at, cause)) => (at, Err(cause)),
            None if count != shape.cells() => {
                (0, Err(format!("a {shape} board has {}, not {count}", counted(shape.cells()))))
            }
            None => (self.slip.unwrap_or(0), board(shape.width(), shape.height(), &self.values)),
        };
        Found { at, part, ..Found::new(board, self.end) }
    }
}
