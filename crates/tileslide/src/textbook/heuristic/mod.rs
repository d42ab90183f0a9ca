//! Estimates of the single-tile moves left.
//!
//! Each is the exact answer to an easier puzzle, in which every real move is allowed too. So it is
//! never too high (admissible), and a move changes it by at most one (consistent).

mod manhattan;
mod on_demand;
mod pattern;
mod walking;

use std::sync::Arc;

use manhattan::{Coordinates, tiles};
use pattern::PatternDatabase;
use walking::WalkingDistance;

use super::meter::Meter;
use super::rules::Rules;
use crate::board::{Error, Problem};
use crate::control::{Limit, try_lock};
use crate::optimal::search;
use crate::optimal::store::{Family, Slot, Store};
use crate::settings::Heuristic;

/// A heuristic with its tables, for one shape and one goal cell of the blank.
pub(crate) enum Estimator {
    Hamming,
    Euclidean(Coordinates),
    Manhattan(Coordinates),
    LinearConflict(Coordinates),
    WalkingDistance(Coordinates, WalkingDistance),
    Pattern(PatternDatabase),
}

impl Estimator {
    /// An error if the heuristic's tables would be too large for the shape, or do not suit the goal.
    pub fn check(heuristic: Heuristic, problem: &Problem) -> Result<(), Error> {
        let shape = problem.shape;
        let range = match heuristic {
            Heuristic::WalkingDistance | Heuristic::Pattern if problem.classes.is_some() => {
                return Err(Error::Unsupported(format!(
                    "{heuristic} needs one goal cell for each tile, and this goal gives some several: \
                     use hamming, euclidean, manhattan or linear-conflict"
                )));
            }
            Heuristic::WalkingDistance if !walking::fits(shape) => "16 cells and 6 a side",
            Heuristic::Pattern if shape.cells() > pattern::MAX_CELLS => "200 cells",
            _ => return Ok(()),
        };
        Err(Error::Unsupported(format!("{heuristic} goes up to {range}, and the board is {shape}")))
    }

    pub fn new(heuristic: Heuristic, problem: &Problem, meter: &Meter<'_>) -> Result<Self, Limit> {
        let mut estimator = Self::without_tables(heuristic, problem);
        match &mut estimator {
            Self::WalkingDistance(_, tables) => {
                *tables = WalkingDistance::new(problem.shape, problem.blank_home(), meter)?
            }
            Self::Pattern(patterns) => patterns.tabulate(problem.shape, meter)?,
            _ => {}
        }
        Ok(estimator)
    }

    /// It gives the same values, each by a small search.
    pub fn without_tables(heuristic: Heuristic, problem: &Problem) -> Self {
        let shape = problem.shape;
        let coordinates = || {
            Coordinates((0..shape.cells()).map(|cell| shape.column_and_row(cell).into()).collect())
        };
        match heuristic {
            Heuristic::Hamming => Self::Hamming,
            Heuristic::Euclidean => Self::Euclidean(coordinates()),
            Heuristic::Manhattan => Self::Manhattan(coordinates()),
            Heuristic::LinearConflict => Self::LinearConflict(coordinates()),
            Heuristic::WalkingDistance => {
                Self::WalkingDistance(coordinates(), WalkingDistance::default())
            }
            Heuristic::Pattern => Self::Pattern(PatternDatabase::new(shape, problem.blank_home())),
        }
    }

    /// Where the store keeps it. Its tables serve every metric and tie order.
    pub fn slot(heuristic: Heuristic, problem: &Problem, store: &Store) -> Slot<Arc<Self>> {
        store.slot(Family::of(problem, search::Rules::default()), heuristic.name())
    }

    /// The one in the slot, which is made if there is none.
    pub fn kept(
        slot: &Slot<Arc<Self>>,
        heuristic: Heuristic,
        problem: &Problem,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Self>, Limit> {
        let mut kept = meter.control.wait_for(|| try_lock(&slot.table))?;
        let estimator = match &*kept {
            Some(known) => Arc::clone(known),
            None => Arc::new(Self::new(heuristic, problem, meter)?),
        };
        meter.reserve(estimator.bytes())?;
        slot.set_bytes(estimator.bytes());
        *kept = Some(Arc::clone(&estimator));
        Ok(estimator)
    }

    /// The estimate in slides, each of which may move several tiles.
    pub fn in_metric(&self, state: &Problem, rules: Rules) -> f64 {
        let moves = self.estimate(state);
        match (rules.reach(), self) {
            (1, _) => moves,
            (reach, Self::Euclidean(_)) => moves / reach as f64,
            (reach, _) => (moves / reach as f64).ceil(),
        }
    }

    pub fn estimate(&self, state: &Problem) -> f64 {
        let whole = match self {
            Self::Euclidean(coordinates) => return coordinates.euclidean(state),
            Self::Hamming => {
                let is_free =
                    |home| state.classes.as_ref().is_some_and(|classes| classes.is_free(home));
                tiles(state).filter(|&(cell, home)| !state.is_home(cell) && !is_free(home)).count()
                    as u32
            }
            Self::Manhattan(coordinates) => coordinates.manhattan(state),
            Self::LinearConflict(coordinates) => {
                coordinates.manhattan(state) + 2 * coordinates.tiles_in_the_way(state)
            }
            Self::WalkingDistance(coordinates, tables) => tables.estimate(coordinates, state),
            Self::Pattern(patterns) => patterns.estimate(state),
        };
        whole.into()
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Hamming | Self::Euclidean(_) | Self::Manhattan(_) | Self::LinearConflict(_) => 0,
            Self::WalkingDistance(_, tables) => tables.bytes(),
            Self::Pattern(patterns) => patterns.bytes(),
        }
    }
}
