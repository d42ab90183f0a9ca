//! Seeded boards.

mod distance;
mod shuffler;

pub(crate) use distance::at_distance;
pub use shuffler::Shuffler;
