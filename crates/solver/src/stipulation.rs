//! What a problem asks, as problemists write it.

use std::fmt;
use std::str::FromStr;

use board_core::{Color, excerpt};

/// The most plies that a stipulation may have.
const MOST_PLIES: u32 = 255;

/// What a problem asks, such as `#2`, `s#3`, `h=2.5`, `ser-h#12` or `h#2*`.
///
/// | begins with | play |
/// |---|---|
/// | nothing | Direct: White reaches the aim against any defence. |
/// | `s` | Self: White forces Black to reach it. |
/// | `h` | Help: Black starts, and helps White to reach it. With half a move more, White starts. |
/// | `ser-` | Series: the side that starts makes all its moves running, and only the last may check. |
///
/// The aim is `#` for mate, or `=` for stalemate. A last `*` asks for the set play too.
///
/// ```
/// let stipulation: solver::Stipulation = "Ser-H# 5".parse()?;
/// assert_eq!((stipulation.to_string().as_str(), stipulation.plies()), ("ser-h#5", 6));
/// # Ok::<(), solver::ParseStipulationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stipulation {
    pub(crate) play: Play,
    pub(crate) is_series: bool,
    pub(crate) aim: Aim,
    pub(crate) plies: u32,
    pub(crate) has_set_play: bool,
}

/// Who wants the aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Play {
    /// Only the side that reaches it.
    Direct,
    /// Only the side that suffers it, be it a mate or a stalemate.
    Selfmate,
    /// Both sides.
    Help,
}

/// How a solution ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aim {
    /// Checkmate, or any other win that the game has.
    Mate,
    Stalemate,
}

/// Text that is not a stipulation, or one that is too long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseStipulationError {
    /// It has no stipulation's form.
    #[error("\"{0}\" is not a stipulation, such as #2, =2, s#3, h#2.5, h=2, ser-h#8 or h#2*")]
    Syntax(String),
    /// It has no moves, or too many.
    #[error("\"{0}\" is out of range: a stipulation has from 1 to {MOST_PLIES} plies")]
    Length(String),
}

impl Stipulation {
    /// A direct mate in so many moves, as `#N` is, unless that is out of range.
    pub fn mate_in(moves: u32) -> Option<Self> {
        format!("#{moves}").parse().ok()
    }

    /// The plies of a solution of full length.
    pub fn plies(self) -> u32 {
        self.plies
    }

    /// Whether the aim is forced against a defence, so that a solution is a key and its variations.
    pub fn is_forced(self) -> bool {
        self.play != Play::Help && !self.is_series
    }

    /// Whether both sides work for the aim. Then the stipulation alone says who starts.
    pub fn is_helped(self) -> bool {
        self.play == Play::Help
    }

    /// Whether one side makes all its moves running.
    pub fn is_series(self) -> bool {
        self.is_series
    }

    /// Whether the other side makes one move after a series, as it does in help and self play.
    pub fn has_reply(self) -> bool {
        self.is_series && self.play != Play::Direct
    }

    /// The side that starts, by custom.
    pub fn first_side(self) -> Color {
        let is_black = self.is_helped() && (self.is_series || self.plies.is_multiple_of(2));
        if is_black { Color::Black } else { Color::White }
    }

    /// The plies of so many half moves, which only help play may have an odd number of.
    fn plies_of(play: Play, is_series: bool, halves: u32) -> Option<u32> {
        let moves = halves / 2;
        match (play, is_series) {
            (Play::Help, false) => Some(halves),
            _ if halves % 2 == 1 => None,
            _ if moves == 0 => Some(0),
            (Play::Direct, false) => Some(halves - 1),
            (Play::Selfmate, false) => Some(halves),
            (Play::Direct, true) => Some(moves),
            (_, true) => Some(moves + 1),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let text: String = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let (kind, length) = text.split_once(['#', '‡', '≠', '='])?;
        let aim = if text[kind.len()..].starts_with('=') { Aim::Stalemate } else { Aim::Mate };
        let after_series = ["ser-", "ser.", "ser"].into_iter().find_map(|it| kind.strip_prefix(it));
        let (play, is_series) = match after_series.unwrap_or(kind) {
            "" => (Play::Direct, after_series.is_some()),
            "s" => (Play::Selfmate, after_series.is_some()),
            "h" => (Play::Help, after_series.is_some()),
            "sd" => (Play::Direct, true),
            "ss" => (Play::Selfmate, true),
            "sh" => (Play::Help, true),
            _ => return None,
        };
        let (length, has_set_play) =
            length.strip_suffix('*').map_or((length, false), |it| (it, true));
        let half = [".5", ",5", "½"].into_iter().find_map(|half| length.strip_suffix(half));
        let digits = half.unwrap_or(length);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let halves = 2 * u32::from(digits.parse().unwrap_or(u16::MAX)) + u32::from(half.is_some());
        let plies = Self::plies_of(play, is_series, halves)?;
        Some(Self { play, is_series, aim, plies, has_set_play })
    }
}

/// It also reads capitals, spaces, `h‡3`, `h#2,5`, `h#2½`, and `sh#5`, `ss#5` and `sd#5` for series.
impl FromStr for Stipulation {
    type Err = ParseStipulationError;

    fn from_str(text: &str) -> Result<Self, ParseStipulationError> {
        let read = Self::read(text).ok_or_else(|| ParseStipulationError::Syntax(excerpt(text)))?;
        let is_in_range = (1..=MOST_PLIES).contains(&read.plies);
        is_in_range.then_some(read).ok_or_else(|| ParseStipulationError::Length(excerpt(text)))
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_length =
            |&it: &u32| Self::plies_of(self.play, self.is_series, it) == Some(self.plies);
        let halves = (1..=2 * MOST_PLIES).find(is_length).unwrap_or_default();
        let series = if self.is_series { "ser-" } else { "" };
        let play = match self.play {
            Play::Direct => "",
            Play::Selfmate => "s",
            Play::Help => "h",
        };
        let aim = if self.aim == Aim::Mate { '#' } else { '=' };
        let half = if halves % 2 == 1 { ".5" } else { "" };
        let set_play = if self.has_set_play { "*" } else { "" };
        write!(f, "{series}{play}{aim}{}{half}{set_play}", halves / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_its_plies_and_its_first_side() {
        for (text, plies, side) in [
            ("#1", 1, Color::White),
            ("=3*", 5, Color::White),
            ("s#2", 4, Color::White),
            ("h#2", 4, Color::Black),
            ("h=2.5", 5, Color::White),
            ("ser-#255", 255, Color::White),
            ("ser-h=4", 5, Color::Black),
            ("ser-s#1", 2, Color::White),
        ] {
            let read: Stipulation = text.parse().unwrap();
            assert_eq!(
                (read.to_string().as_str(), read.plies, read.first_side()),
                (text, plies, side)
            );
        }
    }

    #[test]
    fn it_reads_what_problemists_type() {
        for (typed, clean) in
            [("H‡ 2½", "h#2.5"), ("sh#7", "ser-h#7"), ("Ser.S=3 *", "ser-s=3*"), ("h≠2,5", "h#2.5")]
        {
            assert_eq!(typed.parse::<Stipulation>().unwrap().to_string(), clean);
        }
    }

    #[test]
    fn a_refusal_tells_a_wrong_form_from_a_wrong_length() {
        for text in ["", "2", "#", "r#2", "#2.5", "h#2.3", "#+2", "h==2", "#2**"] {
            assert!(
                matches!(text.parse::<Stipulation>(), Err(ParseStipulationError::Syntax(_))),
                "{text}"
            );
        }
        for text in ["#0", "ser-h#0", "h#128", "ser-#256", "#99999999999"] {
            assert!(
                matches!(text.parse::<Stipulation>(), Err(ParseStipulationError::Length(_))),
                "{text}"
            );
        }
    }
}
