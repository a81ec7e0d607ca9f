//! The two rule sets.

use core::fmt;
use core::str::FromStr;

use board_core::{RuleSet, RulesError, Term, VariantString};

/// The Scottish rules, which are the default, or the Italian.
///
/// They display and parse as a variant string.
///
/// ```
/// use progressive::ordinary::Rules;
///
/// assert_eq!("Scotch Chess".parse(), Ok(Rules::SCOTTISH));
/// assert_eq!(Rules::ITALIAN.to_string(), "italian-progressive");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    is_italian: bool,
}

impl Rules {
    /// `scottish-progressive`: a move that gives check ends its series (S3).
    pub const SCOTTISH: Self = Self { is_italian: false };
    /// `italian-progressive`: only the last move of a full series may give check (S4).
    pub const ITALIAN: Self = Self { is_italian: true };
    /// The Scottish rules.
    pub const DEFAULT: Self = Self::SCOTTISH;
}

const SCOTTISH: Term =
    Term::new("scottish-progressive", "Ever longer series of one's own moves; a check ends one")
        .with_aliases(&["scottish", "scotch", "scotch-progressive"]);
const ITALIAN: Term =
    Term::new("italian-progressive", "Ever longer series, of which only the last move may check")
        .with_aliases(&["italian"]);

impl RuleSet for Rules {
    const NAMES: &[Term] = &[SCOTTISH, ITALIAN];
    const OPTIONS: &[Term] = &[];
}

board_core::serde_as_text!(Rules);

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Ok(Self { is_italian: VariantString::parse::<Self>(text)?.name() == ITALIAN.name() })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_italian { ITALIAN } else { SCOTTISH }.name())
    }
}
