//! Correction history: by how much the evaluation has been wrong before, with the Pawns standing as they do now.
//!
//! One set of weights serves every rule set, so it has faults that last as long as a structure.

use std::fmt;
use std::hash::{Hash, Hasher};

use board_core::{Key, UnitKind, Variant};

use super::params::{CORRECTION_DIVISOR, CORRECTION_LIMIT, CORRECTION_MAX_WEIGHT};
use super::value::Value;

const SLOTS: usize = 1 << 14;
/// A slot counts in this fraction of a centipawn.
const GRAIN: i32 = 64;

/// A running mean of the search's value less the evaluation, for each hashed structure and side.
pub(super) struct CorrectionHistory(Box<[i16; SLOTS]>);

impl CorrectionHistory {
    pub(super) const BYTES: usize = SLOTS * size_of::<i16>();

    pub(super) fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the lengths are the same"))
    }

    /// What to add to the position's evaluation.
    #[inline(always)]
    pub(super) fn of<V: Variant>(&self, position: &V) -> Value {
        i32::from(self.0[slot(position)]) / GRAIN
    }

    /// Notes that a search of this depth found the position worth `error` more than its evaluation.
    pub(super) fn update<V: Variant>(&mut self, position: &V, error: Value, depth: i32) {
        let mean = &mut self.0[slot(position)];
        let gap = error.clamp(-CORRECTION_LIMIT, CORRECTION_LIMIT) * GRAIN - i32::from(*mean);
        *mean += (gap * (depth + 1).min(CORRECTION_MAX_WEIGHT) / CORRECTION_DIVISOR) as i16;
    }
}

#[inline(always)]
fn slot<V: Variant>(position: &V) -> usize {
    let mut hasher = WordHasher(Key::ZERO);
    for side in [position.side(), !position.side()] {
        position.squares_of(V::Role::PAWN.of(side)).hash(&mut hasher);
    }
    hasher.finish() as usize % SLOTS
}

/// Hashes bitboards of either width, alike on every machine.
struct WordHasher(Key);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.with_value(word);
    }

    #[inline(always)]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64);
        self.write_u64((word >> 64) as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.to_bits()
    }
}

impl fmt::Debug for CorrectionHistory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CorrectionHistory").finish_non_exhaustive()
    }
}
