//! `go perft`, in the form that other move generators give it.

use std::io;

use any_game::AnyPosition;
use any_game::engine::Stop;

use super::{complain, say};

pub(super) const MAX_DEPTH: u8 = 32;
/// A count of this depth takes too little time to need stopping.
const UNSTOPPABLE_DEPTH: u8 = 3;

/// Gives the count after each legal move, and the total unless it is stopped first.
pub(super) fn divide(position: &AnyPosition, depth: u8, stop: &Stop) -> io::Result<()> {
    let mut total = u128::from(depth == 0);
    for mv in position.legal_moves().iter().filter(|_| depth > 0) {
        let Some(count) = count(&mv.play(), depth - 1, stop) else {
            return complain("perft was stopped");
        };
        say(format_args!("{}: {count}", mv.uci()))?;
        total += count;
    }
    say(format_args!("\nNodes searched: {total}\n"))
}

fn count(position: &AnyPosition, depth: u8, stop: &Stop) -> Option<u128> {
    if depth <= UNSTOPPABLE_DEPTH {
        return Some(position.perft(depth).into());
    }
    let moves = (!stop.is_raised()).then(|| position.legal_moves())?;
    moves.iter().map(|mv| count(&mv.play(), depth - 1, stop)).sum()
}
