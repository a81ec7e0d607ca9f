//! `serde`. A position or a game is saved just as its own crate saves it.

use board_core::__private::{SavedGame, SavedPosition};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{AnyGame, AnyPosition, AnyRules, AnySquare};

board_core::serde_as_text!(AnyRules);
board_core::serde_as_text!(AnySquare);

macro_rules! saved_by_variant {
    ($any:ident as $saved:ident) => {
        impl Serialize for $any {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                with!(&self.0, value => value.serialize(serializer))
            }
        }

        /// Loads what any game's crate has saved, and validates it in full.
        impl<'de> Deserialize<'de> for $any {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let saved = $saved::deserialize(deserializer)?;
                let rules: AnyRules = saved.variant.parse().map_err(Error::custom)?;
                with!(rules.0, V, _ => saved.load::<V, _>().map(Self::from))
            }
        }
    };
}

saved_by_variant!(AnyPosition as SavedPosition);
saved_by_variant!(AnyGame as SavedGame);
