//! The part of a board that is still unsolved, and the order in which it shrinks.

use std::ops::{Add, Sub};

use crate::board::{Move, Shape};

/// A cell, or the step from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub x: i16,
    pub y: i16,
}

impl Point {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    pub fn of_cell(shape: Shape, cell: usize) -> Self {
        let (x, y) = shape.column_and_row(cell);
        Self::new(x as i16, y as i16)
    }

    /// The index in reading order on a board of this width.
    pub fn cell(self, width: usize) -> usize {
        self.y as usize * width + self.x as usize
    }

    pub fn step(self, step: Move) -> Self {
        const STEPS: [Point; 4] =
            [Point::new(0, -1), Point::new(0, 1), Point::new(-1, 0), Point::new(1, 0)];
        self + STEPS[step as usize]
    }

    /// The horizontal and the vertical move that lead nearer to `target`, the longer way first.
    pub fn moves_towards(self, target: Self) -> [Option<Move>; 2] {
        let Self { x, y } = target - self;
        let across = (x != 0).then_some(if x < 0 { Move::Left } else { Move::Right });
        let upright = (y != 0).then_some(if y < 0 { Move::Up } else { Move::Down });
        if x.abs() >= y.abs() { [across, upright] } else { [upright, across] }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub low: Point,
    pub high: Point,
}

impl Region {
    pub fn whole(shape: Shape) -> Self {
        Self { low: Point::default(), high: Point::of_cell(shape, shape.cells() - 1) }
    }

    pub fn width(self) -> i16 {
        self.high.x - self.low.x + 1
    }

    pub fn height(self) -> i16 {
        self.high.y - self.low.y + 1
    }

    pub fn contains(self, point: Point) -> bool {
        (self.low.x..=self.high.x).contains(&point.x)
            && (self.low.y..=self.high.y).contains(&point.y)
    }

    /// The line to solve next, or `None` at 2x2: of the two shorter edges, the one further from
    /// the blank's goal cell, which therefore stays inside.
    pub fn next_line(self, blank_home: Point) -> Option<Line> {
        let (before, after) = (blank_home - self.low, self.high - blank_home);
        if self.width().max(self.height()) == 2 {
            None
        } else if self.height() >= self.width() {
            Some(self.edge(if before.y >= after.y { Move::Down } else { Move::Up }))
        } else {
            Some(self.edge(if before.x >= after.x { Move::Right } else { Move::Left }))
        }
    }

    /// The edge from which `inward` leads into the region.
    pub fn edge(self, inward: Move) -> Line {
        let Self { low, high } = self;
        let (first, rest) = match inward {
            Move::Down => (low, Self { low: low.step(inward), high }),
            Move::Right => (low, Self { low: low.step(inward), high }),
            Move::Up => (Point::new(low.x, high.y), Self { low, high: high.step(inward) }),
            Move::Left => (Point::new(high.x, low.y), Self { low, high: high.step(inward) }),
        };
        let (along, length) = match inward.is_vertical() {
            true => (Move::Right, self.width()),
            false => (Move::Down, self.height()),
        };
        Line { first, along, inward, length: length as usize, rest }
    }
}

/// A row or column on the edge of a region.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub first: Point,
    pub along: Move,
    pub inward: Move,
    pub length: usize,
    /// The region without this line.
    pub rest: Region,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(self.first), move |cell| Some(cell.step(self.along)))
            .take(self.length)
    }
}
