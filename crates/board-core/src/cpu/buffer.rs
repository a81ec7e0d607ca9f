//! Writing a set of moves into a list with few branches.

use core::mem::MaybeUninit;

use smallvec::SmallVec;

use crate::board::Word;

/// Packed moves. Ordinary positions fit inline; any longer list moves to the heap.
pub(crate) type Buffer = SmallVec<[u32; 256]>;

/// Moves written between two tests for the end of a set.
const BATCH: usize = 4;

/// Makes a value and fills it, where the caller will keep it.
///
/// A list is a kilobyte. The compiler spares the copy on its way out only if one call alone has
/// written it.
#[inline(always)]
pub(crate) fn built_in_place<T>(make: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) -> T {
    #[inline(never)]
    fn build<T>(place: &mut MaybeUninit<T>, make: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) {
        fill(place.write(make()));
    }

    let mut place = MaybeUninit::uninit();
    build(&mut place, make, fill);
    // SAFETY: `build` has written it.
    unsafe { place.assume_init() }
}

/// Appends to a [`Buffer`], with its length held in a register until [`finish`](Self::finish).
pub(crate) struct Appender<'a> {
    /// Only reached through this pointer while `slots` is in use, since that may point into it.
    buffer: *mut Buffer,
    slots: *mut u32,
    /// The first `len` slots are initialised.
    len: usize,
    capacity: usize,
    borrow: core::marker::PhantomData<&'a mut Buffer>,
}

impl<'a> Appender<'a> {
    #[inline(always)]
    pub(crate) fn new(buffer: &'a mut Buffer) -> Self {
        let (len, capacity) = (buffer.len(), buffer.capacity());
        let buffer = &raw mut *buffer;
        // SAFETY: the pointer was just made from an exclusive borrow.
        let slots = unsafe { (*buffer).as_mut_ptr() };
        Self { buffer, slots, len, capacity, borrow: core::marker::PhantomData }
    }

    /// Appends `base + stride * bit` for each set bit of `bits`.
    ///
    /// How many targets a unit has is hard to predict, and a loop over them would mispredict its
    /// exit nearly every time. So whole batches are written, and the surplus is not counted.
    #[inline(always)]
    pub(crate) fn extend<W: Word>(&mut self, base: u32, stride: u32, mut bits: W) {
        let count = bits.count_ones() as usize;
        if self.len + count + BATCH > self.capacity {
            // SAFETY: the buffer is exclusively borrowed, and its first `len` slots are initialised.
            *self = Self::new(unsafe { grow(&mut *self.buffer, self.len, count + BATCH) });
        }
        let mut end = self.len;
        loop {
            for _ in 0..BATCH {
                let packed = base.wrapping_add(stride * bits.trailing_zeros());
                // SAFETY: at most `count + BATCH` slots are written, and there is room for them.
                unsafe { self.slots.add(end).write(packed) };
                bits = bits.without_lowest();
                end += 1;
            }
            if bits == W::ZERO {
                break;
            }
        }
        self.len += count;
    }

    #[inline(always)]
    pub(crate) fn finish(self) {
        // SAFETY: the buffer is exclusively borrowed, and its first `len` slots are initialised.
        unsafe { (*self.buffer).set_len(self.len) }
    }
}

/// # Safety
///
/// The first `len` slots of `buffer` must be initialised.
#[cold]
unsafe fn grow(buffer: &mut Buffer, len: usize, more: usize) -> &mut Buffer {
    // SAFETY: the caller promises it.
    unsafe { buffer.set_len(len) };
    buffer.reserve(more);
    buffer
}
