//! The rectangle that one beam search works in, and the score that steers it.
//!
//! A score is only ever known by its change from the start. It adds up, with a weight for each
//! tile, the terms of a [`Recipe`], and a pull on the blank that depends on its cell alone.

use super::construct::Builder;
use super::recipe::{Recipe, UNIT};
use super::region::{Point, Region};
use crate::board::Move;

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Tile {
    home: Point,
    weight: i16,
    /// 1 if the search has to bring it home, else 0.
    wanted: i16,
}

/// Stands for the blank and for the wall around the arena: at home nowhere, in nobody's way.
const NO_TILE: Tile = Tile { home: Point::new(-1, -1), weight: 0, wanted: 0 };

/// Free tiles are all alike, and weigh nothing.
const FREE_TILE: Tile = Tile { home: Point::new(-2, -2), ..NO_TILE };

impl Tile {
    /// A board's hash is the sum over its tiles of key times cell.
    fn key(self) -> u64 {
        let name = (self.home.x as u64) << 8 | self.home.y as u64;
        let mixed = (name + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Site {
    at: Point,
    pull: i32,
    /// A bit for each move that stays inside.
    exits: u8,
}

/// What the search knows of a board without looking at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary {
    pub hash: u64,
    pub score: i32,
    /// The wanted tiles' total distance from home.
    pub away: i32,
}

/// The cells from one corner to the blank's goal cell. Its staircase is the set of tiles that
/// are home along with all between them and the corner: the blank need never go there again.
#[derive(Clone, Copy, Debug)]
struct Quadrant {
    cells: Region,
    corner: usize,
    across: isize,
    down: isize,
}

#[derive(Clone)]
pub(super) struct Arena {
    region: Region,
    recipe: Recipe,
    stride: usize,
    /// What each move adds to a cell's index.
    offsets: [isize; 4],
    tiles: Vec<Tile>,
    sites: Vec<Site>,
    quadrants: Vec<Quadrant>,
    blank: usize,
}

impl Arena {
    /// A copy of a part of the board that holds the blank. `rate` gives a tile's weight and
    /// whether it is wanted, and `pull` the score for the blank's being in a cell.
    pub fn new(
        board: &Builder,
        region: Region,
        recipe: Recipe,
        rate: impl Fn(Point) -> (i16, bool),
        pull: impl Fn(Point) -> f32,
    ) -> Self {
        let stride = region.width() as usize + 1;
        let cells = stride * (region.height() as usize + 2);
        let offsets = [-(stride as isize), stride as isize, -1, 1];
        let (tiles, sites) = (vec![NO_TILE; cells], vec![Site::default(); cells]);
        let mut arena =
            Self { region, recipe, stride, offsets, tiles, sites, quadrants: vec![], blank: 0 };
        for at in region.cells() {
            let cell = arena.cell(at);
            let exit = |step: Move| u8::from(region.contains(at.step(step))) << step as u8;
            arena.sites[cell] =
                Site { at, pull: pull(at) as i32, exits: Move::ALL.map(exit).iter().sum() };
            if let Some(home) = board.tile(at) {
                let (weight, wanted) = rate(home);
                arena.tiles[cell] = Tile { home, weight, wanted: wanted.into() };
            } else if at != board.blank {
                arena.tiles[cell] = FREE_TILE;
            }
        }
        arena.blank = arena.cell(board.blank);
        if recipe.staircase != 0 {
            arena.quadrants = arena.quadrants_around(board.blank_home);
        }
        arena
    }

    fn quadrants_around(&self, centre: Point) -> Vec<Quadrant> {
        let Region { low, high } = self.region;
        let corners = [low, Point::new(high.x, low.y), Point::new(low.x, high.y), high];
        let quadrant = |corner: Point| Quadrant {
            cells: Region::single(corner).including(centre),
            corner: self.cell(corner),
            across: (centre.x - corner.x).signum().into(),
            down: isize::from((centre.y - corner.y).signum()) * self.stride as isize,
        };
        let all = corners.into_iter().map(quadrant);
        all.filter(|quadrant| quadrant.across != 0 && quadrant.down != 0).collect()
    }

    fn cell(&self, at: Point) -> usize {
        (at - self.region.low).cell(self.stride) + self.stride
    }

    pub fn region(&self) -> Region {
        self.region
    }

    /// The board as it stands, taken as the start.
    pub fn summary(&self) -> Summary {
        let tiles = self.tiles.iter().zip(&self.sites);
        let away = tiles.map(|(tile, site)| i32::from(tile.wanted) * tile.home.distance(site.at));
        Summary { hash: 1 << 63 | 1, score: 0, away: away.sum() }
    }

    /// The moves that stay inside, a bit each.
    pub fn exits(&self) -> u8 {
        self.sites[self.blank].exits
    }

    pub fn blank(&self) -> Point {
        self.sites[self.blank].at
    }

    /// Makes moves that stay inside.
    #[inline(always)]
    pub fn slide(&mut self, moves: impl IntoIterator<Item = Move>) {
        let (tiles, mut blank) = (&mut self.tiles[..], self.blank);
        for step in moves {
            let to = blank.wrapping_add_signed(self.offsets[step as usize]);
            tiles[blank] = tiles[to];
            blank = to;
        }
        tiles[blank] = NO_TILE;
        self.blank = blank;
    }

    /// The summary of the board that a move leads to, from that of this one.
    #[inline(always)]
    pub fn after(&self, now: Summary, step: Move) -> Summary {
        let offset = self.offsets[step as usize];
        let (from, to) = (self.blank.wrapping_add_signed(offset), self.blank);
        let (tile, old, new) = (self.tiles[from], self.sites[from], self.sites[to]);
        let along = |point: Point| i32::from(if step.is_vertical() { point.y } else { point.x });
        let (was, is) = ((along(old.at - tile.home)).abs(), along(new.at - tile.home).abs());
        // The two distances differ by one, so their squares differ by their sum.
        let mut change = i32::from(tile.weight) * (UNIT + self.recipe.square * (was + is));
        if was + is == 1 {
            change -= self.price_of_lining_up(tile, if is == 0 { to } else { from }, step);
        }
        let further = is - was;
        Summary {
            hash: now.hash.wrapping_sub(tile.key().wrapping_mul(offset as u64)),
            score: now.score + further * change + old.pull - new.pull,
            away: now.away + further * i32::from(tile.wanted),
        }
    }

    /// The terms that a tile has only in its home row, or for a horizontal step its home column.
    #[inline(always)]
    fn price_of_lining_up(&self, tile: Tile, cell: usize, step: Move) -> i32 {
        let mut price = 0;
        if self.recipe.conflict != 0 {
            price += self.recipe.conflict * self.conflicts(tile, cell, step.is_vertical()) / 2;
        }
        let at = self.sites[cell].at;
        if tile.home == at {
            price += self.recipe.early * i32::from(tile.weight);
            for quadrant in self.quadrants.iter().filter(|quadrant| quadrant.cells.contains(at)) {
                price -= self.recipe.staircase * self.stairs_resting_on(tile, cell, quadrant);
            }
        }
        price
    }

    /// The weight of the pairs in which this tile and another of its home line are in the wrong
    /// order, so that one of them has to leave the line again.
    #[inline(always)]
    fn conflicts(&self, tile: Tile, cell: usize, in_row: bool) -> i32 {
        let place = self.sites[cell].at - self.region.low;
        let mut weight = 0;
        let mut add = |other: &Tile, is_crossed: bool| {
            weight += i32::from(is_crossed) * i32::from(tile.weight + other.weight);
        };
        // The cell itself holds this tile or the blank, and neither counts.
        let Point { x, y } = tile.home;
        if in_row {
            let row = &self.tiles[cell - place.x as usize..][..self.stride - 1];
            for (column, other) in (0..).zip(row) {
                add(other, (other.home.y == y) & ((column <= place.x) == (other.home.x > x)));
            }
        } else {
            let top = cell - place.y as usize * self.stride;
            for row in 0..self.region.height() {
                let other = &self.tiles[top + row as usize * self.stride];
                add(other, (other.home.x == x) & ((row <= place.y) == (other.home.y > y)));
            }
        }
        weight
    }

    /// The weight that a staircase has with this tile at home, less what it has without.
    fn stairs_resting_on(&self, tile: Tile, cell: usize, quadrant: &Quadrant) -> i32 {
        let is_home = |cell: usize| self.tiles[cell].home == self.sites[cell].at;
        let is_firm = |cell: usize| is_home(cell) || self.sites[cell].exits == 0;
        let behind = |offset: isize| cell.wrapping_add_signed(-offset);
        if !is_firm(behind(quadrant.across)) || !is_firm(behind(quadrant.down)) {
            return 0;
        }
        let from_corner = self.sites[cell].at - self.sites[quadrant.corner].at;
        let (column, row) = (from_corner.x.abs(), from_corner.y.abs());
        let (mut weight, mut reach) = (0, quadrant.cells.width());
        for y in 0..quadrant.cells.height() {
            for x in 0..reach {
                let offset = isize::from(y) * quadrant.down + isize::from(x) * quadrant.across;
                let other = quadrant.corner.wrapping_add_signed(offset);
                if other == cell {
                    weight += i32::from(tile.weight);
                } else if !is_home(other) {
                    reach = x;
                    break;
                } else if x >= column && y >= row {
                    weight += i32::from(self.tiles[other].weight);
                }
            }
            if reach <= column {
                break;
            }
        }
        weight
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{scrambled, shape};

    const RECIPE: Recipe =
        Recipe { square: 7, conflict: 10, early: 13, staircase: 17, levelling: 0.0, outward: 0.0 };

    fn weight(home: Point) -> i16 {
        1 + home.x + 3 * home.y
    }

    fn pull(at: Point) -> f32 {
        f32::from(5 * at.x - at.y * at.y)
    }

    /// The score from its definition.
    fn plain_score(board: &Builder) -> i32 {
        let Region { low, high } = board.region;
        let tiles = || board.region.cells().filter_map(|at| Some((at, board.tile(at)?)));
        let mut score = pull(board.blank) as i32;
        for (at, home) in tiles() {
            let (own, Point { x, y }) = (i32::from(weight(home)), home - at);
            score += own * (UNIT * at.distance(home) + RECIPE.square * i32::from(x * x + y * y));
            score += own * RECIPE.early * i32::from(at == home);
            for (other_at, other) in tiles() {
                let in_row = y == 0 && other.y == at.y && other_at.y == at.y;
                let in_column = x == 0 && other.x == at.x && other_at.x == at.x;
                if in_row && at.x < other_at.x && home.x > other.x
                    || in_column && at.y < other_at.y && home.y > other.y
                {
                    score += RECIPE.conflict * (own + i32::from(weight(other))) / 2;
                }
            }
            for corner in [low, high, Point::new(low.x, high.y), Point::new(high.x, low.y)] {
                let quadrant = Region::single(corner).including(board.blank_home);
                let mut behind = Region::single(corner).including(at).cells();
                if quadrant.width().min(quadrant.height()) > 1
                    && quadrant.contains(at)
                    && behind.all(|cell| board.tile(cell) == Some(cell))
                {
                    score -= own * RECIPE.staircase;
                }
            }
        }
        score
    }

    #[test]
    fn a_summary_follows_the_board() {
        for (blank_home, seed) in (0..20).flat_map(|cell| (0..10).map(move |seed| (cell, seed))) {
            let mut board = Builder::new(&scrambled(shape(5, 4), blank_home, 2 * seed, 0));
            let rate = |home| (weight(home), true);
            let mut arena = Arena::new(&board, board.region, RECIPE, rate, pull);
            let (mut summary, start) = (arena.summary(), plain_score(&board));
            let mut hashes = std::collections::HashMap::new();
            for draw in 0..100u64 {
                let draw = xxhash_rust::xxh3::xxh3_64_with_seed(&draw.to_le_bytes(), seed as u64);
                let step = Move::ALL[draw as usize % 4];
                if arena.exits() & 1 << step as u8 != 0 {
                    summary = arena.after(summary, step);
                    arena.slide([step]);
                    board.slide(step);
                    assert_eq!(summary.score, plain_score(&board) - start);
                    assert_eq!(summary.away, board.distance);
                    let tiles: Vec<_> = board.region.cells().map(|at| board.tile(at)).collect();
                    for (hash, other) in &hashes {
                        assert_eq!(*hash == summary.hash, *other == tiles);
                    }
                    hashes.insert(summary.hash, tiles);
                }
            }
        }
    }
}
