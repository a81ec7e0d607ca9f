//! Tables of what a movement reaches on an empty board.

use super::for_each_size;
use crate::{Bitboard, Geometry, Size, Square, Step};

/// What some steps reach from each square of an empty board, computed at compile time.
///
/// ```
/// use board_core::attacks::Pattern;
/// use board_core::{Size, Square, Step};
///
/// static DABBABA: Pattern<Size<8>> = Pattern::<Size<8>>::leaps(&[
///     Step::new(2, 0), Step::new(-2, 0), Step::new(0, 2), Step::new(0, -2),
/// ]);
/// assert_eq!(DABBABA.at(Square::A1), [Square::C1, Square::A3].into_iter().collect());
/// ```
#[derive(Clone, Debug)]
pub struct Pattern<G: Geometry>(G::PerSquare);

impl<G: Geometry> Pattern<G> {
    /// The squares reached from `from`.
    #[inline(always)]
    pub fn at(&self, from: Square<G>) -> Bitboard<G> {
        Bitboard(self.0.as_ref()[from.index()])
    }
}

macro_rules! constructors {
    ($($n:literal: $word:ty),*) => {$(
        impl Pattern<Size<$n>> {
            /// Any one of `steps`.
            pub const fn leaps(steps: &[Step]) -> Self {
                Self::rides(steps, 1)
            }

            /// Any one of `steps`, repeated up to `range` times.
            pub const fn rides(steps: &[Step], range: u8) -> Self {
                let mut table = [0; <$word>::BITS as usize];
                let mut square = 0;
                while square < $n * $n {
                    table[square] = reach($n, square, steps, range) as $word;
                    square += 1;
                }
                Self(table)
            }

            /// For each square, all that the movement reaches from a King's neighbourhood there.
            pub(super) const fn around(&self, king: &Self) -> Self {
                let mut table = [0; <$word>::BITS as usize];
                let mut square = 0;
                while square < $n * $n {
                    let mut near = king.0[square];
                    if $n >= 4 && (square == $n / 2 || square == $n * ($n - 1) + $n / 2) {
                        near |= if $n == 4 { 0b1 } else { 0b10001 } << (square - 2);
                    }
                    while near != 0 {
                        table[square] |= self.0[near.trailing_zeros() as usize];
                        near &= near - 1;
                    }
                    square += 1;
                }
                Self(table)
            }
        }
    )*};
}
for_each_size!(constructors);

/// The squares of an `n`×`n` board that up to `range` repeats of one of `steps` reach.
pub(crate) const fn reach(n: usize, from: usize, mut steps: &[Step], range: u8) -> u128 {
    let mut reached = 0;
    while let [step, rest @ ..] = steps {
        let (mut file, mut rank, mut taken) = (from % n, from / n, 0);
        while taken < range {
            file = file.wrapping_add_signed(step.files as isize);
            rank = rank.wrapping_add_signed(step.ranks as isize);
            if file >= n || rank >= n {
                break;
            }
            reached |= 1 << (rank * n + file);
            taken += 1;
        }
        steps = rest;
    }
    reached
}
