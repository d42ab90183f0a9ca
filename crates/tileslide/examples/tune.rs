//! Fits the large-board search from nothing, and rewrites its files in `src/approx/fitted`.

use std::error::Error;
use std::fs;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use tileslide::Metric;
use tileslide::tuning::{Subject, Tuner};
use xxhash_rust::xxh3::xxh3_64;

type Failure = Box<dyn Error + Send + Sync>;

/// Follows each metric's recipe, and compares the result with the model of this build.
#[derive(Parser)]
struct Options {
    /// The metrics to fit, side by side
    #[arg(default_values = ["single", "multi"])]
    metrics: Vec<Metric>,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Holds single.recipe and multi.recipe, and gets the fitted files
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/src/approx/fitted"))]
    folder: PathBuf,
    /// Keep each step's result here, so that a changed recipe repeats only what follows the change.
    /// Empty it when the search's code changes.
    #[arg(long)]
    keep: Option<PathBuf>,
}

/// A line of a recipe.
#[derive(Parser)]
#[command(no_binary_name = true)]
enum Step {
    /// Trains the network on so many steps of a beam of this width, from this rate of learning.
    Train { steps: NonZero<u64>, width: usize, rate: f32 },
    /// Evolves the evaluation weights on so many boards.
    Evolve { subject: Subject, boards: usize },
    /// Prints the mean length on so many held-out boards. It changes nothing.
    Score { subject: Subject, boards: usize },
}

fn main() -> Result<(), Failure> {
    let options = &Options::parse();
    std::thread::scope(|scope| {
        let start = |&metric| scope.spawn(move || fit(metric, options));
        let runs = Vec::from_iter(options.metrics.iter().map(start));
        runs.into_iter().try_for_each(|run| run.join().expect("a step has panicked"))
    })
}

fn fit(metric: Metric, options: &Options) -> Result<(), Failure> {
    let path = options.folder.join(format!("{metric}.recipe"));
    let recipe =
        fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let lines = recipe.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let parse = |line| Step::try_parse_from(str::split_whitespace(line)).map(|step| (line, step));
    let steps: Vec<_> = lines.map(parse).collect::<Result<_, _>>().unwrap_or_else(|e| e.exit());
    let (mut tuner, mut done) = (Tuner::new(metric), format!("seed {}\n", options.seed));
    for (line, step) in steps {
        if let Step::Score { subject, boards } = step {
            let [new, old] =
                [&tuner, &Tuner::fitted(metric)].map(|it| it.held_out(subject, boards));
            println!("{metric}: {line}: {}", comparison(&new, &old));
            continue;
        }
        done += &format!("{line}\n");
        // A step's boards, and so its result, follow from the seed and the steps so far.
        let (hash, start) = (xxh3_64(done.as_bytes()), Instant::now());
        let kept = options.keep.as_ref().map(|folder| folder.join(format!("{metric}-{hash:x}")));
        if let Some(bytes) = kept.as_ref().and_then(|path| fs::read(path).ok()) {
            tuner.bytes_mut().copy_from_slice(&bytes);
            continue;
        }
        match step {
            Step::Train { steps, width, rate } => {
                tuner.train(steps.get(), width, rate, hash as u32)
            }
            Step::Evolve { subject, boards } => tuner.evolve(subject, boards, hash as u32),
            Step::Score { .. } => {}
        }
        kept.map(|path| fs::write(path, tuner.bytes_mut())).transpose()?;
        println!("{metric}: {line}: {:.0?}", start.elapsed());
    }
    Ok(tuner.save(&options.folder, &done)?)
}

/// The mean lengths of two models on the same boards, and their difference with its standard error.
fn comparison(new: &[u32], old: &[u32]) -> String {
    let count = new.len() as f64;
    let [mean, base] = [new, old].map(|lengths| f64::from(lengths.iter().sum::<u32>()) / count);
    let deviation = |(&new, &old): (&u32, &u32)| f64::from(new) - f64::from(old) - (mean - base);
    let squares: f64 = new.iter().zip(old).map(|pair| deviation(pair).powi(2)).sum();
    let [change, error] = [mean - base, squares.sqrt() / count].map(|moves| 100.0 * moves / base);
    format!("{mean:.2} moves; this build has {base:.2}; {change:+.2}% ± {error:.2}%")
}
