//! The rule set and its one option.

use core::fmt;
use core::str::FromStr;

use board_core::{Color, RuleSet, RulesError, Term, VariantString};

/// The rules of a game: the inventors', or Jackman's proposal in which Black starts.
///
/// They display and parse as a variant string.
///
/// ```
/// use progressive::Rules;
///
/// assert_eq!("Progressive Orthodox Chess + black starts".parse(), Ok(Rules::BLACK_STARTS));
/// assert_eq!(Rules::BLACK_STARTS.to_string(), "progressive+black-starts");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    black_starts: bool,
}

impl Rules {
    /// `progressive`: the White player has the odd series.
    pub const DEFAULT: Self = Self { black_starts: false };
    /// `progressive+black-starts`: the Black player has them, and opens with a White piece (P7).
    pub const BLACK_STARTS: Self = Self { black_starts: true };

    /// The player of the first series, and of every odd one.
    #[inline]
    pub const fn first_player(self) -> Color {
        if self.black_starts { Color::Black } else { Color::White }
    }
}

const NAME: Term =
    Term::new("progressive", "Ever longer series, in which a player moves both colours")
        .with_aliases(&["progressive-orthodox", "progressive-007", "poc"]);
const BLACK_STARTS: Term =
    Term::new("black-starts", "The Black player has the odd series, and opens with a White piece");

impl RuleSet for Rules {
    const NAMES: &[Term] = &[NAME];
    const OPTIONS: &[Term] = &[BLACK_STARTS];

    /// The moves of any orthodox game are those of a Progressive Orthodox one.
    fn for_orthodox_record(&self) -> Option<Self> {
        Some(*self)
    }
}

board_core::serde_as_text!(Rules);

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Ok(Self { black_starts: VariantString::parse::<Self>(text)?.has(BLACK_STARTS.name()) })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAME.name())?;
        if self.black_starts { write!(f, "+{}", BLACK_STARTS.name()) } else { Ok(()) }
    }
}
