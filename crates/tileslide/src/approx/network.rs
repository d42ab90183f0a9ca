//! A small convolutional network that corrects the score of a board.
//!
//! Each cell has a *symbol*: the offset from there to its tile's home, cut off at a few
//! cells. A *neighbourhood* is the 3x3 cells around a cell. Its nine symbols, and the *bearing*
//! (the offset from its middle to the blank's goal cell), each select a row of a table, and the rows are
//! added up. Negative channels become zero (ReLU). The output is the sum of the even channels less
//! the odd ones, over all neighbourhoods.
//!
//! A move changes twelve neighbourhoods, whatever the size of the board, so only those are computed.

use std::array::from_fn;

use super::region::Point;
use super::row::{Arithmetic, CHANNELS, Portable, Row};
#[cfg(target_arch = "x86_64")]
use crate::sys::{Avx2, Simd};

/// The network's output that stands for one move.
pub(crate) const OUTPUT_UNIT: f32 = 64.0;
/// The channels that have parameters of their own. As many again see the board transposed.
pub(crate) const OWN_CHANNELS: usize = CHANNELS / 2;
/// The cells of a neighbourhood in reading order, and then the bearing.
pub(crate) const SLOTS: usize = 10;
const BEARING: usize = 9;

/// An offset along one axis counts as at most this many cells. So a large board has only symbols that
/// small ones have too, and a network that was trained on those serves every size.
const FURTHEST: i16 = 5;
/// One for each such offset.
const BUCKETS: usize = 2 * FURTHEST as usize + 1;
/// Offsets of up to this many cells along both axes have a feature for the pair.
const NEAR: i16 = 2;
const NEAR_SIDE: usize = 2 * NEAR as usize + 1;
/// One for each bucket of each axis and each near offset, and one for a wall.
pub(crate) const FEATURES: usize = 2 * BUCKETS + NEAR_SIDE * NEAR_SIDE + 1;

/// What training fits. A row of the table is the sum of its symbol's features.
pub(crate) type Parameters<T = i8> = [[[T; OWN_CHANNELS]; SLOTS]; FEATURES];

/// The bucket of each offset, at its value modulo 512.
const BUCKET_OF: [u8; 512] = {
    let (mut buckets, mut offset) = ([FURTHEST as u8; 512], 1);
    while offset < 256 {
        let cells = if offset < FURTHEST as usize { offset as u8 } else { FURTHEST as u8 };
        buckets[offset] += cells;
        buckets[512 - offset] -= cells;
        offset += 1;
    }
    buckets
};

/// What the network sees in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symbol(pub u8);

impl Symbol {
    const OFFSETS: u8 = (BUCKETS * BUCKETS) as u8;
    /// It has no feature, so its rows are zero.
    pub const BLANK: Self = Self(Self::OFFSETS);
    pub const WALL: Self = Self(Self::OFFSETS + 1);

    #[inline(always)]
    pub(super) fn of(offset: Point) -> Self {
        let bucket = |offset: i16| BUCKET_OF[offset as usize % BUCKET_OF.len()];
        Self(bucket(offset.x) * BUCKETS as u8 + bucket(offset.y))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::WALL.0).map(Self)
    }

    /// Its features on the board after a symmetry is applied.
    pub fn features(self, symmetry: Symmetry) -> impl Iterator<Item = usize> {
        let features = match self {
            Self::BLANK => [None; 3],
            Self::WALL => [Some(FEATURES - 1), None, None],
            Self(offset) => {
                let buckets = [offset / BUCKETS as u8, offset % BUCKETS as u8];
                let [x, y] = symmetry.of(buckets.map(|bucket| i16::from(bucket) - FURTHEST));
                let pair = (x.abs().max(y.abs()) <= NEAR)
                    .then(|| 2 * BUCKETS + (x + NEAR) as usize * NEAR_SIDE + (y + NEAR) as usize);
                [Some((x + FURTHEST) as usize), Some(BUCKETS + (y + FURTHEST) as usize), pair]
            }
        };
        features.into_iter().flatten()
    }
}

/// The network's two inputs for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellInput {
    pub symbol: Symbol,
    pub bearing: Symbol,
}

/// A symmetry of the square: each axis may be reversed, and then the two swapped.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symmetry {
    pub reverses: [bool; 2],
    pub transposes: bool,
}

impl Symmetry {
    /// The symmetries of the two halves of the channels.
    pub fn pair(reverses: [bool; 2]) -> [Self; 2] {
        [false, true].map(|transposes| Self { reverses, transposes })
    }

    fn of(self, offset: [i16; 2]) -> [i16; 2] {
        let [x, y] = from_fn(|axis| if self.reverses[axis] { -offset[axis] } else { offset[axis] });
        if self.transposes { [y, x] } else { [x, y] }
    }

    pub fn slot(self, slot: usize) -> usize {
        let [x, y] = self.of([slot as i16 % 3 - 1, slot as i16 / 3 - 1]);
        if slot == BEARING { slot } else { (3 * y + x + 4) as usize }
    }
}

// Twelve neighbourhoods of ten symbols, with three features each, fit in a channel.
const _: () = assert!(12 * SLOTS * 3 * 128 <= u16::MAX as usize);

/// The cells around two neighbours, in rows that are `stride` apart: six along the pair, and five across it.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    pub cells: &'a [CellInput],
    pub stride: usize,
}

/// The row of each symbol in each slot.
pub(crate) struct Network {
    rows: Box<[[Row; SLOTS]; 256]>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

impl Network {
    /// Training has the blank's goal cell in the bottom right quarter. `reverses` brings it there.
    pub fn new(parameters: &Parameters, reverses: [bool; 2]) -> Self {
        let mut rows = vec![[Row::ZERO; SLOTS]; 256];
        for (half, symmetry) in Symmetry::pair(reverses).into_iter().enumerate() {
            let slots: [usize; SLOTS] = from_fn(|slot| symmetry.slot(slot));
            for (symbol, rows) in Symbol::all().zip(&mut rows) {
                for feature in symbol.features(symmetry) {
                    for (row, slot) in rows.iter_mut().zip(slots) {
                        for (channel, parameter) in
                            (half * OWN_CHANNELS..).zip(parameters[feature][slot])
                        {
                            row.add(channel, parameter);
                        }
                    }
                }
            }
        }
        rows.iter_mut().for_each(|rows| rows[BEARING] = Portable.plus(rows[BEARING], &Row::TOPS));
        Self {
            rows: rows.try_into().expect("there is a row for each byte"),
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    #[inline(always)]
    fn row(&self, symbol: Symbol, slot: usize) -> &Row {
        &self.rows[usize::from(symbol.0)][slot]
    }

    /// The channels of a neighbourhood. Even ones add to the score, and odd ones take from it.
    #[cfg(any(test, feature = "tuning"))]
    pub fn neighbourhood(&self, symbols: [Symbol; SLOTS]) -> [u16; CHANNELS] {
        let add = |sum, slot| Portable.plus(sum, self.row(symbols[slot], slot));
        Portable.rectified((0..SLOTS).fold(Row::ZERO, add)).numbers()
    }

    /// What the score gains when a tile goes from the first cell of a pair to the second, where the blank
    /// was. `symbols` are the tile's in the two.
    #[inline(always)]
    pub(super) fn change<const IS_VERTICAL: bool>(
        &self,
        symbols: [Symbol; 2],
        patch: Patch<'_>,
    ) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.run(
                #[inline(always)]
                || self.change_by::<IS_VERTICAL>(avx2, symbols, patch),
            );
        }
        self.portable_change::<IS_VERTICAL>(symbols, patch)
    }

    #[inline(never)]
    fn portable_change<const IS_VERTICAL: bool>(
        &self,
        symbols: [Symbol; 2],
        patch: Patch<'_>,
    ) -> i32 {
        self.change_by::<IS_VERTICAL>(Portable, symbols, patch)
    }

    /// Adds up the channels of the neighbourhoods that hold a cell of the pair, for the tile in either.
    #[inline(always)]
    fn change_by<const IS_VERTICAL: bool>(
        &self,
        with: impl Arithmetic,
        symbols: [Symbol; 2],
        Patch { cells, stride }: Patch<'_>,
    ) -> i32 {
        let row = |y: usize| cells[y * stride..].first_chunk::<6>().expect("there are walls");
        let patch = [row(0), row(1), row(2), row(3), row(4), row(4 + usize::from(IS_VERTICAL))];
        macro_rules! input {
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
                let mut rest = *self.row(input!(along + 1, across + 1).bearing, BEARING);
                let mut own = [&Row::ZERO; 2];
                each!(i in [0, 1, 2] {
                    each!(j in [0, 1, 2] {
                        let slot = if IS_VERTICAL { 3 * i + j } else { 3 * j + i };
                        match (along + i, across + j) {
                            (2, 2) => own[0] = self.row(symbols[0], slot),
                            (3, 2) => own[1] = self.row(symbols[1], slot),
                            (along, across) => rest = with.plus(rest, self.row(input!(along, across).symbol, slot)),
                        }
                    });
                });
                totals[0] = with.plus(totals[0], &with.rectified(with.plus(rest, own[0])));
                totals[1] = with.plus(totals[1], &with.rectified(with.plus(rest, own[1])));
            });
        });
        with.signed_sum(totals[1]) - with.signed_sum(totals[0])
    }
}
