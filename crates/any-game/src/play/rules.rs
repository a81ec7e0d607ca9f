//! The rules of any game.

use std::fmt;
use std::str::FromStr;

use board_core::{RuleSet, RulesError, Variant};
use game_record::GameText;

use super::list::{self, Listed};
use super::{Family, definitions};
use crate::data::{Guide, Introduction};
use crate::games::Presented;

/// A rule set of any of the games, with its options. It parses and displays as a variant string,
/// which for a game by definition is its whole definition.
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Variant", type = "string"))]
pub struct AnyRules(pub(super) list::Rules);

impl AnyRules {
    /// Every rule set that has a name, game by game.
    pub fn named() -> impl Iterator<Item = Self> {
        Family::all().flat_map(Family::rule_sets)
    }

    /// Their names, for which no definition is compiled.
    pub fn names() -> impl Iterator<Item = String> {
        let compiled = Family::compiled().flat_map(Family::rule_sets).map(|rules| rules.name());
        compiled.chain(definitions::names().iter().map(|term| term.name().into()))
    }

    /// Orthodox chess.
    pub fn chess() -> Self {
        relay::Position::any_rules(relay::Rules::CHESS)
    }

    /// The rules that a game's text is read by, given those that the user has chosen, if any.
    ///
    /// Its tags decide, though an orthodox game may be read as Progressive Orthodox by choice, and a
    /// `Variant` tag may be the name of a chosen definition.
    /// With no tag the choice decides. With neither, a starred sheet is Progressive Orthodox, and
    /// any other record is orthodox chess.
    ///
    /// # Errors
    ///
    /// If the tag names no rules.
    pub fn of_text(text: &GameText, choice: Option<&Self>) -> Result<Self, RulesError> {
        let orthodox =
            |choice: &Self| with_game!(choice, V, it => it.for_orthodox_record().map(V::any_rules));
        Ok(match (text.variant(), choice) {
            (Some(name), Some(choice))
                if choice.definition().is_some_and(|it| it.name().eq_ignore_ascii_case(name)) =>
            {
                choice.clone()
            }
            (Some(name), _) => name.parse()?,
            _ if text.is_orthodox() => choice.and_then(orthodox).unwrap_or_else(Self::chess),
            (None, Some(choice)) => choice.clone(),
            _ if text.is_starred() => Self::default(),
            _ => Self::chess(),
        })
    }

    /// The rules as the game `V` has them, if they are that game's.
    #[inline]
    pub fn downcast<V: Variant>(&self) -> Option<V::Rules> {
        self.downcast_ref::<V>().cloned()
    }

    /// What they are called. Unlike the text that they display as, it is always short.
    pub fn name(&self) -> String {
        with_game!(self, _V, rules => RuleSet::name(&rules))
    }

    /// The shortest variant string that reads as these rules in this release: their name if that
    /// does. To save rules, use the text that they display as.
    pub fn to_short_string(&self) -> String {
        let (name, is_defined) = (self.name(), self.definition().is_some());
        // A name that is not known is slow to refuse, since a suggestion is sought.
        let is_shipped = || definitions::names().iter().any(|term| term.name() == name);
        if !is_defined || (is_shipped() && name.parse().as_ref() == Ok(self)) {
            name
        } else {
            self.to_string()
        }
    }

    /// What a newcomer is told of the game that these rules make.
    pub fn introduction(&self) -> Introduction {
        with_game!(self, V, rules => V::introduction(&rules))
    }

    /// What a newcomer is told of these rules.
    pub fn guide(&self) -> Guide {
        with_game!(self, V, rules => V::guide(&rules))
    }
}

/// Progressive Orthodox Chess.
impl Default for AnyRules {
    fn default() -> Self {
        progressive::Position::any_rules(progressive::Rules::DEFAULT)
    }
}

impl FromStr for AnyRules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        if definitions::is_definition(text) {
            return definitions::compile(text);
        }
        let knows_name = |reading: &_| !matches!(reading, Err(RulesError::UnknownName { .. }));
        Family::all().map(|game| game.parse(text)).find(knows_name).unwrap_or_else(|| {
            let name = text.split('+').next().unwrap_or(text);
            Err(RulesError::unknown_name(name, Family::all().flat_map(Family::names)))
        })
    }
}

impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_game!(self, _V, rules => rules.fmt(f))
    }
}
