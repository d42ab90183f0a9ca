//! What can be said of a board, or of all boards of a shape, beside one path.

mod census;
mod info;
mod survey;

pub(crate) use census::{census, hardest};
pub use info::Info;
pub(crate) use info::{info, known_distance};
pub(crate) use survey::Survey;
