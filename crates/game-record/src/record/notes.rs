//! What annotates a move: glyphs and comments.

use std::borrow::Cow;
use std::fmt;
use std::iter::from_fn;

/// The widest line that PGN's export format allows. Only a tag, which cannot be broken, passes it.
pub(crate) const WIDTH: usize = 79;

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
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub before: Comments,
    /// How many of those were read after the move's number. The others open its variation.
    pub after_number: usize,
    pub nags: Vec<Nag>,
    pub after: Comments,
}

impl Notes {
    pub(crate) const NONE: &Self = &Self {
        before: Comments(Vec::new()),
        after_number: 0,
        nags: Vec::new(),
        after: Comments(Vec::new()),
    };
}

impl PartialEq for Notes {
    fn eq(&self, other: &Self) -> bool {
        (&self.before, &self.nags, &self.after) == (&other.before, &other.nags, &other.after)
    }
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

    pub(crate) fn len(&self) -> usize {
        self.0.len()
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

/// The lines of a comment, with any that is too long for export format broken.
pub(crate) fn broken_lines(comment: &str) -> impl Iterator<Item = &str> {
    comment.split('\n').flat_map(|line| {
        let mut rest = Some(line);
        from_fn(move || {
            let (line, more) = first_line(rest?);
            rest = Some(more).filter(|more| !more.is_empty());
            Some(line)
        })
    })
}

/// As much of `text` as fits on a line, and the rest. Only a word that is longer is split.
fn first_line(text: &str) -> (&str, &str) {
    let width = WIDTH - indent(text).len();
    let Some((limit, _)) = text.char_indices().nth(width) else { return (text, "") };
    let split = |at: usize| (text[..at].trim_end_matches(' '), text[at..].trim_start_matches(' '));
    let last_space = text.as_bytes()[..=limit].iter().rposition(|&byte| byte == b' ');
    let at_space = last_space.map(split).filter(|(line, _)| !line.is_empty());
    at_space.unwrap_or_else(|| text.split_at(limit))
}

/// The space that a comment's line is written after. To other programs, a line that starts with `%`
/// is an escape. One that starts with spaces and `%` gets it too, so that reading can undo it.
pub(crate) fn indent(line: &str) -> &'static str {
    if line.trim_start_matches(' ').starts_with('%') { " " } else { "" }
}

/// A comment as it was before its lines were [indented](indent).
pub(crate) fn unindented(comment: &str) -> Cow<'_, str> {
    if !comment.contains('\n') {
        return comment.into();
    }
    let lines = comment.split('\n').map(|line| line.strip_prefix(indent(line)).unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n").into()
}
