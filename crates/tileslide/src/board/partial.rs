//! Goals that are written with free cells or look-alike tiles.

use std::fmt;

use super::check::{check_count, check_range, often};
use super::{Board, Error, Goal, Shape, write_cells};

/// A goal with free cells, look-alike tiles or both. It comes from [`Goal::from_cells`] or from text,
/// and prints as `1 1 2/? ? ?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartialGoal {
    pub(super) shape: Shape,
    pub(super) cells: Box<[Option<u16>]>,
    /// By number, how many cells have it.
    pub(super) counts: Box<[u16]>,
    pub(super) has_look_alikes: bool,
}

impl Goal {
    /// A goal from its cells in reading order. `None` is a free cell, which may hold anything: the
    /// blank too, unless a 0 names its cell. Tiles with one number look alike.
    ///
    /// ```
    /// use tileslide::{Goal, Shape};
    ///
    /// let goal = Goal::from_cells(Shape::new(2, 2)?, &[Some(1), None, None, None])?;
    /// assert_eq!(goal, "1 ?/? ?".parse()?);
    /// assert!(goal.is_met_by(&"1 0/3 2".parse()?)?);
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is too large for the shape, or the blank has no cell or several.
    pub fn from_cells(shape: Shape, cells: &[Option<u16>]) -> Result<Self, Error> {
        check_count(shape, cells.len()).map_err(Error::BadBoard)?;
        let mut counts = vec![0u16; shape.cells()];
        for &tile in cells.iter().flatten() {
            check_range(shape, tile).map_err(Error::BadBoard)?;
            counts[usize::from(tile)] = counts[usize::from(tile)].saturating_add(1);
        }
        match counts[0] {
            0 if !cells.contains(&None) => Err("the blank is missing".to_owned()),
            0 | 1 => Ok(()),
            times => Err(format!("the blank appears {}", often(times.into()))),
        }
        .map_err(Error::BadBoard)?;
        let has_look_alikes = counts.iter().any(|&count| count > 1);
        let goal =
            PartialGoal { shape, cells: cells.into(), counts: counts.into(), has_look_alikes };
        let is_whole = !has_look_alikes && cells.iter().filter(|cell| cell.is_none()).count() <= 1;
        Ok(if is_whole { Self::Board(goal.example()) } else { Self::Partial(goal) })
    }
}

impl PartialGoal {
    /// The free cells get the numbers that are left in order, and the blank last.
    pub(super) fn example(&self) -> Board {
        let free = self.cells.iter().filter(|cell| cell.is_none()).count();
        let unused = (1..self.shape.cells()).filter(|&tile| self.counts[tile] == 0);
        let mut rest = unused.take(free - usize::from(self.counts[0] == 0));
        let tile = |cell: &Option<u16>| cell.unwrap_or_else(|| rest.next().unwrap_or(0) as u16);
        let board = Board::from_permutation(self.shape, self.cells.iter().map(tile).collect());
        Board { has_look_alikes: self.has_look_alikes, ..board }
    }

    /// Refuses cells that do not hold each of the goal's numbers as often as it does.
    pub(super) fn check(&self, cells: &[u16]) -> Result<(), String> {
        check_count(self.shape, cells.len())?;
        let mut counts = vec![0; cells.len()];
        for &tile in cells {
            check_range(self.shape, tile)?;
            counts[usize::from(tile)] += 1;
        }
        let wanted = |tile: usize| if tile == 0 { 1 } else { u32::from(self.counts[tile]) };
        match (0..cells.len()).find(|&tile| wanted(tile) > 0 && counts[tile] != wanted(tile)) {
            None => Ok(()),
            Some(0) if counts[0] == 0 => Err("the blank is missing".to_owned()),
            Some(0) => Err(format!("the blank appears {}", often(counts[0]))),
            Some(tile) => Err(format!(
                "tile {tile} appears {} but the goal has it {}",
                often(counts[tile]),
                often(wanted(tile))
            )),
        }
    }
}

impl Board {
    /// As [`Board::new`], but if the goal has look-alike tiles, the cells hold each of its numbers as
    /// often as it does.
    ///
    /// # Errors
    /// Says which tile occurs too often or too seldom.
    pub fn for_goal(shape: Shape, cells: impl Into<Vec<u16>>, goal: &Goal) -> Result<Self, Error> {
        let Some(partial) = goal.with_look_alikes() else { return Self::new(shape, cells) };
        goal.check_shape(shape)?;
        let cells = cells.into();
        partial.check(&cells).map_err(Error::BadBoard)?;
        Ok(Self { has_look_alikes: true, ..Self::from_permutation(shape, cells) })
    }
}

impl fmt::Display for PartialGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |cell: &Option<u16>| cell.map_or("?".to_owned(), |tile| tile.to_string());
        write_cells(f, self.shape, self.cells.iter().map(text))
    }
}
