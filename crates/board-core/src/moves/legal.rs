//! A move together with the position in which it is legal.

use core::fmt;
use core::iter::Sum;
use core::ops::Deref;

use crate::{Move, MoveKind, Piece, Square, UnitKind, Variant};

/// A move that the generator gave for the position that it borrows, so playing it cannot fail.
///
/// It dereferences to its [`Move`], and displays as SAN.
#[derive(PartialEq, Eq)]
pub struct Legal<'p, V> {
    position: &'p V,
    mv: Move<V>,
}

impl<'p, V: Variant> Legal<'p, V> {
    /// The move in this position, if it is legal there. [`Variant::legal`] also says why not.
    #[inline]
    pub fn new(position: &'p V, mv: Move<V>) -> Option<Self> {
        position.is_legal(mv).then_some(Self { position, mv })
    }

    /// Pairs a position again with a move that its generator gave earlier.
    #[inline(always)]
    pub(crate) fn trusted(position: &'p V, mv: Move<V>) -> Self {
        Self { position, mv }
    }

    /// The position after the move.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// let next = start.parse_move("d3")?.play();
    /// assert_eq!(next.fen(), "rnqknr/pppppp/6/3P2/PPP1PP/RNQKNR b - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use = "the position that the move came from stays as it is"]
    #[inline(always)]
    pub fn play(self) -> V {
        V::after(self)
    }

    /// The position before the move.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// assert_eq!(start.parse_move("d3")?.position(), &start);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn position(self) -> &'p V {
        self.position
    }

    /// The plain move, free of the borrow.
    ///
    /// ```
    /// # use board_core::Game;
    /// # use los_alamos::Position;
    /// let mut game = Game::<Position>::default();
    /// let mv = game.position().parse_move("d3")?.to_move();
    /// game.play(mv)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn to_move(self) -> Move<V> {
        self.mv
    }

    /// Whether the other player chooses the next move. That is what ends a turn, in any game.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// assert!(Position::default().parse_move("d3")?.ends_turn());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn ends_turn(self) -> bool {
        self.play().player() != self.position.player()
    }

    /// Whether the move removes an enemy unit.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let position: Position = "k1r3/3P2/6/6/6/K5 w - - 0 1".parse()?;
    /// assert!(position.parse_move("dxc6=Q")?.is_capture());
    /// assert!(!position.parse_move("d6=Q")?.is_capture());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.position.occupied_by(!self.position.side()).contains(self.target())
            || self.kind() == MoveKind::EnPassant
    }

    /// The units that the move removes, and where each stood.
    ///
    /// ```
    /// # use board_core::{Color, Role, Square, UnitKind};
    /// # use los_alamos::Position;
    /// let position: Position = "k1r3/3P2/6/6/6/K5 w - - 0 1".parse()?;
    /// let mv = position.parse_move("dxc6=Q")?;
    /// assert!(mv.captured().eq([(Square::C6, Role::Rook.of(Color::Black))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn captured(self) -> impl Iterator<Item = (Square<V::Size>, Piece<V::Role>)> {
        let (target, enemy) = (self.target(), !self.position.side());
        let en_passant = (self.kind() == MoveKind::EnPassant).then(|| V::en_passant_victim(self));
        let on_target = self.position.pieces_at(target).filter(move |unit| unit.color() == enemy);
        on_target.map(move |unit| (target, unit)).chain(en_passant)
    }

    /// The sum of `value` over the [captured](Self::captured) units, at less cost if there is one.
    #[inline(always)]
    pub fn sum_of_captured<T: Sum>(
        self,
        value: impl Fn((Square<V::Size>, Piece<V::Role>)) -> T,
    ) -> T {
        #[inline(never)]
        fn sum<T: Sum>(values: impl Iterator<Item = T>) -> T {
            values.sum()
        }

        let (target, enemy) = (self.target(), !self.position.side());
        let is_plain =
            self.position.occupied_by(enemy).contains(target) && self.kind() != MoveKind::EnPassant;
        match is_plain.then(|| self.position.lone_role_at(target)).flatten() {
            Some(role) => value((target, role.of(enemy))),
            None => sum(self.captured().map(value)),
        }
    }
}

/// Where castling takes its two units. See [`Variant::castled`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Castled<V: Variant> {
    /// Where the King lands.
    pub king_target: Square<V::Size>,
    /// The other unit.
    pub partner: Option<Piece<V::Role>>,
    /// Where that starts.
    pub partner_origin: Square<V::Size>,
    /// Where it lands.
    pub partner_target: Square<V::Size>,
}

impl<V> Clone for Legal<'_, V> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Legal<'_, V> {}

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

impl<V: Variant> fmt::Debug for Legal<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mv.fmt(f)
    }
}
