//! The heuristics' values, apart from any search.

use std::sync::Arc;

use super::heuristic::Estimator;
use super::meter::Meter;
use super::rules::Rules;
use crate::board::{Error, Problem};
use crate::control::{Control, Limit, lock};
use crate::optimal::search;
use crate::optimal::store::{Family, Store};
use crate::settings::{Heuristic, Settings};

/// For up to this many boards, searching for each value costs less than building the tables.
const SEARCHED_BOARDS: u32 = 16;

/// A heuristic for problems with the goal of this one, which counts in the metric of the settings.
pub(crate) fn estimates(
    heuristic: Heuristic,
    problem: &Problem,
    settings: &Settings,
    store: &Store,
    control: &dyn Control,
) -> Result<impl Fn(&Problem) -> f64 + use<>, Error> {
    Estimator::check(heuristic, problem)?;
    let estimator = kept(heuristic, problem, settings, store, control).map_err(Error::Stopped)?;
    let rules = rules(problem, settings);
    Ok(move |state: &Problem| estimator.in_metric(state, rules))
}

/// The value of each heuristic that takes the problem within the limits.
pub(crate) fn every_estimate(
    problem: &Problem,
    settings: &Settings,
    store: &Store,
    control: &dyn Control,
) -> Vec<(Heuristic, Option<f64>)> {
    let are_tables_amortised = {
        let slot =
            store.slot::<u32>(Family::of(problem, search::Rules::default()), "searched estimates");
        let mut searched = lock(&slot.table);
        let searched = searched.get_or_insert(0);
        *searched = searched.saturating_add(1);
        *searched > SEARCHED_BOARDS
    };
    let value = |heuristic| {
        Estimator::check(heuristic, problem).ok()?;
        let estimator = match are_tables_amortised {
            true => kept(heuristic, problem, settings, store, control).ok()?,
            false => Estimator::without_tables(heuristic, problem).into(),
        };
        Some(estimator.in_metric(problem, rules(problem, settings)))
    };
    Heuristic::ALL.iter().map(|&heuristic| (heuristic, value(heuristic))).collect()
}

fn rules(problem: &Problem, settings: &Settings) -> Rules {
    Rules { shape: problem.shape, metric: settings.metric, prefer: settings.prefer.order() }
}

fn kept(
    heuristic: Heuristic,
    problem: &Problem,
    settings: &Settings,
    store: &Store,
    control: &dyn Control,
) -> Result<Arc<Estimator>, Limit> {
    let budget = store.budget(settings.memory);
    let mut meter = Meter::new(problem.shape, budget.reserve(0, control)?, control);
    Estimator::kept(&Estimator::slot(heuristic, problem, store), heuristic, problem, &mut meter)
}
