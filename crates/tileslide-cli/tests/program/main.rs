//! Tests of the real program.

mod generate;
mod harness;
mod help;
mod judge;
mod methods;
mod optimal;
mod rank;
mod show;
mod solve;
mod tables;
mod verify;
