//! Two ways to remember the boards that a search has reached.

use std::iter;

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64;

use super::meter::Meter;
use super::rules::Slide;
use crate::board::rank::{factorial, rank, unrank};
use crate::board::{Move, Problem};
use crate::control::Limit;

/// Names a remembered board, so that a queue need not hold a copy.
pub(crate) type Id = u32;

/// A set of boards, each with its parent link: the slide that reached it.
pub(crate) trait Visited: Sized {
    /// An empty set, for boards of this one's shape and goal.
    fn new(root: &Problem, meter: &Meter<'_>) -> Result<Self, Limit>;

    /// Adds a board and gives its id. If it is there already, the id comes as the error.
    fn insert(&mut self, state: &Problem, link: Slide) -> Result<Id, Id>;

    fn find(&self, state: &Problem) -> Option<Id>;

    fn state(&self, id: Id) -> Problem;

    fn link(&self, id: Id) -> Slide;

    fn len(&self) -> usize;

    fn bytes(&self) -> u64;

    /// The slides that lead from a remembered board back to the root.
    fn way_to_root(&self, mut state: Problem) -> impl Iterator<Item = Slide> {
        iter::from_fn(move || {
            let link = self.link(self.find(&state)?);
            link.undone().apply(&mut state);
            (link != Slide::NONE).then(|| link.undone())
        })
    }

    /// The slides that lead from the root to a remembered board.
    fn way_from_root(&self, state: Problem) -> impl Iterator<Item = Slide> {
        let back: Vec<Slide> = self.way_to_root(state).collect();
        back.into_iter().rev().map(Slide::undone)
    }
}

/// A board of the root's shape and goal.
fn problem(root: &Problem, homes: Vec<u16>) -> Problem {
    let blank_home = root.blank_home() as u16;
    let blank = homes.iter().position(|&home| home == blank_home).expect("a board has a blank");
    Problem { shape: root.shape, homes, blank, classes: root.classes.clone() }
}

fn cantor_rank(state: &Problem) -> usize {
    (if state.classes.is_some() { rank(&state.distinct().homes) } else { rank(&state.homes) })
        as usize
}

/// An array with a byte for every permutation. A board's id is its Cantor rank.
pub(crate) struct Ranked {
    root: Problem,
    /// 0 where the board has not been reached, and else `1 + 4 * tiles + step`.
    links: Vec<u8>,
    len: usize,
}

impl Ranked {
    /// 12! is the last factorial that fits an [`Id`].
    pub const MAX_CELLS: usize = 12;
}

impl Visited for Ranked {
    fn new(root: &Problem, meter: &Meter<'_>) -> Result<Self, Limit> {
        if root.shape.cells() > Self::MAX_CELLS {
            return Err(Limit::Memory);
        }
        let boards = factorial(root.shape.cells()) as usize;
        meter.fit(boards as u64)?;
        Ok(Self { root: root.clone(), links: vec![0; boards], len: 0 })
    }

    fn insert(&mut self, state: &Problem, link: Slide) -> Result<Id, Id> {
        let rank = cantor_rank(state);
        if self.links[rank] != 0 {
            return Err(rank as Id);
        }
        self.links[rank] = 1 + 4 * link.tiles + link.step as u8;
        self.len += 1;
        Ok(rank as Id)
    }

    fn find(&self, state: &Problem) -> Option<Id> {
        let rank = cantor_rank(state);
        (self.links[rank] != 0).then_some(rank as Id)
    }

    fn state(&self, id: Id) -> Problem {
        problem(&self.root, unrank(self.root.shape.cells(), id.into()))
            .with_classes(self.root.classes.clone())
    }

    fn link(&self, id: Id) -> Slide {
        let code = self.links[id as usize] - 1;
        Slide { step: Move::ALL[usize::from(code % 4)], tiles: code / 4 }
    }

    fn len(&self) -> usize {
        self.len
    }

    fn bytes(&self) -> u64 {
        self.links.len() as u64
    }
}

/// A hash map keyed by the board. Ids count up from 0 in the order of insertion.
pub(crate) struct Hashed {
    root: Problem,
    /// The boards end to end, which saves an allocation for each.
    cells: Vec<u16>,
    links: Vec<Slide>,
    /// Each id with its board's hash, so that the table can grow without reading the boards.
    table: HashTable<(Id, u32)>,
}

impl Hashed {
    pub fn relink(&mut self, id: Id, link: Slide) {
        self.links[id as usize] = link;
    }

    fn homes(&self, id: Id) -> &[u16] {
        &self.cells[id as usize * self.root.shape.cells()..][..self.root.shape.cells()]
    }

    fn find_hashed(&self, state: &Problem, hash: u32) -> Option<Id> {
        let entry = self.table.find(widen(hash), |&(id, _)| self.homes(id) == state.homes);
        entry.map(|&(id, _)| id)
    }
}

fn hash(state: &Problem) -> u32 {
    xxh3_64(bytemuck::cast_slice(&state.homes)) as u32
}

/// The table reads both ends of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Visited for Hashed {
    fn new(root: &Problem, _: &Meter<'_>) -> Result<Self, Limit> {
        Ok(Self { root: root.clone(), cells: vec![], links: vec![], table: HashTable::new() })
    }

    fn insert(&mut self, state: &Problem, link: Slide) -> Result<Id, Id> {
        let hash = hash(state);
        if let Some(known) = self.find_hashed(state, hash) {
            return Err(known);
        }
        let id = self.links.len() as Id;
        self.cells.extend(&state.homes);
        self.links.push(link);
        self.table.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        Ok(id)
    }

    fn find(&self, state: &Problem) -> Option<Id> {
        self.find_hashed(state, hash(state))
    }

    fn state(&self, id: Id) -> Problem {
        problem(&self.root, self.homes(id).to_vec())
    }

    fn link(&self, id: Id) -> Slide {
        self.links[id as usize]
    }

    fn len(&self) -> usize {
        self.links.len()
    }

    fn bytes(&self) -> u64 {
        // The table is at its largest for each entry while it doubles: 3 * 8/7 buckets of 9 bytes.
        const TABLE: usize = 31;
        self.len() as u64 * (2 * self.root.shape.cells() + size_of::<Slide>() + TABLE) as u64
    }
}
