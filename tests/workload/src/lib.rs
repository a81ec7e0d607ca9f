//! The positions and criterion benchmarks that every variant crate shares.

#[cfg(feature = "criterion")]
mod suite;

use board_core::{Key, Variant};
#[cfg(feature = "criterion")]
pub use suite::run;

/// `count` positions from seeded random games of up to 100 plies, shuffled.
///
/// One repeated position would only train the branch predictor, and so would a game in order.
pub fn mixed_positions<V: Variant>(rules: V::Rules, count: usize) -> Vec<V> {
    const SEED: Key = Key::feature("mixed positions");
    let mut draws = (0..).map(|index| SEED.with_value(index).to_bits() as usize);
    let mut positions = Vec::with_capacity(count);
    while positions.len() < count {
        let game = std::iter::successors(Some(V::start(rules.clone())), |position| {
            // Sorted, so that the games do not depend on the generator's order.
            let mut moves: Vec<_> = position.legal_moves().iter().collect();
            moves.sort_by_cached_key(|mv| mv.uci());
            Some(moves[draws.next()?.checked_rem(moves.len())?].play())
        });
        positions.extend(game.take(100.min(count - positions.len())));
    }
    positions.sort_by_cached_key(|_| draws.next());
    positions
}
