//! The engine against itself, under definitions that it was never taught.

use anyhow::{Context, Result};
use board_core::Game;
use engine::{Engine, Limits};
use fairy::{Large, Position};

use crate::random;

/// Plays a game of each shipped definition and of some random ones, and counts the moves.
pub(crate) fn play(definitions: u64, plies: usize, seed: u64) -> Result<usize> {
    let mut engine = Engine::new().with_memory(1).with_threads(2);
    random::shipped_and_random(definitions, seed).try_fold(0, |count, rules| {
        let text = rules?.to_string();
        let mut game = Game::new(Position::<Large>::start(text.parse()?));
        while game.moves().len() < plies && game.outcome().is_none() {
            let analysis =
                engine.analyse(&game, &Limits::default().with_nodes(300)).context(text.clone())?;
            game.play(analysis.best()[0]).context(text.clone())?;
        }
        Ok(count + game.moves().len())
    })
}
