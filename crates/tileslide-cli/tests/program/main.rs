//! Tests of the real program.

mod checkpoints;
#[cfg(unix)]
mod examples;
mod generate;
mod goals;
mod harness;
mod help;
mod judge;
mod limits;
mod methods;
mod optimal;
mod paths;
mod rank;
mod show;
mod solve;
#[cfg(unix)]
mod stress;
mod tables;
mod verify;
