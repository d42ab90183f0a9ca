//! The tables at hand, and when to get better ones.
//!
//! A set of tables is loaded or built once the search so far has cost about as much as that
//! would. So no run takes much more than twice as long as it would have with the best choice.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::plan::{self, Rung};
use crate::board::{Problem, Shape};
use crate::control::{Control, Event, lock, try_lock};
use crate::error::Error;
use crate::memory::MemoryBudget;
use crate::outcome::Limit;
use crate::search::{self, Guide, Rules, Searcher};
use crate::table::{Cache, Estimate, Exact, Pattern, Table, TurnedPattern, View};
use crate::{sys, threads};

/// Rough nanoseconds of one core. Only the ratios matter, but for the test against a time limit.
pub(crate) type Cost = u64;

const GUIDED_NODE: Cost = 5;
const PARTITION_READ: Cost = 12;
const BUILT_WORD: Cost = 30;
const BUILT_BLOCK: Cost = 1000;
/// Loading counts at a fraction of its cost: whoever has the table has had a use for it.
const LOADED_BLOCK: Cost = 10;
const LOADED_BYTES_PER_COST: u64 = 100;
const AUTOMATON_SEQUENCE: Cost = 30;
/// A larger automaton alone saves only 5 to 20% of the nodes, so it has to be earned many times over.
const REFINED_SEQUENCE: Cost = 100 * AUTOMATON_SEQUENCE;
/// Below this, not even the plan is worth making.
const FIRST_REVIEW: Cost = 300_000;
/// A smaller table is built about as fast as it is loaded.
const SMALLEST_STORED_WORDS: u64 = 50_000;

/// What the search itself, and reading and writing, may still need once a table is in.
const SPARE_BYTES: u64 = 4 << 20;

/// Linear conflicts are counted along whole lines.
pub(super) fn unguided_node_cost(shape: Shape) -> Cost {
    (20 + shape.width() + shape.height()) as Cost
}

/// The boards that share tables and an automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Family {
    pub shape: Shape,
    pub blank_home: usize,
    pub rules: Rules,
    pub memory: u64,
}

/// The tables of one rung, ready for use. The default has none.
#[derive(Default)]
pub(super) struct Kit {
    /// How many rungs of the ladder this one outdoes or equals.
    height: usize,
    pub tables: Vec<Arc<Table>>,
    guide: Option<Guide>,
    pub exact: Option<Exact>,
}

impl Kit {
    pub fn searcher(&self, problem: &Problem, rules: Rules) -> Box<dyn Searcher + '_> {
        match &self.guide {
            Some(guide) => guide.searcher(problem),
            None => search::unguided(problem, rules),
        }
    }

    pub fn node_cost(&self, shape: Shape) -> Cost {
        let guided = |guide: &Guide| GUIDED_NODE + PARTITION_READ * guide.partition_count() as Cost;
        self.guide.as_ref().map_or(unguided_node_cost(shape), guided)
    }
}

/// A family's way up through ever better tables.
pub(super) struct Ladder {
    pub family: Family,
    rungs: OnceLock<Vec<Rung>>,
    kit: Mutex<Arc<Kit>>,
    spent: AtomicU64,
    /// No better rung is earned before this much is spent.
    next_review: AtomicU64,
    /// The lowest rung for which the system had no memory.
    refused: AtomicUsize,
}

impl Ladder {
    pub fn kit(&self) -> Arc<Kit> {
        Arc::clone(&lock(&self.kit))
    }

    pub fn is_current(&self, kit: &Kit) -> bool {
        std::ptr::eq(&**lock(&self.kit), kit)
    }

    pub fn spend(&self, cost: Cost) {
        self.spent.fetch_add(cost, Relaxed);
    }

    pub fn spent(&self) -> Cost {
        self.spent.load(Relaxed)
    }

    pub fn next_review(&self) -> Cost {
        self.next_review.load(Relaxed)
    }

    pub fn rungs(&self) -> &[Rung] {
        let Family { shape, blank_home, rules, memory } = self.family;
        self.rungs.get_or_init(|| plan::rungs(shape, blank_home, rules.metric, memory))
    }

    fn reset(&self) {
        *lock(&self.kit) = Arc::default();
        self.spent.store(0, Relaxed);
        self.next_review.store(FIRST_REVIEW, Relaxed);
    }
}

/// Everything that the clones of a solver share.
#[derive(Default)]
pub(super) struct Shelf {
    ladders: Mutex<FxHashMap<Family, Arc<Ladder>>>,
    /// Held by whoever loads or builds, so that each table is made once.
    tables: Mutex<Tables>,
    /// By the limit.
    budgets: Mutex<FxHashMap<u64, Arc<MemoryBudget>>>,
    has_noted_failed_save: AtomicBool,
    has_noted_shortage: AtomicBool,
}

type Tables = HashMap<Pattern, Weak<Table>>;

impl fmt::Debug for Shelf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shelf").finish_non_exhaustive()
    }
}

impl Shelf {
    pub fn ladder(&self, family: Family) -> Arc<Ladder> {
        let new = || Ladder {
            family,
            rungs: OnceLock::new(),
            kit: Mutex::default(),
            spent: AtomicU64::new(0),
            next_review: AtomicU64::new(FIRST_REVIEW),
            refused: AtomicUsize::new(usize::MAX),
        };
        Arc::clone(lock(&self.ladders).entry(family).or_insert_with(|| Arc::new(new())))
    }

    /// What all searches under this memory limit draw on.
    pub fn budget(&self, limit: u64) -> Arc<MemoryBudget> {
        let new = || Arc::new(MemoryBudget::new(limit));
        Arc::clone(lock(&self.budgets).entry(limit).or_insert_with(new))
    }

    /// The memory that the tables in use take.
    pub fn held_bytes(&self) -> u64 {
        let kits: Vec<_> = lock(&self.ladders).values().map(|ladder| ladder.kit()).collect();
        let tables = kits.iter().flat_map(|kit| &kit.tables);
        let patterns: HashSet<_> = tables.map(|table| table.pattern()).collect();
        patterns.into_iter().map(|pattern| Estimate::new(pattern).bytes).sum()
    }

    /// Moves up to the best rung that the work has earned and the time limit leaves room for.
    pub fn review(
        &self,
        ladder: &Ladder,
        cache: Option<&Cache>,
        control: &dyn Control,
    ) -> Result<(), Limit> {
        let Some(mut tables) = self.lock_tables(control)? else { return Ok(()) };
        while let Err(limit) = self.climb_if_earned(ladder, &mut tables, cache, control) {
            if limit != Limit::Memory {
                return Err(limit);
            } else if !self.has_noted_shortage.swap(true, Relaxed) {
                let note =
                    "memory is short: the system refuses a table; going on with smaller ones";
                control.report(&Event::Note(note));
            }
        }
        Ok(())
    }

    fn climb_if_earned(
        &self,
        ladder: &Ladder,
        tables: &mut Tables,
        cache: Option<&Cache>,
        control: &dyn Control,
    ) -> Result<(), Limit> {
        let rungs = ladder.rungs().iter().take(ladder.refused.load(Relaxed));
        let costs: Vec<_> = rungs.map(|rung| cost(rung, tables, cache)).collect();
        // A rung is not worth a stop if a better one costs little more.
        let worthwhile =
            |&rung: &usize| costs[rung + 1..].iter().all(|&cost| cost > 3 * costs[rung]);
        let choices = || (ladder.kit().height..costs.len()).filter(worthwhile);

        let has_time = |cost| {
            control.time_left().is_none_or(|left| {
                left > Duration::from_nanos(2 * cost / threads::parallelism() as u64)
            })
        };
        let spent = ladder.spent();
        if let Some(rung) = choices().rfind(|&rung| costs[rung] <= spent && has_time(costs[rung])) {
            let climbed = self.climb(ladder, rung, tables, cache, control);
            if climbed == Err(Limit::Memory) {
                ladder.refused.store(rung, Relaxed);
            }
            climbed?;
        }
        let next = choices().map(|rung| costs[rung]).min().unwrap_or(Cost::MAX);
        ladder.next_review.store(next, Relaxed);
        Ok(())
    }

    /// Moves up to the top rung, earned or not.
    pub fn climb_to_top(
        &self,
        ladder: &Ladder,
        cache: Option<&Cache>,
        control: &dyn Control,
    ) -> Result<(), Limit> {
        let (mut shared, mut private) = (self.lock_tables(control)?, Tables::new());
        let height = ladder.rungs().len();
        if ladder.kit().height < height {
            self.climb(
                ladder,
                height - 1,
                shared.as_deref_mut().unwrap_or(&mut private),
                cache,
                control,
            )?;
        }
        ladder.next_review.store(Cost::MAX, Relaxed);
        Ok(())
    }

    /// Waits for whoever is loading or building. A thread of the rayon pool gets `None` instead:
    /// the build may be waiting for that very thread.
    fn lock_tables(&self, control: &dyn Control) -> Result<Option<MutexGuard<'_, Tables>>, Limit> {
        match rayon::current_thread_index() {
            Some(_) => Ok(try_lock(&self.tables)),
            None => control.wait_for(|| try_lock(&self.tables)).map(Some),
        }
    }

    fn climb(
        &self,
        ladder: &Ladder,
        rung: usize,
        tables: &mut Tables,
        cache: Option<&Cache>,
        control: &dyn Control,
    ) -> Result<(), Limit> {
        let (height, rung) = (rung + 1, &ladder.rungs()[rung]);
        let Family { shape, blank_home, rules, memory } = ladder.family;
        let mut held: Vec<_> =
            rung.tables.iter().filter_map(|(pattern, _)| tables.get(pattern)?.upgrade()).collect();
        let is_other = |(pattern, table): &(&Pattern, &Weak<Table>)| {
            table.strong_count() > 0 && rung.tables.iter().all(|(needed, _)| needed != *pattern)
        };
        let others: u64 =
            tables.iter().filter(is_other).map(|(pattern, _)| Estimate::new(pattern).bytes).sum();
        if others + rung.peak_bytes() > memory {
            lock(&self.ladders).values().for_each(|ladder| ladder.reset());
        }

        for (pattern, size) in &rung.tables {
            if held.iter().all(|table| table.pattern() != pattern) {
                let siblings: Vec<_> = held.iter().map(Arc::as_ref).collect();
                let table = Arc::new(self.obtain(pattern, size, &siblings, cache, control)?);
                tables.insert(pattern.clone(), Arc::downgrade(&table));
                held.push(table);
            }
        }
        let view = |turned: &TurnedPattern| {
            let table = held.iter().find(|table| *table.pattern() == turned.pattern);
            View::new(Arc::clone(table.expect("every table is held")), turned.symmetry)
        };
        let exact =
            rung.is_exact().then(|| Exact::new(view(&rung.partitions[0][0]), shape, blank_home));
        let partitions = rung.partitions.iter().map(|views| views.iter().map(view).collect());
        check_allocation(rung.automaton_bytes())?;
        let guide =
            || Guide::new(shape, rules, partitions.collect(), rung.automaton_effort, control);
        let guide = exact.is_none().then(guide).transpose()?;
        *lock(&ladder.kit) = Arc::new(Kit { height, tables: held, guide, exact });
        Ok(())
    }

    /// Loads a table, or else builds and stores it.
    fn obtain(
        &self,
        pattern: &Pattern,
        size: &Estimate,
        siblings: &[&Table],
        cache: Option<&Cache>,
        control: &dyn Control,
    ) -> Result<Table, Limit> {
        control.check()?;
        check_allocation(size.bytes)?;
        if let Some(cache) = cache
            && let Some(table) = cache.load(pattern, siblings, control)?
        {
            return Ok(table);
        }
        check_allocation(size.bytes + size.scratch_bytes)?;
        let table = Table::build(pattern, siblings, control)?;
        if let Some(cache) =
            cache.filter(|cache| size.words >= SMALLEST_STORED_WORDS || cache.holds(pattern))
            && let Err(error @ Error::Storage(_)) = cache.save(&table, control)
            && !self.has_noted_failed_save.swap(true, Relaxed)
        {
            control.report(&Event::Note(&format!("{error}; going on in memory")));
        }
        Ok(table)
    }
}

/// A failed allocation aborts the process, so the system is asked first.
fn check_allocation(bytes: u64) -> Result<(), Limit> {
    sys::can_allocate(bytes + SPARE_BYTES).then_some(()).ok_or(Limit::Memory)
}

/// What it takes to have a rung ready, given what is in memory and in the cache.
fn cost(rung: &Rung, tables: &Tables, cache: Option<&Cache>) -> Cost {
    let table = |(pattern, size): &(Pattern, Estimate)| {
        if tables.get(pattern).is_some_and(|table| table.strong_count() > 0) {
            0
        } else if cache.is_some_and(|cache| cache.holds(pattern)) {
            size.bytes / LOADED_BYTES_PER_COST + size.blocks * LOADED_BLOCK
        } else {
            size.words * BUILT_WORD + size.blocks * BUILT_BLOCK
        }
    };
    let sequences = rung.automaton_effort as Cost;
    let cost = rung.tables.iter().map(table).sum::<Cost>() + sequences * AUTOMATON_SEQUENCE;
    if rung.is_refinement { cost.max(sequences * REFINED_SEQUENCE) } else { cost }
}
