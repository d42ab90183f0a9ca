//! `tileslide tables`

use std::io;

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use tileslide::tables::CachedTable;
use tileslide::{Cache, Shape, Solver};

use crate::args::SolverArgs;
use crate::output::{self, Status};
use crate::watch::Watch;

/// Build, list, check or remove the cached tables
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tileslide tables build --size 4x4")]
pub struct Tables {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make now the tables that a long run would come to use, within --memory
    #[command(after_help = "Example:\n  tileslide tables build --size 5x5 --memory 8G")]
    Build {
        /// The boards' shape, width first: 4x3, or 4 for 4x4
        #[arg(long, value_name = "WxH")]
        size: Shape,
        #[command(flatten)]
        solver: SolverArgs,
    },
    /// Print each table's size, tiles, mean distance and file, and the total
    #[command(after_help = "Example:\n  tileslide tables list")]
    List,
    /// Check every table against its checksum
    #[command(after_help = "Example:\n  tileslide tables verify")]
    Verify,
    /// Delete tables; other files in the folder stay
    #[command(after_help = "Example:\n  tileslide tables remove --size 5x5")]
    #[group(required = true, multiple = false)]
    Remove {
        /// Those of this shape and its transpose
        #[arg(long, value_name = "WxH")]
        size: Option<Shape>,
        /// All of them
        #[arg(long)]
        all: bool,
    },
}

impl Tables {
    pub fn run(self) -> Result<Status> {
        let folder =
            Solver::default_cache().context("no cache folder is known: set TILESLIDE_CACHE")?;
        let tables = |size: Option<Shape>| -> Result<Vec<CachedTable>> {
            let all = Cache::new(&folder).tables();
            let mut tables = all.with_context(|| format!("cannot read {}", folder.display()))?;
            tables.retain(|table| size.is_none_or(|size| table.serves(size)));
            if tables.is_empty() {
                let kind = size.map_or(String::new(), |size| format!("{size} "));
                output::note(format_args!("no {kind}tables in {}", folder.display()));
            }
            Ok(tables)
        };
        match self.action {
            Action::Build { size, solver } => {
                solver.solver(size)?.build_tables(size, &Watch::start(None))?;
                list(&tables(Some(size))?)
            }
            Action::List => {
                let (tables, limit) = (tables(None)?, HumanBytes(Cache::limit()?));
                list(&tables)?;
                let total = HumanBytes(tables.iter().map(CachedTable::bytes).sum()).to_string();
                if !tables.is_empty() {
                    output::print(|out| {
                        Ok(writeln!(out, "{total:>10}  in all; the limit is {limit}")?)
                    })?;
                }
                Ok(Status::Done)
            }
            Action::Verify => Ok(verify(&tables(None)?)),
            Action::Remove { size, .. } => remove(&tables(size)?),
        }
    }
}

fn list(tables: &[CachedTable]) -> Result<Status> {
    let contents = |table: &CachedTable| {
        let (kind, tiles, mean) = (table.contents()?, table.tiles()?, table.mean_distance()?);
        Ok(format!("{kind} (tiles: {tiles}; mean distance {mean:.2})"))
    };
    let contents = |table| contents(table).unwrap_or_else(|why| format!("{}: {why}", fault(&why)));
    let contents: Vec<_> = tables.iter().map(contents).collect();
    let width = contents.iter().map(String::len).max().unwrap_or(0);
    output::print(|out| {
        for (table, contents) in tables.iter().zip(contents) {
            let bytes = HumanBytes(table.bytes()).to_string();
            let kept = if table.is_kept() { "kept" } else { "" };
            writeln!(out, "{bytes:>10}  {contents:width$}  {kept:4}  {}", table.path().display())?;
        }
        Ok(Status::Done)
    })
}

fn fault(error: &io::Error) -> &'static str {
    if error.kind() == io::ErrorKind::InvalidData { "damaged" } else { "unreadable" }
}

fn verify(tables: &[CachedTable]) -> Status {
    let verdicts: Vec<_> = tables.iter().map(CachedTable::verify).collect();
    let status = if verdicts.iter().all(Result::is_ok) { Status::Done } else { Status::Wrong };
    output::print_verdict(status, |out| {
        for (table, verdict) in tables.iter().zip(verdicts) {
            let path = table.path().display();
            match verdict {
                Ok(()) => writeln!(out, "ok {path}")?,
                Err(why) => writeln!(out, "{} {path}: {why}", fault(&why))?,
            }
        }
        Ok(())
    })
}

fn remove(tables: &[CachedTable]) -> Result<Status> {
    output::print(|out| {
        for table in tables {
            let path = table.path();
            table.remove().with_context(|| format!("cannot remove {}", path.display()))?;
            writeln!(out, "removed {}", path.display())?;
        }
        Ok(Status::Done)
    })
}
