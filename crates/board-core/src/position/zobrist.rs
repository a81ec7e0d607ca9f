//! Zobrist keys.

use core::iter::Sum;
use core::ops::{Add, Sub};

use crate::{Geometry, Legal, MoveKind, Piece, Square, State, UnitKind, Variant};

/// A 64-bit hash of a position: the sum of a random-looking number for each of its features.
///
/// Features are added rather than XORed, so that two like units on a square do not cancel. The
/// values are not stable between releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    /// The key of nothing.
    pub const ZERO: Self = Self(0);

    /// The key of a feature that a game names. Compute it in a constant.
    pub const fn feature(name: &str) -> Self {
        let (mut seed, mut rest) = (0, name.as_bytes());
        while let [byte, tail @ ..] = rest {
            seed = mix(seed ^ *byte as u64);
            rest = tail;
        }
        Self(seed)
    }

    /// The key of one value of this feature.
    #[must_use]
    #[inline(always)]
    pub const fn with_value(self, value: u64) -> Self {
        Self(mix(self.0 ^ value))
    }

    /// The key as a number.
    #[inline(always)]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn unit<G: Geometry, R: UnitKind>((square, piece): (Square<G>, Piece<R>)) -> Self {
        let index = square.index() << 8 | piece.role().index() << 1 | piece.color() as usize;
        Self(mix(index as u64))
    }

    #[inline(always)]
    fn side(position: &impl Variant) -> Self {
        const WHITE: Key = Key::feature("White to move");
        position.side().pick(WHITE, Self::ZERO)
    }

    pub(crate) fn of<V: Variant>(position: &V) -> Self {
        let units: Self = position.pieces().map(Self::unit).sum();
        units + position.state().key() + Self::side(position)
    }

    /// Updates a [repetition key](Variant::repetition_key) for a turn in which no unit moved, such
    /// as a search's null move.
    #[must_use]
    #[inline(always)]
    pub fn after_pass<V: Variant>(self, before: &V, next: &V) -> Self {
        let key = self - Self::side(before) + Self::side(next);
        if next.has_state_of(before) {
            key
        } else {
            key - before.state().key() + next.state().key()
        }
    }

    /// Updates a [repetition key](Variant::repetition_key) for `mv`, which led to `next`.
    #[must_use]
    #[inline(always)]
    pub fn after<V: Variant>(self, mv: Legal<'_, V>, next: &V) -> Self {
        let side = mv.position().side();
        let mut key = self.after_pass(mv.position(), next);
        if let Some(role) = mv.role() {
            let arrived = mv.promotion().unwrap_or(role);
            key = key - Self::unit((mv.origin(), role.of(side)));
            key = key + Self::unit((mv.target(), arrived.of(side)));
        }
        if mv.is_capture() {
            key = key - mv.sum_of_captured(Self::unit);
        }
        if mv.kind() == MoveKind::Castle {
            let castled = V::castled(mv, next);
            let moved = |unit, from, to| Self::unit((to, unit)) - Self::unit((from, unit));
            if let Some(king) = mv.role().filter(|_| castled.king_target != mv.target()) {
                key = key + moved(king.of(side), mv.target(), castled.king_target);
            }
            if let Some(partner) = castled.partner {
                key = key + moved(partner, castled.partner_origin, castled.partner_target);
            }
        }
        key
    }
}

/// One step of SplitMix64. It is as cheap as a table that misses the cache, and fits any board.
#[inline(always)]
const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl Add for Key {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Key {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Sum for Key {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(keys: I) -> Self {
        keys.fold(Self::ZERO, Add::add)
    }
}
