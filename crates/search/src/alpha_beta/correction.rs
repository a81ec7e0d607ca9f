//! Correction history: by how much the evaluation has been wrong before in like positions.
//!
//! Positions are alike if they have the same Pawns, or the same squares for one side's other units.

use std::fmt;
use std::hash::{Hash, Hasher};

use board_core::{Color, UnitKind, Variant};

use super::history::add_with_gravity;
use super::params::*;
use super::value::Value;

const SLOTS: usize = 1 << 15;

/// A score for each hashed likeness and side to move, which grows with the search's value less the
/// evaluation.
pub(super) struct CorrectionHistory(Box<[i16; SLOTS]>);

impl CorrectionHistory {
    pub(super) const BYTES: usize = SLOTS * size_of::<i16>();

    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// What to add to the position's evaluation.
    #[inline(always)]
    pub(super) fn of<V: Variant>(&self, position: &V) -> Value {
        let [pawns, white, black] = slots(position).map(|slot| i32::from(self.0[slot]));
        (CORRECTION_BY_PAWNS * pawns + CORRECTION_BY_OFFICERS * (white + black)) / HISTORY_LIMIT
    }

    /// Notes that a search of this depth found the position worth `error` more than its corrected
    /// evaluation.
    #[inline(always)]
    pub(super) fn update<V: Variant>(&mut self, position: &V, error: Value, depth: i32) {
        let bonus = (error * depth * CORRECTION_RATE / 16).clamp(-CORRECTION_STEP, CORRECTION_STEP);
        for slot in slots(position) {
            add_with_gravity(&mut self.0[slot], bonus);
        }
    }
}

#[inline(always)]
fn slots<V: Variant>(position: &V) -> [usize; 3] {
    let pawns = Color::ALL.map(|side| position.squares_of(V::Role::PAWN.of(side)));
    let others = |side: Color| position.occupied_by(side).without(pawns[side as usize]);
    [slot((pawns[0], pawns[1])), slot(others(Color::White)), slot(others(Color::Black))]
        .map(|slot| slot ^ position.side() as usize)
}

#[inline(always)]
fn slot(likeness: impl Hash) -> usize {
    let mut hasher = WordHasher(0);
    likeness.hash(&mut hasher);
    (hasher.finish() >> (u64::BITS - SLOTS.ilog2())) as usize
}

/// Hashes bitboards of either width, alike on every machine. Its high bits are the good ones.
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    #[inline(always)]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64);
        self.write_u64((word >> 64) as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl fmt::Debug for CorrectionHistory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CorrectionHistory").finish_non_exhaustive()
    }
}
