//! The syntax of a written move, apart from any position.

use arrayvec::ArrayVec;

use super::Letters;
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
/// The shapes are SAN (`Nbd7`, `exd8=Q`), coordinates (`e7d8q`), long forms (`Qd1-c2`, `Pc2:h7`,
/// `d4*e3`), a Pawn's capture by files (`ed`, `exd`) and castling (`O-O`, `0-0-0`, `00`, `e1h1`).
/// Figurines, typographic dashes, `b8Q`, `e.p.`, check signs, `!` and `?` are read too, and `S` is
/// a Knight unless a unit in play has that letter.
///
/// The text is read in its exact case first, where a small letter is a file. Case is folded only
/// when that finds no legal move, and folding finds exactly one.
#[derive(Clone, Debug)]
pub struct WrittenMove<'t> {
    pub(super) text: &'t str,
    /// The text without the signs after it.
    bare: &'t str,
    /// The number of files that a square's name may use.
    files: u8,
    pub(super) exact: Option<Form>,
    check: Option<CheckMark>,
    pub(super) letters: Option<Letters>,
}

/// A move in ASCII.
type Body = ArrayVec<u8, 16>;

/// What a move's text says.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Whole(Shape),
    /// A Pawn's capture, with no rank. Files count from zero.
    Files {
        origin: u8,
        target: u8,
        promotion: Option<char>,
    },
}

impl Form {
    /// The same move, with other letters for its units.
    pub(super) fn map_letters(self, map: impl Fn(char) -> char) -> Self {
        match self {
            Self::Whole(Shape::Castle(_)) => self,
            Self::Whole(Shape::Path(path)) => {
                let (letter, promotion) = (path.letter.map(&map), path.promotion.map(&map));
                Self::Whole(Shape::Path(Path { letter, promotion, ..path }))
            }
            Self::Files { origin, target, promotion } => {
                Self::Files { origin, target, promotion: promotion.map(map) }
            }
        }
    }

    pub(super) fn promotion(self) -> Option<char> {
        match self {
            Self::Whole(Shape::Castle(_)) => None,
            Self::Whole(Shape::Path(Path { promotion, .. })) | Self::Files { promotion, .. } => {
                promotion
            }
        }
    }
}

/// A move whose target is known.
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
        let exact = parse(bare.as_bytes(), files).or_else(|| parse(&in_ascii(bare)?, files));
        let written = Self { text, bare, files, exact, check, letters: None };
        (exact.is_some() || written.folded().next().is_some()).then_some(written)
    }

    /// The same text, read with another language's letters. Figurines are of no language.
    #[must_use]
    pub fn with_letters(self, letters: Letters) -> Self {
        if self.bare.contains(is_figurine) {
            return self;
        }
        let told = Self { letters: Some(letters), ..self };
        let exact = in_ascii(told.bare).and_then(|body| told.read(&body));
        Self { exact, ..told }
    }

    /// Whether the text has a capture mark.
    pub fn has_capture_mark(&self) -> bool {
        let form = self.exact.or_else(|| self.folded().next());
        matches!(form, Some(Form::Whole(Shape::Path(Path { link: Link::Capture, .. }))))
    }

    /// The check or mate sign, if there is one.
    pub fn check_mark(&self) -> Option<CheckMark> {
        self.check
    }

    fn read(&self, body: &[u8]) -> Option<Form> {
        let form = parse(body, self.files)?;
        Some(self.letters.map_or(form, |letters| form.map_letters(|c| letters.to_english(c))))
    }

    /// The readings that ignore case: the first letter as a file, and as a unit.
    pub(super) fn folded(&self) -> impl Iterator<Item = Form> {
        let mut body = in_ascii(self.bare).unwrap_or_default();
        // `Bxc` is a Bishop's move that was cut short, and not the b-Pawn's.
        let is_capitals = !body.iter().any(u8::is_ascii_lowercase);
        body.make_ascii_lowercase();
        let as_file = self.read(&body).filter(|form| is_capitals || matches!(form, Form::Whole(_)));
        if let Some(first) = body.first_mut() {
            first.make_ascii_uppercase();
        }
        let as_unit = self.read(&body).filter(|form| matches!(form, Form::Whole(Shape::Path(_))));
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

fn is_figurine(character: char) -> bool {
    matches!(character, '♔'..='♟')
}

fn in_ascii(text: &str) -> Option<Body> {
    let mut body = Body::new();
    for character in text.chars() {
        let byte = match character {
            // These only choose how a figurine is drawn.
            '\u{fe0e}' | '\u{fe0f}' => continue,
            _ if is_figurine(character) => b"KQRBNP"[(character as usize - '♔' as usize) % 6],
            '‐'..='―' | '−' => b'-',
            '×' => b'x',
            _ => character.is_ascii().then_some(character as u8)?,
        };
        body.try_push(byte).ok()?;
    }
    Some(body)
}

fn parse(body: &[u8], files: u8) -> Option<Form> {
    let shape = path(body, files).map(Shape::Path).or_else(|| castling(body).map(Shape::Castle));
    shape.map(Form::Whole).or_else(|| capture_by_files(body, files))
}

fn castling(body: &[u8]) -> Option<Wing> {
    match body {
        [b'O' | b'o' | b'0', b'-', b'O' | b'o' | b'0'] | b"OO" | b"00" => Some(Wing::Short),
        [b'O' | b'o' | b'0', b'-', b'O' | b'o' | b'0', b'-', b'O' | b'o' | b'0']
        | b"OOO"
        | b"000" => Some(Wing::Long),
        _ => None,
    }
}

fn capture_by_files(body: &[u8], files: u8) -> Option<Form> {
    let read = |may_promote: bool| {
        let mut rest = Backward { rest: body, files };
        rest.take(|byte| byte == b':');
        let promotion = if may_promote { Some(rest.promotion()?) } else { None };
        let target = rest.file()?;
        rest.take(|byte| matches!(byte, b'x' | b':'));
        let origin = rest.file()?;
        let is_whole = rest.rest.is_empty() && origin.abs_diff(target) == 1;
        is_whole.then_some(Form::Files { origin, target, promotion })
    };
    // With a small letter for the promotion, `den` and `feb` would be moves.
    let may_promote = !body.iter().all(u8::is_ascii_lowercase);
    read(false).or_else(|| may_promote.then(|| read(true))?)
}

fn path(body: &[u8], files: u8) -> Option<Path> {
    // Only the target is always there, so the text is read from its end.
    let mut rest = Backward { rest: body, files };
    let colon_after = rest.take(|byte| byte == b':').is_some();
    let promotion = rest.promotion();
    let target = rest.rank().and_then(|rank| Some((rest.file()?, rank)))?;
    let mark = rest.take(|byte| matches!(byte, b'-' | b'x' | b':' | b'*'));
    let link = match mark {
        Some(b'-') => Link::Hyphen,
        None if !colon_after => Link::Nothing,
        _ => Link::Capture,
    };
    let origin_rank = rest.rank();
    let origin_file = rest.file();
    let letter = rest.take(|byte| byte.is_ascii_uppercase()).map(char::from);
    let path = Path { letter, origin_file, origin_rank, link, target, promotion };
    let names_mover = letter.is_some() || origin_file.is_some();
    let is_whole = rest.rest.is_empty()
        && (names_mover || (origin_rank.is_none() && link != Link::Hyphen))
        // Elsewhere a star marks the Black player's move.
        && (mark != Some(b'*') || path.has_whole_origin());
    is_whole.then_some(path)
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
