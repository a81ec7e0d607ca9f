//! Gathering and scattering the bits of a word of either width.

use super::Cpu;
use crate::board::Word;

/// Some bits of a word, to be taken out of it and put back by PEXT and PDEP.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mask {
    low: u64,
    high: u64,
    low_count: u32,
}

impl Mask {
    #[inline(always)]
    pub(crate) const fn new(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64, low_count: (bits as u64).count_ones() }
    }

    /// The bits of `word` under the mask, packed together. The mask has fewer than 64.
    #[inline(always)]
    pub(crate) fn extract(self, cpu: impl Cpu, word: u128) -> Option<u64> {
        let high = cpu.pext((word >> 64) as u64, self.high)?;
        Some(cpu.pext(word as u64, self.low)? | high << self.low_count)
    }

    /// The reverse of [`extract`](Self::extract).
    #[inline(always)]
    pub(crate) fn deposit(self, cpu: impl Cpu, packed: u64) -> Option<u128> {
        let high = cpu.pdep(packed >> self.low_count, self.high)?;
        Some(u128::from(cpu.pdep(packed, self.low)?) | u128::from(high) << 64)
    }
}

/// The place of the set bit that has `n` others below it.
#[inline(always)]
pub(crate) fn nth_bit<W: Word>(cpu: impl Cpu, word: W, n: u32) -> u32 {
    let low = word.widen() as u64;
    let (half, n, offset) = if W::BITS == 64 || n < low.count_ones() {
        (low, n, 0)
    } else {
        ((word.widen() >> 64) as u64, n - low.count_ones(), 64)
    };
    let from_nth = cpu
        .pdep(1 << n, half)
        .unwrap_or_else(|| (0..n).fold(half, |rest, _| rest.without_lowest()));
    offset + from_nth.trailing_zeros()
}
