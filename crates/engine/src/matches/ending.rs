//! How a match's game ends.

use std::fmt;

use board_core::{Color, Game, Outcome, Variant};

/// How a match's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// By the rules. A draw that can be claimed is claimed.
    Played(Outcome),
    /// As a draw that the rules do not give, since the game might never end.
    Adjudicated(Adjudication),
}

/// Why a game that the rules let go on is called a draw. No game is adjudicated as won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjudication {
    /// Neither side has the material to mate, which in Progressive does not end the game.
    NoMatingMaterial,
    /// The engines have played [`MAX_PLIES`](Self::MAX_PLIES). The fifty-move rule is no bound:
    /// Progressive has none, and in Relay a Pawn can go back and forth.
    TooLong,
}

impl Adjudication {
    /// The most plies that the engines play in one game.
    pub const MAX_PLIES: usize = 600;
}

impl Ending {
    /// How `game` has ended, if it has, when the engines have played `plies` of it.
    pub(super) fn of<V: Variant>(game: &Game<V>, plies: usize) -> Option<Self> {
        if let Some(outcome) = game.outcome().or_else(|| game.claimable_draw().map(Outcome::Draw)) {
            Some(Self::Played(outcome))
        } else if game.position().is_insufficient_material() {
            Some(Self::Adjudicated(Adjudication::NoMatingMaterial))
        } else {
            (plies >= Adjudication::MAX_PLIES).then_some(Self::Adjudicated(Adjudication::TooLong))
        }
    }

    /// The player who won, unless it is a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Played(outcome) => outcome.winner(),
            Self::Adjudicated(_) => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Played(outcome) => outcome.fmt(f),
            Self::Adjudicated(why) => write!(f, "adjudicated drawn: {why}"),
        }
    }
}

impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoMatingMaterial => f.write_str("no mating material"),
            Self::TooLong => write!(f, "no end in {} plies", Self::MAX_PLIES),
        }
    }
}
