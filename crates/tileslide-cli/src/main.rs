//! The tileslide program.

fn main() {}
