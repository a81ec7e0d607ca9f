//! Why a position or a move is refused.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use board_core::{MoveError, Outcome, Variant};

use super::AnyRules;

/// Why text does not give a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum AnyPositionError {
    /// The FEN cannot be read, or breaks the rules.
    #[error("not a position of {}: {reason}", .rules.name())]
    Fen { rules: AnyRules, reason: String },
    /// The Road cannot be read, or breaks the rules.
    #[error("{reason}")]
    Road { reason: String },
    /// A Road is given for a game that has none.
    #[error("{} has no Road", .0.name())]
    NoRoad(AnyRules),
}

/// Why a move was refused. It displays the move and the reason.
///
/// ```
/// use any_game::{AnyGame, MoveErrorKind};
///
/// let error = AnyGame::new("oz-septimal".parse()?).play_text("e4").unwrap_err();
/// assert_eq!(error.kind(), MoveErrorKind::Illegal);
/// assert_eq!(error.to_string(), "e4 is illegal: no White Pawn can go to e4");
/// # Ok::<(), any_game::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyMoveError {
    kind: MoveErrorKind,
    error: Arc<dyn Error + Send + Sync>,
}

/// The cases of a [`MoveError`], without what differs between games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text does not have the shape of a move.
    Syntax,
    /// No legal move fits.
    Illegal,
    /// Several legal moves fit.
    Ambiguous,
    /// The Pawn must promote, and the text does not say to what.
    MissingPromotion,
    /// The game has ended so.
    GameOver(Outcome),
}

impl<V: Variant> From<MoveError<V>> for AnyMoveError {
    fn from(error: MoveError<V>) -> Self {
        let kind = match error {
            MoveError::Syntax { .. } => MoveErrorKind::Syntax,
            MoveError::Ambiguous { .. } => MoveErrorKind::Ambiguous,
            MoveError::MissingPromotion { .. } => MoveErrorKind::MissingPromotion,
            MoveError::GameOver { outcome, .. } => MoveErrorKind::GameOver(outcome),
            _ => MoveErrorKind::Illegal,
        };
        Self { kind, error: Arc::new(error) }
    }
}

impl AnyMoveError {
    /// Which case it is.
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }

    /// The error with all that the game `V` says of it, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<&MoveError<V>> {
        self.error.downcast_ref()
    }
}

impl fmt::Display for AnyMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl Error for AnyMoveError {}

impl PartialEq for AnyMoveError {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.to_string() == other.to_string()
    }
}

impl Eq for AnyMoveError {}
