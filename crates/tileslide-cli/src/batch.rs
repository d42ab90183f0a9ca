//! Answers a stream of boards on all cores, and prints the answers in input order.
//!
//! Each worker takes a job from the input, answers it and hands in the text. Whoever hands in the
//! job that is next in order prints it, and any that were waiting behind it. So reading, solving
//! and writing overlap, with no thread set aside for any of them.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use tileslide::Solver;
use tileslide::eight::{Answers, Packed};

use crate::cases::{Case, Cases};
use crate::output::{self, Status, Stdout};

/// Jobs grow while they take less than this, so that quick boards share the cost of a job.
const JOB_TIME: Duration = Duration::from_millis(1);
const MAX_JOB_CASES: usize = 256;
/// A larger board may take long, so it shares its job with no other.
const MAX_QUICK_CELLS: usize = 12;
/// Workers pause while this much is unprinted, as behind a slow board or a slow reader.
const MAX_UNPRINTED_BYTES: usize = 6 << 20;

/// Prints the answer to one case.
pub type Answer<'a> = dyn Fn(&Case, &mut dyn Write) -> io::Result<Status> + Sync + 'a;
/// Prints what [`Answer`] would for each of a run of 3x3 boards.
pub type AnswerEights = fn(&Answers, &[Packed], &mut Vec<u8>);

pub struct Batch<'a> {
    pub solver: &'a Solver,
    pub threads: usize,
    pub answer: &'a Answer<'a>,
    pub answer_eights: Option<AnswerEights>,
}

enum Task {
    Case(Case),
    Eights(Range<usize>),
}

#[derive(Default)]
struct Job {
    tasks: Vec<Task>,
    eights: Vec<Packed>,
    text: Vec<u8>,
    /// What it counts for in [`Outbox::unprinted_bytes`].
    bytes: usize,
}

impl Job {
    /// Counts the memory that the job takes, or will once its 3x3 boards are answered.
    fn count_in(&mut self, outbox: &mut Outbox) {
        const LONGEST_EIGHT_LINE: usize = 32;
        let text = self.text.capacity().max(self.eights.len() * LONGEST_EIGHT_LINE);
        let tasks = self.tasks.capacity() * size_of::<Task>();
        let bytes = text + tasks + self.eights.capacity() * size_of::<Packed>();
        outbox.unprinted_bytes += bytes;
        outbox.unprinted_bytes -= std::mem::replace(&mut self.bytes, bytes);
    }
}

struct Inbox<'a, 'b> {
    cases: &'a mut Cases<'b>,
    /// A case that was read for the last job but did not belong in it.
    held: Option<Case>,
    jobs: u64,
}

#[derive(Default)]
struct Outbox {
    /// The number of the job that is printed next, or is being printed.
    turn: u64,
    waiting: BTreeMap<u64, Job>,
    unprinted_bytes: usize,
    spare: Vec<Job>,
    status: Status,
}

struct Run<'a, 'b> {
    batch: &'a Batch<'a>,
    inbox: Mutex<Inbox<'a, 'b>>,
    outbox: Mutex<Outbox>,
    printed: Condvar,
    table: OnceLock<Answers>,
}

impl Batch<'_> {
    /// A failed write ends the process, as other workers may be waiting for input or deep in a
    /// search.
    pub fn run(&self, cases: &mut Cases<'_>) -> Status {
        let run = Run {
            batch: self,
            inbox: Mutex::new(Inbox { cases, held: None, jobs: 0 }),
            outbox: Mutex::default(),
            printed: Condvar::new(),
            table: OnceLock::new(),
        };
        let work = || {
            let _exit_on_panic = ExitOnPanic;
            if let Err(error) = run.work() {
                process::exit(output::failure(&error.into()).code().into());
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads {
                // With fewer workers the answers are the same.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        let status = run.outbox.into_inner().unwrap().status;
        status.max(cases.status)
    }
}

impl Run<'_, '_> {
    fn work(&self) -> io::Result<()> {
        let mut quota = 1;
        loop {
            let mut inbox = self.inbox.lock().unwrap();
            let has_room = |outbox: &Outbox| outbox.unprinted_bytes < MAX_UNPRINTED_BYTES;
            let mut job = self.outbox_when(has_room).spare.pop().unwrap_or_default();
            let Some(first) = inbox.held.take().or_else(|| inbox.cases.next(true)) else {
                return Ok(());
            };
            let number = inbox.jobs;
            inbox.jobs += 1;
            if self.runs_alone(&first) {
                // Keeping the inbox keeps the others idle. The answer may be too long to hold.
                drop(self.outbox_when(|outbox| outbox.turn == number));
                let mut out = io::BufWriter::with_capacity(1 << 16, Stdout);
                let status = (self.batch.answer)(&first, &mut out)?;
                out.flush()?;
                self.hand_in(number, job, status)?;
                continue;
            }
            self.fill(&mut job, first, quota, &mut inbox);
            job.count_in(&mut self.outbox.lock().unwrap());
            drop(inbox);
            let start = Instant::now();
            let status = self.answer(&mut job)?;
            let next_quota = if start.elapsed() < JOB_TIME { quota * 2 } else { quota / 4 };
            quota = next_quota.clamp(1, MAX_JOB_CASES);
            self.hand_in(number, job, status)?;
        }
    }

    fn runs_alone(&self, case: &Case) -> bool {
        case.board.as_ref().is_ok_and(|board| !self.batch.solver.solves_side_by_side(board.shape()))
    }

    /// Adds only cases that are buffered, since the writer of a pipe may be waiting for an answer.
    fn fill(&self, job: &mut Job, first: Case, quota: usize, inbox: &mut Inbox<'_, '_>) {
        let cells = |case: &Case| case.board.as_ref().map_or(0, |board| board.cells().len());
        let mut case = first;
        loop {
            let (size, start) = (cells(&case), job.eights.len());
            job.tasks.push(Task::Case(case));
            if size == 9
                && self.batch.answer_eights.is_some()
                && self.batch.solver.looks_up_eights()
            {
                inbox.cases.read_eights(&mut job.eights);
                job.tasks.push(Task::Eights(start..job.eights.len()));
            }
            if size > MAX_QUICK_CELLS || job.tasks.len() >= quota {
                return;
            }
            match inbox.cases.next(false) {
                Some(next) if cells(&next) <= MAX_QUICK_CELLS && !self.runs_alone(&next) => {
                    case = next;
                }
                other => return inbox.held = other,
            }
        }
    }

    fn answer(&self, job: &mut Job) -> io::Result<Status> {
        let mut status = Status::Done;
        for task in job.tasks.drain(..) {
            match (task, self.batch.answer_eights) {
                (Task::Case(case), _) => {
                    status = status.max((self.batch.answer)(&case, &mut job.text)?);
                }
                (Task::Eights(run), Some(answer_eights)) if !run.is_empty() => {
                    let build = || self.batch.solver.eight_answers().expect("it looks up eights");
                    answer_eights(self.table.get_or_init(build), &job.eights[run], &mut job.text);
                }
                (Task::Eights(_), _) => {}
            }
        }
        job.eights.clear();
        Ok(status)
    }

    fn hand_in(&self, number: u64, mut job: Job, status: Status) -> io::Result<()> {
        let mut outbox = self.outbox.lock().unwrap();
        outbox.status = outbox.status.max(status);
        job.count_in(&mut outbox);
        outbox.waiting.insert(number, job);
        // The turn passes on only after the write, so one worker at a time finds a job here.
        while let turn = outbox.turn
            && let Some(mut job) = outbox.waiting.remove(&turn)
        {
            drop(outbox);
            Stdout.write_all(&job.text)?;
            job.text.clear();
            outbox = self.outbox.lock().unwrap();
            outbox.turn += 1;
            outbox.unprinted_bytes -= std::mem::take(&mut job.bytes);
            outbox.spare.push(job);
            self.printed.notify_all();
        }
        Ok(())
    }

    fn outbox_when(&self, ready: impl Fn(&Outbox) -> bool) -> MutexGuard<'_, Outbox> {
        self.printed.wait_while(self.outbox.lock().unwrap(), |outbox| !ready(outbox)).unwrap()
    }
}

/// Without this, the other workers would wait for ever for the job of one that panicked.
struct ExitOnPanic;

impl Drop for ExitOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            process::exit(101);
        }
    }
}
