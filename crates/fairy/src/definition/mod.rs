//! A game's definition: reading it, writing it, and putting it into words.

pub(crate) mod betza;
mod conflicts;
mod error;
mod ini;
mod keys;
mod kinds;
pub mod limits;
mod moves_in_words;
mod pieces;
pub(crate) mod sections;
pub(crate) mod settings;
pub(crate) mod shipped;
mod values;
mod words;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

pub use self::betza::{Betza, BetzaError};
pub use self::error::{Cause, DefinitionError};
pub use self::kinds::Kind;
pub(crate) use self::pieces::{PieceKey, PieceSet};
use self::sections::Resolved;
pub use self::settings::Series;
use self::settings::Settings;
use crate::Role;

/// What a game's text says, with its parents resolved into it. [`Rules`](crate::Rules) dereference
/// to one.
///
/// It displays as one line that needs no parent, and has only the keys that differ from their
/// defaults. Two are equal if those lines are.
///
/// ```
/// let rules: fairy::Rules = "[duel]\nmaxRank = 1\nking = k\nstartFen = K6k".parse()?;
/// assert_eq!(rules.to_string(), "[duel] king=k; maxRank=1; startFen=K6k");
/// assert_eq!(rules.to_ini(), "[duel]\nking = k\nmaxRank = 1\nstartFen = K6k\n");
/// # Ok::<(), fairy::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Definition {
    name: String,
    text: String,
    pub(crate) settings: Settings,
    kinds: Vec<Kind>,
}

impl Definition {
    /// Checks all of a section but its start.
    pub(crate) fn new(section: &Resolved) -> Result<Self, DefinitionError> {
        let settings = section.settings.clone()?;
        conflicts::check(&settings).map_err(|(key, cause)| section.blame(&key, cause))?;
        let kinds = kinds::of(&settings);
        if kinds.len() > limits::KINDS {
            return Err(section.blame("promotedPieceType", Cause::TooManyKinds(kinds.len())));
        }
        let entries = settings.entries().into_iter().map(|(key, value)| format!("{key}={value}"));
        let text = format!("[{}] {}", section.name, entries.collect::<Vec<_>>().join("; "));
        Ok(Self { name: section.name.clone(), text, settings, kinds })
    }

    /// The name of its section. It has only letters, digits, spaces, hyphens, underscores and dots.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The section with a line for each key, as a file has it.
    pub fn to_ini(&self) -> String {
        let lines =
            self.settings.entries().into_iter().map(|(key, value)| format!("{key} = {value}\n"));
        format!("[{}]\n{}", self.name, lines.collect::<String>())
    }

    /// The number of files, and of ranks.
    #[inline]
    pub fn files_and_ranks(&self) -> (usize, usize) {
        (self.settings.files.into(), self.settings.ranks.into())
    }

    /// The kinds: the King if there is one, the officers by their letters, and then the Pawns.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The kind that has this letter, if the game has one.
    pub fn kind(&self, role: Role) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.role == role)
    }

    /// Whether several units may share a square.
    pub fn has_crowds(&self) -> bool {
        self.settings.crowds
    }

    /// Whether units borrow each other's moves.
    pub fn has_relay(&self) -> bool {
        self.settings.has_relay()
    }

    /// Whether it has a Road.
    pub fn has_road(&self) -> bool {
        self.settings.road.any()
    }

    /// Whether a move may shift that Road.
    pub fn has_shifts(&self) -> bool {
        self.settings.has_shifts()
    }

    /// How its series go, if it is played in series.
    pub fn series(&self) -> Option<Series> {
        self.settings.series
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl PartialEq for Definition {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.text == other.text
    }
}

impl Eq for Definition {}

impl Hash for Definition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
