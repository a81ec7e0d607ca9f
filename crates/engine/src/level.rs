//! How well the engine tries to play.

use std::fmt;
use std::str::FromStr;

/// How well the engine plays, from 1, a beginner's opponent, to 8, full strength and the default.
///
/// From level 2 up it never misses a mate in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 1.
    pub const MIN: Self = Self(1);
    /// Level 8.
    pub const MAX: Self = Self(8);

    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        if Self::MIN.0 <= number && number <= Self::MAX.0 { Some(Self(number)) } else { None }
    }

    /// Every level, the weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::MIN.0..=Self::MAX.0).map(Self)
    }

    /// The level's number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// This level's entry in a table of all eight.
    pub(crate) fn pick<T: Copy>(self, table: [T; 8]) -> T {
        table[usize::from(self.0 - Self::MIN.0)]
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::MAX
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from {} to {}", Level::MIN, Level::MAX)]
#[non_exhaustive]
pub struct ParseLevelError;

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        text.parse().ok().and_then(Self::new).ok_or(ParseLevelError)
    }
}
