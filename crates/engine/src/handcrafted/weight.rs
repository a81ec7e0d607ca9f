//! What a feature of a position is worth, early in the game and late.

use std::ops::{Add, AddAssign, Mul, Sub};

use bytemuck::{Pod, Zeroable};

/// What a feature adds to a sum: a [`Weight`], or a row of the general network.
///
/// Structs of terms are cast from flat lists. One that goes in an array must be [`Pod`], which a
/// generic struct can be only if it is packed.
pub(crate) trait Term:
    Pod
    + Add<Output = Self>
    + AddAssign
    + Sub<Output = Self>
    + Mul<usize, Output = Self>
    + Mul<bool, Output = Self>
{
}

impl Term for Weight {}

/// Centipawns with every officer on the board, and with none.
///
/// They are the two halves of one number, so that one instruction adds or multiplies both.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weight(i64);

pub(crate) const fn w(opening: i32, ending: i32) -> Weight {
    Weight(((ending as i64) << 32) + opening as i64)
}

impl Weight {
    /// The worth when `left` is on the board of the officers' `full` material.
    #[inline(always)]
    pub(crate) fn blend(self, left: i32, full: i32) -> i32 {
        let (left, opening) = (left.min(full), self.0 as i32);
        let ending = ((self.0 - i64::from(opening)) >> 32) as i32;
        (opening * left + ending * (full - left)) / full
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Weight {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Weight {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// The weight of so many of a feature.
impl Mul<usize> for Weight {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: usize) -> Self {
        Self(self.0 * count as i64)
    }
}

/// The weight of a feature if it is present.
impl Mul<bool> for Weight {
    type Output = Self;

    #[inline(always)]
    fn mul(self, is_present: bool) -> Self {
        self * usize::from(is_present)
    }
}
