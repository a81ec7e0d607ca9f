//! The board size as a type.

use core::fmt::Debug;
use core::hash::Hash;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::movements::Tables;

/// A board of `N` files and `N` ranks. It is a [`Geometry`] for `N` from 3 to 11.
///
/// Squares of different sizes do not mix:
///
/// ```compile_fail,E0308
/// use board_core::{Size, Square};
///
/// let square: Square<Size<8>> = Square::<Size<7>>::A1;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size<const N: usize>;

/// A supported board size. Sealed: the sizes are [`Size<3>`] to [`Size<11>`].
pub trait Geometry: Layout + Tables + Copy + Debug + Default + Ord + Hash + Send + Sync {
    /// The number of files, and of ranks.
    const N: usize = Self::SIDE as usize;
    /// The number of squares.
    const SQUARES: usize = Self::N * Self::N;
}

/// How a size is laid out in memory: square `rank * N + file` is that bit of one word.
pub trait Layout: 'static {
    /// `u64` up to 8×8, and `u128` above.
    type Word: Word;
    /// A word for each bit of a word, so that a masked square indexes it with no bounds check.
    type PerSquare: AsRef<[Self::Word]> + Clone + Debug + Send + Sync;
    const SIDE: u8;
    const FULL: Self::Word;
    const FILE_A: u128;
}

/// The integer behind a bitboard.
#[allow(unreachable_pub, reason = "it bounds a type of `Layout`, which Rust 1.88 overlooks")]
pub trait Word:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const BITS: u32;
    fn narrow(wide: u128) -> Self;
    fn widen(self) -> u128;
    fn count_ones(self) -> u32;
    fn trailing_zeros(self) -> u32;
    fn without_lowest(self) -> Self;
    /// The word with only this bit set.
    fn bit(index: usize) -> Self;
}

const WIDE_BITS: &[u128; 128] = &{
    let (mut bits, mut index) = ([0; 128], 0);
    while index < 128 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as $word
            }
            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }
            #[inline(always)]
            fn count_ones(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline(always)]
            fn bit(index: usize) -> Self {
                // A shift across two registers takes longer than a look-up.
                if Self::BITS > 64 { Self::narrow(WIDE_BITS[index]) } else { 1 << index }
            }
        }
    )*};
}
words!(u64, u128);

/// Calls a macro with every size and its word.
macro_rules! for_each_size {
    ($then:ident) => {
        $then!(3: u64, 4: u64, 5: u64, 6: u64, 7: u64, 8: u64, 9: u128, 10: u128, 11: u128);
    };
}
pub(crate) use for_each_size;

macro_rules! layouts {
    ($($n:literal: $word:ty),*) => {$(
        impl Geometry for Size<$n> {}

        impl Layout for Size<$n> {
            type Word = $word;
            type PerSquare = [$word; <$word>::BITS as usize];
            const SIDE: u8 = $n;
            const FULL: $word = <$word>::MAX >> (<$word>::BITS - $n * $n);
            // The full board is the first rank times the a-file.
            const FILE_A: u128 = ((1 << ($n * $n)) - 1) / ((1 << $n) - 1);
        }
    )*};
}
for_each_size!(layouts);
