//! The tags that describe a game.

use board_core::excerpt;

use crate::notes::printable;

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
    Fen,
    SetUp,
    Result,
}

impl Derived {
    pub(crate) fn named(name: &str) -> Option<Self> {
        [
            ("Variant", Self::Variant),
            ("FEN", Self::Fen),
            ("SetUp", Self::SetUp),
            ("Result", Self::Result),
        ]
        .into_iter()
        .find_map(|(known, tag)| known.eq_ignore_ascii_case(name).then_some(tag))
    }
}

/// Why a tag cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The name is not a word of ASCII letters and digits.
    #[error("\"{0}\" cannot be the name of a tag")]
    Name(String),
    /// The tag is `Variant`, `FEN`, `SetUp` or `Result`.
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tags {
    roster: [Option<String>; ROSTER.len()],
    others: Vec<(String, String)>,
}

impl Tags {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let roster = ROSTER.iter().zip(&self.roster);
        roster
            .filter_map(|(&(name, _), value)| Some((name, value.as_deref()?)))
            .chain(self.others())
    }

    /// Every tag of the roster, known or not.
    pub(crate) fn roster(&self) -> impl Iterator<Item = (&str, &str)> {
        let roster = ROSTER.iter().zip(&self.roster);
        roster.map(|(&(name, unknown), value)| (name, value.as_deref().unwrap_or(unknown)))
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = (&str, &str)> {
        self.others.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Adds a tag, and keeps any of the same name.
    pub(crate) fn add(&mut self, name: &str, value: &str) {
        let mut value = printable(value);
        if value.contains(['\n', '\t']) {
            value = value.replace(['\n', '\t'], " ");
        }
        match roster_index(name) {
            Some(index) if value == ROSTER[index].1 => {}
            Some(index) if self.roster[index].is_none() => self.roster[index] = Some(value),
            _ => self.others.push((name.to_owned(), value)),
        }
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        if name.is_empty() || name_length(name) != name.len() {
            return Err(TagError::Name(excerpt(name)));
        }
        if Derived::named(name).is_some() {
            return Err(TagError::Derived(name.to_owned()));
        }
        self.remove(name);
        self.add(name, value);
        Ok(())
    }

    pub(crate) fn remove(&mut self, name: &str) {
        if let Some(index) = roster_index(name) {
            self.roster[index] = None;
        }
        self.others.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }
}

pub(crate) fn roster_index(name: &str) -> Option<usize> {
    ROSTER.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
}
