//! The verdict on an attempt at a board, with what a grader needs for partial credit.

use serde::Serialize;
use strum::VariantArray;

use super::review::{Review, Reviewer};
use crate::analysis::known_distance;
use crate::board::{BadMove, Board, Error, Goal, Metric, MoveFault, Problem};
use crate::control::Control;
use crate::io::{MoveText, Notation, Replay};
use crate::optimal::proof::Context;

/// How some moves, or a whole reply, did. It serialises to what `verify --format json` prints after the attempt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the moves reach the goal, or the reply rightly claims that none do.
    pub correct: bool,
    /// Whether the reply says that the board is unsolvable, in the place of moves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub claims_unsolvable: bool,
    /// Whether the moves can all be played, and end at the goal.
    pub reaches_goal: bool,
    /// Their length, unless they are unreadable or name a tile that cannot be played.
    pub length: Option<u32>,
    /// The length of a shortest path, if a solver was asked and a few seconds found it.
    pub shortest: Option<u32>,
    /// Why the answer is not correct, in plain words.
    #[serde(rename = "reason", skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// If they fail, a notation in which the same text would not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_notation: Option<Notation>,
    /// The number of the first move that cannot be played, from 1.
    pub failed_move: Option<usize>,
    /// The board after the moves that can be played. `None` if the text is not moves.
    pub end_board: Option<Board>,
    /// Its distance from the goal, on the terms of `shortest`.
    pub end_distance: Option<u32>,
    /// The review of the moves that can be played, if one was asked for.
    #[serde(flatten)]
    pub review: Option<Review>,
    /// The one that the text was read in.
    #[serde(skip)]
    notation: Notation,
    /// How many tiles the moves that can be played slide.
    #[serde(skip)]
    played: usize,
}

impl Verdict {
    /// Whether the text is moves or a claim.
    pub fn is_readable(&self) -> bool {
        self.end_board.is_some() || self.claims_unsolvable
    }

    /// Turns the verdict on an empty text into that on an attempt which has no text at all.
    #[must_use]
    pub fn without_moves(self) -> Self {
        let fault = Some("the attempt has no moves".to_owned());
        Self { correct: false, reaches_goal: false, length: None, fault, ..self }
    }

    fn of_claim(board: &Board, goal: &Goal) -> Self {
        let fault = match board.parity(goal) {
            Ok(parity) => parity.is_solvable().then(|| "the board is solvable".to_owned()),
            Err(error) => Some(error.to_string()),
        };
        Self { correct: fault.is_none(), claims_unsolvable: true, fault, ..Self::default() }
    }

    fn of(Replay { end, played, length, error }: Replay, notation: Notation, goal: &Goal) -> Self {
        let failed = match &error {
            Some(Error::BadMove(BadMove { fault: MoveFault::Unreadable(_), .. })) => None,
            Some(Error::BadMove(BadMove { index, .. })) => Some(index + 1),
            _ => None,
        };
        let is_readable = error.is_none() || failed.is_some();
        let fault = match error.map_or_else(|| goal.is_met_by(&end), Err) {
            Ok(true) => None,
            Ok(false) => Some(format!("the moves end at {end}")),
            Err(error) => Some(error.to_string()),
        };
        let (reaches_goal, end_board) = (fault.is_none(), is_readable.then_some(end));
        Self {
            correct: reaches_goal,
            reaches_goal,
            fault,
            failed_move: failed,
            end_board,
            length,
            notation,
            played,
            ..Self::default()
        }
    }
}

impl Notation {
    /// Checks that the moves in a text take `board` to `goal`, with no search.
    /// [`Solver::grade`](crate::Solver::grade) adds the distances.
    ///
    /// The text may be a whole reply. Its answer is the last that is marked by `<answer>` tags,
    /// `\boxed{}`, a code fence, "answer:" or "answer is". That may also be a list of boards, or the
    /// claim that the board is unsolvable.
    ///
    /// ```
    /// use tileslide::Notation;
    ///
    /// let verdict = Notation::Blank.verify("L", &"1 2/0 3".parse()?, &"1 2/3 0".parse()?);
    /// assert_eq!(verdict.fault.unwrap(), "move 1 (l) would take the blank off the board");
    /// assert_eq!(verdict.other_notation, Some(Notation::Tile));
    /// # Ok::<(), tileslide::Error>(())
    /// ```
    pub fn verify(self, text: &str, board: &Board, goal: &Goal) -> Verdict {
        self.verify_in(Metric::Single, text, board, goal)
    }

    /// As [`Notation::verify`], with moves counted in a metric.
    pub fn verify_in(self, metric: Metric, text: &str, board: &Board, goal: &Goal) -> Verdict {
        self.verdict(metric, &MoveText::new(text).answer(), board, goal)
    }

    fn verdict(self, metric: Metric, text: &MoveText<'_>, board: &Board, goal: &Goal) -> Verdict {
        if let Err(error) = text.check_finished() {
            return Verdict { fault: Some(error.to_string()), ..Verdict::default() };
        } else if text.claims_unsolvable() {
            return Verdict::of_claim(board, goal);
        }
        let verdict_in = |it: Self| Verdict::of(it.replay(text, board, metric), it, goal);
        let verdict = verdict_in(self);
        if verdict.reaches_goal {
            return verdict;
        }
        // A list of boards is the same in every notation. No path is one: it would name the blank.
        if verdict.length.is_none() && self != Self::Boards && text.may_be_boards() {
            let listed = verdict_in(Self::Boards);
            if listed.is_readable() {
                return listed;
            }
        }
        let reaches_goal = |other: &Self| {
            let Replay { end, error, .. } = other.replay(text, board, metric);
            error.is_none() && goal.is_met_by(&end) == Ok(true)
        };
        let others = Self::VARIANTS.iter().copied();
        let mut others = others.filter(|other| ![self, Self::Boards].contains(other));
        Verdict { other_notation: others.find(reaches_goal), ..verdict }
    }
}

/// The verdict with its distances, and with a review if that is wanted.
pub(crate) fn grade(
    context: Context<'_>,
    (board, goal): (&Board, &Goal),
    (text, notation): (&str, Notation),
    wants_review: bool,
    control: &dyn Control,
) -> Result<Verdict, Error> {
    let problem = Problem::new(board, goal)?;
    let reply = MoveText::new(text);
    let text = reply.answer();
    let verdict = notation.verdict(context.rules.metric, &text, board, goal);
    let reviewer = Reviewer { context, notation, control };
    let moves = || verdict.notation.played(&text, board, verdict.played);
    // A small board's review finds its distance on the way.
    let early = (!wants_review || !problem.shape.is_small())
        .then(|| known_distance(context, &problem, control));
    let is_near = early.flatten().is_some();
    let review = (wants_review && verdict.end_board.is_some())
        .then(|| reviewer.review(board, &problem, moves, verdict.played, is_near))
        .transpose()?;
    let (shortest, left) = review.as_ref().and_then(Review::distances).unzip();
    let end_distance = match (&verdict.end_board, left) {
        _ if verdict.reaches_goal => Some(0),
        (_, Some(left)) => Some(left),
        (Some(end), _) => known_distance(context, &Problem::new(end, goal)?, control),
        _ => None,
    };
    let shortest =
        shortest.or_else(|| early.unwrap_or_else(|| known_distance(context, &problem, control)));
    Ok(Verdict { shortest, end_distance, review, ..verdict })
}
