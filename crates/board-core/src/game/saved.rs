//! The `serde` feature. A position or a game is saved as its text forms, and so is validated in
//! full when it is loaded.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text_forms::{named, names};
use crate::{Draw, Game, GameError, Legal, MoveError, Outcome, Variant, Win, excerpt};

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

/// A position of any game, as it is saved.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Position")]
pub struct SavedPosition {
    version: Version,
    /// The variant string, which says what type to load it as.
    pub variant: String,
    fen: String,
}

/// A game of any variant, as it is saved.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Game")]
pub struct SavedGame {
    version: Version,
    /// The variant string, which says what type to load it as.
    pub variant: String,
    start: String,
    moves: Vec<String>,
    result: String,
    ending: String,
}

impl SavedPosition {
    /// The saved form of a position.
    pub fn new(position: &impl Variant) -> Self {
        Self { version: VERSION, variant: position.rules().to_string(), fen: position.fen() }
    }

    /// Validates the position, by the rules that its `variant` has been read as.
    ///
    /// # Errors
    ///
    /// If it is not a position under them.
    pub fn load<V: Variant, E: Error>(&self, rules: V::Rules) -> Result<V, E> {
        V::from_fen(rules, &self.fen).map_err(E::custom)
    }
}

impl SavedGame {
    /// The saved form of a game.
    pub fn new<V: Variant>(game: &Game<V>) -> Self {
        let (result, ending) = names(game.outcome());
        Self {
            version: VERSION,
            variant: game.start().rules().to_string(),
            start: game.start().fen(),
            moves: game.moves().map(|mv| mv.uci()).collect(),
            result: result.into(),
            ending: ending.into(),
        }
    }

    /// Plays the game again, by the rules that its `variant` has been read as.
    ///
    /// # Errors
    ///
    /// If its start is no position under them, a move is illegal, or the ending does not follow.
    pub fn load<V: Variant, E: Error>(&self, rules: V::Rules) -> Result<Game<V>, E> {
        let mut game = Game::new(V::from_fen(rules, &self.start).map_err(E::custom)?);
        for (ply, text) in (1_u64..).zip(&self.moves) {
            let mv = game.position.parse_move(text).map(Legal::to_move);
            let played = match (mv, game.closing_outcome()) {
                (_, Some(outcome)) => Err(MoveError::GameOver { text: excerpt(text), outcome }),
                (mv, None) => mv.and_then(|mv| game.play_on(mv)),
            };
            played.map_err(|error| E::custom(format_args!("ply {ply}: {error}")))?;
        }
        let written = (self.result.as_str(), self.ending.as_str());
        if is_dead(&game.position) {
            game.declared = named(written).filter(is_by_players);
            return Ok(game);
        }
        if let Some(Err(error @ GameError::NoClaim)) = named(written).map(|end| game.end(end)) {
            return Err(E::custom(error));
        }
        match names(game.outcome()) {
            found if found == written => Ok(game),
            (result, ending) => Err(E::custom(format_args!(
                "the saved ending is \"{}\" ({}), but the moves lead to \"{ending}\" ({result})",
                excerpt(written.1),
                excerpt(written.0),
            ))),
        }
    }
}

/// A release that did not know a position to be dead may have saved an ending by the players.
fn is_dead(position: &impl Variant) -> bool {
    position.is_insufficient_material()
        && position.outcome() == Some(Outcome::Draw(Draw::InsufficientMaterial))
}

fn is_by_players(ending: &Outcome) -> bool {
    matches!(
        ending,
        Outcome::Win(_, Win::Resignation | Win::Forfeit)
            | Outcome::Draw(Draw::Agreement | Draw::ThreefoldRepetition | Draw::FiftyMoves)
    )
}

/// Saves `version`, `variant`, `start` as FEN, `moves` in coordinates, `result` and `ending`.
impl<V: Variant> Serialize for Game<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedGame::new(self).serialize(serializer)
    }
}

/// Plays the game again, so an illegal move or an ending that does not follow is an error.
impl<'de, V: Variant> Deserialize<'de> for Game<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedGame::deserialize(deserializer)?;
        saved.load(saved.variant.parse().map_err(Error::custom)?)
    }
}
