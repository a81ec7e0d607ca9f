//! The letters that other languages give the orthodox units.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::excerpt::excerpt;

/// A language whose piece letters a move may be written in. It displays and parses as its code.
///
/// They are never guessed: `R` is a Rook in English and the King in French, and `D` is a Queen in
/// German and a Bede in Relay. A letter that the language does not use keeps its usual meaning.
///
/// ```
/// use board_core::Letters;
///
/// assert_eq!("de".parse(), Ok(Letters::German));
/// assert_eq!((Letters::German.name(), Letters::German.code()), ("German", "de"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Letters {
    /// `de`: K D T L S, and B for a Pawn.
    German,
    /// `es`: R D T A C.
    Spanish,
    /// `fr`: R D T F C.
    French,
    /// `it`: R D T A C.
    Italian,
    /// `nl`: K D T L P.
    Dutch,
    /// `pt`: R D T B C.
    Portuguese,
}

impl Letters {
    /// Every language, in the order of their codes.
    pub const ALL: &[Self] =
        &[Self::German, Self::Spanish, Self::French, Self::Italian, Self::Dutch, Self::Portuguese];

    /// The code, the name, and the letters for `KQRBNP`.
    const fn row(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::German => ("de", "German", "KDTLSB"),
            Self::Spanish => ("es", "Spanish", "RDTACP"),
            Self::French => ("fr", "French", "RDTFCP"),
            Self::Italian => ("it", "Italian", "RDTACP"),
            Self::Dutch => ("nl", "Dutch", "KDTLPO"),
            Self::Portuguese => ("pt", "Portuguese", "RDTBCP"),
        }
    }

    /// The language's two-letter code of ISO 639.
    pub const fn code(self) -> &'static str {
        self.row().0
    }

    /// The language's name in English.
    pub const fn name(self) -> &'static str {
        self.row().1
    }

    /// The letters for King, Queen, Rook, Bishop, Knight and Pawn, in that order.
    pub const fn of_units(self) -> &'static str {
        self.row().2
    }

    pub(super) fn to_english(self, letter: char) -> char {
        self.of_units().find(letter).map_or(letter, |index| b"KQRBNP"[index].into())
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// The text names no language of [`Letters`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not one of the languages de, es, fr, it, nl and pt")]
pub struct ParseLettersError(String);

/// Reads a code or a name, in any case.
impl FromStr for Letters {
    type Err = ParseLettersError;

    fn from_str(text: &str) -> Result<Self, ParseLettersError> {
        let is_named = |letters: &Self| {
            [letters.code(), letters.name()].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| ParseLettersError(excerpt(text)))
    }
}
