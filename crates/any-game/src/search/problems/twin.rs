//! The changes that make one diagram of a problem into another.

use std::fmt;
use std::str::FromStr;

use board_core::{Color, excerpt};

use crate::AnySquare;

/// Changes to a problem's diagram, which are made in order.
///
/// | change | does |
/// |---|---|
/// | `move a1 b2`, `exchange a1 b2`, `remove a1` | What it says, to all that is on those squares. |
/// | `add wSc3`, `add black Rh8`, `add Qd1` | Adds a unit. With no colour, a capital is White's. |
/// | `rotate 90`, `180` or `270` | Turns the board anticlockwise. |
/// | `mirror a1 h1`, `mirror a1<-->a8` | Reflects the board so that these corners change places. |
///
/// A unit that arrives replaces what it finds, unless it can join a crowd. A first `+` means that
/// the changes [follow those of the twin before](Self::after).
///
/// ```
/// let twin: any_game::Twin = "Move a1 b2; rotate 180".parse()?;
/// assert_eq!(twin.to_string(), "Move a1 b2; rotate 180");
/// # Ok::<(), any_game::ParseTwinError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Twin {
    text: String,
    pub(super) changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Move(AnySquare, AnySquare),
    Exchange(AnySquare, AnySquare),
    Remove(AnySquare),
    /// The letter is a capital.
    Add(Color, char, AnySquare),
    /// So many quarters of a turn.
    Rotate(u8),
    /// With no corners, from left to right.
    Mirror(Option<[AnySquare; 2]>),
}

/// Text that is not a twin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{twin}\" is not a twin: {expected}")]
pub struct ParseTwinError {
    twin: String,
    expected: &'static str,
}

const KINDS: &str = "a change is move, exchange, add, remove, rotate or mirror";

impl Twin {
    /// The twin with the changes of the one before it too, if it begins with `+`.
    #[must_use]
    pub fn after(mut self, before: &Self) -> Self {
        if self.text.starts_with('+') {
            self.changes.splice(..0, before.changes.iter().copied());
        }
        self
    }
}

impl FromStr for Twin {
    type Err = ParseTwinError;

    fn from_str(text: &str) -> Result<Self, ParseTwinError> {
        let is_gap = |c: char| c.is_whitespace() || ",;+<>-–→↔".contains(c);
        let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
        let changes = words.chunk_by(|_, word| verb(word).is_none()).map(change);
        match changes.collect::<Result<Vec<_>, _>>() {
            Ok(changes) if !changes.is_empty() => {
                let text = Vec::from_iter(text.split_whitespace()).join(" ");
                Ok(Self { text, changes })
            }
            other => {
                Err(ParseTwinError { twin: excerpt(text), expected: other.err().unwrap_or(KINDS) })
            }
        }
    }
}

fn verb(word: &str) -> Option<&'static str> {
    let verbs = ["move", "exchange", "add", "remove", "rotate", "mirror"];
    verbs.into_iter().find(|verb| verb.eq_ignore_ascii_case(word))
}

/// Reads a verb and its words, or says what they should be.
fn change(words: &[&str]) -> Result<Change, &'static str> {
    let square = |word: &str| word.to_ascii_lowercase().parse::<AnySquare>().ok();
    let squares: Option<Vec<_>> = words[1..].iter().copied().map(square).collect();
    match (verb(words[0]).ok_or(KINDS)?, squares.as_deref(), &words[1..]) {
        ("move", Some(&[from, to]), _) => Ok(Change::Move(from, to)),
        ("exchange", Some(&[one, other]), _) => Ok(Change::Exchange(one, other)),
        ("move" | "exchange", ..) => Err("move and exchange take two squares"),
        ("remove", Some(&[square]), _) => Ok(Change::Remove(square)),
        ("remove", ..) => Err("remove takes one square"),
        ("rotate", _, ["90"]) => Ok(Change::Rotate(1)),
        ("rotate", _, ["180"]) => Ok(Change::Rotate(2)),
        ("rotate", _, ["270"]) => Ok(Change::Rotate(3)),
        ("rotate", ..) => Err("rotate takes 90, 180 or 270"),
        ("mirror", _, []) => Ok(Change::Mirror(None)),
        ("mirror", Some(&[one, other]), _) => Ok(Change::Mirror(Some([one, other]))),
        ("mirror", ..) => Err("mirror takes the two corners that change places"),
        (_, _, unit) => {
            addition(&unit.concat()).ok_or("add takes a unit and its square, as in wSc3")
        }
    }
}

/// Reads from the end: a square, the unit's letter, and then any colour.
fn addition(text: &str) -> Option<Change> {
    let mut head = text.trim_end_matches(|c: char| c.is_ascii_digit()).chars();
    head.next_back()?;
    let square = text[head.as_str().len()..].to_ascii_lowercase().parse().ok()?;
    let letter = head.next_back().filter(char::is_ascii_alphabetic)?;
    let color = match head.as_str().to_ascii_lowercase().as_str() {
        "w" | "white" => Color::White,
        "b" | "black" => Color::Black,
        "" if letter.is_ascii_uppercase() => Color::White,
        "" => Color::Black,
        _ => return None,
    };
    Some(Change::Add(color, letter.to_ascii_uppercase(), square))
}

impl fmt::Display for Twin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
