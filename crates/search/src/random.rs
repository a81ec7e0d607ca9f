//! Chance that a seed repeats, on any machine.
//!
//! Nothing here is made from a [`Key`](board_core::Key), from a move's bits or from the order of
//! listed moves, since a release may change any of those.

use board_core::{Legal, Move, MoveKind, UnitKind, Variant};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// The root of a tree of seeds. What a branch gives does not depend on which others were taken.
#[derive(Clone, Copy, Debug)]
pub struct Seed(u64);

impl Seed {
    /// The root for a number that a user gives.
    pub fn new(seed: u64) -> Self {
        Self(0).branch(seed)
    }

    /// A seed of its own for each `name`, such as a game's number.
    #[must_use]
    #[inline]
    pub fn branch(self, name: u64) -> Self {
        Self(Self(self.0 ^ name).stream().bits())
    }

    /// A seed of its own for each text, such as a FEN.
    #[must_use]
    pub fn for_text(self, text: &str) -> Self {
        text.bytes().fold(self, |seed, byte| seed.branch(byte.into()))
    }

    /// A seed of its own for each move.
    #[must_use]
    pub(crate) fn for_move<V: Variant>(self, mv: Move<V>) -> Self {
        self.branch(u32::from_le_bytes(stable_name(mv)).into())
    }

    /// The seed's random numbers.
    #[inline]
    pub fn stream(self) -> Random {
        Random(SplitMix64::seed_from_u64(self.0))
    }
}

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub struct Random(SplitMix64);

impl Random {
    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// One of the position's moves, if it has any.
    pub fn legal_move<'p, V: Variant>(&mut self, position: &'p V) -> Option<Legal<'p, V>> {
        let seed = Seed(self.bits());
        position.legal_moves().iter().max_by_key(|&mv| seed.for_move(*mv).0)
    }
}

/// Four bytes that name a move in every release: origin, target, the mover's letter, and the
/// letter that it promotes to or else a number for the move's kind.
pub fn stable_name<V: Variant>(mv: Move<V>) -> [u8; 4] {
    let letter = |role: V::Role| role.letter() as u8;
    let kind = match mv.kind() {
        MoveKind::Promotion(role) => letter(role),
        MoveKind::DoubleStep => 1,
        MoveKind::EnPassant => 2,
        MoveKind::Castle => 3,
        _ => 0,
    };
    [mv.origin().index() as u8, mv.target().index() as u8, mv.role().map_or(0, letter), kind]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_is_splitmix64() {
        // The first numbers of Sebastiano Vigna's splitmix64.c, from the state 1234567.
        let mut random = Seed(1_234_567).stream();
        let expected = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!([(); 3].map(|()| random.bits()), expected);
    }

    #[test]
    fn seed_and_name_cannot_be_swapped() {
        let first = |seed, name| Seed::new(seed).branch(name).stream().bits();
        assert_ne!(first(1, 2), first(2, 1));
    }
}
