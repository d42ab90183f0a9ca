//! `tileslide judge`

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::args::Resources;
use crate::judge::{self, Protocol};
use crate::output::{self, Status};
use crate::source::Source;

/// Answer, check or generate the input of an online judge's problem
///
/// With no option, reads the problem's input from standard input and prints its output.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  tileslide judge hdu1043 --generate 100 --seed 1 > in.txt
  ./my-solution < in.txt > out.txt
  tileslide judge hdu1043 --check in.txt out.txt")]
pub struct Judge {
    /// The problem
    #[arg(value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(judge::names()).map(|name| judge::named(&name)))]
    protocol: &'static Protocol,
    /// Give the verdict on a contestant's output; - is standard input
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], action = clap::ArgAction::Set)]
    check: Option<Vec<PathBuf>>,
    /// Print a valid input of this many cases
    #[arg(long, value_name = "N", conflicts_with = "check")]
    generate: Option<u64>,
    /// The same seed gives the same input [default: a random one, which is reported]
    #[arg(long, value_name = "K", requires = "generate", conflicts_with = "check")]
    seed: Option<u64>,
    #[command(flatten)]
    resources: Resources,
}

impl Judge {
    pub fn run(self) -> Result<Status> {
        if let Some(count) = self.generate {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
            output::print(|out| self.protocol.generate(count, seed, out))?;
            if self.seed.is_none() {
                output::note(format_args!("--seed {seed} gives this input again"));
            }
            return Ok(Status::Done);
        }
        let solver = self.protocol.configure(self.resources.solver()?);
        if let Some([input, output]) = self.check.as_deref() {
            anyhow::ensure!(input != "-" || output != "-", "only one file can be standard input");
            return self.protocol.check(&solver, Source::open(input)?, Source::open(output)?);
        }
        self.protocol.answer(&solver, self.resources.threads(), Source::open(Path::new("-"))?)
    }
}
