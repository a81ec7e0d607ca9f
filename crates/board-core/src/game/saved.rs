//! The `serde` feature. A position or a game is saved as its text forms, and so is validated in
//! full when it is loaded.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Color, Draw, Game, Outcome, Variant, Win, excerpt};

/// The version of the saved forms. It is their first field, so that a later form is refused for
/// its version and not for its shape.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
struct Version(u32);

const VERSION: Version = Version(1);

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version == VERSION.0 => Ok(VERSION),
            version => Err(Error::custom(format_args!(
                "unknown format version {version}; this release reads version {}",
                VERSION.0
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position")]
struct SavedPosition {
    version: Version,
    variant: String,
    fen: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct SavedGame {
    version: Version,
    variant: String,
    start: String,
    moves: Vec<String>,
    result: String,
    ending: String,
}

/// Saves a position of any game.
///
/// # Errors
///
/// If the serializer fails.
pub fn save<V: Variant, S: Serializer>(position: &V, serializer: S) -> Result<S::Ok, S::Error> {
    let variant = position.rules().to_string();
    SavedPosition { version: VERSION, variant, fen: position.fen() }.serialize(serializer)
}

/// Loads a position of any game.
///
/// # Errors
///
/// If the data is not a saved position of `V`.
pub fn load<'de, V: Variant, D: Deserializer<'de>>(deserializer: D) -> Result<V, D::Error> {
    let saved = SavedPosition::deserialize(deserializer)?;
    position(&saved.variant, &saved.fen)
}

fn position<V: Variant, E: Error>(variant: &str, fen: &str) -> Result<V, E> {
    V::from_fen(variant.parse().map_err(E::custom)?, fen).map_err(E::custom)
}

/// The `result` and the `ending` that stand for an outcome.
fn names(outcome: Option<Outcome>) -> (&'static str, &'static str) {
    let Some(outcome) = outcome else { return ("*", "none") };
    let ending = match outcome {
        Outcome::Win(_, Win::Checkmate) => "checkmate",
        Outcome::Win(_, Win::Resignation) => "resignation",
        Outcome::Win(_, Win::Forfeit) => "forfeit",
        Outcome::Draw(Draw::Stalemate) => "stalemate",
        Outcome::Draw(Draw::InsufficientMaterial) => "insufficient-material",
        Outcome::Draw(Draw::ThreefoldRepetition) => "threefold-repetition",
        Outcome::Draw(Draw::FivefoldRepetition) => "fivefold-repetition",
        Outcome::Draw(Draw::FiftyMoves) => "fifty-moves",
        Outcome::Draw(Draw::SeventyFiveMoves) => "seventy-five-moves",
        Outcome::Draw(Draw::Agreement) => "agreement",
    };
    (outcome.result(), ending)
}

/// The endings that the players can make. The moves alone decide the others.
fn declared() -> impl Iterator<Item = Outcome> {
    let wins = |winner| [Win::Resignation, Win::Forfeit].map(|how| Outcome::Win(winner, how));
    let draws = [Draw::Agreement, Draw::ThreefoldRepetition, Draw::FiftyMoves].map(Outcome::Draw);
    Color::ALL.into_iter().flat_map(wins).chain(draws)
}

/// Saves `version`, `variant`, `start` as FEN, `moves` in coordinates, `result` and `ending`.
impl<V: Variant> Serialize for Game<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (result, ending) = names(self.outcome());
        let saved = SavedGame {
            version: VERSION,
            variant: self.start().rules().to_string(),
            start: self.start().fen(),
            moves: self.moves().map(|mv| mv.uci()).collect(),
            result: result.into(),
            ending: ending.into(),
        };
        saved.serialize(serializer)
    }
}

/// Plays the game again, so an illegal move or an ending that does not follow is an error.
impl<'de, V: Variant> Deserialize<'de> for Game<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedGame::deserialize(deserializer)?;
        let mut game = Self::new(position::<V, D::Error>(&saved.variant, &saved.start)?);
        for (ply, text) in (1_u64..).zip(&saved.moves) {
            game.play_text(text)
                .map_err(|error| Error::custom(format_args!("ply {ply}: {error}")))?;
        }
        let written = (saved.result.as_str(), saved.ending.as_str());
        if let Some(outcome) = declared().find(|&outcome| names(Some(outcome)) == written) {
            game.end(outcome).map_err(Error::custom)?;
        }
        match names(game.outcome()) {
            found if found == written => Ok(game),
            (result, ending) => Err(Error::custom(format_args!(
                "the saved ending is \"{}\" ({}), but the moves lead to \"{ending}\" ({result})",
                excerpt(written.1),
                excerpt(written.0),
            ))),
        }
    }
}
