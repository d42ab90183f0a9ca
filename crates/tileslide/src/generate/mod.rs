//! Seeded boards: shuffled, scrambled, or at a given distance from the goal.

mod distance;
mod kind;
mod rejection;
mod scramble;
mod selection;
mod shuffler;
mod source;
#[cfg(test)]
mod tests;
mod walks;

pub(crate) use kind::Kind;
pub(crate) use selection::Selected;
pub use selection::Selection;
pub use shuffler::{Shuffler, parse_seed};
pub(crate) use source::Source;
