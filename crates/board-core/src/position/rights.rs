//! The orthodox part of a FEN after the side to move: castling and en passant.

use core::fmt;

use crate::{
    Bitboard, Castle, CastlingRights, Color, Dimensions, FenField, Geometry, Key, PositionError,
    Rank, Setup, Square, State, StateFields, Step, UnitKind, Variant,
};

/// Castling rights and the en passant square: the [`State`] of orthodox chess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rights<G: Geometry> {
    castling: CastlingRights,
    en_passant: Option<Square<G>>,
}

impl<G: Geometry> Rights<G> {
    /// These castling rights, and the square that a double step has just skipped.
    #[inline(always)]
    pub const fn new(castling: CastlingRights, en_passant: Option<Square<G>>) -> Self {
        Self { castling, en_passant }
    }

    /// Who may still castle.
    #[inline(always)]
    pub const fn castling(self) -> CastlingRights {
        self.castling
    }

    /// The square on which a Pawn may capture en passant.
    #[inline(always)]
    pub const fn en_passant(self) -> Option<Square<G>> {
        self.en_passant
    }

    /// Checks the rights against the units of `setup`. `partner` gives a side's corner officer.
    ///
    /// A double step begins on any rank on which the side has a Pawn at the game's start.
    ///
    /// # Errors
    ///
    /// If a castling right lacks its King or partner, or if the en passant square is on the wrong
    /// rank, occupied, or without its Pawn.
    pub fn check<V: Variant<Size = G>>(
        self,
        setup: &Setup<V>,
        partner: impl Fn(Color) -> V::Role,
    ) -> Result<(), PositionError<V>> {
        for (side, wing) in self.castling.iter() {
            let castle = Castle::orthodox(side, wing);
            for (role, square) in
                [(V::Role::KING, castle.king_origin()), (partner(side), castle.corner())]
            {
                if !setup.squares_of(role.of(side)).contains(square) {
                    return Err(PositionError::CastlingRight { side, wing, role, square });
                }
            }
        }
        let Some(square) = self.en_passant else { return Ok(()) };
        let stepped = !setup.side();
        let pawns = setup.squares_of(V::Role::PAWN.of(stepped));
        if !skipped_ranks::<V>(setup.rules(), stepped).contains(square) {
            Err(PositionError::EnPassantRank(square))
        } else if setup.pieces().any(|(at, _)| at == square) {
            Err(PositionError::EnPassantOccupied(square))
        } else if (pawns & square.step(Step::FORWARD.for_side(stepped))).is_empty() {
            Err(PositionError::EnPassantWithoutPawn(square))
        } else {
            Ok(())
        }
    }
}

/// The ranks that `side`'s double steps skip.
fn skipped_ranks<V: Variant>(rules: V::Rules, side: Color) -> Bitboard<V::Size> {
    let pawns = V::start(rules).squares_of(V::Role::PAWN.of(side));
    let ranks: Bitboard<_> = pawns.forward(side).into_iter().map(Square::rank).collect();
    if ranks.any() { ranks } else { Rank::THIRD.for_side(side).into() }
}

impl<V: Variant> State<V> for Rights<V::Size> {
    fn read(fields: &mut StateFields<'_>) -> Result<Self, PositionError<V>> {
        let castling = CastlingRights::from_fen(fields.third())
            .ok_or_else(|| FenField::Third.error(fields.third(), "castling rights, or -"))?;
        let en_passant = match fields.fourth() {
            "-" => None,
            name => Some(
                name.parse()
                    .map_err(|_| FenField::Fourth.error(name, "an en passant square, or -"))?,
            ),
        };
        Ok(Self { castling, en_passant })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.en_passant {
            Some(square) => write!(f, "{} {square}", self.castling),
            None => write!(f, "{} -", self.castling),
        }
    }

    fn marks(&self, _side: Color) -> impl Iterator<Item = (&'static str, Bitboard<V::Size>)> {
        [("castling", self.castling.corners()), ("en passant", self.en_passant.into())].into_iter()
    }

    #[inline(always)]
    fn key(&self) -> Key {
        const RIGHTS: Key = Key::feature("rights");
        let en_passant = self.en_passant.map_or(0, |square| square.index() as u64 + 1);
        RIGHTS.with_value(en_passant << 4 | u64::from(self.castling.0))
    }

    fn mirrored(self, board: Dimensions<V::Size>) -> Self {
        let en_passant = self.en_passant.map(|square| board.for_side(square, Color::Black));
        Self { castling: self.castling.mirrored(), en_passant }
    }
}
