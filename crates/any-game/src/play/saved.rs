//! `serde`. A position or a game is saved just as its own crate saves it.

use board_core::{SavedGame, SavedPosition};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AnyGame, AnyPosition, AnyRules};

board_core::serde_as_text!(AnyRules);

impl Serialize for AnyPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.erased().saved().serialize(serializer)
    }
}

/// Loads what any game's crate has saved, and validates it in full.
impl<'de> Deserialize<'de> for AnyPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedPosition::deserialize(deserializer)?;
        let rules: AnyRules = saved.variant.parse().map_err(Error::custom)?;
        with_game!(rules, V, rules => saved.load::<V, _>(rules).map(Self::from))
    }
}

impl Serialize for AnyGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_game!(self.rules(), V, _ => self.of::<V>().serialize(serializer))
    }
}

/// Loads what any game's crate has saved, and validates it in full.
impl<'de> Deserialize<'de> for AnyGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedGame::deserialize(deserializer)?;
        let rules: AnyRules = saved.variant.parse().map_err(Error::custom)?;
        with_game!(rules, V, rules => saved.load::<V, _>(rules).map(Self::from))
    }
}
