//! Moves from one text to another.

use super::move_reader::MoveText;
use super::moves::Notation;
use crate::board::{Board, Error, Path};

/// What to do to some written moves.
///
/// ```
/// use tileslide::{Notation, Rewrite};
///
/// let mut rewrite = Rewrite::default();
/// rewrite.invert = true;
/// assert_eq!(rewrite.apply("ulld", None)?, "urrd");
/// rewrite.to = Some(Notation::Tile);
/// assert_eq!(rewrite.apply("ulld", None)?, "DL2U");
/// # Ok::<(), tileslide::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Rewrite {
    /// The notation that they are in.
    pub from: Notation,
    /// Another one for the result.
    pub to: Option<Notation>,
    /// Gives the moves that take them back.
    pub invert: bool,
    /// Drops the moves that undo each other.
    pub simplify: bool,
}

impl Rewrite {
    /// The new text for moves that start at `board`.
    ///
    /// # Errors
    /// If a move cannot be read or played, or a notation names tiles and there is no board.
    pub fn apply(&self, text: &str, board: Option<&Board>) -> Result<String, Error> {
        let (to, mut moves) = (self.to.unwrap_or(self.from), Vec::new());
        self.from.read_into(&MoveText::new(text), board, &mut moves)?;
        let path = Path::from(moves);
        let end = board.map(|board| board.after(&path)).transpose();
        let end = end.map_err(|illegal| self.from.illegal(illegal))?;
        let path = if self.simplify { path.simplified() } else { path };
        let (path, start) =
            if self.invert { (path.inverse(), end.as_ref()) } else { (path, board) };
        match start {
            Some(start) => Ok(to.write(&path, start)),
            None => to.write_directions(&path).ok_or_else(|| to.needs_board()),
        }
    }
}
