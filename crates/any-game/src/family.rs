//! The catalogue of games and their rule sets.

use board_core::{RuleSet, Term};

use crate::games::{self, Presented, Rules};
use crate::{AnyRules, AnySquare, Introduction};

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
pub struct Family(AnyRules);

impl AnyRules {
    /// The game that these are rules of.
    pub fn family(&self) -> Family {
        Family(Self(map!(self.0, _ => Default::default())))
    }
}

impl Family {
    /// Every game.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        games::defaults().map(Self)
    }

    /// A word for it: `progressive`, `relay`, `oz-septimal` or `ordinary-progressive`.
    pub fn name(self) -> &'static str {
        with!(self.0.0, V, _ => V::FAMILY)
    }

    /// Its full title.
    pub fn title(self) -> &'static str {
        with!(self.0.0, V, _ => V::TITLE)
    }

    /// What a newcomer is told of it, whatever the rule set.
    pub fn introduction(self) -> Introduction {
        with!(self.0.0, V, _ => V::INTRODUCTION)
    }

    /// Its usual rules.
    pub fn default_rules(self) -> AnyRules {
        self.0
    }

    /// The names of its rule sets, the default first.
    pub fn names(self) -> &'static [Term] {
        with!(self.0.0, V, _ => Rules::<V>::NAMES)
    }

    /// The options that may follow a name.
    pub fn options(self) -> &'static [Term] {
        with!(self.0.0, V, _ => Rules::<V>::OPTIONS)
    }

    /// The Roads that its inventor recommends, in alphabetical order. Only Oz has any.
    pub fn roads(self) -> Vec<Vec<AnySquare>> {
        with!(self.0.0, V, _ => V::roads().into_iter().map(AnySquare::each).collect())
    }
}
