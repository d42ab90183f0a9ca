//! A board whose rows are lines.

use std::io::{self, Read};

use super::ahead::{Ahead, Found};
use super::cells::{Cells, Seen, board, counted, ragged, square_side};
use super::one_line::{Numbering, stands_alone};
use crate::board::Shape;

/// Whether cells that are too many for a row are meant as a board on one line.
fn is_line_board(cells: &Cells) -> bool {
    square_side(cells.len()).is_some() || cells.is_whole()
}

impl<R: Read> Ahead<R> {
    /// The grid that starts at the first line, in any reading that makes it a board.
    pub fn grid(&mut self) -> io::Result<Option<Found>> {
        let top = &self.lines[0];
        let one_word = top.is_one_word();
        let readings = [
            (!one_word).then(|| (top.plain.len(), false)),
            top.filled.as_ref().map(|cells| (cells.len(), false)),
            top.spelled.as_ref().filter(|_| one_word).map(|cells| (cells.len(), true)),
        ];
        for (width, spelled) in readings.into_iter().flatten() {
            if width <= Shape::MAX_SIDE
                && let Some(found) = self.grid_at(0, width, spelled)?
            {
                return Ok((!self.is_cut_by_a_slip(&found, width, spelled)?).then_some(found));
            }
        }
        Ok(None)
    }

    /// Whether a grid that is a board by itself is only the top of one that has a tile twice: the
    /// next row brings mostly new tiles, and starts no board.
    fn is_cut_by_a_slip(&mut self, top: &Found, width: usize, spelled: bool) -> io::Result<bool> {
        let Some(next) = self.peek(top.lines)? else { return Ok(false) };
        let row = next.cells(spelled).values();
        let repeats = row.iter().filter(|&&value| (value as usize) < width * top.lines).count();
        if next.after_gap || stands_alone(next) || row.len() != width || 2 * repeats > width {
            return Ok(false);
        }
        let is_last_row = self.peek(top.lines + 1)?.is_none_or(|line| line.after_gap);
        Ok(is_last_row || self.grid_at(top.lines, width, spelled)?.is_none())
    }

    /// A grid's top can be a board by itself, so it ends only where the next line cannot go on.
    fn grid_at(&mut self, top: usize, width: usize, spelled: bool) -> io::Result<Option<Found>> {
        let (mut values, mut seen, mut height) = (Vec::new(), Seen::default(), 0);
        let mut filled_row = None;
        while let Some(line) = self.peek(top + height)? {
            let written = line.cells(spelled && line.is_one_word());
            let row = match &line.filled {
                _ if written.len() == width => written,
                Some(filled) if filled.len() == width => filled,
                _ => break,
            };
            let repeats = written.values().iter().any(|&value| seen.has(value));
            if repeats || line.is_junk() || row.height() > 1 || line.declared.is_some() {
                break;
            }
            if height == Shape::MAX_SIDE || !seen.add_all(row.values(), Seen::MAX_CELLS) {
                return Ok(None);
            }
            filled_row = filled_row.or((written.len() < width).then_some(top + height));
            values.extend(row.values());
            height += 1;
        }
        let rows = || self.lines.range(top..top + height);
        if filled_row.is_some_and(|at| !rows().all(|row| self.lines[at].holds_blank_beside(row))) {
            return Ok(None);
        }
        let sides = if (width, height) == (4, 1) { (2, 2) } else { (width, height) };
        Ok(board(sides.0, sides.1, &values).ok().map(|board| Found::new(Ok(board), height)))
    }

    /// Whether the first line, such as `l 2 3`, tops a square grid with only that word wrong.
    pub fn is_grid_but_for_first_word(&mut self) -> io::Result<bool> {
        let (top, mut seen) = (&self.lines[0].plain, Seen::default());
        let side = top.len();
        let mut fits =
            (3..=Shape::MAX_SIDE).contains(&side) && seen.add_all(&top.values()[1..], side * side);
        for height in 1..side {
            let mut is_row =
                |row: &Cells| row.len() == side && seen.add_all(row.values(), side * side);
            fits = fits && self.peek(height)?.is_some_and(|line| is_row(&line.plain));
        }
        Ok(fits)
    }

    /// The fault of a grid that is no board, and the lines that belong to it. Rows of one board
    /// share few tiles, even with a slip among them; the next board's top row shares most.
    pub fn broken_grid(&mut self, spelled: bool, numbering: &Numbering) -> io::Result<Found> {
        let mut width = self.lines[0].cells(spelled).len();
        if self.lines[0].filled.is_some()
            && self.peek(1)?.is_some_and(|row| row.plain.len() == width + 1)
        {
            width += 1;
        }
        let (mut values, mut widths, mut seen) = (Vec::new(), Vec::new(), Seen::default());
        let mut fault = None;
        while let Some(line) = self.peek(widths.len())? {
            let filled = line.filled.as_ref().filter(|filled| filled.len() == width);
            let (height, row) = (widths.len(), filled.unwrap_or(line.cells(spelled)));
            let repeats = row.values().iter().filter(|&&value| seen.has(value)).count();
            let odd = repeats > 0 || row.len() != width;
            let new_board = stands_alone(line)
                || row.len() == 1
                || 2 * repeats > row.len().min(width)
                || odd && (line.after_gap || height == width);
            if height > 0 && new_board {
                break;
            } else if height == 0 && width > Shape::MAX_SIDE && is_line_board(row) {
                return Ok(Found::new(numbering.read(row, None), 1));
            } else if row.len() > Shape::MAX_SIDE {
                let cause = format!("a row has {}", counted(row.len()));
                return Ok(Found::oversized(cause, height + 1, row.len()));
            } else if height == Shape::MAX_SIDE {
                return Ok(Found::oversized("the grid has too many rows".into(), height, width));
            }
            let fine = seen.add_all(row.values(), Seen::MAX_CELLS);
            if !fine && fault.is_none() {
                fault = Some((height, row.stray_within(row.len())));
            }
            values.extend(row.values());
            widths.push(row.len());
        }
        let height = widths.len();
        let too_large = values.iter().position(|&value| value as usize >= values.len());
        let (at, stray) = fault.unwrap_or((too_large.map_or(0, |cell| cell / width), None));
        Ok(match (stray, ragged(&widths)) {
            _ if height == 1 => Found::new(numbering.read(self.lines[0].cells(spelled), None), 1),
            (Some(cause), _) => Found::fault(at, cause, height),
            (None, Some((at, cause))) => Found::fault(at, cause, height),
            (None, None) => {
                let unclear =
                    || "an empty cell at a row's edge may be padding: write the blank as 0".into();
                Found::fault(
                    at,
                    board(width, height, &values).err().unwrap_or_else(unclear),
                    height,
                )
            }
        })
    }
}
