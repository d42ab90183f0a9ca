//! Writes the folders `man` and `completions` of a release's archive, into the folder that is named.

use std::path::PathBuf;
use std::{env, fs, io};

use clap::ValueEnum;
use clap_complete::Shell;

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or_default());
    let (pages, scripts) = (folder.join("man"), folder.join("completions"));
    fs::create_dir_all(&pages)?;
    fs::create_dir_all(&scripts)?;
    clap_mangen::generate_to(tileslide_cli::command(), pages)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut tileslide_cli::command(), "tileslide", &scripts)?;
    }
    Ok(())
}
