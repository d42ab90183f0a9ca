//! The sets of tables worth having for each kind of board, from the cheapest to the strongest.

use super::partition::{compact, from_map, sizes};
use super::scalar::{MAX_MULTI_VIEWS, MAX_VIEWS};
use crate::board::{Metric, Problem, Shape};
use crate::search::Rules;
use crate::table::{
    CellSet, MAX_CELLS, MAX_EXACT_CELLS, Pattern, Symmetry, TableSize, TurnedPattern,
};

/// A 32-bit machine cannot hold more in one piece.
const MAX_TABLE_BYTES: u64 = 1 << 30;
/// A sequence that the automaton examines has an effect in a hash set and in a list, and its links.
const BYTES_PER_SEQUENCE: u64 = 100;

/// The boards that share tables and an automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    pub shape: Shape,
    pub blank_home: usize,
    pub rules: Rules,
}

impl Family {
    pub fn of(problem: &Problem, rules: Rules) -> Self {
        Self { shape: problem.shape, blank_home: problem.blank_home(), rules }
    }
}

/// One set of tables.
pub(crate) struct TableSet {
    pub partitions: Vec<Vec<TurnedPattern>>,
    /// How many move sequences the automaton examines.
    pub automaton_effort: usize,
    /// Whether it adds only a larger automaton to the set before it.
    pub is_refinement: bool,
    /// Each table once, the largest first, so that it is built while the most memory is free.
    pub tables: Vec<(Pattern, TableSize)>,
}

impl TableSet {
    fn new(partitions: Vec<Vec<TurnedPattern>>, automaton_effort: usize) -> Self {
        let mut patterns: Vec<_> = partitions.iter().flatten().map(|view| &view.pattern).collect();
        patterns.sort();
        patterns.dedup();
        let sized = |pattern: &Pattern| (pattern.clone(), TableSize::new(pattern));
        let mut tables: Vec<_> = patterns.into_iter().map(sized).collect();
        tables.sort_by_key(|(_, size)| std::cmp::Reverse(size.bytes));
        Self { partitions, automaton_effort, is_refinement: false, tables }
    }

    pub fn is_exact(&self) -> bool {
        self.tables[0].0.is_exact()
    }

    /// The most memory in use while the set is built.
    pub fn peak_bytes(&self) -> u64 {
        let (mut held, mut peak) = (0, 0);
        for (_, size) in &self.tables {
            held += size.bytes;
            peak = peak.max(held + size.scratch_bytes);
        }
        peak.max(held + self.automaton_bytes())
    }

    /// The most memory that making the automaton takes.
    pub fn automaton_bytes(&self) -> u64 {
        BYTES_PER_SEQUENCE * self.automaton_effort as u64
    }
}

/// Partitions in the frame of [`super::partition`], and the automaton's effort.
type Design = (Vec<Vec<CellSet>>, usize);

/// The sets that fit into `memory`.
pub(crate) fn table_sets(
    shape: Shape,
    blank_home: usize,
    metric: Metric,
    memory: u64,
) -> Vec<TableSet> {
    if shape.cells() > MAX_CELLS {
        return Vec::new();
    }
    let frames = Symmetry::lowering(shape, blank_home);
    let (lying, home) = (frames[0].shape, frames[0].cell(blank_home));
    let designs = match metric {
        Metric::Single => additive_designs(lying, home),
        Metric::Multi => class_designs(lying, home),
    };
    let set = |(partitions, effort): Design| {
        // Each symmetry that keeps the blank's goal in place gives another look at the same tables.
        let mut images: Vec<Vec<CellSet>> = Vec::new();
        for (groups, frame) in partitions.iter().flat_map(|p| frames.iter().map(move |f| (p, f))) {
            let mut image: Vec<_> = groups.iter().map(|&group| frame.preimage(group)).collect();
            image.sort_unstable();
            if !images.contains(&image) {
                images.push(image);
            }
        }
        let views = |groups: Vec<CellSet>| match metric {
            Metric::Single => {
                let view = |tiles| TurnedPattern::of_tiles(shape, metric, tiles, blank_home);
                groups.into_iter().map(view).collect()
            }
            Metric::Multi => vec![TurnedPattern::new(shape, metric, &groups, blank_home)],
        };
        let mut room = if metric == Metric::Single { MAX_VIEWS } else { MAX_MULTI_VIEWS } as isize;
        let fits = |views: &Vec<TurnedPattern>| {
            room -= views.len() as isize;
            room >= 0
        };
        TableSet::new(images.into_iter().map(views).take_while(fits).collect(), effort)
    };
    let mut sets: Vec<_> = designs.into_iter().map(set).collect();
    for upper in 1..sets.len() {
        sets[upper].is_refinement = sets[upper].partitions == sets[upper - 1].partitions;
    }
    if shape.cells() <= MAX_EXACT_CELLS {
        sets.push(exact_set(shape, blank_home, metric));
    }
    sets.retain(|set| set.peak_bytes() <= memory && set.tables[0].1.bytes <= MAX_TABLE_BYTES);
    sets
}

pub(crate) fn exact_set(shape: Shape, blank_home: usize, metric: Metric) -> TableSet {
    TableSet::new(vec![vec![TurnedPattern::exact(shape, metric, blank_home)]], 0)
}

/// Two rows against two rows beats every rounder split of the 15-puzzle, as the mirrored lookup
/// then sets columns against columns. Both fit any goal cell of the blank.
const FIFTEEN_SEVENS: &str = "aaaa aaaa bbbc bbbb";
const FIFTEEN_HALVES: &str = "aaaa aaaa bbbb bbbb";
const FIFTEEN_CLASSES: [&str; 2] = [".aaa bbb. cc.. cc..", "..aa ...a bbdd bccc"];

/// The first is Korf and Felner's (2002), and the second is from clausecker/24puzzle.
const TWENTY_FOUR_SIXES: [&str; 2] =
    [".abbb aabbb aaacc dddcc dddcc", ".aabb aaccb aaccb dddcb dddcb"];
/// The three tiles that the sevens leave over are a weak spot, which the sixes cover.
const TWENTY_FOUR_SEVENS: [&str; 2] = [".aabb aabbb aaabb cccdd ccccd", TWENTY_FOUR_SIXES[0]];

fn additive_designs(shape: Shape, blank_home: usize) -> Vec<Design> {
    let tiles = shape.cells() - 1;
    let compact = |largest, variants, effort| {
        let partition = |variant| compact(shape, blank_home, &sizes(tiles, largest), variant);
        ((0..variants).map(partition).collect(), effort)
    };
    let mapped = |maps: &[&str], effort| {
        (maps.iter().map(|map| from_map(map, blank_home)).collect(), effort)
    };
    match (shape.cells(), shape.height(), blank_home) {
        (..=9, ..) => Vec::new(),
        (10..=12, ..) => vec![compact(tiles.div_ceil(2), 2, 1 << 12)],
        (16, 4, _) => vec![
            compact(5, 1, 1 << 13),
            mapped(&[FIFTEEN_SEVENS], 1 << 16),
            mapped(&[FIFTEEN_HALVES], 1 << 16),
            mapped(&[FIFTEEN_HALVES], 1 << 18),
        ],
        (13..=16, ..) => {
            vec![compact(5, 1, 1 << 13), compact(7, 1, 1 << 16), compact(8, 2, 1 << 18)]
        }
        (25, _, 0) => vec![
            compact(4, 1, 1 << 14),
            mapped(&TWENTY_FOUR_SIXES[..1], 1 << 18),
            mapped(&TWENTY_FOUR_SIXES, 1 << 20),
            mapped(&TWENTY_FOUR_SEVENS, 1 << 20),
        ],
        _ => vec![compact(4, 1, 1 << 14), compact(6, 2, 1 << 20), compact(7, 2, 1 << 20)],
    }
}

/// Multi-tile distances do not add up, as one move may shift tiles of several patterns. So one
/// table covers the whole board, and tells apart only a few classes of tiles.
fn class_designs(shape: Shape, blank_home: usize) -> Vec<Design> {
    let compact = |classes: &[usize], effort| {
        let others = shape.cells() - 1 - classes.iter().sum::<usize>();
        let mut groups = compact(shape, blank_home, &[classes, &[others]].concat(), 0);
        groups.pop();
        (vec![groups], effort)
    };
    let mapped = |map, effort| (vec![from_map(map, blank_home)], effort);
    let small = || compact(&[3, 3], 1 << 12);
    match (shape.cells(), shape.height(), blank_home) {
        (16, 4, 0) => {
            vec![small(), mapped(FIFTEEN_CLASSES[0], 1 << 16), mapped(FIFTEEN_CLASSES[1], 1 << 16)]
        }
        (13..=16, ..) => {
            vec![small(), compact(&[4, 3, 3], 1 << 16), compact(&[3, 2, 3, 2], 1 << 18)]
        }
        (10..=12, ..) => vec![small()],
        _ => Vec::new(),
    }
}
