//! The tokens of a score sheet. Every character but white space belongs to one.

use board_core::{CheckMark, Color, Variant};

use super::{header, words};
use crate::read::error::Fault;
use crate::read::signs::{self, is_space};
use crate::read::span::Span;
use crate::read::tag::{Tag, TagForm};
use crate::{GameResult, Nag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Tag(Tag),
    BrokenTag,
    /// Text in braces.
    Comment,
    /// A `;` and the rest of its line, where it starts the line or follows a tag in brackets.
    LineComment,
    /// A line that starts with `%`.
    Escape,
    /// Any other `;`.
    Semicolon,
    /// A brace that nothing closes, unless the text goes on and `may_close`.
    OpenBrace {
        may_close: bool,
    },
    /// A rule, a row of a diagram, a smiley or a number that evaluates.
    Ornament,
    /// Words in parentheses that are no variation, or in brackets that are no tag.
    Aside,
    Number(Number),
    Dots,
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
pub(super) struct Number {
    pub value: u64,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// `7`
    Bare,
    /// `7.`, `7:` or `7)`
    Dotted,
    /// `7...`, which says that the move is not the number's first.
    Ellipsis,
}

impl Number {
    pub(super) fn is_first(self) -> bool {
        self.style != Style::Ellipsis
    }

    pub(super) fn is_move_one(self) -> bool {
        self.value == 1 && self.is_first()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
    /// Where the white space before it starts.
    pub gap: usize,
    /// The line ends in that space. The start of the text counts as one.
    pub breaks: u32,
}

impl<'t> Token<'t> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn starts_line(&self) -> bool {
        self.breaks > 0
    }

    pub(super) fn span(&self) -> Span {
        Span::new(self.start..self.end())
    }

    pub(super) fn not_a_move<V: Variant>(&self) -> Fault<V> {
        Fault::not_a_move(self.start, self.text)
    }

    pub(super) fn number(&self) -> Option<Number> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Whether this is a word of running text.
    pub(super) fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Label) && !words::is_capture_by_files(self.text)
    }

    /// Whether this is a tag or a comment, and so no part of a line of prose.
    pub(super) fn is_structure(&self) -> bool {
        matches!(self.kind, Kind::Tag(_) | Kind::Comment | Kind::LineComment | Kind::Escape)
    }

    pub(super) fn ends_sentence(&self) -> bool {
        self.text.trim_end_matches(['"', '\'', '”', '’']).ends_with(['.', '!', '?', '…'])
    }
}

/// A copy of a lexer looks ahead.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexer<'t> {
    text: &'t str,
    at: usize,
    /// Whether a tag in brackets has been passed, after which `;` means what it does in PGN.
    pub is_tagged: bool,
    /// Whether the last token was one that a header may follow on its line.
    is_in_headers: bool,
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, at: 0, is_tagged: false, is_in_headers: false }
    }

    /// The same lexer, about to read from byte `at`.
    pub(super) fn moved_to(self, at: usize) -> Self {
        Self { at, is_in_headers: false, ..self }
    }

    pub(super) fn peek(mut self) -> Option<Token<'t>> {
        self.next()
    }

    /// The next token, if it is on this line.
    pub(super) fn peek_in_line(self) -> Option<Token<'t>> {
        self.peek().filter(|next| !next.starts_line())
    }

    /// The next token that is not a star, dots or a comment between a number and its move.
    pub(super) fn peek_past_marks(self) -> Option<Token<'t>> {
        let is_mark = |token: &Token| matches!(token.kind, Kind::Star | Kind::Dots | Kind::Comment);
        self.take(4).find(|token| !is_mark(token))
    }

    pub(super) fn is_at_move(self) -> bool {
        self.peek_past_marks().is_some_and(|next| next.kind == Kind::Move)
    }

    pub(super) fn is_at_line_end(mut self) -> bool {
        self.skip_space() > 0 || self.at == self.text.len()
    }

    /// Whether a sentence goes on from here: one space, and a word in small letters.
    pub(super) fn is_in_sentence(self) -> bool {
        self.peek_in_line().is_some_and(|next| {
            next.is_prose()
                && next.text.starts_with(char::is_lowercase)
                && !words::is_spoken_sign(next.text)
                && matches!(&self.text[next.gap..next.start], " " | ", " | "\u{a0}")
        })
    }

    /// Whether `end`, a result or a resignation just read, only starts a sentence: `1-0 would do`.
    pub(super) fn is_mere_word(self, end: &Token<'t>) -> bool {
        self.is_at_verb() || (matches!(end.text, "1/2" | "½") && self.is_in_sentence())
    }

    pub(super) fn is_at_verb(self) -> bool {
        self.peek_in_line().is_some_and(|next| words::is_verb(next.text))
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
        let gap = self.at;
        let breaks = self.skip_space();
        let (text, start, rest) = (self.text, self.at, &self.text[self.at..]);
        let first = rest.chars().next()?;
        let by_place = match first {
            ';' if self.is_tagged || (breaks > 0 && words::smiley(rest).is_none()) => {
                Some((Kind::LineComment, line_length(rest)))
            }
            '[' => header::bracketed(rest, text),
            _ if breaks > 0 => header::line(rest, text),
            _ if self.is_in_headers => header::sheet_header(rest, text),
            _ => None,
        };
        let (kind, length) = by_place.unwrap_or_else(|| token(first, rest));
        self.at += length;
        self.is_tagged |= matches!(kind, Kind::Tag(Tag { form: TagForm::Bracketed, .. }));
        self.is_in_headers = matches!(kind, Kind::Tag(_) | Kind::Label);
        Some(Token { kind, text: &rest[..length], start, gap, breaks })
    }
}

/// A token's kind, and its length.
pub(super) type Found = (Kind, usize);

fn token(first: char, rest: &str) -> Found {
    let result = || signs::result(rest).map(|(result, length)| (Kind::Result(result), length));
    let found = match first {
        'a'..='z' | 'A'..='Z' => words::resignation(rest).or_else(|| words::label(rest)),
        '0' | '½' => result(),
        '1'..='9' => result().or_else(|| number(rest)).or_else(|| words::smiley(rest)),
        '{' => Some(comment(rest)),
        '(' => Some(aside(rest).unwrap_or((Kind::Open, 1))),
        ')' => Some((Kind::Close, 1)),
        '[' => in_brackets(rest),
        '*' | '∗' | '＊' => Some((Kind::Star, first.len_utf8())),
        '.' | '…' => Some((Kind::Dots, dots(rest))),
        '$' => nag(rest),
        ';' => words::smiley(rest).or(Some((Kind::Semicolon, 1))),
        _ => words::smiley(rest).or_else(|| words::arrow(rest)),
    };
    // `01.` numbers a move, but `00` castles.
    let padded = || (first == '0').then(|| number(rest))?;
    found.or_else(padded).unwrap_or_else(|| {
        let length = word_length(rest);
        (words::classify(&rest[..length]), length)
    })
}

/// The length of the word that `rest` starts with, which is one character at least.
pub(super) fn word_length(rest: &str) -> usize {
    let ends_word = |c| {
        is_space(c)
            || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | '*' | '$' | '<' | '←' | '→' | '…')
    };
    let mut ends = rest.char_indices().skip(1).filter(|&(_, c)| ends_word(c)).map(|(at, _)| at);
    let mut next_end = || ends.next().unwrap_or(rest.len());
    let mut end = next_end();
    // A capture as problemists write it: `d4*e3`.
    if let [b'*', b'a'..=b'k', b'1'..=b'9', ..] = rest.as_bytes()[end..]
        && let [b'a'..=b'k', b'1'..=b'9', ..] | [b'A'..=b'Z', b'a'..=b'k', b'1'..=b'9', ..] =
            rest.as_bytes()[..end]
        && end <= "Ka10".len()
    {
        end = next_end();
    }
    // A promotion: `e8(Q)`.
    if let [b'(', b'A'..=b'Z', b')', ..] = rest.as_bytes()[end..] {
        next_end();
        end = next_end();
    }
    end
}

pub(super) fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// A comment ends at the next `}`, unless that plainly belongs to a later comment.
fn comment(rest: &str) -> Found {
    /// So many stray braces bound the search, which keeps a text of nothing else linear.
    const MOST_NESTED: usize = 8;
    let braces = memchr::memchr2_iter(b'{', b'}', rest.as_bytes()).skip(1);
    for (nested, at) in braces.enumerate() {
        if rest[at..].starts_with('}') {
            return (Kind::Comment, at + 1);
        }
        if nested == MOST_NESTED || rest[..at].lines().skip(1).any(header::is_header) {
            return (Kind::OpenBrace { may_close: false }, 1);
        }
    }
    (Kind::OpenBrace { may_close: true }, 1)
}

/// Parentheses on one line, around something that does not start as a variation does.
fn aside(rest: &str) -> Option<Found> {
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
        Some((Kind::Move, _)) => return None,
        Some((Kind::Word, text)) if words::resembles_move(text) => return None,
        Some((Kind::Number(_) | Kind::Star | Kind::Dots | Kind::Null, _)) if lexer.is_at_move() => {
            return None;
        }
        Some((Kind::Number(number), _))
            if number.style != Style::Bare && inside.contains(char::is_alphabetic) =>
        {
            return None;
        }
        _ => Kind::Aside,
    };
    Some((kind, length + 2))
}

/// Square brackets on one line that are no tag. Books put analysis in them.
fn in_brackets(rest: &str) -> Option<Found> {
    let end = 1 + rest[1..].find(['[', ']', '{', '\n'])?;
    rest[end..].starts_with(']').then_some((Kind::Aside, end + 1))
}

/// The number of dots that `rest` starts with. An ellipsis is three, and as many bytes.
fn dots(rest: &str) -> usize {
    rest.len() - rest.trim_start_matches(['.', '…']).len()
}

/// `7.`, `7`, `7:`, `7)`, `7...` or `7. ...`
pub(super) fn number(rest: &str) -> Option<Found> {
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let is_move = |text: &str| words::is_move(&text[..word_length(text)]);
    let mark = match after.chars().next() {
        _ if digits.bytes().all(|digit| digit == b'0') => return None,
        Some('.' | '…') => dots(after),
        Some(':' | ')') => 1,
        Some(next) if !is_space(next) && next != '*' => {
            (next.is_alphabetic() && is_move(after)).then_some(0)?
        }
        _ => 0,
    };
    let after = &after[mark..];
    // A date, a time or a score.
    if after.starts_with(|c: char| c.is_ascii_digit()) && !is_move(after) {
        return None;
    }
    let spaced = after.trim_start_matches([' ', '\t', '\u{a0}']);
    let apart = dots(spaced);
    let style = match mark + apart {
        0 => Style::Bare,
        1 => Style::Dotted,
        _ => Style::Ellipsis,
    };
    let left = if apart > 0 { &spaced[apart..] } else { after };
    let value = digits.parse().unwrap_or(u64::MAX);
    Some((Kind::Number(Number { value, style }), rest.len() - left.len()))
}

fn nag(rest: &str) -> Option<Found> {
    let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
    Some((Kind::Nag(Nag::new(rest[1..=digits].parse().ok()?)), 1 + digits))
}
