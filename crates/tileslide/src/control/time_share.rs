//! A share of a time limit.

use std::time::Duration;

use super::{Control, Event};

/// The caller's control, with some of its time held back.
pub(crate) struct TimeShare<'a> {
    whole: &'a dyn Control,
    held_back: Duration,
    is_part: bool,
}

impl<'a> TimeShare<'a> {
    pub fn new(whole: &'a dyn Control, share: f64) -> Self {
        Self {
            whole,
            held_back: whole.time_left().unwrap_or_default().mul_f64(1.0 - share),
            is_part: false,
        }
    }

    /// For a part of the caller's problem, whose paths and bounds would mislead.
    pub fn for_part(whole: &'a dyn Control, share: f64) -> Self {
        Self { is_part: true, ..Self::new(whole, share) }
    }
}

impl Control for TimeShare<'_> {
    fn time_left(&self) -> Option<Duration> {
        Some(self.whole.time_left()?.saturating_sub(self.held_back))
    }

    fn cancelled(&self) -> bool {
        self.whole.cancelled()
    }

    fn report(&self, event: &Event<'_>) {
        if !(self.is_part && matches!(event, Event::Improved { .. } | Event::Searching { .. })) {
            self.whole.report(event);
        }
    }
}
