//! Seeded boards.

mod distance;
mod selection;
mod shuffler;

pub(crate) use distance::at_distance;
pub(crate) use selection::Selected;
pub use selection::Selection;
pub use shuffler::Shuffler;
