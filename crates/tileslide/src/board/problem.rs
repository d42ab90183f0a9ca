//! A board and its goal in one: every tile is renamed after its goal cell.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::rank::{factorial, unrank};
use super::{Board, Classes, Error, Goal, Metric, Move, Parity, Shape};

/// What the solvers work on. Only the shape, the blank's goal cell and the classes are left of the
/// goal, so goals that agree in those share their tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub shape: Shape,
    /// For each cell, the goal cell of what stands there, the blank included. Where there are classes,
    /// a tile has the first cell of its class, so that boards which look alike are equal.
    pub homes: Vec<u16>,
    /// The blank's cell.
    pub blank: usize,
    /// `None` if the goal is a whole board.
    pub classes: Option<Arc<Classes>>,
}

/// The problems in one collection share their goal.
impl Hash for Problem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.homes.hash(state);
    }
}

/// The goal cell of each tile, which makes problems of boards.
#[derive(Clone)]
pub(crate) struct Naming {
    home_of: Vec<u16>,
    classes: Option<Arc<Classes>>,
}

impl Naming {
    pub fn new(goal: &Goal, shape: Shape) -> Result<Self, Error> {
        let example = goal.board(shape)?;
        let classes = goal.classes(&example).map(Arc::new);
        // A number that the example lacks is that of a free tile.
        let mut home_of =
            vec![classes.as_ref().and_then(|classes| classes.free).unwrap_or(0); shape.cells()];
        for (cell, &tile) in example.cells().iter().enumerate() {
            home_of[usize::from(tile)] = cell as u16;
        }
        Ok(Self { home_of, classes })
    }

    /// The board's shape and the goal have to be those that this was made for.
    pub fn problem(&self, board: &Board, goal: &Goal) -> Result<Problem, Error> {
        goal.check(board)?;
        let homes = board.cells().iter().map(|&tile| self.home_of[usize::from(tile)]).collect();
        let problem = Problem { shape: board.shape(), homes, blank: board.blank(), classes: None };
        Ok(problem.with_classes(self.classes.clone()))
    }
}

impl Problem {
    pub fn new(board: &Board, goal: &Goal) -> Result<Self, Error> {
        if *goal != Goal::Last || board.has_look_alikes() {
            let goal = &*goal.for_tiles_from(board.number(1));
            return Naming::new(goal, board.shape())?.problem(board, goal);
        }
        // The usual goal needs no table of homes: tile 1 goes to cell 0, and so on.
        let last = (board.cells().len() - 1) as u16;
        let homes = board.cells().iter().map(|tile| tile.checked_sub(1).unwrap_or(last)).collect();
        Ok(Self { shape: board.shape(), homes, blank: board.blank(), classes: None })
    }

    /// The goal's example, as a problem.
    pub fn of_goal(goal: &Goal, shape: Shape) -> Result<Self, Error> {
        Self::new(&goal.board(shape)?, goal)
    }

    /// The goal itself, if it is a whole board.
    pub fn solved(shape: Shape, blank: usize) -> Self {
        let homes = (0..shape.cells()).map(|cell| cell as u16).collect();
        Self { shape, homes, blank, classes: None }
    }

    /// Stops telling apart the tiles of each class.
    pub fn with_classes(mut self, classes: Option<Arc<Classes>>) -> Self {
        if let Some(classes) = &classes {
            self.homes.iter_mut().for_each(|home| *home = classes.names()[usize::from(*home)]);
            self.homes[self.blank] = classes.blank_home as u16;
        }
        Self { classes, ..self }
    }

    /// The same board with all tiles told apart: those of a class go to its cells in reading order.
    pub fn distinct(&self) -> Self {
        let mut homes = self.homes.clone();
        if let Some(classes) = &self.classes {
            let mut placed = vec![0; homes.len()];
            for (_, home) in homes.iter_mut().enumerate().filter(|&(cell, _)| cell != self.blank) {
                let class = usize::from(*home);
                *home = classes.cells_like(class)[placed[class]];
                placed[class] += 1;
            }
        }
        Self { homes, classes: None, ..*self }
    }

    /// The same board, with one of the [whole goals](Classes::whole_goals) that meet its own. The digits
    /// of `number`, the lowest first, are the ranks of the orders in the classes. Checkpoints store it.
    pub fn with_whole_goal(&self, number: u32) -> Self {
        let (mut whole, mut rest) = (self.distinct(), u128::from(number));
        let places = whole.inverse().homes;
        let classes = self.classes.iter().flat_map(|classes| classes.all());
        for cells in classes.filter(|cells| cells.len() > 1) {
            let orders = factorial(cells.len());
            for (&home, other) in cells.iter().zip(unrank(cells.len(), rest % orders)) {
                whole.homes[usize::from(places[usize::from(home)])] = cells[usize::from(other)];
            }
            rest /= orders;
        }
        whole
    }

    /// The remainder by 2 that the lengths of all its paths share, if they do. A single-tile move takes
    /// the blank to a cell of the other colour, as on a chessboard.
    pub fn length_parity(&self, metric: Metric) -> Option<u32> {
        let blank_steps = || self.shape.distance(self.blank, self.blank_home()) as u32;
        (metric == Metric::Single && !self.is_blank_free()).then(|| blank_steps() % 2)
    }

    /// Whether a path of this length would have the wrong parity.
    pub fn parity_rules_out(&self, length: u32, metric: Metric) -> bool {
        self.length_parity(metric).is_some_and(|parity| length % 2 != parity)
    }

    /// The cells in which the blank may end.
    pub fn blank_homes(&self) -> impl Iterator<Item = usize> {
        let of_class = self.classes.iter().flat_map(|classes| classes.blank_cells());
        let only = self.classes.is_none().then(|| self.blank_home());
        of_class.map(|&cell| cell.into()).chain(only)
    }

    /// This problem solved, once for each of those cells.
    pub fn goals(&self) -> impl Iterator<Item = Self> {
        let solved = |cell| Self::solved(self.shape, cell).with_classes(self.classes.clone());
        self.blank_homes().map(solved)
    }

    /// The board with the tiles named as in an example of the goal. The inverse of [`Problem::new`],
    /// once all tiles are told apart.
    pub fn board(&self, goal: &Board) -> Board {
        let cells = self.homes.iter().map(|&home| goal.cells()[usize::from(home)]).collect();
        Board::from_checked(self.shape, cells, goal.has_look_alikes())
    }

    /// The problem of getting from the goal to the board. All tiles have to be told apart.
    pub fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[usize::from(home)] = cell as u16;
        }
        Self { shape: self.shape, homes, blank: self.blank_home(), classes: None }
    }

    /// The blank's goal cell.
    pub fn blank_home(&self) -> usize {
        self.homes[self.blank].into()
    }

    pub fn is_solved(&self) -> bool {
        (0..self.homes.len()).all(|cell| self.is_home(cell))
    }

    /// Whether what stands in a cell may end there.
    #[inline]
    pub fn is_home(&self, cell: usize) -> bool {
        let home = usize::from(self.homes[cell]);
        self.classes
            .as_ref()
            .map_or(home == cell, |classes| classes.names()[home] == classes.names()[cell])
    }

    /// Whether the blank may end in several cells. Paths to the goal are then of both parities.
    pub fn is_blank_free(&self) -> bool {
        self.classes.as_ref().is_some_and(|classes| classes.is_blank_free())
    }

    /// Moves the blank. Gives `false`, and changes nothing, if the edge is in the way.
    pub fn slide(&mut self, step: Move) -> bool {
        let Some(to) = self.shape.neighbour(self.blank, step) else { return false };
        self.move_blank(to);
        true
    }

    /// Swaps the blank with what stands in a cell.
    #[inline]
    pub fn move_blank(&mut self, to: usize) {
        self.homes.swap(self.blank, to);
        self.blank = to;
    }

    /// Makes the moves, as far as they are legal. Gives whether all were.
    pub fn follow(&mut self, moves: &[Move]) -> bool {
        moves.iter().all(|&step| self.slide(step))
    }

    /// Whether every move is legal and the last one ends at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut replay = self.clone();
        replay.follow(moves) && replay.is_solved()
    }

    /// The sum of the tiles' distances from home: a lower bound in single-tile moves.
    pub fn manhattan(&self) -> u32 {
        if let Some(classes) = &self.classes {
            return classes.transport(self.shape, &self.distinct().inverse().homes);
        }
        let tiles = self.homes.iter().enumerate().filter(|&(cell, _)| cell != self.blank);
        tiles.map(|(cell, &home)| self.shape.distance(cell, home.into()) as u32).sum()
    }

    pub fn parity(&self) -> Parity {
        match &self.classes {
            None => self.parity_of_distinct(),
            Some(classes) if classes.of_tiles().any(|cells| cells.len() > 1) => Parity::EITHER,
            Some(_) => {
                let parities =
                    self.with_one_free_tile().map(|problem| problem.parity_of_distinct());
                if parities[0].is_solvable() == parities[1].is_solvable() {
                    parities[0]
                } else {
                    Parity::EITHER
                }
            }
        }
    }

    /// If the only class is of the blank and one tile: the two whole problems that this stands for.
    pub fn with_one_free_tile(&self) -> [Self; 2] {
        let (first, mut second) = (self.distinct(), self.distinct());
        let cells = self.classes.as_ref().map_or(&[][..], |classes| classes.blank_cells());
        if let Some(tile) =
            cells.first().and_then(|free| first.homes.iter().position(|home| home == free))
        {
            second.homes.swap(tile, first.blank);
        }
        [first, second]
    }

    fn parity_of_distinct(&self) -> Parity {
        // Each swap sends one tile home, which sorts a permutation in the fewest swaps.
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = homes[cell].into();
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        Parity { counts: Some((swaps, self.shape.distance(self.blank, self.blank_home()))) }
    }
}

impl Board {
    /// Whether the goal can be reached, and why. Takes time linear in the number of cells.
    ///
    /// # Errors
    /// If the goal has another shape, or other tiles.
    pub fn parity(&self, goal: &Goal) -> Result<Parity, Error> {
        Ok(Problem::new(self, goal)?.parity())
    }
}

impl Goal {
    /// Whether a board is at the goal.
    ///
    /// # Errors
    /// If the board has another shape, or other tiles.
    pub fn is_met_by(&self, board: &Board) -> Result<bool, Error> {
        Ok(Problem::new(board, self)?.is_solved())
    }
}
