//! The lexer of score sheets. Every character but white space and decoration belongs to a token.

mod decoration;
mod header;
mod run;
pub(super) mod sentence;
mod token;
pub(super) mod words;

pub(super) use self::decoration::with_partners;
pub(crate) use self::header::is_header_value;
pub(super) use self::run::{PrecededBy, Run, Scanned, Scanner, move_number};
pub(super) use self::sentence::Subject;
use self::token::Found;
pub(super) use self::token::{Kind, Number, Style, Token, is_capture_by_files};
use self::words::{dots, line_length, number, word_length};
use crate::Nag;
use crate::read::referee::{Tag, TagForm, signs};

/// A copy of a lexer looks ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexer<'t> {
    text: &'t str,
    at: usize,
    /// Whether a tag in brackets has been passed.
    pub is_tagged: bool,
    previous: Kind,
    /// Whether the first move stood in square brackets, once there has been one.
    has_bracketed_moves: Option<bool>,
    /// Whether a parenthesis is open that came between a number and its move.
    is_in_series: bool,
}

impl<'t> Lexer<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        let (previous, has_bracketed_moves) = (Kind::Word, None);
        Self { text, at: 0, is_tagged: false, previous, has_bracketed_moves, is_in_series: false }
    }

    /// The same lexer, about to read from byte `at`.
    pub(crate) fn moved_to(self, at: usize) -> Self {
        Self { at, previous: Kind::Word, ..self }
    }

    /// The next token, if it is on this line.
    pub(crate) fn peek_in_line(mut self) -> Option<Token<'t>> {
        self.next().filter(|next| !next.starts_line())
    }

    /// The token in the place of a move: the next, but for what may stand between a number and its move.
    pub(crate) fn peek_move_word(self) -> Option<Token<'t>> {
        let mut tokens = self.filter(|token| token.kind != Kind::Comment).take(4);
        tokens.find(|token| !matches!(token.kind, Kind::Star | Kind::Filler | Kind::Figure))
    }

    pub(crate) fn is_at_move(self) -> bool {
        self.peek_move_word().is_some_and(|next| next.kind == Kind::Move)
    }

    pub(crate) fn is_at_line_end(mut self) -> bool {
        self.skip_gap() > 0 || self.at == self.text.len()
    }

    /// Whether a sentence goes on from here: one space, and a word in small letters.
    pub(crate) fn is_in_sentence(self) -> bool {
        self.peek_in_line().is_some_and(|next| {
            next.is_prose()
                && next.text.starts_with(char::is_lowercase)
                && !words::is_sign_in_words(next.text)
                && !next.starts_cell
                && self.text[next.gap..next.start].matches(char::is_whitespace).count() == 1
        })
    }

    /// Whether `end`, a result or a resignation just read, starts a sentence that does not end this game.
    pub(crate) fn is_in_other_sentence(self, end: &Token<'t>) -> bool {
        let subject = sentence::subject("", &self.text[end.end()..]);
        match end.kind {
            Kind::Resigns(_) => subject != Subject::ThisGame,
            _ if end.starts_line() && subject == Subject::Other => true,
            _ => self.is_at_verb() || (matches!(end.text, "1/2" | "½") && self.is_in_sentence()),
        }
    }

    pub(crate) fn is_at_verb(self) -> bool {
        self.peek_in_line().is_some_and(|next| words::is_verb(next.text))
    }

    /// Passes white space and decoration, and counts the line ends.
    fn skip_gap(&mut self) -> u32 {
        let (mut breaks, mut is_margin) = (u32::from(self.at == 0), self.at == 0);
        while let Some((length, ends_line)) = self.decoration(breaks > 0) {
            let rest = &self.text[self.at..];
            // A rule or a diagram may be drawn with the same signs, and is kept whole.
            let is_blank = rest.starts_with(|c: char| c.is_whitespace() || c == '>');
            if is_margin && !is_blank && header::drawing(rest).is_some() {
                break;
            }
            (self.at, breaks) = (self.at + length, breaks.saturating_add(ends_line.into()));
            is_margin = ends_line || (is_margin && is_blank);
        }
        breaks
    }

    /// The next piece of decoration, with the signs that are notation in other places.
    fn decoration(&mut self, starts_line: bool) -> Option<(usize, bool)> {
        let (before, rest) = self.text.split_at(self.at);
        let piece = decoration::piece(rest, starts_line);
        let is_after_number = matches!(self.previous, Kind::Number(_));
        let is_decoration = match rest.as_bytes().first()? {
            b';' => words::smiley(rest).is_none() && !words::is_line_comment(before, rest),
            _ if piece.is_some() => return piece,
            b'*' => {
                let next = decoration::skip_in_line(&rest[1..]);
                let is_bullet = next.starts_with(|c| c != '\n') && !words::starts_with_move(next);
                (starts_line && is_bullet) || decoration::is_emphasis(before, &rest[1..])
            }
            // Square brackets hold analysis, unless they hold the game.
            b'[' if words::starts_with_play(&rest[1..])
                && header::bracketed(rest, self.text).is_none() =>
            {
                *self.has_bracketed_moves.get_or_insert(true) || is_after_number
            }
            b'(' if is_after_number => {
                self.is_in_series = words::starts_with_move(&rest[1..]);
                self.is_in_series
            }
            b')' => std::mem::take(&mut self.is_in_series),
            _ => false,
        };
        is_decoration.then_some((1, false))
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        let gap = self.at;
        let breaks = self.skip_gap();
        let (text, start, rest) = (self.text, self.at, &self.text[self.at..]);
        let first = rest.chars().next()?;
        let by_place = match (first, self.previous) {
            ('[', _) => header::bracketed(rest, text),
            _ if breaks > 0 => header::line(rest, text).or_else(|| words::caption(rest, false)),
            (_, Kind::Number(_)) => words::caption(rest, true),
            (_, Kind::Tag(_) | Kind::Label) => header::sheet_header(rest, text),
            (_, Kind::Move | Kind::Nag(_) | Kind::Check(_)) => {
                words::link(rest).or_else(|| words::caption(rest, false))
            }
            _ => None,
        };
        let (kind, length) = by_place.unwrap_or_else(|| token(first, rest));
        (self.at, self.previous) = (start + length, kind);
        self.is_tagged |= matches!(kind, Kind::Tag(Tag { form: TagForm::Bracketed, .. }));
        if kind == Kind::Move {
            self.has_bracketed_moves.get_or_insert(false);
        }
        let starts_cell = breaks == 0 && decoration::parts_cells(&text[gap..start]);
        Some(Token { kind, text: &rest[..length], start, gap, breaks, starts_cell })
    }
}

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
        '.' | '…' => Some((Kind::Filler, dots(rest))),
        '$' => nag(rest),
        ';' => words::smiley(rest).or_else(|| Some((Kind::LineComment, line_length(rest)))),
        _ => words::smiley(rest).or_else(|| words::arrow(rest)),
    };
    // `01.` numbers a move, but `00` castles.
    let padded = || (first == '0').then(|| number(rest))?;
    found.or_else(padded).unwrap_or_else(|| {
        let length = word_length(rest);
        (words::classify(&rest[..length]), length)
    })
}

/// A comment ends at the next `}`, unless that plainly belongs to a later comment.
fn comment(rest: &str) -> Found {
    /// The search gives up after so many more `{`, so that a text of nothing else takes linear time.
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
    rest[1 + length..].strip_prefix(')')?;
    let mut lexer = Lexer::new(inside);
    let Some(first) = lexer.next() else { return Some((Kind::Aside, length + 2)) };
    let is_variation = match first.kind {
        Kind::Nag(_) | Kind::Result(_) | Kind::Resigns(_) | Kind::EnPassant
            if first.text == inside =>
        {
            return Some((first.kind, length + 2));
        }
        Kind::Move | Kind::Word => first.kind == Kind::Move || words::resembles_move(first.text),
        Kind::Number(it) if it.style != Style::Bare && inside.contains(char::is_alphabetic) => true,
        Kind::Number(_) | Kind::Star | Kind::Filler | Kind::Null => lexer.is_at_move(),
        _ => false,
    };
    (!is_variation).then_some((Kind::Aside, length + 2))
}

/// Square brackets on one line that are no tag. Books put analysis in them.
fn in_brackets(rest: &str) -> Option<Found> {
    let end = 1 + rest[1..].find(['[', ']', '{', '\n'])?;
    rest[end..].starts_with(']').then_some((Kind::Aside, end + 1))
}

fn nag(rest: &str) -> Option<Found> {
    let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
    Some((Kind::Nag(Nag::new(rest[1..=digits].parse().ok()?)), 1 + digits))
}
