//! What can be said of a board, or of all boards of a shape, beside one path.

mod census;
mod check;
mod distances;
mod info;
mod layers;

pub(crate) use census::{boards_per_state, boards_within, census, hardest};
pub use check::{HeuristicCheck, Sample};
pub(crate) use check::{Judged, MAX_LISTED_CELLS};
pub(crate) use distances::DistanceSearch;
pub use info::Info;
pub(crate) use info::{best_moves, info, known_distance};
pub(crate) use layers::Layers;
