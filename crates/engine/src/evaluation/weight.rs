//! What a feature of a position is worth, early in the game and late.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub};

/// Centipawns with every officer on the board, and with none.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    opening: i32,
    ending: i32,
}

pub(super) const fn w(opening: i32, ending: i32) -> Weight {
    Weight { opening, ending }
}

impl Weight {
    /// The worth when `left` is on the board of the officers' `full` material.
    #[inline(always)]
    pub(super) fn blend(self, left: i32, full: i32) -> i32 {
        let left = left.min(full);
        (self.opening * left + self.ending * (full - left)) / full
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { opening: self.opening + other.opening, ending: self.ending + other.ending }
    }
}

impl Sub for Weight {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { opening: self.opening - other.opening, ending: self.ending - other.ending }
    }
}

impl AddAssign for Weight {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The weight of so many of a feature.
impl Mul<usize> for Weight {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: usize) -> Self {
        Self { opening: self.opening * count as i32, ending: self.ending * count as i32 }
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

impl Sum for Weight {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::default(), Add::add)
    }
}
