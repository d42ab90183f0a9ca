//! Runs the library's work without the GIL, so that Ctrl-C can end it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tileslide::{Control, Event};

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// What a piece of work and the Python thread that waits for it share.
#[derive(Default)]
pub struct Link {
    cancelled: AtomicBool,
    notes: Mutex<Vec<String>>,
}

impl Link {
    /// A control whose time limit starts now.
    pub fn control(&self, limit: Option<Duration>) -> impl Control {
        Deadline { link: self, end: limit.and_then(|limit| Instant::now().checked_add(limit)) }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    fn log_notes(&self, py: Python<'_>) -> PyResult<()> {
        let notes = std::mem::take(&mut *self.notes.lock().unwrap());
        for note in notes {
            let logger = py.import("logging")?.call_method1("getLogger", ("tileslide",))?;
            logger.call_method1("warning", (note,))?;
        }
        Ok(())
    }
}

struct Deadline<'a> {
    link: &'a Link,
    end: Option<Instant>,
}

impl Control for Deadline<'_> {
    fn time_left(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }

    fn cancelled(&self) -> bool {
        self.link.is_cancelled()
    }

    fn report(&self, event: &Event<'_>) {
        if let Event::Note(note) = event {
            self.link.notes.lock().unwrap().push((*note).to_owned());
        }
    }
}

/// Python runs signal handlers only on its own main thread, so the work gets another. If a handler
/// raises, the work is cancelled and awaited.
pub fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(&Link) -> T + Send) -> PyResult<T> {
    let link = &Link::default();
    let result = py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(link)
            })?;
            while ended.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                // A daemon thread may still be here while the interpreter shuts down.
                let checked = Python::try_attach(|py| py.check_signals().and(link.log_notes(py)));
                checked.transpose().inspect_err(|_| link.cancel())?;
            }
            PyResult::Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })?;
    link.log_notes(py).map(|()| result)
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Whether rayon's global pool has threads here. A forked child inherits the pool without them.
pub fn has_global_pool() -> bool {
    static OWNER: OnceLock<u32> = OnceLock::new();
    *OWNER.get_or_init(process::id) == process::id()
}

/// Runs `work` so that its parallel parts use this many threads, or all cores.
///
/// A pool other than the global one serves one call at a time. A solve may wait for a table that
/// another is building, and as tasks of one pool they could end up waiting for each other.
pub fn on_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> T + Send) -> T {
    type Key = (u32, Option<usize>);
    static IDLE: Mutex<Vec<(Key, ThreadPool)>> = Mutex::new(Vec::new());
    if threads.is_none() && has_global_pool() {
        return work();
    }
    let key = (process::id(), threads);
    let idle = IDLE.lock().unwrap().extract_if(.., |(other, _)| *other == key).next();
    let (_, pool) = idle.unwrap_or_else(|| {
        let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
        (key, pool.expect("the system lets threads start"))
    });
    let result = pool.install(work);
    IDLE.lock().unwrap().push((key, pool));
    result
}
