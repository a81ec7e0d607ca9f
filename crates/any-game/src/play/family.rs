//! The catalogue of games and their rule sets.

use board_core::Term;

use super::AnyRules;
use crate::data::{AnySquare, Introduction};

/// One of the games, with all its rule sets and their options.
///
/// ```
/// use any_game::Family;
///
/// let relay = Family::all().find(|family| family.name() == "relay").unwrap();
/// assert_eq!(relay.default_rules().to_string(), "zero-relay");
/// assert!(relay.names().iter().any(|term| term.name() == "wild-zero-relay"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Family(&'static str);

impl AnyRules {
    /// The game that these are rules of.
    pub fn family(&self) -> Family {
        Family(self.erased().about().family)
    }
}

impl Family {
    /// Every game.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        AnyRules::defaults().map(|rules| rules.family())
    }

    /// A word for it: `progressive`, `relay`, `oz-septimal` or `ordinary-progressive`.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Its full title.
    pub fn title(self) -> &'static str {
        self.default_rules().erased().about().title
    }

    /// What a newcomer is told of it, whatever the rule set.
    pub fn introduction(self) -> Introduction {
        self.default_rules().introduction()
    }

    /// Its usual rules.
    pub fn default_rules(self) -> AnyRules {
        AnyRules::defaults().find(|rules| rules.family() == self).unwrap_or_default()
    }

    /// The names of its rule sets, the default first.
    pub fn names(self) -> &'static [Term] {
        self.default_rules().erased().about().names
    }

    /// The options that may follow a name.
    pub fn options(self) -> &'static [Term] {
        self.default_rules().erased().about().options
    }

    /// The Roads that its inventor recommends, in alphabetical order. Only Oz has any.
    pub fn roads(self) -> Vec<Vec<AnySquare>> {
        self.default_rules().erased().roads()
    }
}
