//! Chance that a seed repeats.

use board_core::Key;

/// A stream of random numbers that depends on nothing but what it was made from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Random(Key);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        const SEED: Key = Key::feature("seed");
        Self(SEED.with_value(seed))
    }

    /// A stream of its own for each `name`, such as a position's key or a game's number.
    #[must_use]
    pub(crate) fn branch(self, name: u64) -> Self {
        Self(self.0.with_value(name))
    }

    /// The next 64 bits.
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.with_value(u64::MAX);
        self.0.to_bits()
    }

    /// A number below `bound`, or 0 if that is 0.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(bound)) >> 32) as u32
    }
}
