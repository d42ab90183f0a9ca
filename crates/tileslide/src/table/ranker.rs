//! Ranks the arrangements of a fixed collection of symbols with two small lookups.

const LOW_BITS: usize = 12;
const HIGH_BITS: usize = 13;

/// All arrangements of some symbols, in increasing order of their codes. In a code, position `i`
/// takes the `bits` bits from `i * bits` on; symbol `s` occurs `counts[s]` times.
pub(super) fn arrangements(counts: &[usize], bits: usize) -> Vec<u32> {
    fn extend(code: u32, left: usize, counts: &mut [usize], bits: usize, codes: &mut Vec<u32>) {
        if left == 0 {
            return codes.push(code);
        }
        for symbol in 0..counts.len() {
            if counts[symbol] > 0 {
                counts[symbol] -= 1;
                extend(code << bits | symbol as u32, left - 1, counts, bits, codes);
                counts[symbol] += 1;
            }
        }
    }
    let mut codes = Vec::new();
    extend(0, counts.iter().sum(), &mut counts.to_vec(), bits, &mut codes);
    codes
}

/// The number of [`arrangements`].
pub(super) fn arrangement_count(counts: impl IntoIterator<Item = usize>) -> u64 {
    let (mut total, mut placed) = (1, 0);
    for copy in counts.into_iter().flat_map(|count| 1..=count as u64) {
        placed += 1;
        total = total * placed / copy;
    }
    total
}

/// Either half of a code settles which symbols the other half holds. So the rank is the rank of
/// the first code with that high half, plus the low half's rank among those with its symbols.
pub(super) struct Ranker {
    low: [u16; 1 << LOW_BITS],
    high: [u32; 1 << HIGH_BITS],
}

impl Ranker {
    /// For the output of [`arrangements`], with one or two bits a symbol.
    pub fn new(codes: &[u32]) -> Box<Self> {
        let mut ranker = Box::new(Self { low: [0; _], high: [0; _] });
        let mut first = 0;
        for run in codes.chunk_by(|a, b| a >> LOW_BITS == b >> LOW_BITS) {
            ranker.high[run[0] as usize >> LOW_BITS] = first;
            for (rank, &code) in run.iter().enumerate() {
                ranker.low[code as usize % (1 << LOW_BITS)] = rank as u16;
            }
            first += run.len() as u32;
        }
        ranker
    }

    #[inline(always)]
    pub fn rank(&self, code: u32) -> usize {
        let (high, low) = (code as usize >> LOW_BITS, code as usize % (1 << LOW_BITS));
        self.high[high % (1 << HIGH_BITS)] as usize + usize::from(self.low[low])
    }
}
