//! Laws of keys, repetition and undo.

use alloc::vec::Vec;

use super::{Violation, require};
use crate::{Counters, Game, Legal, Move, Variant};

/// An updated key equals a fresh one. It ignores the counters, and tells other changes apart.
///
/// # Errors
///
/// If the law is broken.
pub fn keys_update<V: Variant>(position: &V) -> Result<(), Violation> {
    let key = position.repetition_key();
    // Where the move number counts turns, only every other one suits the side to move.
    for counters in [Counters::START, Counters::saturating(7, 1002)] {
        let recounted = position.setup().with_counters(counters).build();
        let is_same = recounted.iter().all(|recounted| recounted.repetition_key() == key);
        require!(is_same, at position, "the repetition key depends on the counters");
    }
    let mut seen = alloc::vec![(key, position.clone())];
    for mv in position.legal_moves() {
        let next = mv.play();
        let fresh = next.repetition_key();
        require!(key.after(mv, &next) == fresh, by mv, "the updated key is not the fresh one");
        let mut same_key = seen.iter().filter(|(key, _)| *key == fresh);
        let clash = same_key.find(|(_, other)| !repeats(other, &next));
        require!(clash.is_none(), by mv, "the key is also that of {:?}", clash.map(|it| it.1.fen()));
        seen.push((fresh, next));
    }
    Ok(())
}

/// A [`Game`] counts repetitions rightly, and undo restores all of it, those counts included.
///
/// The game is played from `position`, and retraces its steps wherever it can.
///
/// # Errors
///
/// If the law is broken.
pub fn undo_restores<V: Variant>(position: &V) -> Result<(), Violation> {
    const PLIES: usize = 12;
    let mut game = Game::new(position.clone());
    let mut earlier = Vec::new();
    let mut seen = alloc::vec![position.clone()];
    while earlier.len() < PLIES && game.outcome().is_none() {
        let Some(mv) = retracing_move(&game) else { break };
        earlier.push((game.clone(), mv));
        let played = game.play(mv);
        require!(played.is_ok(), at game.position(), "the game answers {mv} with {played:?}");
        seen.push(game.position().clone());
        let expected = seen.iter().filter(|other| repeats(*other, game.position())).count();
        let counted = game.repetitions() as usize;
        require!(counted == expected, at position, "{counted} repetitions, not {expected}, in {game:?}");
    }
    while let Some((before, mv)) = earlier.pop() {
        let is_restored = game.undo() == Some(mv) && game == before;
        require!(is_restored, at before.position(), "undoing {mv} does not restore the game");
    }
    require!(game.undo().is_none(), at position, "a move is undone that was never played");
    Ok(())
}

/// The way back from this side's last move, or else a move that depends only on the position.
fn retracing_move<V: Variant>(game: &Game<V>) -> Option<Move<V>> {
    let moves = game.position().legal_moves();
    let back = game.moves().nth_back(1).and_then(|last| {
        let way_back = (last.target(), last.origin(), last.role());
        moves.iter().find(|mv| (mv.origin(), mv.target(), mv.role()) == way_back)
    });
    let index = game.position().repetition_key().to_bits().checked_rem(moves.len() as u64)?;
    back.or(moves.get(index as usize)).map(Legal::to_move)
}

/// Whether two positions differ in nothing but their counters.
fn repeats<V: Variant>(one: &V, other: &V) -> bool {
    (one.side(), one.state()) == (other.side(), other.state()) && one.pieces().eq(other.pieces())
}
