//! The `serde` feature for the small types. Each is saved as the text that names it.

use alloc::string::String;
use core::fmt::Display;
use core::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Color, Draw, Geometry, Outcome, Square, Win, excerpt};

/// Loads a value from a string, by its `FromStr`.
///
/// # Errors
///
/// If the data is not a string, or the string does not parse.
pub fn load_text<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    String::deserialize(deserializer)?.parse().map_err(Error::custom)
}

/// Saves its name, as `"e4"`.
impl<G: Geometry> Serialize for Square<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, G: Geometry> Deserialize<'de> for Square<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_text(deserializer)
    }
}

/// The `result` and the `ending` that stand for an outcome, or for none.
pub(super) fn names(outcome: Option<Outcome>) -> (&'static str, &'static str) {
    let Some(outcome) = outcome else { return ("*", "none") };
    let ending = match outcome {
        Outcome::Win(_, Win::Checkmate) => "checkmate",
        Outcome::Win(_, Win::Resignation) => "resignation",
        Outcome::Win(_, Win::Forfeit) => "forfeit",
        Outcome::Win(_, Win::Rule) | Outcome::Draw(Draw::Rule) => "rule",
        Outcome::Draw(Draw::Stalemate) => "stalemate",
        Outcome::Draw(Draw::InsufficientMaterial) => "insufficient-material",
        Outcome::Draw(Draw::ThreefoldRepetition) => "threefold-repetition",
        Outcome::Draw(Draw::FivefoldRepetition) => "fivefold-repetition",
        Outcome::Draw(Draw::FiftyMoves) => "fifty-moves",
        Outcome::Draw(Draw::SeventyFiveMoves) => "seventy-five-moves",
        Outcome::Draw(Draw::Agreement) => "agreement",
        Outcome::Draw(Draw::NoProgress) => "no-progress",
        Outcome::Draw(Draw::Repetition) => "repetition",
    };
    (outcome.result(), ending)
}

/// The outcome that a `result` and an `ending` stand for.
pub(super) fn named(written: (&str, &str)) -> Option<Outcome> {
    let wins = |winner| Win::ALL.map(|how| Outcome::Win(winner, how));
    let mut all = Color::ALL.into_iter().flat_map(wins).chain(Draw::ALL.map(Outcome::Draw));
    all.find(|&outcome| names(Some(outcome)) == written)
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Outcome")]
struct SavedOutcome<T> {
    result: T,
    ending: T,
}

/// Saves `result` and `ending`, as a saved game has them.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (result, ending) = names(Some(*self));
        SavedOutcome { result, ending }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedOutcome { result, ending } = SavedOutcome::<String>::deserialize(deserializer)?;
        named((&result, &ending)).ok_or_else(|| {
            let [result, ending] = [result, ending].map(|text| excerpt(&text));
            Error::custom(format_args!("no game ends \"{result}\" by \"{ending}\""))
        })
    }
}
