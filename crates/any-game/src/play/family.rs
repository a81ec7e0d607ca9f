//! The catalogue of games and their rule sets.

use std::fmt;
use std::hash::{Hash, Hasher};

use board_core::{RuleSet, RulesError, Term};

use super::list::Listed;
use super::{AnyRules, definitions};
use crate::data::{AnySquare, Introduction};
use crate::games::Presented;

/// One of the games, with all its rule sets and their options.
///
/// ```
/// use any_game::Family;
///
/// let relay = Family::all().find(|family| family.name() == "relay").unwrap();
/// assert_eq!(relay.default_rules().to_string(), "zero-relay");
/// assert!(relay.names().iter().any(|term| term.name() == "wild-zero-relay"));
/// ```
#[derive(Clone, Copy)]
pub struct Family {
    name: &'static str,
    title: &'static str,
    names: fn() -> &'static [Term],
    options: &'static [Term],
    roads: fn() -> Vec<Vec<AnySquare>>,
    parse: fn(&str) -> Result<AnyRules, RulesError>,
}

impl AnyRules {
    /// The game that these are rules of.
    pub fn family(&self) -> Family {
        with_game!(self, V, _ => Family::of::<V>())
    }
}

impl Family {
    pub(super) fn of<V: Listed>() -> Self {
        let own = Self {
            name: V::FAMILY,
            title: V::TITLE,
            names: || V::Rules::NAMES,
            options: V::Rules::OPTIONS,
            roads: || V::roads().into_iter().map(AnySquare::each).collect(),
            parse: |text| text.parse().map(V::any_rules),
        };
        match own.is_defined() {
            true => Self { names: definitions::names, parse: definitions::shipped, ..own },
            false => own,
        }
    }

    /// Every game that has a crate of its own.
    pub fn compiled() -> impl Iterator<Item = Self> + Clone {
        [
            Self::of::<progressive::Position>(),
            Self::of::<relay::Position>(),
            Self::of::<oz_septimal::Position>(),
            Self::of::<progressive::ordinary::Position>(),
        ]
        .into_iter()
    }

    /// Those, and last the games by definition, which are one family.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::compiled().chain([Self::of::<fairy::Position<fairy::Large>>()])
    }

    /// A word for it: `progressive`, `relay`, `oz-septimal`, `ordinary-progressive` or `defined`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether it is that of the games by definition.
    pub fn is_defined(self) -> bool {
        self.name == <fairy::Position<fairy::Large> as Presented>::FAMILY
    }

    /// Its full title.
    pub fn title(self) -> &'static str {
        self.title
    }

    /// What a newcomer is told of it, whatever the rule set.
    pub fn introduction(self) -> Introduction {
        self.default_rules().introduction()
    }

    /// Its usual rules.
    pub fn default_rules(self) -> AnyRules {
        self.rule_sets().next().unwrap_or_default()
    }

    /// The rule sets that have a name, the default first.
    pub fn rule_sets(self) -> impl Iterator<Item = AnyRules> {
        // With no options, `different-armies` is `chess` over again.
        let named = move |name| self.parse(name).ok().filter(|rules| rules.name() == name);
        self.names().iter().map(Term::name).filter_map(named)
    }

    /// The names of its rule sets, the default first.
    pub fn names(self) -> &'static [Term] {
        (self.names)()
    }

    /// The options that may follow a name.
    pub fn options(self) -> &'static [Term] {
        self.options
    }

    /// The Roads that its inventor recommends, in alphabetical order. Only Oz has any.
    pub fn roads(self) -> Vec<Vec<AnySquare>> {
        (self.roads)()
    }

    /// Reads one of its names, with any options.
    pub(super) fn parse(self, text: &str) -> Result<AnyRules, RulesError> {
        (self.parse)(text)
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Family {}

impl Hash for Family {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Family").field(&self.name).finish()
    }
}
