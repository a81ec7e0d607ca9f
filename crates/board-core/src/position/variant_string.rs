//! Variant strings, which name a rule set and its options: `name+flag+option=value`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use super::fen::TEXT_LIMIT;
use crate::excerpt::excerpt;

/// The rules that a position is played by. They display and parse as a variant string.
///
/// A game is a value of this type. One that is written in Rust needs only the two constants. One
/// that is defined at run time also says what it is called, what its board is, and what its kinds
/// are called; it displays as its whole definition, and clones cheaply.
pub trait RuleSet:
    Clone + Debug + Default + Display + Eq + Hash + FromStr<Err = RulesError> + Send + Sync
{
    /// The named rule sets, the default first.
    const NAMES: &'static [Term];
    /// The options, in the order in which they are written.
    const OPTIONS: &'static [Term];

    /// What messages and lists call the game.
    fn name(&self) -> String {
        self.to_string()
    }

    /// The files and the ranks that it is played on, if they are fewer than its board's size.
    #[inline(always)]
    fn board(&self) -> Option<(usize, usize)> {
        None
    }

    /// The name of the kind that has this letter, if it is not what the kind displays as.
    fn kind_name(&self, _letter: char) -> Option<&str> {
        None
    }

    /// Whether several units may share a square.
    fn has_crowds(&self) -> bool {
        false
    }

    /// The variant string by which networks, self-play games, seeds and keys know the rules. It stays
    /// the same when they are given a new name.
    fn stable_id(&self) -> String {
        self.to_string()
    }

    /// The rules by which to read a record of orthodox chess, when these were asked for. By default
    /// they are those that the game calls `chess`, if it has such.
    fn for_orthodox_record(&self) -> Option<Self> {
        "chess".parse().ok()
    }
}

/// A word of a variant string: the name of a rule set, or an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    name: &'static str,
    summary: &'static str,
    aliases: &'static [&'static str],
    values: &'static [&'static str],
}

impl Term {
    /// A word, in small letters and hyphens, and a line that explains it.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, aliases: &[], values: &[] }
    }

    /// Adds other spellings that are read, such as the game's full title without its "chess".
    #[must_use]
    pub const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Makes an option take one of these values.
    #[must_use]
    pub const fn with_values(self, values: &'static [&'static str]) -> Self {
        Self { values, ..self }
    }

    /// The word as it is written.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// A line that explains it.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// The values that the option takes. A name or a flag has none.
    pub const fn values(&self) -> &'static [&'static str] {
        self.values
    }

    /// The one of `known` that `text` spells, by the leniencies of a [`VariantString`].
    pub fn find<'k>(text: &str, known: &'k [Self]) -> Option<&'k Self> {
        let folded = fold(text);
        known.iter().find(|term| term.is(&folded))
    }

    fn spellings(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    fn is(&self, word: &str) -> bool {
        self.spellings().any(|spelling| spelling == word)
    }
}

/// Why text is not a variant string of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum RulesError {
    /// The string is past its limit.
    #[error("the variant string is longer than the limit of 1 KiB")]
    TooLong,
    /// The game has no rule set of this name.
    #[error("unknown variant \"{name}\"{}", suggestion(*.nearest))]
    UnknownName { name: String, nearest: Option<&'static str> },
    /// The game has no such option.
    #[error("{name} has no option \"{option}\"{}", suggestion(*.nearest))]
    UnknownOption { name: &'static str, option: String, nearest: Option<&'static str> },
    /// An option has a value that it does not take, or lacks one.
    #[error("the option {option} takes {}, not \"{value}\"", choices(.expected))]
    Value { option: &'static str, value: String, expected: &'static [&'static str] },
    /// Two parts of the string cannot both hold.
    #[error("{first} conflicts with {second}")]
    Conflict { first: String, second: String },
    /// The text is a game's definition, and is refused. Lines count from 1.
    #[error("line {line}: {}{cause}", .key.as_ref().map(|key| format!("{key}: ")).unwrap_or_default())]
    Definition { line: usize, key: Option<String>, cause: String },
}

impl RulesError {
    /// The error for a name that is not among `known`. It suggests one that is close.
    pub fn unknown_name<'k>(name: &str, known: impl IntoIterator<Item = &'k Term>) -> Self {
        Self::UnknownName { name: excerpt(name.trim()), nearest: nearest(&fold(name), known) }
    }
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest.map_or(String::new(), |nearest| format!("; did you mean {nearest}?"))
}

fn choices(values: &[&str]) -> String {
    match values {
        [] => "no value".into(),
        [only] => (*only).into(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

/// A variant string whose every word is one that the game knows.
///
/// Letter case is ignored, as are spaces or underscores for hyphens and a trailing "chess".
#[derive(Clone, Debug)]
pub struct VariantString {
    name: &'static str,
    /// Each option once, with its value. A flag's value is empty.
    options: Vec<(&'static str, &'static str)>,
}

impl VariantString {
    /// Reads `text` against the names and options of `R`.
    ///
    /// # Errors
    ///
    /// If the text is longer than 1 KiB, has a word that `R` does not know, or gives an option two
    /// different values.
    pub fn parse<R: RuleSet>(text: &str) -> Result<Self, RulesError> {
        if text.len() > TEXT_LIMIT {
            return Err(RulesError::TooLong);
        }
        let mut parts = text.split('+');
        let written = parts.next().unwrap_or_default();
        let term = Term::find(written, R::NAMES);
        let name = term.ok_or_else(|| RulesError::unknown_name(written, R::NAMES))?.name;
        let mut parsed = Self { name, options: Vec::new() };
        parts.try_for_each(|option| parsed.add(option, R::OPTIONS))?;
        Ok(parsed)
    }

    fn add(&mut self, text: &str, known: &[Term]) -> Result<(), RulesError> {
        let (key, given) = text.split_once('=').unwrap_or((text, ""));
        let (folded_key, folded_value) = (fold(key), fold(given));
        let term = known.iter().find(|term| term.is(&folded_key)).ok_or_else(|| {
            let nearest = nearest(&folded_key, known);
            RulesError::UnknownOption { name: self.name, option: excerpt(key.trim()), nearest }
        })?;
        let allowed = if term.values.is_empty() { &[""] } else { term.values };
        let &value = allowed.iter().find(|&&value| value == folded_value).ok_or_else(|| {
            RulesError::Value { option: term.name, value: excerpt(given), expected: term.values }
        })?;
        match self.value(term.name) {
            None => self.options.push((term.name, value)),
            Some(earlier) if earlier == value => {}
            Some(earlier) => {
                let written = |value| format!("+{}={value}", term.name);
                return Err(RulesError::Conflict {
                    first: written(earlier),
                    second: written(value),
                });
            }
        }
        Ok(())
    }

    /// The rule set's [name](Term::name).
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the option is given.
    pub fn has(&self, option: &str) -> bool {
        self.value(option).is_some()
    }

    /// The option's value, if it is given.
    pub fn value(&self, option: &str) -> Option<&'static str> {
        self.options.iter().find(|(name, _)| *name == option).map(|&(_, value)| value)
    }
}

/// Small letters and single hyphens, without a trailing "chess".
fn fold(text: &str) -> String {
    let lower = text.to_lowercase();
    let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | '_' | '‐'..='—');
    let words: Vec<_> = lower.split(is_separator).filter(|word| !word.is_empty()).collect();
    let joined = words.join("-");
    joined.strip_suffix("-chess").unwrap_or(&joined).to_string()
}

/// The term that is fewest edits from `word`, if it is close or starts with it.
fn nearest<'k>(word: &str, known: impl IntoIterator<Item = &'k Term>) -> Option<&'static str> {
    let spellings = |term: &'k Term| term.spellings().map(|spelling| (spelling, term.name));
    nearest_word(word, known.into_iter().flat_map(spellings))
}

/// What goes with the spelling that `word` is likeliest to be a mistake for, if any is close.
///
/// ```
/// assert_eq!(board_core::nearest_word("rok", [("king", 'K'), ("rook", 'R')]), Some('R'));
/// ```
pub fn nearest_word<S: AsRef<str>, T>(
    word: &str,
    spellings: impl IntoIterator<Item = (S, T)>,
) -> Option<T> {
    spellings
        .into_iter()
        .map(|(spelling, name)| (edit_distance(word, spelling.as_ref()), spelling, name))
        .filter(|(edits, spelling, _)| {
            let spelling = spelling.as_ref();
            2 * edits <= spelling.len() || (!word.is_empty() && spelling.contains(word))
        })
        .min_by_key(|&(edits, ..)| edits)
        .map(|(.., name)| name)
}

fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for from in a.bytes() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, to) in b.bytes().enumerate() {
            let replaced = diagonal + usize::from(from != to);
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[b.len()]
}
