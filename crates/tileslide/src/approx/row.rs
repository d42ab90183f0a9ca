//! The channels of a network as one value, and the arithmetic on them with and without vectors.

use super::network::CHANNELS;
#[cfg(target_arch = "x86_64")]
use crate::sys::Avx2;

/// A 16-bit number for each channel, four to a word, so that a CPU without vectors also adds several at
/// once. A word is the sum of its numbers, each shifted into place: negative ones borrow from the next.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Row([u64; CHANNELS / 4]);

impl Row {
    pub const ZERO: Self = Self([0; _]);
    /// Adding these top bits ends all borrowing. Then each says that its number is not negative.
    pub const TOPS: Self = Self([0x8000_8000_8000_8000; _]);

    pub fn add(&mut self, channel: usize, number: i8) {
        let word = &mut self.0[channel / 4];
        *word = word.wrapping_add((number as u64) << (channel % 4 * 16));
    }

    /// Those of a row that has no negative one.
    #[cfg(any(test, feature = "tuning"))]
    pub fn numbers(self) -> [u16; CHANNELS] {
        std::array::from_fn(|channel| (self.0[channel / 4] >> (channel % 4 * 16)) as u16)
    }
}

pub(super) trait Arithmetic: Copy {
    fn plus(self, row: Row, other: &Row) -> Row;

    /// The positive parts, of a row that includes the top bits.
    fn rectified(self, row: Row) -> Row;

    /// The even channels less the odd ones, of a row that has no negative number.
    fn signed_sum(self, row: Row) -> i32;
}

/// Words are named one by one here: a build for small size would keep loops and calls.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Arithmetic for Portable {
    #[inline(always)]
    fn plus(self, Row([a, b, c, d]): Row, &Row([e, f, g, h]): &Row) -> Row {
        Row([a.wrapping_add(e), b.wrapping_add(f), c.wrapping_add(g), d.wrapping_add(h)])
    }

    #[inline(always)]
    fn rectified(self, Row([a, b, c, d]): Row) -> Row {
        #[inline(always)]
        fn positive(word: u64) -> u64 {
            let tops = word & Row::TOPS.0[0];
            word & tops.wrapping_sub(tops >> 15)
        }
        Row([positive(a), positive(b), positive(c), positive(d)])
    }

    #[inline(always)]
    fn signed_sum(self, Row([a, b, c, d]): Row) -> i32 {
        const EVENS: u64 = 0xffff_0000_ffff;
        let evens = |shift: u32| {
            (a >> shift & EVENS)
                + (b >> shift & EVENS)
                + (c >> shift & EVENS)
                + (d >> shift & EVENS)
        };
        let total = |pair: u64| (pair + (pair >> 32)) as i32;
        total(evens(0)) - total(evens(16))
    }
}

#[cfg(target_arch = "x86_64")]
impl Arithmetic for Avx2 {
    #[inline(always)]
    fn plus(self, row: Row, other: &Row) -> Row {
        Row(self.add_words(row.0, other.0))
    }

    #[inline(always)]
    fn rectified(self, row: Row) -> Row {
        Row(self.excesses(row.0))
    }

    #[inline(always)]
    fn signed_sum(self, row: Row) -> i32 {
        self.alternating_sum(row.0)
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::oracle::seeded;

    fn results(with: impl Arithmetic, [a, b]: [Row; 2]) -> ([u16; CHANNELS], i32) {
        (with.rectified(with.plus(a, &b)).numbers(), with.signed_sum(a))
    }

    #[test]
    fn vectors_do_what_words_do() {
        let Some(avx2) = Avx2::detect() else { return };
        proptest!(seeded(1000), |(words: [[u64; 4]; 2])| {
            prop_assert_eq!(results(avx2, words.map(Row)), results(Portable, words.map(Row)));
        });
    }
}
