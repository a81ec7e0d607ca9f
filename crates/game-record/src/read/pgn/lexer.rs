//! The tokens of PGN's import format (sections 5 to 7 of the standard).

use memchr::{memchr, memchr2, memchr3};

use crate::read::tag::{Name, Span, Tag, TagForm};
use crate::{GameResult, Nag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The `[` of a tag pair, which [`Lexer::tag`] reads.
    Tag,
    /// An integer and its periods.
    Number {
        value: u64,
        periods: usize,
    },
    /// A symbol that may be a move, and whether `!` or `?` follow.
    Move {
        is_judged: bool,
    },
    /// `--` or `Z0`, which many programs write in a variation, though the standard has no null move.
    Null,
    Nag(Nag),
    /// Text in braces, and whether it holds a second `{`.
    Comment {
        is_nested: bool,
    },
    /// From `;` to the end of the line.
    LineComment,
    /// A line that starts with `%`.
    Escape,
    Open,
    Close,
    Termination(GameResult),
    /// Anything that the standard does not allow.
    Other,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

const SPACE: u8 = 1;
const SYMBOL: u8 = 2;
const DIGIT: u8 = 4;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b' ' | b'\n' | b'\t' | b'\x0b' => SPACE,
            b'0'..=b'9' => SYMBOL | DIGIT,
            b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'+' | b'#' | b'=' | b':' | b'-' => SYMBOL,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// A copy of a lexer looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Lexer<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }

    pub(super) fn go_to(&mut self, offset: usize) {
        self.at = offset;
    }

    /// The next byte, or zero at the end.
    #[inline(always)]
    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn is_at(&self, class: u8) -> bool {
        CLASSES[usize::from(self.byte())] & class != 0
    }

    #[inline(always)]
    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Passes bytes of one class, and returns all the classes that they have.
    #[inline(always)]
    fn skip(&mut self, class: u8) -> u8 {
        let mut seen = 0;
        while self.is_at(class) {
            seen |= CLASSES[usize::from(self.byte())];
            self.at += 1;
        }
        seen
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.byte() == byte).then(|| self.at += 1)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Token {
        self.skip(SPACE);
        let start = self.at;
        let kind = match self.byte() {
            b'A'..=b'Y' | b'a'..=b'z' => self.symbol(),
            b'1'..=b'9' => self.number(),
            b'{' => self.comment(),
            b'[' => Kind::Tag,
            _ => self.rarer_token(),
        };
        Token { kind, start, end: self.at }
    }

    #[inline(always)]
    fn symbol(&mut self) -> Kind {
        let start = self.at;
        if self.skip(SYMBOL) & DIGIT == 0 && !self.text.as_bytes()[start..].starts_with(b"O-O") {
            return Kind::Other;
        }
        let end = self.at;
        while matches!(self.byte(), b'!' | b'?') {
            self.at += 1;
        }
        Kind::Move { is_judged: self.at > end }
    }

    #[inline(always)]
    fn number(&mut self) -> Kind {
        /// Any number with more digits is past every limit.
        const MOST_DIGITS: usize = 18;
        let (start, mut value) = (self.at, 0_u64);
        while let digit @ b'0'..=b'9' = self.byte() {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.at += 1;
        }
        let mut ahead = *self;
        if self.byte() != b'.' || self.at - start > MOST_DIGITS {
            if !self.is_at(SPACE) || self.at - start > MOST_DIGITS {
                self.at = start;
                return self.rarer_token();
            }
            ahead.skip(SPACE);
        }
        let mut periods = 0;
        while ahead.take(b'.').is_some() {
            (periods, self.at) = (periods + 1, ahead.at);
        }
        Kind::Number { value, periods }
    }

    #[inline(always)]
    fn comment(&mut self) -> Kind {
        let inside = &self.rest()[1..];
        match memchr2(b'{', b'}', inside) {
            Some(length) if inside[length] == b'}' => {
                self.at += length + 2;
                Kind::Comment { is_nested: false }
            }
            _ => self.nested_comment(),
        }
    }

    /// A second `{` means nothing, unless a line with a tag comes before it. Then the `}` is that
    /// of a comment in the next game, and this one was never closed.
    #[cold]
    fn nested_comment(&mut self) -> Kind {
        let Some(length) = memchr(b'}', self.rest()) else { return Kind::Other };
        let comment = &self.text[self.at..self.at + length];
        let outer = comment.rfind('{').map_or("", |last| &comment[..last]);
        if outer.lines().any(|line| Lexer::new(line.trim_start(), 0).tag().is_some()) {
            return Kind::Other;
        }
        self.at += length + 1;
        Kind::Comment { is_nested: true }
    }

    fn rarer_token(&mut self) -> Kind {
        let (start, rest) = (self.at, self.rest());
        let line = || memchr(b'\n', rest).unwrap_or(rest.len());
        let (kind, length) = match rest.first() {
            None => (Kind::End, 0),
            Some(b'(') => (Kind::Open, 1),
            Some(b')') => (Kind::Close, 1),
            Some(b'*') => (Kind::Termination(GameResult::Unknown), 1),
            Some(b';') => (Kind::LineComment, line()),
            Some(b'%') if start == 0 || self.text[..start].ends_with('\n') => {
                (Kind::Escape, line())
            }
            Some(b'$') => {
                self.at += 1;
                self.skip(DIGIT);
                let number = self.text[start + 1..self.at].parse();
                return number.map_or(Kind::Other, |number| Kind::Nag(Nag::new(number)));
            }
            Some(_) => {
                let is_part =
                    |&&byte: &&u8| byte == b'/' || CLASSES[usize::from(byte)] & SYMBOL != 0;
                let length = rest.iter().take_while(is_part).count();
                let kind = match &rest[..length] {
                    b"1-0" => Kind::Termination(GameResult::WhiteWins),
                    b"0-1" => Kind::Termination(GameResult::BlackWins),
                    b"1/2-1/2" => Kind::Termination(GameResult::Draw),
                    b"--" | b"Z0" => Kind::Null,
                    [b'Z', ..] | [b'0', b'-', b'0', ..] => return self.symbol(),
                    _ => Kind::Other,
                };
                (kind, length)
            }
        };
        self.at += length;
        kind
    }

    /// Reads a tag pair, whose four tokens may have any white space between them.
    #[inline]
    pub(super) fn tag(&mut self) -> Option<Tag> {
        let start = self.at;
        self.take(b'[')?;
        self.skip(SPACE);
        let name = self.at;
        self.byte().is_ascii_alphanumeric().then(|| self.skip(SYMBOL))?;
        let name = Name::new(Span::new(name..self.at), self.text);
        self.skip(SPACE);
        let value = self.string()?;
        self.skip(SPACE);
        self.take(b']')?;
        Some(Tag { whole: Span::new(start..self.at), name, value, form: TagForm::Bracketed })
    }

    #[inline]
    fn string(&mut self) -> Option<Span> {
        self.take(b'"')?;
        let start = self.at;
        loop {
            self.at += memchr3(b'"', b'\\', b'\n', self.rest())?;
            if self.take(b'"').is_some() {
                return Some(Span::new(start..self.at - 1));
            }
            self.take(b'\\')?;
            self.at += usize::from(matches!(self.byte(), b'"' | b'\\'));
        }
    }
}
