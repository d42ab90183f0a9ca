//! A line of JSON: the user's own fields as they were written, and then ours.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::{Value, json};
use tileslide::control::{Report, Work};
use tileslide::io::{Field, Fields};
use tileslide::paths::Review;
use tileslide::{Goal, Metric, Notation, Puzzle};

/// The keys of a verdict, and those that a review adds.
const VERDICT_KEYS: [&str; 10] = [
    "correct",
    "claims_unsolvable",
    "reaches_goal",
    "length",
    "shortest",
    "reason",
    "other_notation",
    "failed_move",
    "end_board",
    "end_distance",
];
const REVIEW_KEYS: [&str; 3] = ["mistakes", "steps", "shortcuts"];
/// The keys that only some outcomes have.
const REPORT_KEYS: [&str; 7] =
    ["moves", "length", "optimal", "lower_bound", "reason", "nodes", "seconds"];

/// A heuristic's value, which has no point if it is whole. Rounding hides the last bits of a sum.
pub fn estimate(value: f64) -> Value {
    let value = (value * 1e6).round() / 1e6;
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// What a command prints for one record.
pub struct Object<'a> {
    fields: &'a Fields,
    ours: Vec<(String, Value)>,
    /// Keys that are ours even where we give them no value, so that each has one meaning in a file.
    reserved: &'static [&'static str],
    /// The user's keys that ours only say again, or that an earlier verdict left.
    replaced: Vec<&'static str>,
    /// It can be long, so it is never made a [`Value`].
    review: Option<Review>,
}

impl<'a> Object<'a> {
    pub fn new(fields: &'a Fields) -> Self {
        Self {
            fields,
            ours: Vec::with_capacity(16),
            reserved: &[],
            replaced: Vec::new(),
            review: None,
        }
    }

    /// The object that stands in the place of a bad board.
    pub fn invalid(fields: &'a Fields, cause: &str) -> Self {
        Self::new(fields).with(json!({"board": null, "status": "invalid", "reason": cause}))
    }

    /// Starts with the puzzle, so that the line is read back as the same one with no option.
    /// `column` is where the board was read.
    pub fn of(fields: &'a Fields, puzzle: &Puzzle, column: Option<&str>) -> Self {
        let mut object = Self::new(fields).set("board", puzzle.board().to_string());
        object.replaced.extend(column.is_none_or(|it| it == "board").then_some("board"));
        let may_mislead = column.is_some() && fields.keys_read()[1].is_some();
        if puzzle.own_goal().is_some() || *puzzle.goal() != Goal::Last || may_mislead {
            object.replaced.extend(puzzle.own_goal().map(|_| "goal"));
            object = object.set("goal", puzzle.goal().to_string());
        }
        object
    }

    /// States how moves are counted and written, unless that goes without saying.
    pub fn in_terms(mut self, metric: Metric, notation: Notation) -> Self {
        if metric != Metric::default() || self.fields.metric().is_some() {
            self = self.set("metric", metric.to_string());
        }
        if notation != Notation::default() || self.fields.notation(None) != Ok(notation) {
            self = self.set("notation", notation.to_string());
        }
        self
    }

    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.ours.push((key.to_owned(), value.into()));
        self
    }

    /// Adds the fields of a struct, which has none of the keys so far.
    pub fn with(mut self, values: impl Serialize) -> Self {
        let Value::Object(values) = json!(values) else { unreachable!("results are structs") };
        self.ours.extend(values);
        self
    }

    pub fn with_report(self, report: &Report) -> Self {
        Self { reserved: &REPORT_KEYS, ..self.with(report) }
    }

    /// Adds what an outcome cost.
    pub fn with_cost(self, report: &Report, time: Duration) -> Self {
        self.set("nodes", report.work.generated).set("seconds", time.as_micros() as f64 / 1e6)
    }

    /// Adds the other counts of a textbook method.
    pub fn with_counts(self, report: &Report) -> Self {
        let Work { expanded, peak_frontier, max_depth, .. } = report.work;
        self.set("expanded", expanded)
            .set("peak_frontier", peak_frontier)
            .set("max_depth", max_depth)
    }

    /// Adds a verdict, in the place of all that an earlier one left in the record.
    pub fn with_verdict(mut self, verdict: impl Serialize, review: Option<Review>) -> Self {
        let has = |key: &&str| self.fields.get(key).is_some();
        if self.fields.has_verdict() {
            self.replaced.extend(VERDICT_KEYS);
            self.replaced.extend((!has(&"end_board")).then_some("status"));
            self.replaced.extend(REVIEW_KEYS.iter().filter(|_| REVIEW_KEYS.iter().all(has)));
        }
        Self { reserved: &VERDICT_KEYS, review, ..self.with(verdict) }
    }

    /// The key under which a field of the user's is kept, if it says anything that ours do not.
    fn kept_as(&self, key: &str, value: &Field) -> Option<String> {
        let is_same = |ours: &Value| match (ours, value.text()) {
            (Value::String(ours), Some(text)) => *ours == text,
            (ours, Some(text)) => !ours.is_null() && ours.to_string() == text,
            (ours, None) => ours.is_null(),
        };
        let ours = self.ours.iter().find_map(|(other, value)| (other == key).then_some(value));
        if self.replaced.contains(&key) || ours.is_some_and(is_same) {
            return None;
        }
        let is_reviewed = self.review.is_some() && REVIEW_KEYS.contains(&key);
        let mut kept = key.to_owned();
        let mut is_taken = ours.is_some() || self.reserved.contains(&key) || is_reviewed;
        while is_taken {
            kept.insert_str(0, "input_");
            is_taken = self.fields.get(&kept).is_some();
        }
        Some(kept)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Ours<'a> {
            #[serde(flatten, serialize_with = "as_map")]
            keys: &'a [(String, Value)],
            #[serde(flatten)]
            review: &'a Option<Review>,
        }
        out.write_all(b"{")?;
        for (key, value) in self.fields.iter() {
            let Some(key) = self.kept_as(key, value) else { continue };
            serde_json::to_writer(&mut *out, &key)?;
            out.write_all(b":")?;
            match value {
                Field::Text(text) => serde_json::to_writer(&mut *out, text)?,
                // No string of JSON holds a line end.
                Field::Json(json) => json
                    .split(['\n', '\r'])
                    .try_for_each(|line| out.write_all(line.trim_ascii().as_bytes()))?,
            }
            out.write_all(b",")?;
        }
        let mut rest = serde_json::Serializer::with_formatter(&mut *out, AlreadyOpen(true));
        Ours { keys: &self.ours, review: &self.review }.serialize(&mut rest)?;
        writeln!(out)
    }

    pub fn text(&self) -> String {
        let mut text = Vec::new();
        self.write(&mut text).expect("memory takes any text");
        String::from_utf8(text).expect("JSON is UTF-8")
    }
}

fn as_map<S: Serializer>(pairs: &[(String, Value)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// Leaves out the first brace.
struct AlreadyOpen(bool);

impl Formatter for AlreadyOpen {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if std::mem::take(&mut self.0) { Ok(()) } else { out.write_all(b"{") }
    }
}
