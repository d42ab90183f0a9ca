//! The textbook methods at work on the same boards, as a table or a plot.

mod comparison;
mod lineup;
mod plot;
mod table;

pub use comparison::Comparison;
pub use lineup::Lineup;
pub use table::{ComparisonRow, ComparisonTable, Trial};
