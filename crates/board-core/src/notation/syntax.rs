//! The syntax of a written move, apart from any position.

use arrayvec::ArrayVec;

use crate::{Geometry, Size, Variant, Wing};

/// A sign after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CheckMark {
    /// `+`
    Check,
    /// `++`, which some write for mate and others for a double check.
    Double,
    /// `#`
    Mate,
}

/// Text that has the shape of a move.
///
/// The shapes are SAN (`Nbd7`, `exd8=Q`), coordinates (`e7d8q`), long forms (`Qd1-c2`, `Pc2:h7`)
/// and castling (`O-O`, `0-0-0`). Figurines, typographic dashes, `b8Q`, `e.p.`, check signs, `!`
/// and `?` are read too.
///
/// The text is read in its exact case first, where a small letter is a file. Case is folded only
/// when that finds no legal move, and folding finds exactly one.
#[derive(Clone, Debug)]
pub struct WrittenMove<'t> {
    pub(super) text: &'t str,
    /// The move in ASCII, without the signs after it.
    body: Body,
    /// The number of files that a square's name may use.
    files: u8,
    pub(super) exact: Option<Shape>,
    check: Option<CheckMark>,
}

type Body = ArrayVec<u8, 16>;

/// One way to read a move's text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Castle(Wing),
    Path(Path),
}

/// What is written of a move between two squares. Files and ranks count from zero.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    pub letter: Option<char>,
    pub origin_file: Option<u8>,
    pub origin_rank: Option<u8>,
    pub link: Link,
    pub target: (u8, u8),
    pub promotion: Option<char>,
}

/// What stands between origin and target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Nothing,
    Hyphen,
    Capture,
}

impl<'t> WrittenMove<'t> {
    /// Parses `text` for the game `V`, if it has the shape of a move in any letter case.
    pub fn new<V: Variant>(text: &'t str) -> Option<Self> {
        // A square of the orthodox board is read on a smaller one too, to be refused by name.
        Self::for_files(text, V::Size::N.max(8) as u8)
    }

    /// Whether `text` has the shape of a move on a board of any size.
    pub fn has_shape(text: &str) -> bool {
        WrittenMove::for_files(text, Size::<11>::N as u8).is_some()
    }

    fn for_files(text: &'t str, files: u8) -> Option<Self> {
        let text = text.trim();
        let (bare, check) = strip_signs(text);
        let mut body = Body::new();
        for character in bare.chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')) {
            body.try_push(to_ascii(character)?).ok()?;
        }
        let written = Self { text, exact: parse(&body, files), body, files, check };
        (written.exact.is_some() || written.folded().next().is_some()).then_some(written)
    }

    /// Whether the text has a capture mark.
    pub fn has_capture_mark(&self) -> bool {
        let shape = self.exact.or_else(|| self.folded().next());
        matches!(shape, Some(Shape::Path(Path { link: Link::Capture, .. })))
    }

    /// The check or mate sign, if there is one.
    pub fn check_mark(&self) -> Option<CheckMark> {
        self.check
    }

    /// The readings that ignore case: the first letter as a file, and as a unit.
    pub(super) fn folded(&self) -> impl Iterator<Item = Shape> {
        let mut body = self.body.clone();
        body.make_ascii_lowercase();
        let as_file = parse(&body, self.files);
        if let Some(first) = body.first_mut() {
            first.make_ascii_uppercase();
        }
        let as_unit = parse(&body, self.files).filter(|shape| matches!(shape, Shape::Path(_)));
        as_file.into_iter().chain(as_unit)
    }
}

/// Takes `!`, `?`, check signs and `e.p.` off the end, in any order.
fn strip_signs(mut text: &str) -> (&str, Option<CheckMark>) {
    let mut check = None;
    while let Some(last) = text.chars().next_back() {
        let mut length = last.len_utf8();
        match last {
            '#' | '‡' => check = Some(CheckMark::Mate),
            '+' | '†' if check.is_none() => check = Some(CheckMark::Check),
            '+' | '†' if check == Some(CheckMark::Check) => check = Some(CheckMark::Double),
            '+' | '†' | '!' | '?' | '‼' | '⁇' | '⁈' | '⁉' | ' ' | '\u{a0}' => {}
            '.' | 'p' | 'P' => match en_passant_suffix(text) {
                Some(suffix) => length = suffix.len(),
                None => break,
            },
            _ => break,
        }
        text = &text[..text.len() - length];
    }
    (text, check)
}

fn en_passant_suffix(text: &str) -> Option<&'static str> {
    ["e.p.", "e.p", "ep.", "ep"].into_iter().find(|suffix| {
        let start = text.len().saturating_sub(suffix.len());
        text.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes())
    })
}

fn to_ascii(character: char) -> Option<u8> {
    match character {
        '♔'..='♟' => Some(b"KQRBNP"[(character as usize - '♔' as usize) % 6]),
        '‐'..='―' | '−' => Some(b'-'),
        '×' => Some(b'x'),
        _ => character.is_ascii().then_some(character as u8),
    }
}

fn parse(body: &[u8], files: u8) -> Option<Shape> {
    if let [b'O' | b'o' | b'0', ..] = body
        && body.iter().all(|byte| matches!(byte, b'O' | b'o' | b'0' | b'-'))
    {
        return match body {
            [_, b'-', b'O' | b'o' | b'0'] | b"OO" => Some(Shape::Castle(Wing::Short)),
            [_, b'-', b'O' | b'o' | b'0', b'-', b'O' | b'o' | b'0'] | b"OOO" => {
                Some(Shape::Castle(Wing::Long))
            }
            _ => None,
        };
    }
    // Only the target is always there, so the text is read from its end.
    let mut rest = Backward { rest: body, files };
    let colon_after = rest.take(|byte| byte == b':').is_some();
    let promotion = rest.promotion();
    let target = rest.rank().and_then(|rank| Some((rest.file()?, rank)))?;
    let link = match rest.take(|byte| matches!(byte, b'-' | b'x' | b':')) {
        Some(b'-') => Link::Hyphen,
        None if !colon_after => Link::Nothing,
        _ => Link::Capture,
    };
    let origin_rank = rest.rank();
    let origin_file = rest.file();
    let letter = rest.take(|byte| byte.is_ascii_uppercase()).map(char::from);
    let names_mover = letter.is_some() || origin_file.is_some();
    let is_whole = rest.rest.is_empty() && (names_mover || origin_rank.is_none());
    (is_whole && (names_mover || link != Link::Hyphen)).then_some(Shape::Path(Path {
        letter,
        origin_file,
        origin_rank,
        link,
        target,
        promotion,
    }))
}

/// Reads a move's text from the end.
struct Backward<'b> {
    rest: &'b [u8],
    files: u8,
}

impl Backward<'_> {
    fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let (&last, rest) = self.rest.split_last().filter(|&(&last, _)| wanted(last))?;
        self.rest = rest;
        Some(last)
    }

    /// `Q`, `=Q`, `/Q`, `(Q)` or `=(Q)`, in either case.
    fn promotion(&mut self) -> Option<char> {
        let (letter, rest) = match self.rest {
            [rest @ .., b'(', letter, b')'] | [rest @ .., letter]
                if letter.is_ascii_alphabetic() =>
            {
                (letter, rest)
            }
            _ => return None,
        };
        self.rest = rest;
        self.take(|byte| matches!(byte, b'=' | b'/'));
        Some(letter.to_ascii_uppercase().into())
    }

    fn rank(&mut self) -> Option<u8> {
        match self.rest {
            [rest @ .., b'1', units @ (b'0' | b'1')] if self.files >= 10 => {
                self.rest = rest;
                Some(9 + units - b'0')
            }
            _ => self.take(|byte| matches!(byte, b'1'..=b'9')).map(|digit| digit - b'1'),
        }
    }

    fn file(&mut self) -> Option<u8> {
        let letters = b'a'..b'a' + self.files;
        self.take(|byte| letters.contains(&byte)).map(|letter| letter - b'a')
    }
}
