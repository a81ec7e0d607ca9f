//! The tags that describe a game.

use std::borrow::Cow;
use std::collections::BTreeMap;

use board_core::{RuleSet, Term, excerpt};

use super::notes::printable;
use super::termination;

/// PGN's Seven Tag Roster less `Result`, each with the value that stands for "unknown".
pub(crate) const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// A tag that says what the record holds in another form, and so is not stored as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Derived {
    Variant,
    Definition,
    Fen,
    SetUp,
    Result,
}

/// A tag's name that means something to a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    /// By its index in [`ROSTER`].
    Roster(u8),
    Derived(Derived),
}

impl Known {
    /// The name may be in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::of_bytes(name.as_bytes())
    }

    #[inline(always)]
    pub(crate) fn of_bytes(name: &[u8]) -> Option<Self> {
        let only_one_like_it = match (name.first()?.to_ascii_uppercase(), name.len()) {
            (b'E', 5) => Self::Roster(0),
            (b'S', 4) => Self::Roster(1),
            (b'D', 4) => Self::Roster(2),
            (b'R', 5) => Self::Roster(3),
            (b'W', 5) => Self::Roster(4),
            (b'B', 5) => Self::Roster(5),
            (b'V', 7) => Self::Derived(Derived::Variant),
            (b'V', 17) => Self::Derived(Derived::Definition),
            (b'F', 3) => Self::Derived(Derived::Fen),
            (b'S', 5) => Self::Derived(Derived::SetUp),
            (b'R', 6) => Self::Derived(Derived::Result),
            _ => return None,
        };
        only_one_like_it.as_str().as_bytes().eq_ignore_ascii_case(name).then_some(only_one_like_it)
    }

    #[inline]
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Roster(index) => ROSTER[usize::from(index)].0,
            Self::Derived(Derived::Variant) => "Variant",
            Self::Derived(Derived::Definition) => DEFINITION,
            Self::Derived(Derived::Fen) => "FEN",
            Self::Derived(Derived::SetUp) => "SetUp",
            Self::Derived(Derived::Result) => "Result",
        }
    }
}

/// The tag that holds a game's whole definition, where its name is not all there is to its rules.
pub(crate) const DEFINITION: &str = "VariantDefinition";

/// What we call orthodox chess.
pub(crate) const CHESS: &str = "chess";

/// Whether other programs take this value of a `Variant` tag for orthodox chess.
pub(crate) fn is_orthodox(variant: &str) -> bool {
    ["standard", CHESS, "normal", "from position"].iter().any(|it| it.eq_ignore_ascii_case(variant))
}

/// Whether this value of a `Variant` tag is the name of `rules`, in any of its spellings.
pub(crate) fn is_name_of<R: RuleSet>(rules: &R, variant: &str) -> bool {
    const LONGEST_ALIAS: usize = 64;
    let name = rules.name();
    let is_alias = || Term::find(variant, R::NAMES).is_some_and(|term| term.name() == name);
    name.eq_ignore_ascii_case(variant) || (variant.len() <= LONGEST_ALIAS && is_alias())
}

/// Why a tag cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The name is not a word of ASCII letters and digits.
    #[error("\"{0}\" cannot be the name of a tag")]
    Name(String),
    /// The tag is `Variant`, `VariantDefinition`, `FEN`, `SetUp` or `Result`.
    #[error("the {0} tag is written from the record's start and result, and cannot be set")]
    Derived(String),
}

/// The length of the tag name that `text` starts with.
pub(crate) fn name_length(text: &str) -> usize {
    let continues = |&(index, byte): &(usize, u8)| {
        byte.is_ascii_alphanumeric() || (index > 0 && b"_+#=:-".contains(&byte))
    };
    text.bytes().enumerate().take_while(continues).count()
}

/// Each name once, whatever its case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    roster: [Option<String>; ROSTER.len()],
    /// Names and values, by the order in which they came.
    others: BTreeMap<u64, (String, String)>,
    /// The key in `others` of each name, in small letters.
    keys: BTreeMap<String, u64>,
}

impl Tags {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let roster = ROSTER.iter().zip(&self.roster);
        let others = self.others.values().map(|(name, value)| (name.as_str(), value.as_str()));
        roster.filter_map(|(&(name, _), value)| Some((name, value.as_deref()?))).chain(others)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        match Known::named(name) {
            Some(Known::Roster(index)) => self.roster[usize::from(index)].as_deref(),
            _ => Some(&self.others[self.keys.get(&name.to_ascii_lowercase())?].1),
        }
    }

    /// Every tag of the roster, known or not.
    pub(crate) fn roster(&self) -> impl Iterator<Item = (&str, &str)> {
        let roster = ROSTER.iter().zip(&self.roster);
        roster.map(|(&(name, unknown), value)| (name, value.as_deref().unwrap_or(unknown)))
    }

    /// The other tags as export format has them, in ASCII order.
    pub(crate) fn exported(&self) -> BTreeMap<&str, Cow<'_, str>> {
        let is_plain = |(name, _): &&(String, String)| {
            !termination::TAGS.iter().any(|special| special.eq_ignore_ascii_case(name))
        };
        let plain = self.others.values().filter(is_plain);
        let [ending, details] = termination::TAGS.map(|name| self.get(name));
        let termination = termination::TAGS.into_iter().zip(termination::split(ending, details));
        (plain.map(|(name, value)| (name.as_str(), value.into())))
            .chain(termination.filter_map(|(name, value)| Some((name, value?))))
            .collect()
    }

    /// Undoes what [`exported`](Self::exported) does to a `Termination` in free words.
    pub(crate) fn join_termination(&mut self) {
        let [ending, details] = termination::TAGS.map(|name| self.get(name));
        if let Some(words) = termination::join(ending, details).map(str::to_owned) {
            termination::TAGS.into_iter().for_each(|name| self.remove(name));
            self.add(termination::TAGS[0], &words);
        }
    }

    /// Adds a tag, unless it has another value already. Returns whether the value is held.
    pub(crate) fn add(&mut self, name: &str, value: &str) -> bool {
        let mut value = printable(value);
        if value.contains('\n') {
            value = value.replace('\n', " ");
        }
        match (Known::named(name), self.get(name)) {
            (Some(Known::Roster(index)), _) if value == ROSTER[usize::from(index)].1 => {}
            (_, Some(held)) => return held == value,
            (Some(Known::Roster(index)), None) => self.roster[usize::from(index)] = Some(value),
            (_, None) => {
                let key = self.others.last_key_value().map_or(0, |(last, _)| last + 1);
                self.keys.insert(name.to_ascii_lowercase(), key);
                self.others.insert(key, (name.to_owned(), value));
            }
        }
        true
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        if name.is_empty() || name_length(name) != name.len() {
            return Err(TagError::Name(excerpt(name)));
        }
        if let Some(Known::Derived(_)) = Known::named(name) {
            return Err(TagError::Derived(name.to_owned()));
        }
        self.replace(name, value);
        Ok(())
    }

    pub(crate) fn replace(&mut self, name: &str, value: &str) {
        self.remove(name);
        self.add(name, value);
    }

    pub(crate) fn remove(&mut self, name: &str) {
        if let Some(Known::Roster(index)) = Known::named(name) {
            self.roster[usize::from(index)] = None;
        } else if let Some(key) = self.keys.remove(&name.to_ascii_lowercase()) {
            self.others.remove(&key);
        }
    }
}

/// Tags are equal when they are written the same.
impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.roster == other.roster && self.exported() == other.exported()
    }
}
