//! One square's slider table, read without a bounds check.

use super::Cpu;

/// The attacks of one slider on one square, for every arrangement of blockers.
///
/// Both pointers lead to at least `1 << k` static words, where `mask` has `k` bits and `shift` is
/// at least `64 - k`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SliderTable {
    mask: u64,
    magic: u64,
    by_magic: *const u64,
    by_pext: *const u64,
    shift: u32,
}

// SAFETY: the pointers come from `&'static [u64]`, and are only read.
unsafe impl Sync for SliderTable {}

impl SliderTable {
    /// Fills the entries of squares that a board lacks.
    pub(crate) const UNUSED: Self = Self::new(1, 0, &[0; 2], &[0; 2]);

    pub(crate) const fn new(
        mask: u64,
        magic: u64,
        by_magic: &'static [u64],
        by_pext: &'static [u64],
    ) -> Self {
        let bits = mask.count_ones();
        assert!(bits > 0 && by_magic.len() >> bits > 0 && by_pext.len() >> bits > 0);
        let (by_magic, by_pext) = (by_magic.as_ptr(), by_pext.as_ptr());
        Self { mask, magic, by_magic, by_pext, shift: u64::BITS - bits }
    }

    #[inline(always)]
    pub(crate) fn attacks(&self, cpu: impl Cpu, occupied: u64) -> u64 {
        let (answers, index) = match cpu.pext(occupied, self.mask) {
            Some(index) => (self.by_pext, index),
            None => (self.by_magic, (occupied & self.mask).wrapping_mul(self.magic) >> self.shift),
        };
        // SAFETY: either index has at most as many bits as the mask, and `new` checked that both
        // tables are that long.
        unsafe { *answers.add(index as usize) }
    }
}
