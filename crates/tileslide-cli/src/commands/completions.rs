//! `tileslide completions`

use anyhow::Result;

use crate::output::{self, Status};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(tileslide completions bash)")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<Status> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::command(), "tileslide", &mut script);
        output::print(|out| Ok(out.write_all(&script)?))?;
        Ok(Status::Done)
    }
}
