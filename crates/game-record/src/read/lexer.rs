//! The tokens of PGN and of score sheets. Every character but white space belongs to one.

use board_core::{CheckMark, Color};

use super::header::{self, Tag};
use super::signs;
use crate::{GameResult, Nag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind<'t> {
    Tag(Tag<'t>),
    BrokenTag,
    /// What stands between braces.
    Comment(&'t str),
    /// What follows `;`, or a `%` that starts a line.
    LineComment(&'t str),
    /// A `;` between a word and a move number. In PGN it starts a comment, but not on a sheet.
    Semicolon,
    /// A brace that nothing closes, unless the text goes on and `may_close`.
    OpenBrace {
        may_close: bool,
    },
    /// A rule, a row of a diagram, a smiley or a number that evaluates.
    Ornament,
    /// Words in parentheses that are no variation.
    Aside,
    Number {
        value: u64,
        dots: usize,
    },
    Dots,
    /// The mark of the Black player's move, or PGN's "no result".
    Star,
    Result(GameResult),
    Resigns(Option<Color>),
    /// The line `COMMENTS`.
    Heading,
    Nag(Nag),
    /// A check sign that is set apart from its move.
    Check(CheckMark),
    /// An `e.p.` that is set apart from its move.
    EnPassant,
    Open,
    Close,
    Arrow,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub kind: Kind<'t>,
    pub text: &'t str,
    pub start: usize,
    /// The line ends since the token before. The start of the text counts as one.
    pub breaks: u32,
}

impl<'t> Token<'t> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn starts_line(&self) -> bool {
        self.breaks > 0
    }

    /// Whether this is a tag or a comment, and so no part of a line of prose.
    pub(super) fn is_structure(&self) -> bool {
        matches!(self.kind, Kind::Tag(_) | Kind::Comment(_))
    }

    /// Whether this is a move number without the dots that stand for White's move.
    pub(super) fn numbers_white(&self, ahead: Lexer<'t>) -> bool {
        matches!(self.kind, Kind::Number { dots: 0 | 1, .. })
            && ahead.peek().is_some_and(|next| next.kind != Kind::Dots)
    }

    pub(super) fn starts_move_one(&self, ahead: Lexer<'t>) -> bool {
        matches!(self.kind, Kind::Number { value: 1, .. })
            && self.numbers_white(ahead)
            && ahead.is_at_move()
    }

    /// Whether the moves begin here, as far as that can be told without a board.
    pub(super) fn opens_moves(&self, ahead: Lexer<'t>) -> bool {
        match self.kind {
            // A bare number in a title may have anything after it.
            Kind::Number { value, dots } => (dots > 0 || value == 1) && ahead.is_at_move(),
            Kind::Word if self.starts_line() && signs::resembles_move(self.text) => {
                match ahead.peek().filter(|next| !next.starts_line()) {
                    Some(next) if next.kind == Kind::Word => signs::is_move(next.text),
                    _ => signs::is_move(self.text),
                }
            }
            _ => false,
        }
    }
}

/// A copy of a lexer looks ahead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexer<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    /// The same lexer, about to read from byte `at`.
    pub(super) fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub(super) fn peek(mut self) -> Option<Token<'t>> {
        self.next()
    }

    /// The next token that is not a star, dots or a comment between them and their move.
    pub(super) fn peek_past_marks(self) -> Option<Token<'t>> {
        let is_mark =
            |token: &Token| matches!(token.kind, Kind::Star | Kind::Dots | Kind::Comment(_));
        self.take(4).find(|token| !is_mark(token))
    }

    /// Whether a word with the shape of a move comes next.
    pub(super) fn is_at_move(self) -> bool {
        self.peek_past_marks()
            .is_some_and(|next| next.kind == Kind::Word && signs::is_move(next.text))
    }

    pub(super) fn is_at_line_end(mut self) -> bool {
        self.skip_space() > 0 || self.at == self.text.len()
    }

    /// Passes white space, commas and the `>` of quoted mail, and counts the line ends.
    fn skip_space(&mut self) -> u32 {
        let mut breaks = u32::from(self.at == 0);
        for c in self.text[self.at..].chars() {
            match c {
                '\n' => breaks = breaks.saturating_add(1),
                '>' if breaks > 0 => {}
                _ if is_space(c) => {}
                _ => break,
            }
            self.at += c.len_utf8();
        }
        breaks
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let after_last = self.at;
        let breaks = self.skip_space();
        let (start, rest) = (self.at, &self.text[self.at..]);
        let first = rest.chars().next()?;
        let by_place = match first {
            _ if breaks > 0 => header::line(rest),
            ';' if start == after_last && !self.text[..start].ends_with('(') => semicolon(rest),
            _ => None,
        };
        let (kind, length) = by_place.unwrap_or_else(|| token(first, rest));
        self.at += length;
        Some(Token { kind, text: &rest[..length], start, breaks })
    }
}

/// A token's kind, and its length.
pub(super) type Found<'t> = (Kind<'t>, usize);

fn token(first: char, rest: &str) -> Found<'_> {
    let found = match first {
        'a'..='z' | 'A'..='Z' => signs::resignation(rest),
        '8' => number(rest).or_else(|| signs::smiley(rest)),
        '0'..='9' | '½' => signs::result(rest).or_else(|| number(rest)),
        '{' => Some(comment(rest)),
        '[' => header::bracketed(rest),
        '(' => Some(aside(rest).unwrap_or((Kind::Open, 1))),
        ')' => Some((Kind::Close, 1)),
        '*' | '∗' | '＊' => Some((Kind::Star, first.len_utf8())),
        '.' | '…' => Some((Kind::Dots, dots(rest))),
        '$' => nag(rest),
        ';' => signs::smiley(rest).or_else(|| Some(line_comment(rest))),
        _ => signs::smiley(rest).or_else(|| signs::arrow(rest)),
    };
    found.unwrap_or_else(|| {
        let length = word_length(rest);
        (signs::classify(&rest[..length]), length)
    })
}

pub(super) fn is_space(c: char) -> bool {
    // Besides the comma: the end-of-file mark of DOS, and characters that have no width.
    c.is_whitespace()
        || matches!(c, ',' | '\x1a' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The length of the word that `rest` starts with, which is one character at least.
fn word_length(rest: &str) -> usize {
    let ends_word = |c| {
        is_space(c)
            || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | '*' | '$' | '<' | '←' | '→' | '…')
    };
    let mut ends = rest.char_indices().skip(1).filter(|&(_, c)| ends_word(c)).map(|(at, _)| at);
    let end = ends.next().unwrap_or(rest.len());
    match rest.as_bytes()[end..] {
        // A promotion: `e8(Q)`.
        [b'(', b'A'..=b'Z', b')', ..] => ends.nth(1).unwrap_or(rest.len()),
        _ => end,
    }
}

pub(super) fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

pub(super) fn line_comment(rest: &str) -> Found<'_> {
    let length = line_length(rest);
    (Kind::LineComment(&rest[1..length]), length)
}

fn semicolon(rest: &str) -> Option<Found<'_>> {
    number(rest[1..].trim_start_matches(' ')).map(|_| (Kind::Semicolon, 1))
}

/// A comment ends at the next `}`, unless that plainly belongs to a later comment.
fn comment(rest: &str) -> Found<'_> {
    /// So many stray braces bound the search, which keeps a text of nothing else linear.
    const MOST_NESTED: usize = 8;
    let braces = rest.bytes().enumerate().skip(1).filter(|(_, byte)| matches!(byte, b'{' | b'}'));
    for (nested, (at, brace)) in braces.enumerate() {
        let inside = &rest[1..at];
        if brace == b'}' {
            return (Kind::Comment(inside), at + 1);
        }
        if nested == MOST_NESTED || inside.lines().skip(1).any(header::is_header) {
            return (Kind::OpenBrace { may_close: false }, 1);
        }
    }
    (Kind::OpenBrace { may_close: true }, 1)
}

/// Parentheses on one line, around something that does not start as a variation does.
fn aside(rest: &str) -> Option<Found<'_>> {
    let length = rest[1..].find(['(', ')', '{', '$', ';', '\n'])?;
    let inside = rest[1..=length].trim();
    if !rest[1 + length..].starts_with(')') {
        return None;
    }
    let mut lexer = Lexer::new(inside);
    let kind = match lexer.next().map(|first| (first.kind, first.text)) {
        Some((
            kind @ (Kind::Nag(_) | Kind::Result(_) | Kind::Resigns(_) | Kind::EnPassant),
            text,
        )) if text == inside => kind,
        Some((Kind::Word, text)) if signs::resembles_move(text) => return None,
        Some((Kind::Number { .. } | Kind::Star | Kind::Dots, _)) if lexer.is_at_move() => {
            return None;
        }
        Some((Kind::Number { dots: 1.., .. }, _)) if inside.contains(char::is_alphabetic) => {
            return None;
        }
        _ => Kind::Aside,
    };
    Some((kind, length + 2))
}

/// The number of dots that `rest` starts with. An ellipsis is three, and as many bytes.
fn dots(rest: &str) -> usize {
    rest.len() - rest.trim_start_matches(['.', '…']).len()
}

/// `7.`, `7`, `7:`, `7)` or `7...`
fn number(rest: &str) -> Option<Found<'_>> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let dots = match after.chars().next() {
        _ if digits.is_empty() => return None,
        Some('.' | '…') => dots(after),
        Some(':' | ')') => 1,
        Some(next) if !is_space(next) && next != '*' => {
            (next.is_alphabetic() && signs::is_move(&after[..word_length(after)])).then_some(0)?
        }
        _ => 0,
    };
    let value = digits.parse().unwrap_or(u64::MAX);
    Some((Kind::Number { value, dots }, digits.len() + dots))
}

fn nag(rest: &str) -> Option<Found<'_>> {
    let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
    Some((Kind::Nag(Nag::new(rest[1..=digits].parse().ok()?)), 1 + digits))
}
