//! Where the tiles have to end up.

use std::borrow::Cow;
use std::fmt;

use super::check::check_permutation;
use super::{Board, Classes, Error, Move, PartialGoal, Problem, Shape};

/// The arrangement to reach. The named goals fit every shape.
///
/// ```
/// use tileslide::{Goal, Shape};
///
/// assert_eq!(Goal::Snail.board(Shape::new(3, 3)?)?.to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, ... and then the blank.
    #[default]
    Last,
    /// The blank and then 1, 2, ...
    First,
    /// A clockwise spiral from the top left that ends in the blank.
    Snail,
    /// This very board.
    Board(Board),
    /// The top row of `Last` is in place, and the rest is free.
    TopRow,
    /// The top row and left column of `Last` are in place, and the rest is free.
    TopFringe,
    /// Every tile is in its row of `Last`, and the blank is in the last cell.
    Rows,
    /// Every tile is in its fringe of `Last`, and the blank is in the last cell. The first fringe is the
    /// top row and left column, the second those of what is left, and so on.
    Fringes,
    /// Cells of which some are free or look alike.
    Partial(PartialGoal),
}

impl Goal {
    /// The goals that have names, the whole boards first.
    pub(crate) const NAMED: [Self; 7] = [
        Self::Last,
        Self::First,
        Self::Snail,
        Self::TopRow,
        Self::TopFringe,
        Self::Rows,
        Self::Fringes,
    ];

    /// The goal as a board of the given shape.
    ///
    /// # Errors
    /// If the goal is of another shape, or is met by more boards than one.
    pub fn board(&self, shape: Shape) -> Result<Board, Error> {
        let is_one_board = match self {
            Self::Partial(goal) => !goal.cells.contains(&None),
            _ => self.is_whole(),
        };
        let cause = || Error::Unsupported(format!("the goal {self} is more than one board"));
        self.example(shape).and_then(|board| is_one_board.then_some(board).ok_or_else(cause))
    }

    /// A board of the given shape that meets the goal.
    ///
    /// # Errors
    /// If the goal is of another shape.
    pub fn example(&self, shape: Shape) -> Result<Board, Error> {
        self.check_shape(shape)?;
        let tiles = 1..=(shape.cells() - 1) as u16;
        let cells = match self {
            Self::Board(board) => return Ok(board.clone()),
            Self::Partial(goal) => return Ok(goal.example()),
            Self::First => [0].into_iter().chain(tiles).collect(),
            Self::Snail => spiral(shape, tiles),
            _ => tiles.chain([0]).collect(),
        };
        Ok(Board::from_permutation(shape, cells))
    }

    /// Whether a board is at the goal.
    ///
    /// # Errors
    /// If the board has another shape, or other tiles.
    pub fn is_met_by(&self, board: &Board) -> Result<bool, Error> {
        Ok(Problem::new(board, self)?.is_solved())
    }

    /// The only shape that the goal fits. `None` for a named goal.
    pub fn shape(&self) -> Option<Shape> {
        match self {
            Self::Board(board) => Some(board.shape()),
            Self::Partial(goal) => Some(goal.shape),
            _ => None,
        }
    }

    /// The cells as [`Goal::from_cells`] takes them. `None` for a named goal.
    pub(crate) fn cells(&self) -> Option<Vec<Option<u16>>> {
        match self {
            Self::Board(board) => Some(board.cells().iter().copied().map(Some).collect()),
            Self::Partial(goal) => Some(goal.cells.to_vec()),
            _ => None,
        }
    }

    /// Whether some number is on several of its tiles.
    pub fn has_look_alikes(&self) -> bool {
        match self {
            Self::Board(board) => board.has_look_alikes,
            _ => self.with_look_alikes().is_some(),
        }
    }

    pub(super) fn with_look_alikes(&self) -> Option<Cow<'_, PartialGoal>> {
        match self {
            Self::Partial(goal) if goal.has_look_alikes => Some(Cow::Borrowed(goal)),
            Self::Board(board) if board.has_look_alikes => {
                match Self::from_cells(board.shape(), &self.cells()?) {
                    Ok(Self::Partial(goal)) => Some(Cow::Owned(goal)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Whether it tells all tiles apart, and gives each its cell.
    pub(crate) fn is_whole(&self) -> bool {
        matches!(self, Self::Last | Self::First | Self::Snail | Self::Board(_))
            && !self.has_look_alikes()
    }

    pub(super) fn check_shape(&self, board: Shape) -> Result<(), Error> {
        match self.shape() {
            Some(goal) if goal != board => Err(Error::GoalShape { goal, board }),
            _ => Ok(()),
        }
    }

    /// Refuses a board of the goal's shape whose tiles are not the goal's.
    pub(super) fn check_tiles(&self, board: &Board) -> Result<(), Error> {
        match self.with_look_alikes() {
            Some(goal) => goal.check(board.cells()),
            None if board.has_look_alikes => check_permutation(board.shape(), board.cells()),
            None => Ok(()),
        }
        .map_err(Error::BadBoard)
    }

    /// The classes of the cells of its example. `None` if it is a whole board.
    pub(super) fn classes(&self, example: &Board) -> Option<Classes> {
        if self.is_whole() {
            return None;
        }
        // The free cells share a number that no other cell has.
        let (shape, last) = (example.shape(), example.cells().len() - 1);
        let free = match self {
            Self::Partial(goal) => (0..=last).rfind(|&tile| goal.counts[tile] == 0).unwrap_or(0),
            _ => 0,
        } as u16;
        let key = |(cell, &tile): (usize, &u16)| {
            let (x, y) = shape.column_and_row(cell);
            match self {
                Self::TopRow if y > 0 => free,
                Self::TopFringe if x.min(y) > 0 => free,
                Self::Rows if tile > 0 => 1 + y as u16,
                Self::Fringes if tile > 0 => 1 + x.min(y) as u16,
                Self::Partial(goal) => goal.cells[cell].unwrap_or(free),
                _ => tile,
            }
        };
        let keys = Vec::from_iter(example.cells().iter().enumerate().map(key));
        let has_free = matches!(self, Self::TopRow | Self::TopFringe | Self::Partial(_));
        Classes::new(&keys, keys[example.blank()], has_free.then_some(free))
    }
}

fn spiral(shape: Shape, tiles: impl Iterator<Item = u16>) -> Vec<u16> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut cells = vec![0; shape.cells()];
    let (mut cell, mut turns) = (0, 0);
    for tile in tiles {
        cells[cell] = tile;
        cell = loop {
            match shape.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if cells[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    cells
}

/// Prints the goal's name, or its cells.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::First => f.write_str("first"),
            Self::Snail => f.write_str("snail"),
            Self::TopRow => f.write_str("top-row"),
            Self::TopFringe => f.write_str("top-fringe"),
            Self::Rows => f.write_str("rows"),
            Self::Fringes => f.write_str("fringes"),
            Self::Board(board) => board.fmt(f),
            Self::Partial(goal) => goal.fmt(f),
        }
    }
}
