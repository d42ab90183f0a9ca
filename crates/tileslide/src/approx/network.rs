//! A small convolutional network that corrects the score of a board.
//!
//! Each cell shows a *symbol*: the way from there to its tile's home, coarser with distance. A
//! *window* is the 3x3 cells around a cell. Its nine symbols, and the *bearing* from its middle to
//! the blank's goal cell, each select a row of a table, and the rows are added up. The score is the
//! sum over all windows of the positive channels, half of them counted negatively.
//!
//! A move changes twelve windows, whatever the size of the board, so only those are computed.

use std::array::from_fn;

use super::region::Point;
use crate::sys;

/// The network's output for the worth of one move.
pub(crate) const OUTPUT_UNIT: f32 = 64.0;
/// The channels that have weights of their own. As many again see the board transposed.
pub(crate) const OWN_CHANNELS: usize = 8;
pub(crate) const CHANNELS: usize = 2 * OWN_CHANNELS;
/// The cells of a window in reading order, and then the bearing.
pub(crate) const SLOTS: usize = 10;
const BEARING: usize = 9;

/// A way of at least so many cells along one axis falls in the next bucket.
const BUCKET_STARTS: [usize; 7] = [1, 2, 3, 4, 5, 8, 20];
const FURTHEST: i16 = BUCKET_STARTS.len() as i16;
const BUCKETS: usize = 2 * BUCKET_STARTS.len() + 1;
/// Ways of up to this many cells along both axes have a feature for the pair.
const NEAR: i16 = 2;
const NEAR_SIDE: usize = 2 * NEAR as usize + 1;
/// One for each bucket of each axis and each near way, and one for a wall.
pub(crate) const FEATURES: usize = 2 * BUCKETS + NEAR_SIDE * NEAR_SIDE + 1;

/// What training fits. A row of the table is the sum of its symbol's features.
pub(crate) type Weights<T = i8> = [[[T; OWN_CHANNELS]; SLOTS]; FEATURES];

/// The bucket of each way, at its value modulo 512.
const BUCKET_OF: [u8; 512] = {
    let (mut buckets, mut way, mut bucket) = ([FURTHEST as u8; 512], 1, 0);
    while way < 256 {
        if bucket < BUCKET_STARTS.len() && way == BUCKET_STARTS[bucket] {
            bucket += 1;
        }
        buckets[way] += bucket as u8;
        buckets[512 - way] -= bucket as u8;
        way += 1;
    }
    buckets
};

/// What the network sees in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symbol(pub u8);

impl Symbol {
    const WAYS: u8 = (BUCKETS * BUCKETS) as u8;
    /// It has no feature, so its rows are zero.
    pub const BLANK: Self = Self(Self::WAYS);
    pub const WALL: Self = Self(Self::WAYS + 1);

    #[inline(always)]
    pub(super) fn of(way: Point) -> Self {
        let bucket = |way: i16| BUCKET_OF[way as usize % BUCKET_OF.len()];
        Self(bucket(way.x) * BUCKETS as u8 + bucket(way.y))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::WALL.0).map(Self)
    }

    /// Its features on the board as a view shows it.
    pub fn features(self, view: View) -> impl Iterator<Item = usize> {
        let features = match self {
            Self::BLANK => [None; 3],
            Self::WALL => [Some(FEATURES - 1), None, None],
            Self(way) => {
                let buckets = [way / BUCKETS as u8, way % BUCKETS as u8];
                let [x, y] = view.of(buckets.map(|bucket| i16::from(bucket) - FURTHEST));
                let pair = (x.abs().max(y.abs()) <= NEAR)
                    .then(|| 2 * BUCKETS + (x + NEAR) as usize * NEAR_SIDE + (y + NEAR) as usize);
                [Some((x + FURTHEST) as usize), Some(BUCKETS + (y + FURTHEST) as usize), pair]
            }
        };
        features.into_iter().flatten()
    }
}

/// All that it sees of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sight {
    pub symbol: Symbol,
    pub bearing: Symbol,
}

/// A symmetry of the square: each axis may be reversed, and then the two swapped.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    pub reverses: [bool; 2],
    pub transposes: bool,
}

impl View {
    /// The views of the two halves of the channels.
    pub fn pair(reverses: [bool; 2]) -> [Self; 2] {
        [false, true].map(|transposes| Self { reverses, transposes })
    }

    fn of(self, way: [i16; 2]) -> [i16; 2] {
        let [x, y] = from_fn(|axis| if self.reverses[axis] { -way[axis] } else { way[axis] });
        if self.transposes { [y, x] } else { [x, y] }
    }

    pub fn slot(self, slot: usize) -> usize {
        let [x, y] = self.of([slot as i16 % 3 - 1, slot as i16 / 3 - 1]);
        if slot == BEARING { slot } else { (3 * y + x + 4) as usize }
    }
}

/// A 16-bit number for each channel, four to a word, so that a CPU without vectors also adds several at
/// once. A word is the sum of its numbers, each shifted into place: negative ones borrow from the next.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Row([u64; CHANNELS / 4]);

impl Row {
    const ZERO: Self = Self([0; _]);
    /// Adding these top bits ends all borrowing. Then each says that its number is not negative.
    const TOPS: Self = Self([0x8000_8000_8000_8000; _]);

    #[inline(always)]
    fn plus(self, other: &Self) -> Self {
        // Here and below, words are named one by one: a build for small size would keep loops and calls.
        let (Self([a, b, c, d]), &Self([e, f, g, h])) = (self, other);
        Self([a.wrapping_add(e), b.wrapping_add(f), c.wrapping_add(g), d.wrapping_add(h)])
    }

    /// The positive parts, of a row that includes the top bits.
    #[inline(always)]
    fn rectified(self) -> Self {
        #[inline(always)]
        fn positive(word: u64) -> u64 {
            let tops = word & Row::TOPS.0[0];
            word & tops.wrapping_sub(tops >> 15)
        }
        let Self([a, b, c, d]) = self;
        Self([positive(a), positive(b), positive(c), positive(d)])
    }

    /// The even channels less the odd ones, of a row that has no negative number.
    #[inline(always)]
    fn signed_sum(self) -> i32 {
        const EVENS: u64 = 0xffff_0000_ffff;
        let Self([a, b, c, d]) = self;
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

// Twelve windows of ten symbols, with three features each, fit in a channel.
const _: () = assert!(12 * SLOTS * 3 * 128 <= u16::MAX as usize);

/// The cells around two neighbours, row by row: six along the pair, and five across it.
pub(super) type Patch<'a> = [&'a [Sight; 6]; 6];

/// The row of each symbol in each slot.
pub(crate) struct Network(Box<[[Row; SLOTS]; 256]>);

impl Network {
    /// Training has the blank's goal cell in the bottom right quarter. `reverses` brings it there.
    pub fn new(weights: &Weights, reverses: [bool; 2]) -> Self {
        let mut rows = vec![[Row::ZERO; SLOTS]; 256];
        for (half, view) in View::pair(reverses).into_iter().enumerate() {
            let slots: [usize; SLOTS] = from_fn(|slot| view.slot(slot));
            for (symbol, rows) in Symbol::all().zip(&mut rows) {
                for feature in symbol.features(view) {
                    for (row, slot) in rows.iter_mut().zip(slots) {
                        for (channel, weight) in (half * OWN_CHANNELS..).zip(weights[feature][slot])
                        {
                            let word = &mut row.0[channel / 4];
                            *word = word.wrapping_add((weight as u64) << (channel % 4 * 16));
                        }
                    }
                }
            }
        }
        rows.iter_mut().for_each(|rows| rows[BEARING] = rows[BEARING].plus(&Row::TOPS));
        Self(rows.try_into().expect("there is a row for each byte"))
    }

    #[inline(always)]
    fn row(&self, symbol: Symbol, slot: usize) -> &Row {
        &self.0[usize::from(symbol.0)][slot]
    }

    /// The channels of a window. Even ones add to the score, and odd ones take from it.
    #[cfg(any(test, feature = "tuning"))]
    pub fn window(&self, symbols: [Symbol; SLOTS]) -> [u16; CHANNELS] {
        let sum = (0..SLOTS).fold(Row::ZERO, |sum, slot| sum.plus(self.row(symbols[slot], slot)));
        let Row(words) = sum.rectified();
        from_fn(|channel| (words[channel / 4] >> (channel % 4 * 16)) as u16)
    }

    /// What the score gains when a tile goes from the first cell of a pair to the second, where the blank
    /// was. `symbols` are the tile's in the two.
    #[inline(always)]
    pub(super) fn change<const IS_VERTICAL: bool>(
        &self,
        symbols: [Symbol; 2],
        patch: Patch<'_>,
    ) -> i32 {
        let [before, after] = sys::with_cpu_features(
            #[inline(always)]
            || self.totals::<IS_VERTICAL>(symbols, patch),
        );
        after.signed_sum() - before.signed_sum()
    }

    /// The channels of the windows that hold a cell of the pair, added up, for the tile in either.
    #[inline(always)]
    fn totals<const IS_VERTICAL: bool>(&self, symbols: [Symbol; 2], patch: Patch<'_>) -> [Row; 2] {
        macro_rules! sight {
            ($along:expr, $across:expr) => {
                if IS_VERTICAL { &patch[$along][$across] } else { &patch[$across][$along] }
            };
        }
        let mut totals = [Row::ZERO; 2];
        // Written out, so that every slot is a constant.
        macro_rules! each {
            ($name:ident in [$($value:literal),*] $body:block) => {$({
                let $name: usize = $value;
                $body
            })*};
        }
        each!(along in [0, 1, 2, 3] {
            each!(across in [0, 1, 2] {
                let mut rest = *self.row(sight!(along + 1, across + 1).bearing, BEARING);
                let mut own = [&Row::ZERO; 2];
                each!(i in [0, 1, 2] {
                    each!(j in [0, 1, 2] {
                        let slot = if IS_VERTICAL { 3 * i + j } else { 3 * j + i };
                        match (along + i, across + j) {
                            (2, 2) => own[0] = self.row(symbols[0], slot),
                            (3, 2) => own[1] = self.row(symbols[1], slot),
                            (along, across) => rest = rest.plus(self.row(sight!(along, across).symbol, slot)),
                        }
                    });
                });
                totals[0] = totals[0].plus(&rest.plus(own[0]).rectified());
                totals[1] = totals[1].plus(&rest.plus(own[1]).rectified());
            });
        });
        totals
    }
}
