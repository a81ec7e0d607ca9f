//! A short list that costs nothing to set up, and takes no branch to add to.

use core::mem::MaybeUninit;

/// It borrows its slots, so that its length can stay in a register. `N` is a power of two.
pub(crate) struct Scratch<'s, T, const N: usize> {
    /// The first `len` are initialised, or all of them if `len` is greater.
    slots: &'s mut [MaybeUninit<T>; N],
    len: usize,
}

impl<'s, T: Copy, const N: usize> Scratch<'s, T, N> {
    #[inline(always)]
    pub(crate) fn new(slots: &'s mut [MaybeUninit<T>; N]) -> Self {
        Self { slots, len: 0 }
    }

    /// Writes the next slot and returns its index. Unless it is kept, the next call overwrites it.
    #[inline(always)]
    pub(crate) fn offer(&mut self, value: T, is_kept: bool) -> usize {
        let slot = self.len % N;
        self.slots[slot].write(value);
        self.len += usize::from(is_kept);
        slot
    }

    /// The values that were kept, unless they were so many that some may be overwritten.
    #[inline(always)]
    pub(crate) fn kept(&self) -> Option<&[T]> {
        // SAFETY: `offer` has written each slot before it counted it.
        (self.len < N)
            .then(|| unsafe { core::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) })
    }
}
