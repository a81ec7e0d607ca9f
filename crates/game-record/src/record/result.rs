//! The result of a game.

use std::fmt;

use board_core::{Color, Outcome};

/// Who won, without the reason. It displays as in PGN: `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// The White player won.
    WhiteWins,
    /// The Black player won.
    BlackWins,
    /// Nobody won.
    Draw,
    /// The game is not over, or the record does not say.
    #[default]
    Unknown,
}

impl GameResult {
    /// The result in which `player` wins.
    pub fn win(player: Color) -> Self {
        player.pick(Self::WhiteWins, Self::BlackWins)
    }

    /// The player who won, if one did.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins => Some(Color::White),
            Self::BlackWins => Some(Color::Black),
            Self::Draw | Self::Unknown => None,
        }
    }

    /// The result as PGN writes it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
