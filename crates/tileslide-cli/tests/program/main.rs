//! Tests of the real program.

mod harness;
mod help;
mod judge;
mod methods;
mod rank;
mod show;
mod solve;
mod verify;
