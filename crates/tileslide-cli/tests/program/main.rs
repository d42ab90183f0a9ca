//! Tests of the real program.

mod checkpoints;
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
mod tables;
mod verify;
