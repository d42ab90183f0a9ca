//! Many boards in one call.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tileslide::{Batch, BatchClient, Error, Shape, Threads, Work};

use crate::GaveUpError;
use crate::engine::Engine;
use crate::runner::Link;

/// An error, with the index of its board.
pub struct Fault(pub usize, pub Error);

impl From<Fault> for PyErr {
    fn from(Fault(index, error): Fault) -> Self {
        let message = format!("board {index}: {error}");
        if let Error::Stopped(_) = error {
            GaveUpError::new_err(message)
        } else {
            PyValueError::new_err(message)
        }
    }
}

/// Boards by their index.
struct Client<'a, T> {
    engine: &'a Engine,
    link: &'a Link,
    unread: Mutex<Range<usize>>,
    shape: &'a (dyn Fn(usize) -> Shape + Sync),
    answer: &'a (dyn Fn(usize) -> Result<(T, Work), Error> + Sync),
    answers: Mutex<Vec<Result<T, Fault>>>,
}

impl<T: Send> BatchClient for Client<'_, T> {
    type Case = usize;
    type Answers = Vec<Result<T, Fault>>;

    fn read(&self, _wait: bool) -> Option<usize> {
        self.unread.lock().unwrap().next().filter(|_| !self.link.is_cancelled())
    }

    fn shape(&self, &index: &usize) -> Option<Shape> {
        Some((self.shape)(index))
    }

    fn answer(&self, index: usize, answers: &mut Self::Answers) -> Work {
        let answer = (self.answer)(index).inspect_err(|_| self.link.cancel());
        let work = answer.as_ref().map_or(Work::default(), |&(_, work)| work);
        answers.push(answer.map(|(answer, _)| answer).map_err(|error| Fault(index, error)));
        work
    }

    fn answer_alone(&self, index: usize, answers: &mut Self::Answers) {
        self.engine.on_threads(|| self.answer(index, answers));
    }

    fn write(&self, answers: &mut Self::Answers) {
        self.answers.lock().unwrap().append(answers);
    }
}

/// The answer for each index below `count`. After a cancellation some are missing.
pub fn answer_each<T: Send>(
    engine: &Engine,
    link: &Link,
    count: usize,
    shape: &(dyn Fn(usize) -> Shape + Sync),
    answer: &(dyn Fn(usize) -> Result<(T, Work), Error> + Sync),
) -> Result<Vec<T>, Fault> {
    let (unread, answers) = (Mutex::new(0..count), Mutex::new(Vec::with_capacity(count)));
    let client = Client { engine, link, unread, shape, answer, answers };
    let batch = Batch::new(&engine.solver, &client);
    let threads = engine.threads.unwrap_or(Threads::new(None).count());
    let workers = threads.min(count).max(1);
    // Workers share the global pool, or else divide the threads among them.
    let is_shared = engine.threads.is_none() && engine.process.has_global_pool;
    let each = (!is_shared).then_some(threads / workers);
    let work = || engine.process.on_threads(each, || batch.work());
    thread::scope(|scope| {
        (1..workers).for_each(|_| _ = scope.spawn(work));
        work();
    });
    client.answers.into_inner().unwrap().into_iter().collect()
}
