//! Grades a stream of attempts on all cores, in order.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};
use serde_json::json;
use tileslide::control::Work;
use tileslide::io::Record;
use tileslide::paths::Verdict;
use tileslide::{ReadOptions, Solver};

use super::attempt::{Attempt, summary};
use super::options::Verify;
use crate::batch::Answering;
use crate::json::Object;
use crate::output::{self, Status, TextOrJson};
use crate::records::{self, Place, Records};

/// The most that a review and its JSON take for each byte of the moves.
const REVIEW_BYTES: u64 = 256;

impl Verify {
    pub(super) fn grade_all(&self, solver: &Solver, mut options: ReadOptions) -> Result<Status> {
        ensure!(!options.pairs, "--pairs needs --moves: an attempt has its goal in the field goal");
        options.has_moves = true;
        let mut records = Records::new(self.input.sources(), options);
        let threads = self.solver.resources.threads();
        // With longer moves, not every thread has the memory to review at once.
        let longest_shared = solver.settings().memory.bytes() / threads as u64 / REVIEW_BYTES;
        let is_long = |record: &Record| {
            record.fields.moves().is_some_and(|it| it.len() as u64 > longest_shared)
        };
        let has_moves = AtomicBool::new(false);
        let status = Answering {
            runs_alone: &|record| self.review && is_long(record),
            is_grading: true,
            ..Answering::new(solver, threads, &|place, record, out| {
                let moves = record.fields.moves();
                has_moves.fetch_or(moves.is_some(), Relaxed);
                Ok((
                    self.grade_one(solver, (place, &record), moves.as_deref(), out)?,
                    Work::default(),
                ))
            })
        }
        .run(&mut records);
        let how = "give JSON or CSV with the keys board and moves, or else --moves or --moves-file";
        ensure!(records.count > 0, "the input holds no attempts: {how}");
        if !has_moves.into_inner() {
            output::note("no attempt has moves: each answer has to be in a field named moves");
        }
        Ok(status)
    }

    fn grade_one(
        &self,
        solver: &Solver,
        (place, record): (&Place, &Record),
        moves: Option<&str>,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        let fields = &record.fields;
        let graded = records::apply((place, record), |puzzle| {
            let metric = self.solver.metric.or_else(|| fields.metric()).unwrap_or_default();
            let notation = fields.notation(self.notation.given)?;
            let attempt = Attempt { puzzle, fields, moves, metric, notation };
            self.grade(solver, &attempt).map(|verdict| (attempt, verdict))
        });
        let status = match &graded {
            Ok((_, (_, verdict))) if verdict.correct => Status::Done,
            Ok(_) => Status::Wrong,
            Err(_) => Status::Failed,
        };
        match (self.format, graded) {
            (Some(TextOrJson::Text), Ok((_, (_, verdict)))) => write_line(verdict, out),
            (Some(TextOrJson::Text), Err(_)) => writeln!(out, "invalid"),
            (_, Ok((_, (attempt, verdict)))) => self.write_json(&attempt, verdict, out),
            (_, Err(cause)) => {
                let verdict = json!({"status": "invalid", "correct": false, "reaches_goal": false, "reason": cause});
                Object::new(fields).with_verdict(verdict, None).write(out)
            }
        }
        .map(|()| status)
    }
}

fn write_line(verdict: Verdict, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{}", summary(&verdict))?;
    for (name, value) in [("length", verdict.length), ("shortest", verdict.shortest)] {
        value.map_or(Ok(()), |value| write!(out, "; {name}: {value}"))?;
    }
    match verdict.review.and_then(|review| review.mistakes) {
        Some(mistakes) => writeln!(out, "; mistakes: {mistakes:?}"),
        None => writeln!(out),
    }
}
