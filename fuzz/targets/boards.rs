//! Boards in plain text, under each of the reader's options.

#![no_main]

use tileslide::{Goal, ReadOptions};
use tileslide_fuzz::{checked_records, in_bounded_memory, text_and_choice};

libfuzzer_sys::fuzz_target!(|input: &[u8]| in_bounded_memory(input, || {
    let (text, choice) = text_and_choice(input);
    let size = [None, Some("3x3"), Some("3x2"), Some("4x4")][choice % 4];
    let mut options = ReadOptions::sized(size.map(|size| size.parse().unwrap()));
    options.blank = [None, None, Some("9"), Some("#")][choice / 4 % 4].map(str::to_owned);
    let goal = [None, Some("snail"), Some("1 1 2/2 3 0"), Some("1 ?/? ?")][choice / 16 % 4];
    options.goal = goal.map(|goal| goal.parse::<Goal>().unwrap());
    options.pairs = choice / 64 == 1;
    checked_records(text, &options);
}));
