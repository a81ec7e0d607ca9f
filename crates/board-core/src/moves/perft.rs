//! Counting the game tree.

use super::generator::count_on;
use crate::Variant;
use crate::cpu::{Cpu, Job, dispatch};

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
        2 => position.count_replies(),
        _ => {
            let moves = position.legal_moves();
            moves.iter().map(|mv| perft(&mv.play(), depth - 1)).fold(0, u64::saturating_add)
        }
    }
}

/// Perft at depth 2, where nearly all the time of a deeper one goes.
///
/// It enters the CPU path once for all the moves, and so plays them with its instructions too.
#[inline(always)]
pub fn count_replies<V: Variant>(position: &V) -> u64 {
    dispatch(Replies(position))
}

struct Replies<'p, V>(&'p V);

impl<V: Variant> Job for Replies<'_, V> {
    type Output = u64;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> u64 {
        let (moves, mut replies) = (self.0.legal_moves(), 0);
        for mv in moves.iter() {
            replies += count_on(cpu, &mv.play()) as u64;
        }
        replies
    }
}
