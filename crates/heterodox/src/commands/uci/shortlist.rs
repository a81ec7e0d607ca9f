//! `go searchmoves`: the best of a few first moves.

use std::time::Instant;

use board_core::{Game, Move};
use engine::{Engine, Limits};

use crate::forecast::Forecast;
use crate::games::Playable;

/// Searches the position after each of `moves`, in rounds that double the nodes for each.
///
/// Returns the best of the last whole round and the nodes spent, or nothing if there are no moves.
pub(super) fn search<V: Playable>(
    engine: &mut Engine,
    game: &Game<V>,
    moves: &[Move<V>],
    limits: &Limits,
    report: impl Fn(&Forecast<V>, u64),
) -> Option<(Forecast<V>, u64)> {
    let (start, started) = (*game.position(), Instant::now());
    let games: Vec<_> =
        moves.iter().map(|&mv| Some((mv, after(game, mv)?))).collect::<Option<_>>()?;
    let (mut best, mut nodes, mut share) = (None, 0, 1_u64);
    loop {
        let (mut round, mut wants_more) = (Vec::new(), false);
        for (mv, game) in &games {
            let nodes_left = limits.nodes().unwrap_or(u64::MAX).saturating_sub(nodes);
            let time_left = limits.time().map(|time| time.saturating_sub(started.elapsed()));
            let depth_left = limits.depth().map(|depth| depth.saturating_sub(1));
            let each = limits.clone().with_nodes(share.min(nodes_left));
            let each = time_left.into_iter().fold(each, Limits::with_time);
            let each = depth_left.into_iter().fold(each, Limits::with_depth);
            round.push(match engine.analyse(game, &each) {
                Ok(analysis) => {
                    nodes += analysis.nodes();
                    wants_more |= analysis.nodes() >= share;
                    Forecast::from(&analysis).seen_from(start, &[*mv])
                }
                Err(over) => Forecast::ending(start, &[*mv], over.outcome()),
            });
        }
        let leader = round.into_iter().max_by_key(|forecast| forecast.score)?;
        let is_spent = limits.is_stopped()
            || limits.nodes().is_some_and(|limit| nodes >= limit)
            || limits.time().is_some_and(|limit| started.elapsed() >= limit);
        if is_spent {
            return Some((best.unwrap_or(leader), nodes));
        } else if !wants_more {
            return Some((leader, nodes));
        }
        report(&leader, nodes);
        (best, share) = (Some(leader), share.saturating_mul(2));
    }
}

/// The game after a move. Past an automatic draw, its history starts afresh.
fn after<V: Playable>(game: &Game<V>, mv: Move<V>) -> Option<Game<V>> {
    let mut next = game.clone();
    if next.play(mv).is_err() {
        next = Game::new(game.position().legal(mv).ok()?.play());
    }
    Some(next)
}
