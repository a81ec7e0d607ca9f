//! When the engine takes a draw.

use engine::Score;

use crate::{AnyAnalysis, AnyGame};

/// Plies after which a level game is long enough to call a draw.
const LONG_GAME: usize = 60;

impl AnyAnalysis {
    /// Whether the engine, as the opponent, takes a draw that the player to move in `game` offers.
    ///
    /// It does if it is a Pawn down, if after 60 plies it is not a quarter of a Pawn up, or if
    /// nobody can mate.
    pub fn accepts_draw(&self, game: &AnyGame) -> bool {
        let centipawns = if game.plies() >= LONG_GAME { -25 } else { 100 };
        self.position().is_insufficient_material() || self.score() >= Score::Centipawns(centipawns)
    }

    /// Whether the engine, as the player to move in `game`, claims a draw and does not play on.
    pub fn claims_draw(&self, game: &AnyGame) -> bool {
        game.claimable_draw().is_some() && self.score() <= Score::Centipawns(0)
    }
}
