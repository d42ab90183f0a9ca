//! Pictures of boards and solutions.

mod digits;
#[cfg(feature = "gif")]
mod gif;
mod picture;
mod pixels;
mod svg;

pub use picture::Picture;
