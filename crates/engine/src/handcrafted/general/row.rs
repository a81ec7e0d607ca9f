//! A row of small numbers, which are added and multiplied side by side.
//!
//! The compiler would split plain arrays into their numbers, and lose the vector instructions.

use std::ops::{Add, AddAssign, Mul, Sub};

use bytemuck::{Pod, Zeroable};
use wide::{i16x8, i32x4};

use crate::handcrafted::weight::Term;

/// The numbers in one vector.
pub(super) const LANES: usize = 8;

/// So many vectors. A sum may wrap on its way, and still end right.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Row<const N: usize>(pub(super) [i16x8; N]);

impl<const N: usize> Row<N> {
    /// The row that has a 1 in this `lane`, and nothing else.
    pub(super) fn unit(lane: usize) -> Self {
        let mut row = Self::zeroed();
        bytemuck::must_cast_slice_mut::<_, i16>(&mut row.0)[lane] = 1;
        row
    }

    pub(crate) fn lanes(&self) -> &[i16] {
        bytemuck::must_cast_slice(&self.0)
    }

    /// The same, with every number held between 0 and `most`.
    #[inline(always)]
    pub(super) fn clamp(self, most: i16) -> Self {
        self.zip(self, |vector, _| vector.max(i16x8::ZERO).min(i16x8::splat(most)))
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> i32 {
        (0..N).fold(i32x4::ZERO, |sum, index| sum + self.0[index].dot(other.0[index])).reduce_add()
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(i16x8, i16x8) -> i16x8) -> Self {
        for index in 0..N {
            self.0[index] = join(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const N: usize> Term for Row<N> {}

impl<const N: usize> Add for Row<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl<const N: usize> AddAssign for Row<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> Sub for Row<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl<const N: usize> Mul<usize> for Row<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: usize) -> Self {
        self.zip(Self([i16x8::splat(count as i16); N]), Mul::mul)
    }
}

impl<const N: usize> Mul<bool> for Row<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, is_present: bool) -> Self {
        self * usize::from(is_present)
    }
}
