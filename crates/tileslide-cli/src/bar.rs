//! The progress bar, which boards that are solved side by side share.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const STEPS: f64 = 1000.0;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Shows a message, with a bar if the share that is `done` is known.
pub fn show(message: String, done: Option<f64>, elapsed: Duration) {
    let template = match done {
        Some(_) => "{elapsed:>4} [{bar:10}] {wide_msg}",
        None => "{elapsed:>4} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let mut bar = BAR.lock().unwrap();
    let bar = bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64).with_elapsed(elapsed));
    bar.set_style(style.progress_chars("=> "));
    bar.set_position((done.unwrap_or(0.0) * STEPS) as u64);
    bar.set_message(message);
}

pub fn clear() {
    if let Some(bar) = BAR.lock().unwrap().take() {
        bar.finish_and_clear();
    }
}

/// Prints something without tearing the bar.
pub fn suspended<T>(print: impl FnOnce() -> T) -> T {
    let bar = BAR.lock().unwrap().clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
