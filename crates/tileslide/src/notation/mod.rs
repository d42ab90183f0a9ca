//! Text for boards, moves and settings.

mod moves;
mod reader;
mod settings;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use moves::Notation;
pub use reader::{BoardReader, Entry};
pub(crate) use settings::one_of;
use unicode_normalization::UnicodeNormalization;

/// Turns full-width digits and punctuation, and unusual spaces, into their plain forms.
fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}

/// The start of some text, in quotes and safe to print in a message.
fn quoted(text: &str) -> String {
    const SHOWN: usize = 20;
    let start: String = text.chars().take(SHOWN).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
