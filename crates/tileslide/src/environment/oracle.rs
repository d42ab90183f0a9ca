//! The true distance and the best moves of a board that moves one step at a time.
//!
//! A move changes the distance by at most one. So the last board's label gives the new distance, and
//! the best moves take one search with a known bound, where a new board would take several.

use rustc_hash::FxHashMap;

use crate::analysis::{DistanceSearch, best_moves};
use crate::board::{Move, Problem};
use crate::control::{Control, Limit};
use crate::optimal::proof::{Context, Root};
use crate::optimal::search::ProofState;

/// An episode remembers the labels of boards with this many cells together. A wandering agent
/// returns mostly to boards that it has just seen.
const REMEMBERED_CELLS: usize = 1 << 11;

/// A distance, and for each of [`Move::ALL`] whether it leads nearer.
pub(super) type Label = (u32, [bool; 4]);

#[derive(Clone, Debug)]
pub(super) struct Oracle {
    pub label: Label,
    root: Root,
    known: FxHashMap<Problem, (Label, Root)>,
}

impl Oracle {
    pub fn new(
        context: Context<'_>,
        board: &Problem,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let label = best_moves(context, board, control)?;
        let known = FxHashMap::from_iter([(board.clone(), (label, Root::default()))]);
        Ok(Self { label, root: Root::default(), known })
    }

    /// Labels the board that `step` has just led to.
    pub fn follow(
        &mut self,
        context: Context<'_>,
        board: &Problem,
        step: Move,
        control: &dyn Control,
    ) -> Result<(), Limit> {
        if let Some((label, root)) = self.known.get(board) {
            self.label = *label;
            self.root.clone_from(root);
            return Ok(());
        }
        let mut search = DistanceSearch::unbounded(context, control);
        let (before, were_best) = self.label;
        let mut is_as_near =
            || search.distance(board, &mut ProofState::starting_at(before), before);
        let distance = match were_best[step as usize] {
            true => before - 1,
            // Only where the blank may end in several cells can a move keep the distance.
            false if board.is_blank_free() && is_as_near()?.is_some() => before,
            false => before + 1,
        };
        let known = Move::ALL.map(|way| (way == step.opposite()).then_some(before < distance));
        let mut root = std::mem::take(&mut self.root);
        let best = search.best_moves(board, distance, known, &mut root)?;
        if self.known.len() * board.shape.cells() >= REMEMBERED_CELLS {
            self.known.clear();
        }
        self.known.insert(board.clone(), ((distance, best), root.clone()));
        (self.label, self.root) = ((distance, best), root);
        Ok(())
    }
}
