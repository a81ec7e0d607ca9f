//! From a [`Game`] to its record, and back.

use board_core::{Draw, Game, MoveError, Outcome, Variant, Win};

use super::{GameResult, Record, termination};

/// The game's moves and result. A `Termination` tag names an ending that the players made.
impl<V: Variant> From<&Game<V>> for Record<V> {
    fn from(game: &Game<V>) -> Self {
        let mut record = Self::new(game.start().clone());
        for mv in game.moves() {
            record.extend_mainline(mv);
        }
        if let Some(outcome) = game.outcome() {
            record.set_result(outcome.into());
            if game.position().outcome().is_none() {
                record.tags.add(termination::TAG, &outcome.to_string());
            }
        }
        record
    }
}

impl<V: Variant> Record<V> {
    /// The main line as a game, ended as the record says.
    ///
    /// Unless the `Termination` tag says otherwise, a win that the board does not show is a
    /// resignation, and such a draw is a claim if one is allowed and else an agreement.
    ///
    /// # Errors
    ///
    /// If the record goes on after a repetition has won the game, which some defined games allow.
    pub fn to_game(&self) -> Result<Game<V>, MoveError<V>> {
        let mut game = Game::new(self.start().clone());
        self.mainline().try_for_each(|ply| game.play_on(ply.to_move()))?;

        let termination = self.tag(termination::TAG).unwrap_or_default().to_lowercase();
        let says = |word: &dyn ToString| termination.contains(&word.to_string());
        let result = self.result();
        let ending = match result.winner() {
            Some(winner) if says(&Win::Forfeit) => Outcome::Win(winner, Win::Forfeit),
            Some(winner) => Outcome::Win(winner, Win::Resignation),
            None if result == GameResult::Unknown => return Ok(game),
            None if says(&Draw::Agreement) => Outcome::Draw(Draw::Agreement),
            None => Outcome::Draw(game.claimable_draw().unwrap_or(Draw::Agreement)),
        };
        // This is refused only where the board has ended the game, and then the board decides.
        let _ = game.end(ending);
        Ok(game)
    }
}
