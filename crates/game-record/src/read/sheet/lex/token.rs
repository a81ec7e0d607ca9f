//! The tokens of a score sheet.

use board_core::{CheckMark, Color, Variant, WrittenMove};

use crate::read::referee::{Fault, Span, Tag};
use crate::{GameResult, Nag};

/// A token's kind, and its length.
pub(super) type Found = (Kind, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tag(Tag),
    BrokenTag,
    /// Text in braces.
    Comment,
    /// A `;` and the rest of its line, where it does not merely part two words.
    LineComment,
    /// A line that starts with `%`.
    Escape,
    /// A `{` with no `}`. If `may_close`, one could still come in text that is not yet read.
    OpenBrace {
        may_close: bool,
    },
    /// A rule, a row of a diagram, or a smiley.
    Drawing,
    /// What a table has beside its moves: a time, an engine's score, or a player's name.
    Figure,
    /// Words in parentheses that are no variation, or in brackets that are no tag.
    Aside,
    Number(Number),
    /// Dots, or a word such as `White:` or `Turn` before a move.
    Filler,
    /// `and` or `then` between two moves.
    Link,
    /// The mark of the Black player's move, or PGN's "no result".
    Star,
    Result(GameResult),
    Resigns(Option<Color>),
    /// The word `COMMENTS` at the start of a line.
    Heading,
    /// `Game 2:` and its like.
    Label,
    Nag(Nag),
    /// A check sign that is set apart from its move.
    Check(CheckMark),
    /// An `e.p.` that is set apart from its move.
    EnPassant,
    Open,
    Close,
    Arrow,
    /// `--`, `Z0` or `0000`.
    Null,
    /// A word that has the shape of a move, and could be nothing else.
    Move,
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub value: u64,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// `7`
    Bare,
    /// `7.`, `7:` or `7)`
    Dotted,
    /// `7...`, which says that the move is not the number's first.
    Ellipsis,
}

impl Number {
    pub(crate) fn is_first(self) -> bool {
        self.style != Style::Ellipsis
    }

    pub(crate) fn is_move_one(self) -> bool {
        self.value == 1 && self.is_first()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
    /// Where the white space and decoration before it start.
    pub gap: usize,
    /// The line ends in that gap. The start of the text counts as one.
    pub breaks: u32,
    /// Whether the gap has a bar, a tab or a semicolon, or is a comma with no space.
    pub starts_cell: bool,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(crate) fn starts_line(&self) -> bool {
        self.breaks > 0
    }

    /// Where it starts, with the decoration that comes before it on its line.
    pub(crate) fn decorated_start(&self, text: &str) -> usize {
        let gap = &text[self.gap..self.start];
        let margin = if self.starts_line() { gap.rfind('\n') } else { gap.rfind([' ', '\t']) };
        self.gap + margin.map_or(0, |at| at + 1)
    }

    pub(crate) fn span(&self) -> Span {
        Span::new(self.start..self.end())
    }

    pub(crate) fn not_a_move<V: Variant>(&self) -> Fault<V> {
        Fault::not_a_move(self.start, self.text)
    }

    pub(crate) fn number(&self) -> Option<Number> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Whether this is a word of running text.
    pub(crate) fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Label) && !is_capture_by_files(self.text)
    }

    /// Whether this is a tag or a comment, and so no part of a line of prose.
    pub(crate) fn is_structure(&self) -> bool {
        matches!(self.kind, Kind::Tag(_) | Kind::Comment | Kind::LineComment | Kind::Escape)
    }

    /// A `>` ends the speaker's name in a chat.
    pub(crate) fn ends_sentence(&self) -> bool {
        self.text.ends_with(['.', '!', '?', '…', '>'])
    }
}

/// `ed` or `exd`. Some of these are words too, so they are moves only where one is due.
pub(crate) fn is_capture_by_files(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'a'..=b'h' | b'x' | b':', ..])
        && word.len() <= 10
        && WrittenMove::has_shape(word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ')'))
}
