//! The legal moves of one orthodox kind to one square, which is all that reading SAN asks for.
//!
//! They are found by looking out from the square. In a record the next mover cannot be foreseen,
//! so every kind is looked for, and nothing branches on it. Lines stand in for the sliders' tables,
//! which one look-up a move does not keep in the cache.

use core::hint::select_unpredictable;
use core::ops::ControlFlow;

use crate::attacks::{self, Screens};
use crate::{Color, MoveKind, MoveSet, Role, Sink, Size, UnitKind, Variant};

type Bitboard = crate::Bitboard<Size<8>>;
type Square = crate::Square<Size<8>>;
type Rank = crate::Rank<Size<8>>;

/// A board of orthodox chess, as the side to move sees it. A set of one kind holds both colours.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct OrthodoxBoard {
    pub side: Color,
    pub ours: Bitboard,
    pub theirs: Bitboard,
    pub our_king: Square,
    pub their_king: Square,
    pub pawns: Bitboard,
    pub knights: Bitboard,
    /// Bishops and Queens.
    pub diagonal: Bitboard,
    /// Rooks and Queens.
    pub orthogonal: Bitboard,
    pub en_passant: Option<Square>,
}

impl OrthodoxBoard {
    /// Whether a move of this kind to `target` cannot be castling, en passant or a promotion.
    #[inline(always)]
    pub fn is_ordinary(&self, role: Role, target: Square) -> bool {
        let en_passant = self.en_passant.map_or(Bitboard::EMPTY, Bitboard::from);
        let of_pawns = (Bitboard::end_ranks() | en_passant).only_if(role == Role::Pawn);
        let of_king = (!attacks::king(self.our_king)).only_if(role == Role::King);
        !(of_pawns | of_king).contains(target)
    }

    /// Gives `sink` such moves, which must be [ordinary](Self::is_ordinary), as those of a `mover`.
    #[inline(always)]
    pub fn arrivals<V: Variant<Size = Size<8>>>(
        &self,
        role: Role,
        target: Square,
        mover: V::Role,
        sink: &mut impl Sink<V>,
    ) -> ControlFlow<()> {
        let Self { side, ours, theirs, pawns, knights, diagonal, orthogonal, .. } = *self;
        let (occupied, takers) = (ours | theirs, Bitboard::FULL.only_if(theirs.contains(target)));
        let behind = Bitboard::from(target).forward(!side).without(takers);
        let two_behind = behind.forward(!side) & Rank::SECOND.for_side(side) & pawns;
        let (bishops, rooks) = (attacks::bishop_rays(target), attacks::rook_rays(target));
        let by_role = [
            (behind | two_behind | (attacks::pawn(!side, target) & takers)) & pawns,
            attacks::knight(target) & knights,
            bishops & diagonal.without(orthogonal),
            rooks & orthogonal.without(diagonal),
            (bishops | rooks) & diagonal & orthogonal,
            self.our_king.into(),
        ];

        let king = select_unpredictable(role == Role::King, target, self.our_king);
        let theirs = theirs.without(target);
        let (diagonal, orthogonal) = (diagonal & theirs, orthogonal & theirs);
        let leapers = (attacks::pawn(side, king) & pawns) | (attacks::knight(king) & knights);
        let stepping_checkers = (leapers & theirs) | (attacks::king(king) & self.their_king);
        for origin in by_role[role.index()] & ours {
            let blockers = (attacks::between(origin, target) & occupied) | (ours & target);
            let after = occupied.without(origin) | target;
            let screens = Screens::new(king, diagonal, orthogonal, after);
            let is_legal = (blockers | stepping_checkers | screens.checkers()).is_empty();
            let targets = Bitboard::from(target).only_if(is_legal);
            let is_double_step = two_behind.contains(origin);
            let kind = select_unpredictable(is_double_step, MoveKind::DoubleStep, MoveKind::Plain);
            sink.take(MoveSet::from_square(mover, origin, targets).of_kind(kind))?;
        }
        ControlFlow::Continue(())
    }
}
