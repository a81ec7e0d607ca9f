//! `go perft`, in the form that other move generators give it.

use std::io;

use any_game::AnyPosition;
use any_game::engine::Stop;

use super::{complain, say};

/// Gives the count after each legal move, and the total unless it is stopped first.
pub(super) fn divide(position: &AnyPosition, depth: u8, stop: &Stop) -> io::Result<()> {
    let mut total = u128::from(depth == 0);
    for mv in position.legal_moves().iter().filter(|_| depth > 0) {
        let Some(count) = mv.play().perft_unless(depth - 1, &|| stop.is_raised()) else {
            return complain("perft was stopped");
        };
        say(format_args!("{}: {count}", mv.uci()))?;
        total += count;
    }
    say(format_args!("\nNodes searched: {total}\n"))
}
