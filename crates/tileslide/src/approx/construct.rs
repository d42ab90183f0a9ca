//! The method that cannot fail: carry the tiles home one by one, a line at a time.

use super::region::{Line, Point, Region};
use crate::board::{Move, Problem};

/// The eight cells around a tile, clockwise, each with the move to the next.
const RING: [(Point, Move); 8] = [
    (Point::new(-1, -1), Move::Right),
    (Point::new(0, -1), Move::Right),
    (Point::new(1, -1), Move::Down),
    (Point::new(1, 0), Move::Down),
    (Point::new(1, 1), Move::Left),
    (Point::new(0, 1), Move::Left),
    (Point::new(-1, 1), Move::Up),
    (Point::new(-1, 0), Move::Up),
];

/// The index in [`RING`] of the cell at this offset from the tile.
fn ring_index(offset: Point) -> Option<usize> {
    const INDEX: [[usize; 3]; 3] = [[0, 1, 2], [7, usize::MAX, 3], [6, 5, 4]];
    INDEX.get((offset.y + 1) as usize)?.get((offset.x + 1) as usize).copied()
}

/// A board on its way to the goal, with the moves so far. A tile is named by its goal cell.
pub(super) struct Builder {
    width: usize,
    /// The tile in each cell.
    tiles: Vec<Point>,
    /// The cell of each tile. The blank's entry is not kept up.
    places: Vec<Point>,
    /// Cells of the region that the blank must keep out of.
    locked: Vec<bool>,
    region: Region,
    blank: Point,
    blank_home: Point,
    moves: Vec<Move>,
}

impl Builder {
    pub fn new(problem: &Problem) -> Self {
        let shape = problem.shape;
        let point = |cell| Point::of_cell(shape, cell);
        let mut places = vec![Point::default(); shape.cells()];
        for (cell, &home) in problem.homes.iter().enumerate() {
            places[usize::from(home)] = point(cell);
        }
        Self {
            width: shape.width(),
            tiles: problem.homes.iter().map(|&home| point(home.into())).collect(),
            places,
            locked: vec![false; shape.cells()],
            region: Region::whole(shape),
            blank: point(problem.blank),
            blank_home: point(problem.blank_home()),
            moves: Vec::new(),
        }
    }

    /// Solves what is left of a solvable board and gives the whole path.
    pub fn finish(mut self) -> Vec<Move> {
        while let Some(line) = self.region.next_line(self.blank_home) {
            self.solve_line(line);
        }
        self.turn_last_square();
        self.moves
    }

    fn place(&self, tile: Point) -> Point {
        self.places[tile.cell(self.width)]
    }

    fn is_free(&self, cell: Point) -> bool {
        self.region.contains(cell) && !self.locked[cell.cell(self.width)]
    }

    fn slide(&mut self, step: Move) {
        let to = self.blank.step(step);
        let tile = self.tiles[to.cell(self.width)];
        self.tiles[self.blank.cell(self.width)] = tile;
        self.places[tile.cell(self.width)] = self.blank;
        self.blank = to;
        if self.moves.last() == Some(&step.opposite()) {
            self.moves.pop();
        } else {
            self.moves.push(step);
        }
    }

    fn solve_line(&mut self, line: Line) {
        let mut last = line.first;
        for tile in line.cells().take(line.length - 1) {
            self.carry(tile, tile);
            self.locked[tile.cell(self.width)] = true;
            last = tile.step(line.along);
        }
        if self.blank == last {
            self.slide(line.inward);
        }
        self.region = line.rest;
        if self.place(last) != last {
            // The last cell is a dead end. Its neighbour steps into it, the tile lines up
            // behind, and the two go home together.
            let (on, inward) = (line.along, line.inward);
            let (back, out) = (on.opposite(), inward.opposite());
            let door = last.step(inward);
            self.carry(last, door.step(inward));
            self.walk(door, door.step(inward));
            for step in [out, back, inward, on, inward, back, out, out, on, inward] {
                self.slide(step);
            }
        }
    }

    /// Takes a tile to a free cell, in a zigzag where it can: that costs three moves a step,
    /// and a straight line five.
    fn carry(&mut self, tile: Point, target: Point) {
        let mut place = self.place(tile);
        while place != target {
            let options = place.moves_towards(target).into_iter().flatten();
            let step = options
                .filter(|&step| self.is_free(place.step(step)))
                .min_by_key(|&step| self.blank == place.step(step.opposite()))
                .expect("the free cells form a staircase, so one way nearer is open");
            self.walk(place.step(step), place);
            self.slide(step.opposite());
            place = place.step(step);
        }
    }

    /// Takes the blank to a cell next to `spared` without moving the tile there.
    fn walk(&mut self, target: Point, spared: Point) {
        let from = loop {
            if let Some(index) = ring_index(self.blank - spared) {
                break index;
            }
            let mut options = self.blank.moves_towards(target).into_iter().flatten();
            let step = options.find(|&step| self.is_free(self.blank.step(step)));
            self.slide(step.expect("the free cells form a staircase, so one way nearer is open"));
        };
        let to = ring_index(target - spared).expect("the target is next to the spared tile");
        let is_open = |start: usize, steps: usize| {
            (1..steps).all(|count| self.is_free(spared + RING[(start + count) % 8].0))
        };
        let steps = (to + 8 - from) % 8;
        let clockwise = if steps <= 4 { is_open(from, steps) } else { !is_open(to, 8 - steps) };
        if clockwise {
            (0..steps).for_each(|count| self.slide(RING[(from + count) % 8].1));
        } else {
            (steps..8).rev().for_each(|count| {
                self.slide(RING[(to + count - steps) % 8].1.opposite());
            });
        }
    }

    /// The twelve states of a 2x2 square form one cycle: go round it, the shorter way.
    fn turn_last_square(&mut self) {
        const CYCLE: usize = 12;
        let Region { low, high } = self.region;
        let corners = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)];
        let is_solved = |board: &Self| {
            corners.iter().all(|&tile| tile == board.blank_home || board.place(tile) == tile)
        };
        let turn = |board: &mut Self, order: [Move; 4]| {
            let corner = corners.iter().position(|&corner| corner == board.blank);
            board.slide(order[corner.expect("the blank stays in the region")]);
        };
        let mut turns = 0;
        while turns < CYCLE / 2 && !is_solved(self) {
            turn(self, [Move::Right, Move::Down, Move::Left, Move::Up]);
            turns += 1;
        }
        // Going back cancels the moves just made.
        while turns < 2 * CYCLE && !is_solved(self) {
            turn(self, [Move::Down, Move::Left, Move::Up, Move::Right]);
            turns += 1;
        }
    }
}
