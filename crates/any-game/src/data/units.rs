//! Kinds, units, and what else stands on a square.

use board_core::{Color, Piece, Square, UnitKind, Variant};
use serde::Serialize;

use super::{AnySquare, Slot, crowd};

/// A kind of unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Kind {
    /// Its capital letter in FEN and SAN.
    pub letter: char,
    /// Its name, such as `Knight`.
    pub name: String,
    /// Whether it is the promoted form of that letter, which FEN writes with `+` before it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub promoted: bool,
}

/// How a kind is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Figure {
    /// The id of a group in the [drawings](crate::DRAWINGS).
    pub drawing: &'static str,
    /// Its letter, unless it is a unit of orthodox chess.
    pub badge: Option<String>,
}

/// A unit on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Unit {
    /// Where it stands.
    pub square: AnySquare,
    /// Whose it is.
    #[cfg_attr(feature = "typescript", ts(type = "Color"))]
    pub side: Color,
    /// What it is.
    #[serde(flatten)]
    pub kind: Kind,
    /// Where on its square it is drawn.
    pub slot: Slot,
}

/// A square that has stayed a crowd, under the rules that count this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mildew {
    /// The square.
    pub square: AnySquare,
    /// The turns that it has stayed a crowd, from 1 to 3.
    pub count: u8,
    /// Whether that has brought a chip, so that no unit there lends.
    pub chip: bool,
}

impl Kind {
    pub(crate) fn new<V: Variant>(rules: &V::Rules, role: V::Role) -> Self {
        Self {
            letter: role.letter(),
            name: V::kind_name(rules, role),
            promoted: role.is_promoted(),
        }
    }
}

impl Unit {
    /// The units that share a square in the game `V`, each with its slot.
    pub fn crowd<V: Variant>(
        rules: &V::Rules,
        square: Square<V::Size>,
        pieces: impl Iterator<Item = Piece<V::Role>>,
    ) -> Vec<Self> {
        let pieces = Vec::from_iter(pieces);
        let slots = crowd::slots(pieces.len());
        let placed = pieces.into_iter().zip(slots).map(|(piece, slot)| Self {
            square: square.into(),
            side: piece.color(),
            kind: Kind::new::<V>(rules, piece.role()),
            slot,
        });
        placed.collect()
    }

    /// Its FEN letter: capitals are White's.
    pub fn letter(&self) -> char {
        self.side.pick(self.kind.letter, self.kind.letter.to_ascii_lowercase())
    }

    /// All that FEN writes of it: that letter, with `+` before it for a promoted form.
    pub fn symbol(&self) -> String {
        format!("{}{}", if self.kind.promoted { "+" } else { "" }, self.letter())
    }
}
