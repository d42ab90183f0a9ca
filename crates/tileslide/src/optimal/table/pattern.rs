//! What a table describes.

use std::fmt;

use super::cells::{CellSet, Grid, MAX_CELLS, Symmetry, members};
use super::orders::Grouping;
use crate::board::{Metric, Shape};

/// The order of more tiles would not fit a code of 24 bits.
const MAX_KEPT_TILES: usize = 12;
/// With more, a multi-tile move across five rows could shift the order more often than an exit holds.
const MAX_TILES_IN_FIVE_ROWS: usize = 6;

/// A simplified puzzle that keeps only some tiles, and may not tell all of those apart.
///
/// In an *additive* pattern only single-tile moves of the kept tiles count, so the distances of
/// patterns that share no tile add up to a lower bound. The blank is known only up to the region of
/// other cells that it roams for free. In any other pattern every move counts, and so does the
/// blank's very cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    /// At least as wide as high.
    pub shape: Shape,
    pub metric: Metric,
    pub is_additive: bool,
    /// The goal cells of each class of tiles that look alike, the smallest classes first.
    pub classes: Vec<CellSet>,
    /// Where the blank may be at the goal.
    pub blank: CellSet,
}

/// A pattern, and how a board is turned to be looked up in its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TurnedPattern {
    pub pattern: Pattern,
    pub symmetry: Symmetry,
}

impl TurnedPattern {
    /// For a whole goal. It is additive in the single-tile metric.
    pub fn new(shape: Shape, metric: Metric, classes: &[CellSet], blank_home: usize) -> Self {
        Self::general(shape, metric, metric == Metric::Single, classes, 1 << blank_home)
    }

    /// The blank may end in any of `blank_cells`. Of all the mirror images of the pattern, this takes the
    /// least, so that they share one table.
    pub fn general(
        shape: Shape,
        metric: Metric,
        is_additive: bool,
        classes: &[CellSet],
        blank_cells: CellSet,
    ) -> Self {
        let (grid, occupied) = (Grid::new(shape), classes.iter().sum());
        let blank = match is_additive {
            true => members(blank_cells).fold(0, |all, cell| all | grid.region(cell, occupied)),
            false => blank_cells,
        };
        let images = Symmetry::all(shape).map(|symmetry| {
            let mut classes: Vec<_> = classes.iter().map(|&class| symmetry.image(class)).collect();
            classes.sort_by_key(|&class| (class.count_ones(), class));
            let blank = symmetry.image(blank);
            Self {
                pattern: Pattern { shape: symmetry.shape, metric, is_additive, classes, blank },
                symmetry,
            }
        });
        images.min_by(|a, b| a.pattern.cmp(&b.pattern)).expect("every shape has symmetries")
    }

    /// The pattern that tells apart the tiles whose goal cells are given, and keeps no others.
    pub fn of_tiles(shape: Shape, metric: Metric, tiles: CellSet, blank_home: usize) -> Self {
        let classes: Vec<_> = members(tiles).map(|home| 1 << home).collect();
        Self::new(shape, metric, &classes, blank_home)
    }

    /// The pattern that loses nothing. Two tiles look alike, which halves the table: on a
    /// solvable board, parity says which is which.
    pub fn exact(shape: Shape, metric: Metric, blank_home: usize) -> Self {
        let frame = Symmetry::lowering(shape, blank_home)[0];
        let tiles = Grid::new(shape).all ^ 1 << frame.cell(blank_home);
        let mut classes: Vec<_> = members(tiles).map(|home| frame.preimage(1 << home)).collect();
        let twin = classes.remove(0);
        classes[0] |= twin;
        Self::new(shape, metric, &classes, blank_home)
    }
}

impl Pattern {
    /// The goal cells of all kept tiles.
    pub fn tiles(&self) -> CellSet {
        self.classes.iter().sum()
    }

    pub fn tile_count(&self) -> usize {
        self.tiles().count_ones() as usize
    }

    pub fn class_sizes(&self) -> Vec<usize> {
        self.classes.iter().map(|class| class.count_ones() as usize).collect()
    }

    /// Whether its cells are cells of a shape that can have tables, and no two classes share one.
    pub fn is_on_a_board(&self) -> bool {
        let tiles =
            self.classes.iter().try_fold(0, |all, class| (all & class == 0).then_some(all | class));
        self.shape.cells() <= MAX_CELLS
            && tiles.is_some_and(|tiles| (tiles | self.blank) >> self.shape.cells() == 0)
    }

    /// Whether the index has room for classes of these sizes.
    pub fn can_index(&self) -> bool {
        let is_tall = self.metric == Metric::Multi && self.shape.height() > 4;
        let most = if is_tall { MAX_TILES_IN_FIVE_ROWS } else { MAX_KEPT_TILES };
        self.tile_count() <= most && Grouping::new(self.class_sizes()).fits()
    }

    /// The kept tiles for people, with `=` between those that look alike. A tile has the number that
    /// the usual goal gives its cell, in a mirror image that suits that goal if there is one.
    pub fn kept_tiles(&self) -> String {
        if self.is_exact() {
            return "all".to_owned();
        }
        let last = 1 << (self.shape.cells() - 1);
        let mut images = Symmetry::all(self.shape).filter(|image| image.shape == self.shape);
        let image = images.find(|image| image.image(self.blank) & last != 0);
        let cells =
            |&class: &CellSet| Vec::from_iter(members(image.map_or(class, |it| it.image(class))));
        let mut classes = Vec::from_iter(self.classes.iter().map(cells));
        classes.sort();
        let numbers = |cells: &Vec<usize>| {
            Vec::from_iter(cells.iter().map(|cell| (cell + 1).to_string())).join("=")
        };
        Vec::from_iter(classes.iter().map(numbers)).join(" ")
    }

    /// Whether the table's distances are those of the real puzzle with a whole goal.
    pub fn is_exact(&self) -> bool {
        self.tile_count() == self.shape.cells() - 1 && self.classes.len() == self.tile_count() - 1
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}-tile ", self.shape, self.metric)?;
        match (self.tile_count(), self.classes.len()) {
            _ if self.is_exact() => write!(f, "exact table"),
            (tiles, classes) if tiles == classes => write!(f, "pattern of {tiles} tiles"),
            (tiles, classes) => write!(f, "pattern of {tiles} tiles in {classes} classes"),
        }?;
        if self.metric == Metric::Single && !self.is_additive {
            write!(f, " and the blank")
        } else {
            Ok(())
        }
    }
}
