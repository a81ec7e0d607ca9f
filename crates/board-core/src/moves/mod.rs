//! Moves: plain, in sets, and known to be legal.

pub(crate) mod generator;
mod legal;
mod list;
mod perft;
mod set;

use core::fmt;
use core::marker::PhantomData;

pub use legal::Legal;
pub use list::{IntoMoves, LegalMoves};
pub use perft::perft;
pub use set::{MoveSet, Sink};

use crate::{Square, UnitKind, Variant};

/// What a move does besides taking a unit from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind<R> {
    /// Nothing else. It captures whatever enemy stands on its target.
    Plain,
    /// A Pawn's two steps from its second rank.
    DoubleStep,
    /// A Pawn's capture on the square that a double step skipped.
    EnPassant,
    /// Castling, given as the King's move.
    Castle,
    /// A Pawn's move that turns it into this kind.
    Promotion(R),
    /// No unit moves, but a feature of the board does.
    Terrain,
}

/// A move of the game `V`, as four bytes of plain data.
///
/// It belongs to no position, so playing one is checked. See [`Legal`] for one that is not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move<V> {
    /// From the lowest byte: target, origin, the mover's kind, and the [`MoveKind`].
    packed: u32,
    game: PhantomData<fn() -> V>,
}

const NO_ROLE: u8 = u8::MAX;
const FIRST_PROMOTION: u8 = 5;

impl<V: Variant> Move<V> {
    /// The square that the unit leaves.
    #[inline(always)]
    pub fn origin(self) -> Square<V::Size> {
        Square::at(self.byte(1))
    }

    /// The square that the unit reaches.
    #[inline(always)]
    pub fn target(self) -> Square<V::Size> {
        Square::at(self.byte(0))
    }

    /// The kind of unit that moves. Only a [`MoveKind::Terrain`] move has none.
    #[inline(always)]
    pub fn role(self) -> Option<V::Role> {
        V::Role::from_index(self.byte(2).into())
    }

    /// What else the move does.
    #[inline(always)]
    pub fn kind(self) -> MoveKind<V::Role> {
        match self.byte(3) {
            0 => MoveKind::Plain,
            1 => MoveKind::DoubleStep,
            2 => MoveKind::EnPassant,
            3 => MoveKind::Castle,
            _ => self.promotion().map_or(MoveKind::Terrain, MoveKind::Promotion),
        }
    }

    /// What the Pawn becomes, if it promotes.
    #[inline(always)]
    pub fn promotion(self) -> Option<V::Role> {
        V::Role::from_index(self.byte(3).checked_sub(FIRST_PROMOTION)?.into())
    }

    /// The move as a number, for a search's tables. The value is not stable between releases.
    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.packed
    }

    #[inline(always)]
    fn byte(self, index: usize) -> u8 {
        self.packed.to_le_bytes()[index]
    }

    #[inline(always)]
    const fn from_packed(packed: u32) -> Self {
        Self { packed, game: PhantomData }
    }

    /// The upper two bytes of a packed move.
    #[inline(always)]
    fn pack(role: Option<V::Role>, kind: MoveKind<V::Role>) -> u32 {
        let kind = match kind {
            MoveKind::Plain => 0,
            MoveKind::DoubleStep => 1,
            MoveKind::EnPassant => 2,
            MoveKind::Castle => 3,
            MoveKind::Terrain => 4,
            MoveKind::Promotion(role) => FIRST_PROMOTION + role.index() as u8,
        };
        u32::from_le_bytes([0, 0, role.map_or(NO_ROLE, |role| role.index() as u8), kind])
    }
}

/// Bare coordinates, as in `e7e8q`. Where a square holds several kinds they do not say which one
/// moves; [`Legal::uci`] does.
impl<V: Variant> fmt::Display for Move<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (None, Some(letter)) = (self.role(), V::TERRAIN_LETTER) {
            write!(f, "{letter}")?;
        }
        write!(f, "{}{}", self.origin(), self.target())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "{}", role.letter().to_ascii_lowercase()))
    }
}

impl<V: Variant> fmt::Debug for Move<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.role() {
            Some(role) => write!(f, "{role} {self} ({:?})", self.kind()),
            None => write!(f, "{self}"),
        }
    }
}
