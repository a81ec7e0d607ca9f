//! Why a definition is refused.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::fmt;

use board_core::{RulesError, excerpt};

use super::BetzaError;
use super::limits::{KINDS, NAME, SECTIONS};

/// Why a definition is refused. It displays as `line 3: maxFile: ` and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinitionError {
    line: usize,
    key: Option<String>,
    cause: Cause,
}

impl DefinitionError {
    pub(crate) fn new(line: usize, key: Option<&str>, cause: Cause) -> Self {
        Self { line, key: key.map(excerpt), cause }
    }

    /// The line, counted from 1. Where a key is inherited or left out, it is that of the header.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The key that is at fault, if one is.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        RulesError::from(self.clone()).fmt(f)
    }
}

impl core::error::Error for DefinitionError {}

impl From<DefinitionError> for RulesError {
    fn from(DefinitionError { line, key, cause }: DefinitionError) -> Self {
        Self::Definition { line, key, cause: cause.to_string() }
    }
}

/// What is wrong with a definition. Text from it is shortened, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Cause {
    /// The text is past its limit.
    #[error("the text is longer than the limit of 1 MiB")]
    TooLong,
    /// The text has too many sections.
    #[error("there are more sections than the limit of {SECTIONS}")]
    TooManySections,
    /// There is no header, or a key comes before the first.
    #[error("a definition starts with a header, such as [my-game:chess]")]
    NoHeader,
    /// A header is not closed, or has text after it.
    #[error("a header is [name] or [name:parent], not \"{0}\"")]
    Header(String),
    /// A game's name is empty, too long, or has other characters.
    #[error(
        "a name is up to {NAME} letters, digits, spaces, hyphens, underscores and dots, not \"{0}\""
    )]
    Name(String),
    /// The parent is not known.
    #[error("no earlier section or shipped definition is called \"{name}\"{}", Suggestion(.nearest))]
    UnknownParent { name: String, nearest: Option<String> },
    /// The parent is refused. The `error` is that of the first ancestor to have one.
    #[error("its parent {name} is refused, at {error}")]
    Parent { name: String, error: Box<DefinitionError> },
    /// A line is neither a key, a header nor a comment.
    #[error("a line is key = value, a [header] or a # comment, not \"{0}\"")]
    Syntax(String),
    /// What follows a semicolon might be a key, or a comment.
    #[error(
        "what follows the semicolon looks like a key; give it a line, or start a comment with #"
    )]
    KeyAfterSemicolon,
    /// Nobody has such a key.
    #[error("there is no such key{}", Suggestion(.nearest))]
    UnknownKey { nearest: Option<String> },
    /// The key is one of Fairy-Stockfish's, for a rule that is not played here.
    #[error("this key of Fairy-Stockfish's is not supported")]
    Unsupported,
    /// The value is not one that the key takes.
    #[error("it takes {expected}, not \"{value}\"{}", Suggestion(.nearest))]
    Value { value: String, expected: &'static str, nearest: Option<String> },
    /// A letter is no piece's.
    #[error("no piece has the letter {0}")]
    UnknownLetter(char),
    /// Two pieces of one section have one letter.
    #[error("{other} has the letter {letter} too")]
    SharedLetter { letter: char, other: String },
    /// A piece's moves cannot be read.
    #[error("{0}")]
    Betza(BetzaError),
    /// The game has too many kinds.
    #[error("there are {0} kinds, with their promoted forms, and the limit is {KINDS}")]
    TooManyKinds(usize),
    /// The key does not go with the others.
    #[error("{0}")]
    Conflict(&'static str),
    /// The start is not a position of the game.
    #[error("{0}")]
    Start(String),
}

impl Cause {
    pub(super) fn value(value: &str, expected: &'static str) -> Self {
        Self::Value { value: excerpt(value), expected, nearest: None }
    }
}

struct Suggestion<'n>(&'n Option<String>);

impl fmt::Display for Suggestion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|nearest| write!(f, "; did you mean {nearest}?"))
    }
}

/// The word that `written` is likeliest to be a mistake for, whatever its letter case.
pub(super) fn suggest<S: AsRef<str>>(
    written: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    let folded = known.into_iter().map(|word| (word.as_ref().to_lowercase(), word));
    let nearest = board_core::nearest_word(&excerpt(written).to_lowercase(), folded);
    nearest.map(|word| word.as_ref().into())
}
