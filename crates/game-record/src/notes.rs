//! What annotates a move: glyphs and comments.

use std::fmt;

use crate::write::broken_lines;

/// A Numeric Annotation Glyph of PGN. It displays as `$2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(u8);

impl Nag {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    /// The glyph with this number.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The glyph's number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The marks that stand for the glyph straight after a move, if any do.
    pub fn suffix(self) -> Option<&'static str> {
        ["!", "?", "!!", "??", "!?", "?!"].get(usize::from(self.0).checked_sub(1)?).copied()
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// The annotations of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// Only the first move of a variation has comments before it.
    pub before: Comments,
    pub nags: Vec<Nag>,
    pub after: Comments,
}

impl Notes {
    pub(crate) const NONE: &Self =
        &Self { before: Comments(Vec::new()), nags: Vec::new(), after: Comments(Vec::new()) };
}

/// Comments that can each be written and read again unchanged, but for where a long line is broken.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comments(Vec<Box<str>>);

/// Comments are equal when they are written the same.
impl PartialEq for Comments {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&str, &str)| a == b || broken_lines(a).eq(broken_lines(b));
        self.0.len() == other.0.len() && self.iter().zip(other.iter()).all(is_same)
    }
}

impl Eq for Comments {}

impl Comments {
    pub(crate) fn add(&mut self, text: &str) {
        let mut text = printable(text.trim());
        // PGN cannot escape a brace, and not every program knows its other form of comment.
        if text.bytes().any(|byte| matches!(byte, b'{' | b'}')) {
            text = text.replace('{', "｛").replace('}', "｝");
        }
        if !text.is_empty() {
            // Most moves have one comment at most, and a vector's first growth is to four.
            self.0.reserve_exact(usize::from(self.0.is_empty()));
            self.0.push(text.into());
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|comment| &**comment)
    }
}

/// `text` with a visible sign for each control character, so that it cannot drive a terminal.
/// A tab, which export format does not allow, becomes a space.
pub(crate) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let visible = |c: char| match c {
        '\n' => c,
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32('␀' as u32 + c as u32).unwrap_or(c),
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(visible).collect()
}
