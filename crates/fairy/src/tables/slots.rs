//! Sets of a game's kinds.

use crate::definition::limits::KINDS;

/// A kind's place among its game's [kinds](crate::Definition::kinds).
pub(crate) type Slot = usize;

/// Some of a game's kinds. It iterates over their slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slots(u32);

/// Loops over all kinds take so many at a time, which the compiler unrolls. Most games have no more.
pub(crate) const GROUP: usize = 8;

const _: () = assert!(KINDS <= u32::BITS as usize && KINDS.is_multiple_of(GROUP));

impl Slots {
    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) fn has(self, slot: Slot) -> bool {
        self.0 >> slot & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Slots {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        let slot = (self.0 != 0).then(|| self.0.trailing_zeros() as Slot)?;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

impl FromIterator<Slot> for Slots {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        Self(slots.into_iter().fold(0, |bits, slot| bits | 1 << slot))
    }
}
