//! What the episodes of an environment are like.

use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::board::Error;
use crate::generate::Selection;
use crate::io::one_of;

/// How episodes start, what they earn and when they are cut short.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// Only its `distances`, `scramble` and `blank_home` count. No episode starts at the goal.
    pub starts: Selection,
    /// What a step earns.
    pub reward: Reward,
    /// The steps after which an episode is truncated.
    pub max_steps: Option<u32>,
    /// Whether to keep the true distance and the best moves of each board.
    pub oracle: bool,
}

/// What a step earns. Prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Reward {
    /// -1, so the best return is minus the distance.
    #[default]
    Step,
    /// 1 if it reaches the goal, and else 0.
    Sparse,
    /// By how much it lowers the Manhattan distance.
    Manhattan,
    /// By how much it lowers the true distance. This turns the oracle on.
    Distance,
}

impl FromStr for Reward {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        one_of(name, Self::VARIANTS, "a reward")
    }
}
