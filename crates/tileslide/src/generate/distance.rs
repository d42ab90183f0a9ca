//! Which distances there are, and boards at them from the table of all boards.

use std::ops::RangeInclusive;

use super::shuffler::{Pool, Shuffler};
use crate::analysis::boards_within;
use crate::board::{Board, Error, Metric, MoveOrder, Path};
use crate::control::{Control, Limit};
use crate::optimal::proof::Context;
use crate::optimal::table::{Exact, MAX_EXACT_CELLS};

/// If fewer than one board in this many has a wanted distance, those boards are listed.
const RARE: u64 = 64;

/// By a shape's sides: the greatest distance in single-tile and in multi-tile moves, for a blank
/// whose goal is a corner. From the complete searches of lightln2/SlidingTilesSolver.
const FARTHEST: [((usize, usize), u32, u32); 4] =
    [((7, 2), 108, 52), ((5, 3), 84, 44), ((4, 4), 80, 43), ((8, 2), 140, 57)];

/// The range without the distances that no board has, and the table of all boards if it is small.
pub(super) fn possible_distances(
    context: Context<'_>,
    shuffler: &Shuffler,
    distances: RangeInclusive<u32>,
    control: &dyn Control,
) -> Result<(RangeInclusive<u32>, Option<Exact>), Error> {
    if distances.is_empty() {
        let (least, most) = distances.into_inner();
        return Err(Error::BadOption(format!("the range of distances {least}..{most} is empty")));
    }
    // Where few tiles have a place, a walk mostly moves the others, but the table is small.
    // The two ways give different boards, so the machine's memory must not choose between them.
    let nominal = Context { memory: context.memory.nominal(), ..context };
    let has_small_table =
        || nominal.upgrades(&shuffler.solved).sets().last().is_some_and(|set| set.is_exact);
    if shuffler.goal.shape().cells() <= MAX_EXACT_CELLS
        || shuffler.solved.classes.is_some() && has_small_table()
    {
        let exact = context.exact(&shuffler.solved, control)?;
        return Ok((
            up_to(exact.counts().len() as u32 - 1, &shuffler.goal, distances)?,
            Some(exact),
        ));
    }
    Ok((possible(&shuffler.goal, context.rules.metric, distances)?, None))
}

/// One of the boards in a range of distances, drawn uniformly.
pub(super) fn draw_from_table(
    context: Context<'_>,
    exact: &Exact,
    shuffler: &mut Shuffler,
    distances: RangeInclusive<u32>,
    control: &dyn Control,
) -> Result<Board, Error> {
    let (counts, metric) = (exact.counts(), context.rules.metric);
    let wanted: u64 = distances.clone().map(|distance| counts[distance as usize]).sum();
    if wanted * RARE >= counts.iter().sum() {
        loop {
            let whole = shuffler.shuffled_problem(true);
            let problem = whole.clone().with_classes(shuffler.solved.classes.clone());
            if distances
                .contains(&Path::from(exact.solve(&problem, MoveOrder::default())).length(metric))
            {
                return Ok(whole.board(&shuffler.goal));
            }
        }
    }
    let is_listed = |pool: &Pool| pool.metric == metric && pool.distances == distances;
    let pool = match shuffler.pool.take().filter(is_listed) {
        Some(pool) => pool,
        None => {
            let numbers = boards_within(context, exact, distances.clone(), control)?;
            Pool { metric, distances, numbers }
        }
    };
    let number = pool.numbers[shuffler.below(wanted) as usize];
    shuffler.pool = Some(pool);
    Ok(shuffler.board_of(&exact.board(number)))
}

/// Trims a range to the distances that can occur above 12 cells.
fn possible(
    goal: &Board,
    metric: Metric,
    distances: RangeInclusive<u32>,
) -> Result<RangeInclusive<u32>, Error> {
    let shape = goal.shape();
    let (width, height) = (shape.width(), shape.height());
    let sides = (shape.lying().width(), shape.lying().height());
    let Some(&(_, single, multi)) = FARTHEST.iter().find(|known| known.0 == sides) else {
        // No proof gets beyond the greatest Manhattan distance, nor a million moves.
        let provable = (shape.cells() * (width + height)).min(1 << 20) as u32;
        return up_to(provable, goal, distances).map_err(|_| Error::Stopped(Limit::Rarity));
    };
    // Any goal lies within these moves of one whose blank is in a corner.
    let (x, y) = shape.column_and_row(goal.blank());
    let (across, down) = (x.min(width - 1 - x) as u32, y.min(height - 1 - y) as u32);
    let farthest = match metric {
        Metric::Single => single + across + down,
        Metric::Multi => multi + across.min(1) + down.min(1),
    };
    up_to(farthest, goal, distances)
}

fn up_to(
    farthest: u32,
    goal: &Board,
    distances: RangeInclusive<u32>,
) -> Result<RangeInclusive<u32>, Error> {
    let (shape, (least, most)) = (goal.shape(), distances.into_inner());
    if least > farthest {
        let why = format!(
            "no {shape} board is {least} moves from the goal: none needs more than {farthest}"
        );
        return Err(Error::BadOption(why));
    }
    Ok(least..=most.min(farthest))
}
