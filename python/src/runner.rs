//! Runs the library's work without the GIL, so that Ctrl-C can end it.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use tileslide::control::Event;
use tileslide::{Control, TimeLimit};

use crate::process::Process;

const SIGNAL_CHECK: Duration = Duration::from_millis(20);

/// What a piece of work and the Python thread that waits for it share.
#[derive(Default)]
pub struct Link {
    cancelled: AtomicBool,
    notes: Mutex<Vec<String>>,
}

impl Link {
    /// A control whose time limit starts now.
    pub fn control(&self, limit: Option<Duration>) -> impl Control {
        Deadline { link: self, limit: TimeLimit::new(limit) }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn note(&self, note: String) {
        self.notes.lock().unwrap().push(note);
    }

    pub fn log_notes(&self, py: Python<'_>) -> PyResult<()> {
        let notes = std::mem::take(&mut *self.notes.lock().unwrap());
        for note in notes {
            warn(py, &note)?;
        }
        Ok(())
    }
}

pub fn warn(py: Python<'_>, note: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("tileslide",))?;
    logger.call_method1("warning", (note,)).map(drop)
}

struct Deadline<'a> {
    link: &'a Link,
    limit: TimeLimit,
}

impl Control for Deadline<'_> {
    fn time_left(&self) -> Option<Duration> {
        self.limit.time_left()
    }

    fn cancelled(&self) -> bool {
        self.link.is_cancelled()
    }

    fn report(&self, event: &Event<'_>) {
        if let Event::Note(note) = event {
            self.link.note((*note).to_owned());
        }
    }
}

/// Python runs signal handlers only on its own main thread, so the work gets another. If a handler
/// raises, the work is cancelled and awaited. It is also cancelled once `stop_file` exists.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    stop_file: Option<&Path>,
    work: impl FnOnce(&Link) -> T + Send,
) -> PyResult<T> {
    let link = &Link::default();
    let result = Process::current(py).detach(py, || {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(link)
            })?;
            while ended.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                if stop_file.is_some_and(Path::exists) {
                    link.cancel();
                }
                // A daemon thread may still be here while the interpreter shuts down.
                let checked = Python::try_attach(|py| py.check_signals().and(link.log_notes(py)));
                checked.transpose().inspect_err(|_| link.cancel())?;
            }
            PyResult::Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })?;
    link.log_notes(py).map(|()| result)
}
