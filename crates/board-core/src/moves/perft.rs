//! Counting the game tree.

use crate::Variant;

/// The number of sequences of exactly `depth` legal moves. Draws by rule do not stop them.
///
/// The last ply is counted, not played. The count stops at `u64::MAX`. The recursion takes about
/// a kilobyte of stack for each ply.
///
/// ```
/// # use board_core::perft;
/// # use los_alamos::Position;
/// assert_eq!(perft(&Position::default(), 3), 1_212);
/// ```
pub fn perft<V: Variant>(position: &V, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        2 => position.legal_moves().iter().map(|mv| mv.play().count_moves() as u64).sum(),
        _ => {
            let moves = position.legal_moves();
            moves.iter().map(|mv| perft(&mv.play(), depth - 1)).fold(0, u64::saturating_add)
        }
    }
}
