//! Sixteen lanes, in the AVX-512 that Skylake has.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, pod_read_unaligned};

use super::vector::{NIBBLE_ONES, Simd, Vector, operator};

const LANES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(());

#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m512i);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }
}

#[inline(always)]
fn load(words: &[u32]) -> __m512i {
    pod_read_unaligned(cast_slice(&words[..LANES]))
}

impl Simd for Avx512 {
    type Vector = Lanes;

    const LANES: usize = LANES;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found every feature that is enabled.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        // SAFETY: `self` exists only where the instruction does.
        Lanes(unsafe { _mm512_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> Lanes {
        Lanes(load(words))
    }
}

operator!(Lanes, Add, add, _mm512_add_epi32);
operator!(Lanes, Sub, sub, _mm512_sub_epi32);
operator!(Lanes, BitAnd, bitand, _mm512_and_si512);
operator!(Lanes, BitOr, bitor, _mm512_or_si512);
operator!(Lanes, BitXor, bitxor, _mm512_xor_si512);
operator!(Lanes, Shl, shl, _mm512_sllv_epi32);
operator!(Lanes, Shr, shr, _mm512_srlv_epi32);

impl Vector for Lanes {
    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..LANES].copy_from_slice(&cast::<_, [u32; LANES]>(self.0));
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        let ones = pod_read_unaligned(&NIBBLE_ONES[..4 * LANES]);
        // SAFETY: a vector exists only where its instructions do.
        Self(unsafe {
            let nibble = _mm512_set1_epi8(15);
            let low = _mm512_shuffle_epi8(ones, _mm512_and_si512(self.0, nibble));
            let high = _mm512_and_si512(_mm512_srli_epi32::<4>(self.0), nibble);
            let bytes = _mm512_add_epi8(low, _mm512_shuffle_epi8(ones, high));
            _mm512_madd_epi16(
                _mm512_maddubs_epi16(bytes, _mm512_set1_epi8(1)),
                _mm512_set1_epi16(1),
            )
        })
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        // SAFETY: a vector exists only where its instructions do.
        unsafe { _mm512_movepi32_mask(self.0) }.into()
    }

    #[inline(always)]
    fn select(self, negative: Self, other: Self) -> Self {
        // SAFETY: a vector exists only where its instructions do.
        Self(unsafe { _mm512_mask_blend_epi32(_mm512_movepi32_mask(self.0), other.0, negative.0) })
    }

    #[inline(always)]
    fn permute(self, places: Self) -> Self {
        // SAFETY: a vector exists only where its instructions do.
        Self(unsafe { _mm512_permutexvar_epi32(places.0, self.0) })
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        // SAFETY: a vector exists only where its instructions do.
        Self(unsafe { _mm512_permutex2var_epi32(load(table), self.0, load(&table[LANES..])) })
    }

    #[inline(always)]
    fn compress(self, kept: u32) -> Self {
        // SAFETY: a vector exists only where its instructions do.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, kept as u16, self.0) })
    }
}
