//! What the IDA* loop needs of a heuristic.
//!
//! A heuristic is most simply a [`Space`], whose nodes [`Nodes`] keeps in a list. One that lays its
//! nodes out in its own way is a [`Stack`] itself.

use std::ops::Range;

use super::edge::Edge;
use super::path_tree::{Link, NO_PARENT};
use crate::sys;

/// The nodes that are still to be expanded, by their place from the bottom.
pub(crate) trait Stack {
    /// The most nodes to expand at once, as a search begins and when it is long.
    const FIRST_BATCH: usize;
    const BATCH: usize;

    /// Runs `work` compiled for the instructions that the stack uses.
    fn run<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T;

    /// See [`Space::estimate`].
    fn estimate(&self) -> u32;

    /// Leaves only the root, with a bound that is at least the estimate.
    fn start(&mut self, bound: u32);

    /// See [`Space::forget_first_move`].
    fn forget_first_move(&mut self) -> bool;

    fn len(&self) -> usize;

    /// The links of some nodes.
    fn links(&self, places: Range<usize>) -> impl Iterator<Item = Link>;

    /// The number of each node's parent in the path tree.
    fn parents_mut(&mut self) -> impl Iterator<Item = &mut u32>;

    /// The highest node from `first` up for which [`Space::is_solved`] holds.
    fn last_solved(&self, first: usize) -> Option<usize>;

    fn remove(&mut self, places: Range<usize>);

    /// Replaces the nodes from `first` up by their [`Space::survivors`], and gives the number of
    /// children generated. The links of those nodes are numbered from `first_link` on.
    fn expand(&mut self, first: usize, first_link: u32) -> usize;
}

/// Aligned so that copying one splits no cache line.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Node<State> {
    pub state: State,
    /// The number of its parent's link in the path tree.
    pub parent: u32,
}

/// Boards, their moves and a heuristic.
pub(crate) trait Space {
    type State: Copy;

    /// The most nodes to expand at once.
    const BATCH: usize;

    /// The lower bound of the board to solve. In the single-tile metric, unless the blank is free, it
    /// has to have the parity of the answer, since bounds rise from it in steps of 2.
    fn estimate(&self) -> u32;

    /// Begins a search with a bound that is at least the estimate, and gives the first state.
    fn start(&mut self, bound: u32) -> Self::State;

    /// Gives whether, from now on, no path is pruned for the sake of one with another first move.
    fn forget_first_move(&mut self) -> bool {
        false
    }

    /// The edge that led to a state.
    fn edge(state: &Self::State) -> Edge;

    /// Whether a state is the goal, reached in just as many moves as the bound.
    fn is_solved(&self, state: &Self::State) -> bool;

    /// Generates the children of nodes whose links are numbered from `first_link` on, and gives
    /// their number.
    fn expand(&mut self, parents: &[Node<Self::State>], first_link: u32) -> usize;

    /// Those of the last children that could reach the goal within the bound: parent by parent,
    /// and each parent's last edge first.
    fn survivors(&self) -> impl Iterator<Item = &Node<Self::State>>;
}

pub(crate) struct Nodes<S: Space> {
    space: S,
    list: Vec<Node<S::State>>,
    is_portable: bool,
}

impl<S: Space> Nodes<S> {
    pub fn new(space: S) -> Self {
        Self { space, list: Vec::new(), is_portable: false }
    }

    #[cfg(test)]
    pub fn capacity(&self) -> usize {
        self.list.capacity()
    }

    /// Whether to do without the instructions that not every CPU has.
    pub fn portable(self, is_portable: bool) -> Self {
        Self { is_portable, ..self }
    }
}

impl<S: Space> Stack for Nodes<S> {
    const FIRST_BATCH: usize = 14;
    const BATCH: usize = S::BATCH;

    #[inline(always)]
    fn run<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.is_portable {
            return work(self);
        }
        sys::with_cpu_features(
            #[inline(always)]
            || work(self),
        )
    }

    fn estimate(&self) -> u32 {
        self.space.estimate()
    }

    fn start(&mut self, bound: u32) {
        self.list.clear();
        self.list.push(Node { state: self.space.start(bound), parent: NO_PARENT });
    }

    fn forget_first_move(&mut self) -> bool {
        self.space.forget_first_move()
    }

    fn len(&self) -> usize {
        self.list.len()
    }

    #[inline(always)]
    fn links(&self, places: Range<usize>) -> impl Iterator<Item = Link> {
        self.list[places]
            .iter()
            .map(|node| Link { parent: node.parent, edge: S::edge(&node.state) })
    }

    fn parents_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        self.list.iter_mut().map(|node| &mut node.parent)
    }

    #[inline(always)]
    fn last_solved(&self, first: usize) -> Option<usize> {
        Some(
            first
                + self.list[first..].iter().rposition(|node| self.space.is_solved(&node.state))?,
        )
    }

    fn remove(&mut self, places: Range<usize>) {
        self.list.drain(places);
    }

    #[inline(always)]
    fn expand(&mut self, first: usize, first_link: u32) -> usize {
        let generated = self.space.expand(&self.list[first..], first_link);
        self.list.truncate(first);
        self.list.extend(self.space.survivors().copied());
        generated
    }
}
