//! How a game ends.

use core::fmt;

use crate::Color;

/// How a game ended. It displays as a phrase: `White wins by checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Win(Color, Win),
    /// Nobody won.
    Draw(Draw),
}

/// A way to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Win {
    /// The loser's King is checkmated, whoever made the move.
    Checkmate,
    /// The loser resigned.
    Resignation,
    /// The loser forfeited, for instance on time.
    Forfeit,
    /// The game's own way of winning, such as a King's reaching the centre.
    Rule,
}

#[cfg(feature = "serde")]
impl Win {
    pub(crate) const ALL: [Self; 4] =
        [Self::Checkmate, Self::Resignation, Self::Forfeit, Self::Rule];
}

/// A way to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Draw {
    /// The side to move has no move, and is not in check.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// A player claimed the third occurrence of a position.
    ThreefoldRepetition,
    /// A position occurred for the fifth time.
    FivefoldRepetition,
    /// A player claimed fifty moves a side without a capture or a Pawn move.
    FiftyMoves,
    /// Seventy-five moves a side passed without a capture or a Pawn move.
    SeventyFiveMoves,
    /// The players agreed.
    Agreement,
    /// The game's own way of drawing.
    Rule,
    /// The game's own number of turns passed without a capture or a Pawn move.
    NoProgress,
    /// A position occurred the game's own number of times.
    Repetition,
}

#[cfg(feature = "serde")]
impl Draw {
    pub(crate) const ALL: [Self; 10] = [
        Self::Stalemate,
        Self::InsufficientMaterial,
        Self::ThreefoldRepetition,
        Self::FivefoldRepetition,
        Self::FiftyMoves,
        Self::SeventyFiveMoves,
        Self::Agreement,
        Self::Rule,
        Self::NoProgress,
        Self::Repetition,
    ];
}

impl Outcome {
    /// The player who won, unless it is a draw.
    ///
    /// ```
    /// # use board_core::{Color, Outcome, Win};
    /// assert_eq!(Outcome::Win(Color::Black, Win::Checkmate).winner(), Some(Color::Black));
    /// ```
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw(_) => None,
        }
    }

    /// The result as PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    ///
    /// ```
    /// # use board_core::{Draw, Outcome};
    /// assert_eq!(Outcome::Draw(Draw::Stalemate).result(), "1/2-1/2");
    /// ```
    pub const fn result(self) -> &'static str {
        match self.winner() {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(winner, how) => write!(f, "{winner} wins by {how}"),
            Self::Draw(how) => write!(f, "drawn by {how}"),
        }
    }
}

impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Resignation => "resignation",
            Self::Forfeit => "forfeit",
            Self::Rule => "the game's own rule",
        })
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::ThreefoldRepetition => "threefold repetition",
            Self::FivefoldRepetition => "fivefold repetition",
            Self::FiftyMoves => "the fifty-move rule",
            Self::SeventyFiveMoves => "the seventy-five-move rule",
            Self::Agreement => "agreement",
            Self::NoProgress => "lack of progress",
            Self::Repetition => "repetition",
            Self::Rule => "the game's own rule",
        })
    }
}
