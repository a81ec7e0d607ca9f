//! Random playouts from the start, until no move is left or a cap is reached.

use std::hint::black_box;

use board_core::{Key, Variant};

/// About as long as a tree search lets a playout run.
const CAP: u64 = 200;

/// The plies of `games` playouts. `step` plays the move that some random bits choose, if there is one.
pub(crate) fn plies<P: Clone>(start: &P, games: u32, step: impl Fn(&mut P, u64) -> bool) -> u64 {
    const SEED: Key = Key::feature("playouts");
    let mut plies = 0;
    for _ in 0..games {
        let (mut position, last) = (black_box(start).clone(), plies + CAP);
        while plies < last && step(&mut position, SEED.with_value(plies).to_bits()) {
            plies += 1;
        }
        black_box(&position);
    }
    plies
}

#[inline(always)]
pub(crate) fn random_move<V: Variant>(position: &mut V, bits: u64) -> bool {
    let Some(mv) = position.random_move(bits) else { return false };
    *position = mv.play();
    true
}
