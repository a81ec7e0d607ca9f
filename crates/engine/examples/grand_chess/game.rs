//! Grand Chess, which Christian Freeling invented in 1984: 10×10, with a Marshal and a Cardinal,
//! and no castling. A Pawn may promote from the eighth rank on, but only to a unit that was lost.

use std::convert::Infallible;
use std::ops::ControlFlow;

use board_core::attacks::{self, Screens};
use board_core::cpu::{Cpu, Portable};
use board_core::{
    CastlingRights, Color, Counters, FenField, Legal, Move, MoveKind, MoveSet, Placement,
    PositionError, Rank, Rights, Setup, Sink, Size, Step, UnitKind, Variant,
};

use self::Role::*;

type Square = board_core::Square<Size<10>>;
type Bitboard = board_core::Bitboard<Size<10>>;
type Piece = board_core::Piece<Role>;

const START: &str = "r8r/1nbqkmcbn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKMCBN1/R8R w - - 0 1";
/// Each officer, and how many of it an army has.
const OFFICERS: [(Role, usize); 6] =
    [(Knight, 2), (Bishop, 2), (Rook, 2), (Cardinal, 1), (Marshal, 1), (Queen, 1)];

board_core::unit_kinds!(
    pub(crate) enum Role {
        Pawn = 'P',
        Knight = 'N',
        Bishop = 'B',
        Rook = 'R',
        Cardinal = 'C',
        Marshal = 'M',
        Queen = 'Q',
        King = 'K',
    }
);
board_core::one_rule_set!(pub(crate) struct Rules("grand", "10×10, with a Marshal and a Cardinal"));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    units: Placement<Size<10>, Role, 8>,
    side: Color,
    /// Set only when the capture is legal, so that equal positions are equal values.
    en_passant: Option<Square>,
    counters: Counters,
}

board_core::everyday_api!(Position { size: Size<10>, role: Role, rules: Rules });

impl Position {
    #[inline(always)]
    fn king(&self, color: Color) -> Square {
        self.squares_of(King.of(color)).first().expect("validation found one King a side")
    }

    /// The units that leap as a Knight, that slide as a Bishop, and that slide as a Rook.
    #[inline(always)]
    fn powers(&self) -> [Bitboard; 3] {
        [[Knight, Cardinal, Marshal], [Bishop, Cardinal, Queen], [Rook, Marshal, Queen]]
            .map(|kinds| self.units.of_kinds(kinds))
    }

    /// The squares that the enemy attacks, if the board holds `occupied` and they have lost `taken`.
    #[inline(always)]
    fn danger(&self, cpu: impl Cpu, occupied: Bitboard, taken: Bitboard) -> Bitboard {
        let (theirs, [leapers, diagonal, straight]) =
            (self.occupied_by(!self.side).without(taken), self.powers());
        let mut danger = attacks::king(self.king(!self.side))
            | attacks::pawns(!self.side, self.units.of_kinds([Pawn]) & theirs)
            | attacks::knights(leapers & theirs);
        for from in diagonal & theirs {
            danger |= cpu.bishop(from, occupied);
        }
        for from in straight & theirs {
            danger |= cpu.rook(from, occupied);
        }
        danger
    }

    /// Whether our King is safe once another unit has gone `from` one square `to` another, and the
    /// enemy has lost whatever is on `taken`.
    fn is_safe(&self, from: Square, to: Square, taken: Square) -> bool {
        let occupied = self.occupied().without(from).without(taken) | to;
        !self.danger(Portable, occupied, taken.into()).contains(self.king(self.side))
    }

    /// The Pawns that can capture en passant on `to`.
    fn passers(&self, to: Square) -> impl Iterator<Item = Square> {
        let pawns = attacks::pawn(!self.side, to) & self.squares_of(Pawn.of(self.side));
        pawns
            .into_iter()
            .filter(move |&from| self.is_safe(from, to, Square::new(to.file(), from.rank())))
    }

    #[inline(always)]
    fn with_en_passant(self, skipped: Option<Square>) -> Self {
        Self { en_passant: skipped.filter(|&to| self.passers(to).next().is_some()), ..self }
    }
}

impl Variant for Position {
    type Size = Size<10>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights<Size<10>>;
    type Flaw = Infallible;
    type Refusal = Infallible;

    fn start(rules: Rules) -> Self {
        Self::from_fen(rules, START).expect("the start is a valid position")
    }

    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>> {
        let (side, rights, counters) = (setup.side(), setup.state(), setup.counters());
        setup.check_units(20, |_| true)?;
        setup.check_no_crowds()?;
        if rights.castling() != CastlingRights::NONE {
            return Err(FenField::Third.error(&rights.castling().to_string(), "-"));
        }
        rights.check(setup, |_| Rook)?;
        let position = Self { units: Placement::new(setup), side, en_passant: None, counters };
        if (Self { side: !side, ..position }).is_check() {
            return Err(PositionError::OppositeCheck(!side));
        }
        Ok(position.with_en_passant(rights.en_passant()))
    }

    fn rules(&self) -> Rules {
        Rules
    }

    fn side(&self) -> Color {
        self.side
    }

    fn state(&self) -> Self::State {
        Rights::new(CastlingRights::NONE, self.en_passant)
    }

    fn counters(&self) -> Counters {
        self.counters
    }

    fn occupied_by(&self, color: Color) -> Bitboard {
        self.units.occupied_by(color)
    }

    fn squares_of(&self, piece: Piece) -> Bitboard {
        self.units.squares_of(piece)
    }

    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece> {
        self.units.piece_at(square).into_iter()
    }

    fn is_check(&self) -> bool {
        self.danger(Portable, self.occupied(), Bitboard::EMPTY).contains(self.king(self.side))
    }

    #[inline(always)]
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        let (side, king, occupied) = (self.side, self.king(self.side), self.occupied());
        let (ours, theirs) = (self.occupied_by(side), self.occupied_by(!side));
        let [leapers, diagonal, straight] = self.powers();
        let danger = self.danger(cpu, occupied.without(king), Bitboard::EMPTY);
        sink.take(MoveSet::from_square(King, king, attacks::king(king).without(ours | danger)))?;

        // Out of check, only a pinned unit's moves need to be tried.
        let pinned = Screens::new(king, diagonal & theirs, straight & theirs, occupied).lone();
        let suspects = if danger.contains(king) { ours } else { pinned & ours };
        let is_legal = |mv: &Move<Self>| {
            !suspects.contains(mv.origin()) || self.is_safe(mv.origin(), mv.target(), mv.target())
        };
        let tried =
            |moves: MoveSet<Self>| moves.moves().filter(is_legal).map(Move::target).collect();
        let legal =
            |moves: MoveSet<Self>| if suspects.any() { moves.within(tried(moves)) } else { moves };

        for (role, _) in OFFICERS {
            let units = self.squares_of(role.of(side));
            for from in units & leapers {
                sink.take(legal(MoveSet::from_square(role, from, attacks::knight(from) & !ours)))?;
            }
            for from in units & diagonal {
                sink.take(legal(MoveSet::from_square(
                    role,
                    from,
                    cpu.bishop(from, occupied) & !ours,
                )))?;
            }
            for from in units & straight {
                sink.take(legal(MoveSet::from_square(
                    role,
                    from,
                    cpu.rook(from, occupied) & !ours,
                )))?;
            }
        }

        let pawns = self.squares_of(Pawn.of(side));
        let by_step =
            |pawns, step: Step, to| legal(MoveSet::by_step(Pawn, pawns, step.for_side(side), to));
        let at_home = (pawns & Rank::THIRD.for_side(side)).without(occupied.forward(!side));
        sink.take(by_step(at_home, Step::new(0, 2), !occupied).of_kind(MoveKind::DoubleStep))?;
        let last_ranks = Bitboard::from_bits(side.pick(!0 << 70, (1 << 30) - 1));
        let [left, right] = Step::PAWN_CAPTURES;
        let ahead = by_step(pawns, Step::FORWARD, !occupied);
        for steps in [ahead, by_step(pawns, left, theirs), by_step(pawns, right, theirs)] {
            sink.take(steps.within(!Bitboard::end_ranks()))?;
            for (role, count) in
                OFFICERS.into_iter().filter(|_| (steps.targets() & last_ranks).any())
            {
                if self.squares_of(role.of(side)).len() < count {
                    sink.take(steps.within(last_ranks).of_kind(MoveKind::Promotion(role)))?;
                }
            }
        }
        let Some(to) = self.en_passant else { return ControlFlow::Continue(()) };
        self.passers(to).try_for_each(|from| {
            sink.take(MoveSet::from_square(Pawn, from, to.into()).of_kind(MoveKind::EnPassant))
        })
    }

    #[inline(always)]
    fn after(mv: Legal<'_, Self>) -> Self {
        let Self { units, side, counters, .. } = *mv.position();
        let counters = counters.after(side, mv.is_capture() || mv.role() == Some(Pawn));
        let behind = mv.target().step(Step::FORWARD.for_side(!side));
        Self { units: units.after(mv), side: !side, en_passant: None, counters }
            .with_en_passant(behind.filter(|_| mv.kind() == MoveKind::DoubleStep))
    }
}
