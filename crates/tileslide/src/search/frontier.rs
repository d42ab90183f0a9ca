//! The state of a whole proof: the bound being searched, and the spans of it still open.

use super::edge::{Edge, Rules};
use super::ida::{Findings, Span};
use crate::control::Work;

/// How much one iteration is taken to outgrow the last until two have been measured.
const USUAL_GROWTH: f64 = 6.0;
/// The ratio to a smaller iteration than this is mostly chance.
const LEAST_TELLING_NODES: f64 = 1000.0;
/// An iteration that has outrun its forecast is taken to be nearly, but never quite, done.
const OVERRUN: f64 = 1.05;

/// Hands out spans, the earliest first, and combines their findings in any order of arrival.
#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    /// No path is shorter.
    bound: u32,
    /// In the tie order. Empty once `path` is the answer.
    open: Vec<Entry>,
    /// The earliest path of length `bound` found so far.
    path: Option<Vec<Edge>>,
    work: Work,
    /// The nodes generated at the last two bounds, and so far at this one.
    iterations: [u64; 3],
}

#[derive(Clone, Debug, Default)]
struct Entry {
    span: Span,
    is_taken: bool,
}

impl Default for Frontier {
    fn default() -> Self {
        Self::new()
    }
}

impl Frontier {
    /// A proof not yet begun. Its first findings raise the bound to the heuristic's estimate.
    pub fn new() -> Self {
        Self::starting_at(0)
    }

    /// `bound` is a lower bound, with the parity of the answer in the single-tile metric.
    pub fn starting_at(bound: u32) -> Self {
        let (open, work) = (vec![Entry::default()], Work::default());
        Self { bound, open, path: None, work, iterations: [0; 3] }
    }

    /// A proof that has ended in this path.
    pub fn settled(path: Vec<Edge>, work: Work) -> Self {
        let bound = path.len() as u32;
        Self { bound, open: Vec::new(), path: Some(path), work, iterations: [0; 3] }
    }

    /// A proof that was stored, from what its accessors gave.
    pub fn resume(
        bound: u32,
        spans: impl Iterator<Item = Span>,
        path: Option<Vec<Edge>>,
        work: Work,
        iterations: [u64; 3],
    ) -> Self {
        let open = spans.map(|span| Entry { span, is_taken: false }).collect();
        Self { bound, open, path, work, iterations }
    }

    /// The open spans, taken or not.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        self.open.iter().map(|entry| &entry.span)
    }

    pub fn iterations(&self) -> [u64; 3] {
        self.iterations
    }

    pub fn bound(&self) -> u32 {
        self.bound
    }

    pub fn work(&self) -> Work {
        self.work
    }

    /// The first shortest path, once that is settled.
    pub fn answer(&self) -> Option<&[Edge]> {
        self.path.as_deref().filter(|_| self.open.is_empty())
    }

    /// A shortest path, though an earlier one may yet turn up.
    pub fn found(&self) -> Option<&[Edge]> {
        self.path.as_deref()
    }

    pub fn untaken(&self) -> usize {
        self.open.iter().filter(|entry| !entry.is_taken).count()
    }

    /// The earliest span that nobody is searching.
    pub fn take(&mut self) -> Option<Span> {
        let entry = self.open.iter_mut().find(|entry| !entry.is_taken)?;
        entry.is_taken = true;
        Some(entry.span.clone())
    }

    /// Lets a span be taken again.
    pub fn release(&mut self, bound: u32, span: &Span) {
        if let Some(place) = self.place(bound, span) {
            self.open[place].is_taken = false;
        }
    }

    fn place(&self, bound: u32, span: &Span) -> Option<usize> {
        self.open.iter().position(|entry| bound == self.bound && entry.span == *span)
    }

    /// Takes in the findings for a span. Those for a span that is not open only count as work.
    pub fn record(&mut self, rules: Rules, bound: u32, span: &Span, findings: Findings) {
        self.work += findings.work;
        let Some(place) = self.place(bound, span) else { return };
        self.iterations[2] += findings.work.generated;
        let rest = findings.rest.into_iter().map(|span| Entry { span, is_taken: false });
        self.open.splice(place..=place, rest);
        self.path = self.path.take().into_iter().chain(findings.path).min();
        if let Some(path) = &self.path {
            self.open.retain(|entry| entry.span.from < *path);
        } else if self.open.is_empty() || findings.estimate > self.bound {
            let is_short = findings.estimate > self.bound;
            debug_assert!(
                self.bound == 0
                    || findings.estimate.abs_diff(self.bound).is_multiple_of(rules.length_step())
            );
            self.bound =
                if is_short { findings.estimate } else { self.bound + rules.length_step() };
            self.open = vec![Entry::default()];
            self.iterations = [self.iterations[1], self.iterations[2], 0];
        }
    }

    /// The nodes that the iteration `ahead` bounds after this one is likely to take.
    pub fn forecast(&self, ahead: u32) -> f64 {
        let [earlier, last, current] = self.iterations.map(|nodes| nodes as f64);
        // Better tables can make an iteration smaller than the one before.
        let growth = if earlier < LEAST_TELLING_NODES || last <= earlier {
            USUAL_GROWTH
        } else {
            last / earlier
        };
        (last * growth).max(current * OVERRUN).max(1.0) * growth.powf(ahead.into())
    }

    /// The estimated share of this iteration that is done.
    pub fn done(&self) -> f64 {
        self.iterations[2] as f64 / self.forecast(0)
    }
}
