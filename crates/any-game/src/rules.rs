//! The rules of any game.

use std::fmt;
use std::str::FromStr;

use board_core::{RuleSet, RulesError, Term, Variant};
use game_record::GameText;

use crate::Family;
use crate::games::{self, Listed, Rules};

/// A rule set of any of the games, with its options. It parses and displays as a variant string.
///
/// ```
/// use any_game::AnyRules;
///
/// let rules: AnyRules = "Zero Relay Chess + black=rookies".parse()?;
/// assert_eq!(rules.to_string(), "zero-relay+black=rookies");
/// assert_eq!("Standard".parse::<AnyRules>()?.to_string(), "chess");
///
/// let error = "oz-septimel".parse::<AnyRules>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown variant \"oz-septimel\"; did you mean oz-septimal?");
/// # Ok::<(), any_game::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyRules(pub(crate) one_of!(Rules));

impl AnyRules {
    /// Every rule set that has a name, game by game.
    pub fn named() -> impl Iterator<Item = Self> {
        let names = Family::all().flat_map(Family::names).map(Term::name);
        // With no options, `different-armies` is `chess` over again.
        names.filter_map(|name| name.parse().ok().filter(|rules: &Self| rules.to_string() == name))
    }

    /// Orthodox chess.
    pub fn chess() -> Self {
        relay::Position::any_rules(relay::Rules::CHESS)
    }

    /// The rules that a game's text is read by, given those that the user has chosen, if any.
    ///
    /// A `Variant` tag decides, though an orthodox game may be read as Progressive Orthodox by choice.
    /// With no tag the choice decides. With neither, a starred sheet is Progressive Orthodox, and
    /// any other record is orthodox chess.
    ///
    /// # Errors
    ///
    /// If the tag names no rules.
    pub fn of_text(text: &GameText, choice: Option<Self>) -> Result<Self, RulesError> {
        let orthodox = |choice: Self| with!(choice.0, V, rules => rules.for_orthodox_record().map(V::any_rules));
        Ok(match (text.variant(), choice) {
            (Some(name), _) => name.parse()?,
            _ if text.is_orthodox() => choice.and_then(orthodox).unwrap_or_else(Self::chess),
            (None, Some(choice)) => choice,
            _ if text.is_starred() => progressive::Position::any_rules(progressive::Rules::DEFAULT),
            _ => Self::chess(),
        })
    }

    /// The rules as the game `V` has them, if they are that game's.
    pub fn downcast<V: Variant>(&self) -> Option<V::Rules> {
        self.0.downcast().copied()
    }
}

/// Progressive Orthodox Chess.
impl Default for AnyRules {
    fn default() -> Self {
        games::defaults().next().expect("a game is listed")
    }
}

impl FromStr for AnyRules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let read = |game: Self| with!(game.0, V, _ => text.parse().map(V::any_rules));
        let knows_name = |reading: &_| !matches!(reading, Err(RulesError::UnknownName { .. }));
        games::defaults().map(read).find(knows_name).unwrap_or_else(|| {
            let name = text.split('+').next().unwrap_or(text);
            Err(RulesError::unknown_name(name, Family::all().flat_map(Family::names)))
        })
    }
}

impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with!(self.0, rules => rules.fmt(f))
    }
}
