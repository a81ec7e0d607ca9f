//! Watching the main line for a draw by rule, in a game that has such rules.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use board_core::{Color, Draw, Key, Move, Outcome, Variant};

/// Keys cost more than playing a move does, so they are made only once a repetition is likely.
pub(super) struct Draws<V: Variant> {
    /// The rule that has drawn the last position.
    pub outcome: Option<Outcome>,
    /// Whether a move has been played after a draw.
    pub is_passed: bool,
    /// Occurrences by a short hash of the occupied squares. No position has occurred more often.
    upper_bounds: [u8; 256],
    /// Exact occurrences, of the positions before `counted`.
    occurrences: HashMap<Key, u32>,
    counted: V,
    /// The moves from there.
    uncounted: Vec<Move<V>>,
}

impl<V: Variant> Draws<V> {
    pub(super) fn new(start: &V) -> Self {
        /// Few games are longer.
        const USUAL_PLIES: usize = 160;
        let mut draws = Self {
            outcome: None,
            is_passed: false,
            upper_bounds: [0; 256],
            occurrences: HashMap::new(),
            counted: start.clone(),
            uncounted: Vec::with_capacity(if start.draws_by_rule() { USUAL_PLIES } else { 0 }),
        };
        if start.draws_by_rule() {
            draws.reach(start);
        }
        draws
    }

    /// Takes a move of the main line, and the position after it.
    #[inline]
    pub(super) fn play(&mut self, mv: Move<V>, position: &V) {
        self.uncounted.push(mv);
        self.reach(position);
    }

    #[inline]
    fn reach(&mut self, position: &V) {
        let occupied = (position.occupied_by(Color::White), position.occupied_by(Color::Black));
        let hash = BuildHasherDefault::<ShortHash>::default().hash_one(occupied);
        let bound = &mut self.upper_bounds[hash as usize];
        *bound = bound.saturating_add(1);
        let is_fivefold = *bound >= 5 && self.count_exactly() >= 5;
        // To ask every position for its outcome would run the generator a second time.
        let may_be_drawn =
            position.counters().clock() >= 150 || position.is_insufficient_material();
        let fivefold = is_fivefold.then_some(Outcome::Draw(Draw::FivefoldRepetition));
        self.outcome = may_be_drawn.then(|| position.outcome()).flatten().or(fivefold);
    }

    /// How often the last position has occurred.
    #[cold]
    fn count_exactly(&mut self) -> u32 {
        let mut key = self.counted.repetition_key();
        for mv in self.uncounted.drain(..) {
            *self.occurrences.entry(key).or_default() += 1;
            let before = self.counted.clone();
            let mv = before.legal(mv).expect("the move has been played here");
            self.counted = mv.play();
            key = key.after(mv, &self.counted);
        }
        1 + self.occurrences.get(&key).unwrap_or(&0)
    }
}

/// A multiplicative hash of a few words.
#[derive(Default)]
struct ShortHash(u64);

impl Hasher for ShortHash {
    fn finish(&self) -> u64 {
        self.0 >> 56
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(32) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}
