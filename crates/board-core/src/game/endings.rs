//! How a game ends: by the board, or by what its players declare.

use super::Game;
use crate::{Color, Draw, Move, Outcome, Variant, Win};

/// Why a game cannot be ended that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// It has ended already.
    #[error("the game is over: {0}")]
    Over(Outcome),
    /// The rules allow no claim here.
    #[error("there is no draw to claim")]
    NoClaim,
    /// Only the board can end a game that way, and it has not.
    #[error("the board does not show this ending: {0}")]
    NotOnBoard(Outcome),
}

impl<V: Variant> Game<V> {
    /// How the game ended, if it has.
    ///
    /// ```
    /// # use board_core::{Color, Game, Outcome, Win};
    /// # use los_alamos::Position;
    /// let mut game = Game::new("k5/6/K5/6/6/5R w - - 0 1".parse::<Position>()?);
    /// game.play_text("Rf6")?;
    /// assert_eq!(game.outcome(), Some(Outcome::Win(Color::White, Win::Checkmate)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        (self.declared.or_else(|| self.position.outcome()))
            .or_else(|| self.position.repetition_outcome(self.repetitions()))
    }

    /// The outcome, unless it is a draw by material, by repetition or by the clock, past which a
    /// record may [play on](Self::play_on).
    pub fn closing_outcome(&self) -> Option<Outcome> {
        if self.position.has_moves() { self.closed_despite_moves() } else { self.outcome() }
    }

    pub(super) fn closed_despite_moves(&self) -> Option<Outcome> {
        let by_repetition = || self.position.repetition_outcome(self.repetitions());
        let by_rule = || {
            self.position
                .own_outcome()
                .or_else(|| by_repetition().filter(|it| it.winner().is_some()))
        };
        self.declared.or_else(by_rule)
    }

    /// A move after which a draw could be claimed, and that draw. The Laws of Chess let a player
    /// claim by naming such a move.
    ///
    /// ```
    /// # use board_core::{Draw, Game};
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// for text in ["Na3", "Na4", "Nb1", "Nb6", "Na3", "Na4", "Nb1"] {
    ///     game.play_text(text)?;
    /// }
    /// let (mv, draw) = game.drawing_move().unwrap();
    /// assert_eq!((mv.to_string().as_str(), draw), ("a4b6", Draw::ThreefoldRepetition));
    /// game.claim_draw_by(mv)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drawing_move(&self) -> Option<(Move<V>, Draw)> {
        let moves = self.position.legal_moves();
        let found = moves.iter().find_map(|mv| {
            let next = mv.play();
            let times =
                self.occurrences.get(&self.key.after(mv, &next)).map_or(1, |times| times + 1);
            let goes_on = || next.outcome().or_else(|| next.repetition_outcome(times)).is_none();
            next.claim(times).filter(|_| goes_on()).map(|draw| (mv.disambiguated(), draw))
        });
        found.filter(|_| self.outcome().is_none())
    }

    /// Plays a move, and claims the draw that it brings about.
    ///
    /// # Errors
    ///
    /// If the game is over, or the move is not legal or brings no such draw.
    pub fn claim_draw_by(&mut self, mv: Move<V>) -> Result<Outcome, GameError> {
        self.play(mv).map_err(|_| self.outcome().map_or(GameError::NoClaim, GameError::Over))?;
        if self.claimable_draw().is_none() {
            self.undo();
            return Err(GameError::NoClaim);
        }
        self.claim_draw()
    }

    /// The draw that a player may claim now, if any.
    ///
    /// ```
    /// # use board_core::{Draw, Game};
    /// # use los_alamos::Position;
    /// let game = Game::new("k5/6/K5/6/6/5R w - - 100 80".parse::<Position>()?);
    /// assert_eq!((game.claimable_draw(), game.outcome()), (Some(Draw::FiftyMoves), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn claimable_draw(&self) -> Option<Draw> {
        self.position.claim(self.repetitions()).filter(|_| self.outcome().is_none())
    }

    /// Ends the game by the [claimable draw](Self::claimable_draw).
    ///
    /// ```
    /// # use board_core::{Draw, Game, GameError, Outcome};
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// assert_eq!(game.claim_draw(), Err(GameError::NoClaim));
    /// for text in ["Na3", "Na4", "Nb1", "Nb6"].repeat(2) {
    ///     game.play_text(text)?;
    /// }
    /// assert_eq!(game.claim_draw()?, Outcome::Draw(Draw::ThreefoldRepetition));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is none, or the game is over.
    pub fn claim_draw(&mut self) -> Result<Outcome, GameError> {
        let claim = self.claimable_draw();
        self.declare(claim.map(Outcome::Draw))
    }

    /// Ends the game as a draw that both players agree to.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// assert_eq!(game.agree_draw()?.result(), "1/2-1/2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn agree_draw(&mut self) -> Result<Outcome, GameError> {
        self.declare(Some(Outcome::Draw(Draw::Agreement)))
    }

    /// Ends the game by `player`'s resignation.
    ///
    /// ```
    /// # use board_core::{Color, Game};
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// assert_eq!(game.resign(Color::White)?.to_string(), "Black wins by resignation");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn resign(&mut self, player: Color) -> Result<Outcome, GameError> {
        self.declare(Some(Outcome::Win(!player, Win::Resignation)))
    }

    /// Ends the game as lost by `player`, for instance on time.
    ///
    /// ```
    /// # use board_core::{Color, Game};
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// assert_eq!(game.forfeit(Color::Black)?.winner(), Some(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn forfeit(&mut self, player: Color) -> Result<Outcome, GameError> {
        self.declare(Some(Outcome::Win(!player, Win::Forfeit)))
    }

    /// Ends the game as a record says that it ended. An ending that it has already is no error.
    ///
    /// ```
    /// # use board_core::{Draw, Game, Outcome};
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// assert!(game.end(Outcome::Draw(Draw::Stalemate)).is_err());
    /// game.end(Outcome::Draw(Draw::Agreement))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game has ended in another way, or cannot end in this one.
    pub fn end(&mut self, outcome: Outcome) -> Result<Outcome, GameError> {
        match outcome {
            _ if self.outcome() == Some(outcome) => Ok(outcome),
            Outcome::Win(_, Win::Resignation | Win::Forfeit) | Outcome::Draw(Draw::Agreement) => {
                self.declare(Some(outcome))
            }
            Outcome::Draw(claim) if self.claimable_draw() == Some(claim) => {
                self.declare(Some(outcome))
            }
            Outcome::Draw(
                Draw::ThreefoldRepetition | Draw::FiftyMoves | Draw::NoProgress | Draw::Repetition,
            ) => self.declare(None),
            _ => Err(self.outcome().map_or(GameError::NotOnBoard(outcome), GameError::Over)),
        }
    }

    fn declare(&mut self, ending: Option<Outcome>) -> Result<Outcome, GameError> {
        if let Some(outcome) = self.outcome() {
            return Err(GameError::Over(outcome));
        }
        self.declared = ending;
        ending.ok_or(GameError::NoClaim)
    }
}
