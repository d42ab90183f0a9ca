//! The checks that the fuzz targets share.

use std::io::Read;

use peak_alloc::PeakAlloc;
use tileslide::io::{Record, Written};
use tileslide::{BoardReader, ReadOptions};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Runs a check, and fails if that takes memory out of proportion to the input. The factor allows for
/// `r255`, which stands for 255 moves.
pub fn in_bounded_memory(input: &[u8], check: impl FnOnce()) {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    check();
    let taken = HEAP.peak_usage().saturating_sub(before);
    assert!(taken <= (32 << 20) + 1024 * input.len(), "it took {taken} bytes");
}

/// Splits off the last byte, which chooses the options. They are 0 for a seed that ends in a newline.
pub fn text_and_choice(input: &[u8]) -> (&[u8], usize) {
    input.split_last().map_or((&[], 0), |(last, text)| (text, usize::from(last ^ b'\n')))
}

/// A message may go to a terminal, so it must not pass on the input's control characters.
pub fn check_message(message: impl ToString) {
    let message = message.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// The records of a text. They have to be the same if it comes a few bytes at a time, and each
/// puzzle has to read back from the way that it is printed.
pub fn checked_records(text: &[u8], options: &ReadOptions) -> Vec<Record> {
    let all = records(text, options);
    let slow = records(Pieces(text), options);
    assert!(all == slow || has_late_goal(&all, &slow), "{all:?} {slow:?}");
    for record in &all {
        let Ok(puzzle) = record.puzzle.as_ref().inspect_err(|error| check_message(error)) else {
            continue;
        };
        let (board, goal) = (puzzle.board().to_string(), puzzle.goal().to_string());
        let again = ReadOptions::default()
            .read_puzzle(&Written::Text(&board), Some(&Written::Text(&goal)))
            .unwrap_or_else(|error| panic!("{board} with the goal {goal}: {error}"));
        assert_eq!((again.board(), again.goal()), (puzzle.board(), puzzle.goal()));
    }
    all
}

/// The first start that has no label does not wait for its goal, which is then refused as a record of
/// its own. So that goal, or the start before it, has to be the first difference.
fn has_late_goal(all: &[Record], slow: &[Record]) -> bool {
    let same = all.iter().zip(slow).take_while(|(one, other)| one == other).count();
    all.len() < slow.len() && slow[same..].iter().take(2).any(|record| record.puzzle.is_err())
}

fn records(input: impl Read, options: &ReadOptions) -> Vec<Record> {
    let mut reader = BoardReader::with_options(input, options.clone());
    let next = || reader.next_record(true).inspect_err(|error| check_message(error)).ok()?;
    let all = std::iter::from_fn(next).collect();
    std::iter::from_fn(|| reader.next_note()).for_each(|note| check_message(note.text));
    all
}

/// Gives a text as a slow pipe would.
struct Pieces<'a>(&'a [u8]);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(1 + self.0.len() % 7);
        self.0.read(&mut buffer[..most])
    }
}
