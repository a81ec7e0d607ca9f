//! The two counters at the end of a FEN.

use core::hint::select_unpredictable;

use crate::Color;

/// The fifty-move clock and the move number. In play, both stop at [`LIMIT`](Self::LIMIT).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counters {
    clock: u32,
    move_number: u32,
}

impl Counters {
    /// The largest value of either counter.
    pub const LIMIT: u32 = 1_000_000_000;
    /// The counters before the first move.
    pub const START: Self = Self { clock: 0, move_number: 1 };

    /// The counters with these values, unless one is past the limit. Move number 0 reads as 1.
    pub const fn new(clock: u32, move_number: u32) -> Option<Self> {
        if clock > Self::LIMIT || move_number > Self::LIMIT {
            return None;
        }
        Some(Self { clock, move_number: if move_number == 0 { 1 } else { move_number } })
    }

    /// The counters with these values, or the nearest that they can have.
    #[inline(always)]
    pub fn saturating(clock: u32, move_number: u32) -> Self {
        Self { clock: clock.min(Self::LIMIT), move_number: move_number.clamp(1, Self::LIMIT) }
    }

    /// The plies since the last capture or Pawn move, or in some games the turns.
    #[inline(always)]
    pub const fn clock(self) -> u32 {
        self.clock
    }

    /// The move number. It starts at 1. Where [sides alternate](crate::Variant::sides_alternate) it
    /// grows after each move of the Black side, and elsewhere after each turn.
    #[inline(always)]
    pub const fn move_number(self) -> u32 {
        self.move_number
    }

    /// Where sides alternate, and turn *n* has *n* plies: the number of the turn that holds the next
    /// ply, which is `side`'s, and the plies that are left in it.
    #[inline]
    pub fn series(self, side: Color) -> (u32, u32) {
        let ply = u64::from(2 * self.move_number - side.pick(1, 0));
        // Series n ends with ply n(n + 1)/2, so n is the square root of 2 × ply, rounded.
        let number = (8 * ply).isqrt().div_ceil(2);
        (number as u32, (number * (number + 1) / 2 + 1 - ply) as u32)
    }

    /// The counters after `side` has moved, where sides alternate.
    #[must_use]
    #[inline(always)]
    pub fn after(self, side: Color, resets_clock: bool) -> Self {
        let next = |count: u32, step: u32| count + (step & u32::from(count < Self::LIMIT));
        Self {
            clock: select_unpredictable(resets_clock, 0, next(self.clock, 1)),
            move_number: next(self.move_number, side.pick(0, 1)),
        }
    }
}

impl Default for Counters {
    fn default() -> Self {
        Self::START
    }
}
