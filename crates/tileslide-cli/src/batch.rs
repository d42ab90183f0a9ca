//! Answers a stream of boards on all cores, and prints the answers in input order.

use std::io::{self, Write};
use std::sync::{Mutex, OnceLock};
use std::{process, thread};

use tileslide::{Batch, BatchClient, EightTable, Eights, Shape, Solver, Work};

use crate::cases::{Case, Cases};
use crate::output::{self, Status, Stdout};

/// Prints the answer to one case, and gives what it cost.
pub type Answer<'a> = dyn Fn(&Case, &mut dyn Write) -> io::Result<(Status, Work)> + Sync + 'a;
/// Prints what [`Answer`] would for each of a run of 3x3 boards.
pub type AnswerEights = fn(&EightTable, &Eights, &mut Vec<u8>);

pub struct Answering<'a> {
    pub solver: &'a Solver,
    pub threads: usize,
    pub answer: &'a Answer<'a>,
    pub answer_eights: Option<AnswerEights>,
}

impl Answering<'_> {
    pub fn run(&self, cases: &mut Cases<'_>) -> Status {
        let client = Client {
            answering: self,
            reading: Mutex::new(Reading { cases, eights_may_follow: None }),
            status: Mutex::default(),
            table: OnceLock::new(),
        };
        run_batch(self.solver, &client, self.threads);
        let status = *client.status.lock().unwrap();
        status.max(client.reading.lock().unwrap().cases.status)
    }
}

/// Runs a batch to its end, on this thread and more.
pub fn run_batch(solver: &Solver, client: &impl BatchClient, threads: usize) {
    let batch = Batch::new(solver, client);
    let work = || {
        let _exit_on_panic = ExitOnPanic;
        batch.work();
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer workers the answers are the same.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

struct Client<'a, 'b> {
    answering: &'a Answering<'a>,
    reading: Mutex<Reading<'a, 'b>>,
    status: Mutex<Status>,
    table: OnceLock<EightTable>,
}

struct Reading<'a, 'b> {
    cases: &'a mut Cases<'b>,
    /// Set after a 3x3 board, if those are looked up.
    eights_may_follow: Option<AnswerEights>,
}

enum Task {
    Case(Case),
    Eights(Eights, AnswerEights),
}

#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    status: Status,
}

impl BatchClient for Client<'_, '_> {
    type Case = Task;
    type Answers = Answers;

    fn read(&self, wait: bool) -> Option<Task> {
        let mut reading = self.reading.lock().unwrap();
        if let Some(answer) = reading.eights_may_follow.take()
            && let boards = reading.cases.read_eights()
            && !boards.is_empty()
        {
            return Some(Task::Eights(boards, answer));
        }
        let case = reading.cases.next(wait)?;
        let is_eight = case.board.as_ref().is_ok_and(|board| board.cells().len() == 9);
        let is_looked_up = is_eight && self.answering.solver.settings().looks_up_eights();
        reading.eights_may_follow = self.answering.answer_eights.filter(|_| is_looked_up);
        Some(Task::Case(case))
    }

    fn shape(&self, task: &Task) -> Option<Shape> {
        match task {
            Task::Case(Case { board: Ok(board), .. }) => Some(board.shape()),
            _ => None,
        }
    }

    fn answer(&self, task: Task, answers: &mut Answers) -> Work {
        match task {
            Task::Case(case) => {
                let (status, work) = or_exit((self.answering.answer)(&case, &mut answers.text));
                answers.status = answers.status.max(status);
                work
            }
            Task::Eights(boards, answer) => {
                let build = || self.answering.solver.eight_table().expect("it looks up eights");
                answer(self.table.get_or_init(build), &boards, &mut answers.text);
                Work::default()
            }
        }
    }

    /// The answer may be too long to hold, so it is printed as it is made.
    fn answer_alone(&self, task: Task, answers: &mut Answers) {
        let Task::Case(case) = task else { unreachable!("3x3 lookups run side by side") };
        let mut out = io::BufWriter::with_capacity(1 << 16, Stdout);
        (answers.status, _) = or_exit((self.answering.answer)(&case, &mut out));
        or_exit(out.flush());
    }

    fn write(&self, answers: &mut Answers) {
        or_exit(Stdout.write_all(&answers.text));
        answers.text.clear();
        let mut status = self.status.lock().unwrap();
        *status = answers.status.max(*status);
    }

    fn bytes(&self, answers: &Answers) -> usize {
        size_of::<Answers>() + answers.text.capacity()
    }
}

/// A failed write ends the process, as other workers may be waiting for input or deep in a search.
fn or_exit<T>(written: io::Result<T>) -> T {
    written.unwrap_or_else(|error| process::exit(output::failure(&error.into()).code().into()))
}

/// So does a panic.
struct ExitOnPanic;

impl Drop for ExitOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            process::exit(101);
        }
    }
}
