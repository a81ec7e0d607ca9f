//! The armies of Betza's Chess with Different Armies.

use core::fmt;

use crate::Role::{self, *};

/// The four officers that a side starts with. It displays as its word in a variant string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Army {
    /// `fide`: the orthodox Rook, Knight, Bishop and Queen.
    #[default]
    Fide,
    /// `chancellor`: the orthodox army, with a Chancellor for its Queen.
    Chancellor,
    /// `clobberers`: Bede, Waffle, FAD and Cardinal.
    Clobberers,
    /// `nutty-knights`: Charging Rook, Fibnif, Charging Knight and Colonel.
    NuttyKnights,
    /// `rookies`: Short Rook, Woody Rook, Half Duck and Chancellor.
    Rookies,
    /// `forward-fides`: Charging Rook, Knishop, Bishight and Forequeen.
    ForwardFides,
}

impl Army {
    /// Every army.
    pub const ALL: &[Self] = &[
        Self::Fide,
        Self::Chancellor,
        Self::Clobberers,
        Self::NuttyKnights,
        Self::Rookies,
        Self::ForwardFides,
    ];

    pub(crate) const NAMES: &[&str] =
        &["fide", "chancellor", "clobberers", "nutty-knights", "rookies", "forward-fides"];

    /// The army's word in a variant string.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The officers that start on the files from a to d. The first is the one that castles.
    #[inline]
    pub const fn officers(self) -> [Role; 4] {
        match self {
            Self::Fide => [Rook, Knight, Bishop, Queen],
            Self::Chancellor => [Rook, Knight, Bishop, Chancellor],
            Self::Clobberers => [Bede, Waffle, Fad, Cardinal],
            Self::NuttyKnights => [ChargingRook, Fibnif, ChargingKnight, Colonel],
            Self::Rookies => [ShortRook, WoodyRook, HalfDuck, Chancellor],
            Self::ForwardFides => [ChargingRook, Knishop, Bishight, Forequeen],
        }
    }

    #[inline]
    pub(crate) const fn corner(self) -> Role {
        self.officers()[0]
    }

    /// The back rank, from the a-file.
    pub(crate) const fn back_rank(self) -> [Role; 8] {
        let [corner, second, third, fourth] = self.officers();
        [corner, second, third, fourth, King, third, second, corner]
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
