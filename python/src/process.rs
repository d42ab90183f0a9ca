//! What all calls in one process share, and what a forked child may keep of it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tileslide::Threads;

/// Locked only with the GIL held, as is a fork. So no child inherits this lock held.
static CURRENT: Mutex<Option<&'static Process>> = Mutex::new(None);

pub struct Process {
    /// Every solver is a clone of this one, so a table is loaded once.
    pub solver: tileslide::Solver,
    /// A forked child inherits rayon's global pool without its threads.
    pub has_global_pool: bool,
    /// The pool that was used last comes last.
    idle_pools: Mutex<Vec<ThreadPool>>,
    /// Calls that run without the GIL.
    calls: AtomicUsize,
}

impl Process {
    fn start(solver: tileslide::Solver, has_global_pool: bool) -> &'static Self {
        let (idle_pools, calls) = Default::default();
        Box::leak(Box::new(Self { solver, has_global_pool, idle_pools, calls }))
    }

    pub fn current(_: Python<'_>) -> &'static Self {
        CURRENT.lock().unwrap().get_or_insert_with(|| Self::start(tileslide::Solver::new(), true))
    }

    /// Runs work of the library without the GIL.
    pub fn detach<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
        self.calls.fetch_add(1, SeqCst);
        let result = py.detach(work);
        self.calls.fetch_sub(1, SeqCst);
        result
    }

    /// Runs `work` so that its parallel parts use this many threads, or all cores.
    ///
    /// A pool other than the global one serves one call at a time. A solve may wait for a table that
    /// another is building, and as tasks of one pool they could end up waiting for each other.
    pub fn on_threads<T: Send>(
        &self,
        threads: Option<usize>,
        work: impl FnOnce() -> T + Send,
    ) -> T {
        if threads.is_none() && self.has_global_pool {
            return work();
        }
        let threads = threads.unwrap_or(Threads::new(None).count());
        let fits = |pool: &mut ThreadPool| pool.current_num_threads() == threads;
        let idle = self.idle_pools.lock().unwrap().extract_if(.., fits).next();
        let pool = idle.unwrap_or_else(|| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            pool.expect("the system lets threads start")
        });
        let result = pool.install(work);
        // No more threads stay idle than one call may ask for.
        let most = Threads::new(Some(std::num::NonZeroUsize::MAX)).count();
        let mut idle = self.idle_pools.lock().unwrap();
        idle.push(pool);
        while idle.iter().map(ThreadPool::current_num_threads).sum::<usize>() > most {
            idle.remove(0);
        }
        result
    }
}

/// To be called in a forked child. It keeps the parent's tables, unless a call was under way: the
/// threads of that call are gone, and what they had locked or reserved would stay so.
#[pyfunction]
pub fn after_fork() {
    if let Some(process) = CURRENT.lock().unwrap().as_mut() {
        let was_idle = process.calls.load(SeqCst) == 0;
        let solver = if was_idle { process.solver.clone() } else { tileslide::Solver::new() };
        *process = Process::start(solver, false);
    }
}
