//! A move together with the position in which it is legal.

use core::fmt;
use core::ops::Deref;

use crate::{Move, MoveKind, Piece, Square, UnitKind, Variant};

/// A move that the generator gave for the position that it borrows, so playing it cannot fail.
///
/// It dereferences to its [`Move`], and displays as SAN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Legal<'p, V> {
    position: &'p V,
    mv: Move<V>,
}

impl<'p, V: Variant> Legal<'p, V> {
    /// Pairs a position again with a move that its generator gave earlier.
    #[inline(always)]
    pub(crate) fn trusted(position: &'p V, mv: Move<V>) -> Self {
        Self { position, mv }
    }

    /// The position after the move.
    #[must_use = "the position that the move came from stays as it is"]
    #[inline(always)]
    pub fn play(self) -> V {
        V::after(self)
    }

    /// The position before the move.
    #[inline(always)]
    pub fn position(self) -> &'p V {
        self.position
    }

    /// The plain move, free of the borrow.
    #[inline(always)]
    pub fn to_move(self) -> Move<V> {
        self.mv
    }

    /// Whether the move removes an enemy unit.
    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.position.occupied_by(!self.position.side()).contains(self.target())
            || self.kind() == MoveKind::EnPassant
    }

    /// The units that the move removes, and where each stood.
    #[inline(always)]
    pub fn captured(self) -> impl Iterator<Item = (Square<V::Size>, Piece<V::Role>)> {
        let (target, enemy) = (self.target(), !self.position.side());
        let en_passant = (self.kind() == MoveKind::EnPassant)
            .then(|| (Square::new(target.file(), self.origin().rank()), V::Role::PAWN.of(enemy)));
        let on_target = self.position.pieces_at(target).filter(move |unit| unit.color() == enemy);
        on_target.map(move |unit| (target, unit)).chain(en_passant)
    }
}

impl<V> Deref for Legal<'_, V> {
    type Target = Move<V>;

    #[inline(always)]
    fn deref(&self) -> &Move<V> {
        &self.mv
    }
}

impl<V> From<Legal<'_, V>> for Move<V> {
    #[inline(always)]
    fn from(legal: Legal<'_, V>) -> Self {
        legal.mv
    }
}

impl<V: Variant> fmt::Display for Legal<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.san())
    }
}

impl<V: Variant> fmt::Debug for Legal<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mv.fmt(f)
    }
}
