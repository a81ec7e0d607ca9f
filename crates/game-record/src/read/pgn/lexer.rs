//! The tokens of PGN's import format (sections 5 to 7 of the standard).

use memchr::memchr;

use super::swar::{alphanumerics, find_near};
use crate::read::referee::{Name, Span, Tag, TagForm};
use crate::{GameResult, Nag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Kind {
    /// The `[` of a tag pair, which [`Lexer::tag`] reads.
    Tag,
    /// An integer and its periods, and whether there are several of those.
    Number {
        value: u16,
        has_ellipsis: bool,
    },
    /// One that would make every token larger, if it held its value.
    LargeNumber,
    /// A symbol that may be a move, and the number of `!` and `?` after it.
    Move {
        marks: u8,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) struct Token {
    pub kind: Kind,
    pub span: Span,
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

    /// Passes a symbol, and says whether it has a digit.
    #[inline(always)]
    fn skip_symbol(&mut self) -> bool {
        let (length, has_digit) =
            self.rest().first_chunk().map_or((0, false), |&it| alphanumerics(it));
        self.at += length;
        has_digit | (self.skip(SYMBOL) & DIGIT != 0)
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.byte() == byte).then(|| self.at += 1)
    }

    pub(super) fn offset(&self) -> usize {
        self.at
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Token {
        self.next_to(|token| token)
    }

    /// Gives the next token to `take`, which is compiled once for each of the usual kinds.
    #[inline(always)]
    pub(super) fn next_to<T>(&mut self, take: impl FnOnce(Token) -> T) -> T {
        self.skip(SPACE);
        let start = self.at;
        let token = |kind, end| Token { kind, span: Span::new(start..end) };
        let kind = match self.byte() {
            b'1'..=b'9' => match self.number() {
                Some(kind @ Kind::Number { .. }) => return take(token(kind, self.at)),
                Some(other) => other,
                None => self.out_of_line(Self::rarer_token),
            },
            b'{' => match self.comment() {
                Some(kind) => return take(token(kind, self.at)),
                None => self.out_of_line(Self::nested_comment),
            },
            b'[' => Kind::Tag,
            b'A'..=b'Y' | b'a'..=b'z' => match self.symbol() {
                Some(kind) => return take(token(kind, self.at)),
                None => Kind::Other,
            },
            _ => self.out_of_line(Self::rarer_token),
        };
        take(token(kind, self.at))
    }

    /// Lends a call a copy of the lexer, so that the lexer itself can stay in registers.
    #[inline(always)]
    fn out_of_line(&mut self, read: impl FnOnce(&mut Self) -> Kind) -> Kind {
        let mut copy = *self;
        let kind = read(&mut copy);
        self.at = copy.at;
        kind
    }

    #[inline(always)]
    fn symbol(&mut self) -> Option<Kind> {
        let start = self.at;
        if let Some(&chunk) = self.rest().first_chunk()
            && let (length @ ..8, true) = alphanumerics(chunk)
            && chunk[length] == b' '
        {
            self.at += length;
            return Some(Kind::Move { marks: 0 });
        }
        if !self.skip_symbol() && !self.text.as_bytes()[start..].starts_with(b"O-O") {
            return None;
        }
        let end = self.at;
        while matches!(self.byte(), b'!' | b'?') {
            self.at += 1;
        }
        Some(Kind::Move { marks: u8::try_from(self.at - end).ok()? })
    }

    #[inline(always)]
    fn number(&mut self) -> Option<Kind> {
        let (start, mut value) = (self.at, 0_u32);
        while let digit @ b'0'..=b'9' = self.byte() {
            value = (value * 10 + u32::from(digit - b'0')).min(1 << 16);
            self.at += 1;
        }
        let mut ahead = *self;
        if self.byte() != b'.' {
            if !self.is_at(SPACE) {
                self.at = start;
                return None;
            }
            ahead.skip(SPACE);
        }
        let mut periods = 0;
        while ahead.take(b'.').is_some() {
            (periods, self.at) = (periods + 1, ahead.at);
        }
        let has_ellipsis = periods > 1;
        Some(
            u16::try_from(value)
                .map_or(Kind::LargeNumber, |value| Kind::Number { value, has_ellipsis }),
        )
    }

    #[inline(always)]
    fn comment(&mut self) -> Option<Kind> {
        let inside = &self.rest()[1..];
        let length = find_near(*b"{}}", inside).filter(|&length| inside[length] == b'}')?;
        self.at += length + 2;
        Some(Kind::Comment { is_nested: false })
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

    #[inline(never)]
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
                    [b'Z', ..] | [b'0', b'-', b'0', ..] => {
                        return self.symbol().unwrap_or(Kind::Other);
                    }
                    _ => Kind::Other,
                };
                (kind, length)
            }
        };
        self.at += length;
        kind
    }

    /// Reads a tag pair, whose four tokens may have any white space between them.
    #[inline(always)]
    pub(super) fn tag(&mut self) -> Option<Tag> {
        let start = self.at;
        self.take(b'[')?;
        self.skip(SPACE);
        let name = self.at;
        self.byte().is_ascii_alphanumeric().then(|| self.skip_symbol())?;
        let name = Name::new(Span::new(name..self.at), self.text);
        self.skip(SPACE);
        let value = self.string()?;
        self.skip(SPACE);
        self.take(b']')?;
        Some(Tag { whole: Span::new(start..self.at), name, value, form: TagForm::Bracketed })
    }

    #[inline(always)]
    fn string(&mut self) -> Option<Span> {
        self.take(b'"')?;
        let start = self.at;
        loop {
            self.at += find_near(*b"\"\\\n", self.rest())?;
            if self.take(b'"').is_some() {
                return Some(Span::new(start..self.at - 1));
            }
            self.take(b'\\')?;
            self.at += usize::from(matches!(self.byte(), b'"' | b'\\'));
        }
    }
}
