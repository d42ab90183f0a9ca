//! The expansions of `solve --trace`.

use std::io::{self, Write};

use serde_json::json;
use tileslide::textbook::Expansion;

use crate::json::estimate;

/// The number is optional, so a file's name that follows the option ends up here.
pub fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "give a whole number; the name of a file goes before --trace")
}

/// A line for each, under a head unless they are JSON.
pub fn write(expansions: &[Expansion], as_json: bool, out: &mut dyn Write) -> io::Result<()> {
    if !as_json && !expansions.is_empty() {
        writeln!(out, "{:>9} {:>4} {:>4} {:>6}  board", "expansion", "g", "h", "f")?;
    }
    for (number, Expansion { board, g, h, f, is_backward, .. }) in (1..).zip(expansions) {
        // Rounding hides the last bits of a weighted sum.
        let (board, f) = (board.to_string(), (f * 1e6).round() / 1e6);
        if as_json {
            let object = json!({"expansion": number, "board": board, "g": g, "h": estimate(*h), "f": f, "backward": is_backward});
            writeln!(out, "{object}")?;
        } else {
            // The columns have room for two decimals.
            let [h, f] = [*h, f].map(|value| (value * 100.0).round() / 100.0);
            let side = if *is_backward { "  from the goal" } else { "" };
            writeln!(out, "{number:9} {g:4} {h:4} {f:6}  {board}{side}")?;
        }
    }
    Ok(())
}
