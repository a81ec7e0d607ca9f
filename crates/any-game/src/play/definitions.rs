//! Games by definition among the others: by their text, by a shipped name, or by a name in a file.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, LazyLock, OnceLock};

use board_core::{RulesError, Term, VariantString};
use fairy::{Catalogue, Definition, DefinitionError, Large, Position, RulesOn, Section, Small};

use super::list::Listed;
use super::{AnyRules, Family};

impl From<fairy::Rules> for AnyRules {
    fn from(rules: fairy::Rules) -> Self {
        match rules {
            fairy::Rules::Small(rules) => Position::<Small>::any_rules(rules),
            fairy::Rules::Large(rules) => Position::<Large>::any_rules(rules),
        }
    }
}

impl AnyRules {
    /// Their definition, if they are a game by definition.
    pub fn definition(&self) -> Option<&Definition> {
        let small = self.downcast_ref::<Position<Small>>().map(|rules| &**rules);
        small.or_else(|| self.downcast_ref::<Position<Large>>().map(|rules| &**rules))
    }
}

/// Whether a variant string is meant as a definition: it has a header, or a key and no option.
pub(super) fn is_definition(text: &str) -> bool {
    text.contains('[') || text.split_once('=').is_some_and(|(key, _)| !key.contains('+'))
}

/// The shipped definitions, but for those whose names are taken by a game's own crate.
pub(super) fn names() -> &'static [Term] {
    static NAMES: LazyLock<Vec<Term>> = LazyLock::new(|| {
        let is_free = |term: &Term| Family::compiled().all(|it| it.parse(term.name()).is_err());
        fairy::SHIPPED.iter().copied().filter(is_free).collect()
    });
    &NAMES
}

pub(super) fn shipped(text: &str) -> Result<AnyRules, RulesError> {
    compile(VariantString::parse::<RulesOn<Large>>(text)?.name())
}

/// Compiling takes as long as reading twenty games, and records, pickles and the board's questions
/// name the same rules over and over. So each thread keeps the last few.
pub(super) fn compile(text: &str) -> Result<AnyRules, RulesError> {
    const KEPT: usize = 16;
    thread_local! {
        static RECENT: RefCell<VecDeque<(String, AnyRules)>> = RefCell::default();
    }
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, rules)) = recent.iter().find(|(known, _)| known == text) {
            return Ok(rules.clone());
        }
        let rules = AnyRules::from(text.parse::<fairy::Rules>()?);
        recent.truncate(KEPT - 1);
        recent.push_front((text.into(), rules.clone()));
        Ok(rules)
    })
}

/// The sections of a file such as `variants.ini`, as names for rules. The default has none.
///
/// ```
/// use any_game::Definitions;
///
/// let file = Definitions::read("[tiny:gardner]\nstalemateValue = loss\n[house:chess]\npieceDrops = true")?;
/// assert_eq!(file.parse("Tiny")?.name(), "tiny");
/// assert_eq!(file.parse("zero-relay")?, "zero-relay".parse()?);
/// assert!(file.parse("house").unwrap_err().to_string().starts_with("line 4: pieceDrops"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// Each section, and its rules once they have been asked for.
    sections: Arc<[(Section, OnceLock<Compiled>)]>,
    /// The last section of each name, in small letters.
    places: Arc<HashMap<String, usize>>,
}

type Compiled = Result<AnyRules, DefinitionError>;

impl Definitions {
    /// Reads a file's text. A section that is refused does not stop the others.
    ///
    /// # Errors
    ///
    /// If it has no section, has a key before the first, or is past a [limit](fairy::limits).
    pub fn read(text: &str) -> Result<Self, DefinitionError> {
        let catalogue = Catalogue::read(text)?;
        let sections = catalogue.sections().iter();
        Ok(Self {
            places: Arc::new(
                sections.clone().map(|it| it.name().to_lowercase()).zip(0..).collect(),
            ),
            sections: sections.map(|section| (section.clone(), OnceLock::new())).collect(),
        })
    }

    /// The sections, in order.
    pub fn sections(&self) -> impl DoubleEndedIterator<Item = &Section> {
        self.sections.iter().map(|(section, _)| section)
    }

    /// The rules of the last section that has this name, in any case, or why it is refused.
    pub fn get(&self, name: &str) -> Option<Result<AnyRules, DefinitionError>> {
        if self.sections.is_empty() {
            return None;
        }
        let (section, rules) = &self.sections[*self.places.get(&name.trim().to_lowercase())?];
        Some(rules.get_or_init(|| section.rules().map(AnyRules::from)).clone())
    }

    /// Reads a variant string, in which a section's name comes before any other.
    ///
    /// # Errors
    ///
    /// If it names a section that is refused, or no rules.
    pub fn parse(&self, text: &str) -> Result<AnyRules, RulesError> {
        self.get(text).map_or_else(|| text.parse(), |rules| Ok(rules?))
    }
}
