//! The best of a few first moves.

use std::time::Instant;

use engine::{Engine, Limits};

use crate::{AnyAnalysis, AnyGame, AnyMove};

impl AnyGame {
    /// As [`analyse_reporting`](Self::analyse_reporting), but only `moves` may come first. There is
    /// no analysis if they are none, or if one is of another position.
    ///
    /// It searches the position after each, in rounds that double the nodes.
    pub fn analyse_among(
        &self,
        moves: &[AnyMove],
        engine: &mut Engine,
        limits: &Limits,
        mut report: impl FnMut(&AnyAnalysis),
    ) -> Option<AnyAnalysis> {
        let (start, started) = (self.position(), Instant::now());
        let games: Vec<_> =
            moves.iter().map(|&mv| Some((mv, after(self, mv)?))).collect::<Option<_>>()?;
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
                round.push(match game.analyse(engine, &each) {
                    Ok(analysis) => {
                        nodes += analysis.nodes();
                        wants_more |= analysis.nodes() >= share;
                        analysis.seen_from(start, &[*mv])
                    }
                    Err(over) => AnyAnalysis::of_ending(start, &[*mv], over.outcome()),
                });
            }
            let leader = round.into_iter().max_by_key(AnyAnalysis::score)?;
            let is_spent = limits.is_stopped()
                || limits.nodes().is_some_and(|limit| nodes >= limit)
                || limits.time().is_some_and(|limit| started.elapsed() >= limit);
            let mut found = if is_spent { best.unwrap_or(leader) } else { leader };
            (found.nodes, found.time) = (nodes, started.elapsed());
            if is_spent || !wants_more {
                return Some(found);
            }
            report(&found);
            (best, share) = (Some(found), share.saturating_mul(2));
        }
    }
}

/// The game after a move. Past an automatic draw, its history starts afresh.
fn after(game: &AnyGame, mv: AnyMove) -> Option<AnyGame> {
    let mut next = game.clone();
    if next.play(mv).is_err() {
        next = mv.play().into();
    }
    (mv.position() == game.position()).then_some(next)
}
