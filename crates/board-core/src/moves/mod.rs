//! Moves: plain, in sets, and known to be legal.

mod arrivals;
pub(crate) mod generator;
mod legal;
mod list;
pub(crate) mod perft;
pub(crate) mod random;
mod set;

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

pub use arrivals::OrthodoxBoard;
pub use legal::{Castled, Legal};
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
    /// A Pawn's two steps from the rank on which it starts.
    DoubleStep,
    /// A Pawn's capture on the square that a double step skipped.
    EnPassant,
    /// Castling, given as the King's move. Where that would not name it, as in Chess960, the target
    /// is the partner's square. Either way, the target is on the side of the wing.
    Castle,
    /// A Pawn's move that turns it into this kind.
    Promotion(R),
    /// No unit moves, but a feature of the board does.
    Terrain,
}

/// A move of the game `V`, as four bytes of plain data.
///
/// It belongs to no position, so playing one is checked. See [`Legal`] for one that is not.
///
/// It displays as coordinates. Those of a move that a [`Game`](crate::Game) hands out read back as
/// that move; [`Legal::disambiguated`] makes any other's do so.
pub struct Move<V> {
    /// From the lowest byte: target, origin, the mover's kind, and the [`MoveKind`].
    /// [`EXPLICIT`] shares the mover's byte, where masking it costs nothing.
    packed: u32,
    game: PhantomData<fn() -> V>,
}

/// Marks a move that bare coordinates would not name. It is no part of the move's identity.
const EXPLICIT: u32 = 1 << 23;
const NO_ROLE: u8 = 0x7f;
const FIRST_PROMOTION: u8 = 5;

impl<V: Variant> Move<V> {
    /// The square that the unit leaves.
    ///
    /// ```
    /// # use board_core::Square;
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().parse_move("Nc3")?.origin(), Square::B1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn origin(self) -> Square<V::Size> {
        Square::at(self.byte(1))
    }

    /// The square that the unit reaches.
    ///
    /// ```
    /// # use board_core::Square;
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().parse_move("Nc3")?.target(), Square::C3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn target(self) -> Square<V::Size> {
        Square::at(self.byte(0))
    }

    /// The kind of unit that moves. Only a [`MoveKind::Terrain`] move has none.
    ///
    /// ```
    /// # use board_core::Role;
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().parse_move("b1c3")?.role(), Some(Role::Knight));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn role(self) -> Option<V::Role> {
        V::Role::from_index(self.identity().to_le_bytes()[2].into())
    }

    /// What else the move does.
    ///
    /// ```
    /// # use board_core::MoveKind;
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().parse_move("Nc3")?.kind(), MoveKind::Plain);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use board_core::Role;
    /// # use los_alamos::Position;
    /// let position: Position = "k1r3/3P2/6/6/6/K5 w - - 0 1".parse()?;
    /// assert_eq!(position.parse_move("d6=N")?.promotion(), Some(Role::Knight));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn promotion(self) -> Option<V::Role> {
        V::Role::from_index(self.byte(3).checked_sub(FIRST_PROMOTION)?.into())
    }

    /// The move as a number, for a search's tables. The value is not stable between releases.
    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.identity()
    }

    /// The move that has these [bits](Self::to_bits), if a move of `V` can. It need not be legal.
    ///
    /// ```
    /// # use board_core::Move;
    /// # use los_alamos::Position;
    /// let mv = Position::default().parse_move("Nc3")?.to_move();
    /// assert_eq!(Move::from_bits(mv.to_bits()), Some(mv));
    /// assert_eq!(Move::<Position>::from_bits(mv.to_bits() | 63), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn from_bits(bits: u32) -> Option<Self> {
        let mv = Self::from_packed(bits);
        let is_square = |index| Square::<V::Size>::from_index(mv.byte(index).into()).is_some();
        let (role, kind) = (mv.role(), mv.kind());
        let is_known = Self::pack(role, kind) >> 16 == bits >> 16;
        (is_square(0) && is_square(1) && is_known && role.is_none() == (kind == MoveKind::Terrain))
            .then_some(mv)
    }

    /// Whether it displays with more than bare coordinates.
    pub(crate) fn is_explicit(self) -> bool {
        self.packed & EXPLICIT != 0
    }

    pub(crate) fn with_explicit(self, is_explicit: bool) -> Self {
        Self::from_packed(self.identity() | if is_explicit { EXPLICIT } else { 0 })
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

impl<V> Move<V> {
    #[inline(always)]
    const fn identity(&self) -> u32 {
        self.packed & !EXPLICIT
    }
}

impl<V> Clone for Move<V> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Move<V> {}

impl<V> PartialEq for Move<V> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<V> Eq for Move<V> {}

impl<V> Hash for Move<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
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
