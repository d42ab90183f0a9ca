//! Tests of the real program.

mod harness;
mod help;
mod judge;
mod rank;
mod solve;
mod verify;
