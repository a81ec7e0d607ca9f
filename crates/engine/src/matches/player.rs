//! Whoever chooses the moves of a match.

use std::error::Error;

use board_core::{Color, Game, Move, Variant};

use crate::{Engine, Limits, Score};

/// A player in a [`Match`](super::Match): an [`Engine`], or one of your own.
///
/// ```
/// use board_core::{Game, Variant};
/// use engine::Limits;
/// use engine::matches::{Failure, Match, Player, Turn};
///
/// /// Takes whatever it can.
/// struct Glutton;
///
/// impl<V: Variant> Player<V> for Glutton {
///     fn choose(&mut self, game: &Game<V>, _: &Limits) -> Result<Turn<V>, Failure> {
///         let best = game.position().legal_moves().iter().max_by_key(|mv| mv.is_capture());
///         Ok(Turn::new(best.map(|mv| mv.to_move())))
///     }
/// }
///
/// let contest = Match::new(oz_septimal::Game::default()).with_nodes(200);
/// let round = contest.play_against(1, &mut Glutton)?;
/// assert_eq!(round.ending().winner(), Some(round.engine_color()));
/// # Ok::<(), engine::matches::PlayerError>(())
/// ```
pub trait Player<V: Variant> {
    /// What to play in a game that goes on, when it is this player's turn.
    ///
    /// In a series it may give fewer plies than are left, and is then asked again.
    ///
    /// # Errors
    ///
    /// If it cannot answer. The round is then given up, and counts for neither player.
    fn choose(&mut self, game: &Game<V>, limits: &Limits) -> Result<Turn<V>, Failure>;
}

/// Whatever kept a [`Player`] from answering.
pub type Failure = Box<dyn Error + Send + Sync>;

/// What a [`Player`] plays, and what it thinks of the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn<V: Variant> {
    pub(super) moves: Vec<Move<V>>,
    pub(super) score: Option<Score>,
}

impl<V: Variant> Turn<V> {
    /// These moves: one, or in a series at most as many as are left.
    pub fn new(moves: impl IntoIterator<Item = Move<V>>) -> Self {
        Self { moves: moves.into_iter().collect(), score: None }
    }

    /// Says what the position before the moves is worth to the player.
    #[must_use]
    pub fn with_score(self, score: Score) -> Self {
        Self { score: Some(score), ..self }
    }
}

/// A [`Player`] failed to answer, or its answer was not legal.
#[derive(Debug, thiserror::Error)]
#[error("the {player} player failed at ply {ply}: {cause}")]
pub struct PlayerError {
    pub(super) player: Color,
    pub(super) ply: usize,
    pub(super) cause: Failure,
}

impl PlayerError {
    /// Who failed.
    pub fn player(&self) -> Color {
        self.player
    }

    /// The player's own error, or what was wrong with its answer.
    pub fn into_cause(self) -> Failure {
        self.cause
    }
}

impl<V: Variant> Player<V> for Engine {
    fn choose(&mut self, game: &Game<V>, limits: &Limits) -> Result<Turn<V>, Failure> {
        let analysis = self.analyse(game, limits)?;
        Ok(Turn::new(analysis.best().iter().copied()).with_score(analysis.score()))
    }
}
