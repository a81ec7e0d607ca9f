//! Los Alamos chess, which Paul Stein and Mark Wells made for the MANIAC I in 1956: 6×6, with no
//! Bishops, no double step and no castling.

use std::convert::Infallible;
use std::ops::ControlFlow;

use board_core::attacks::{self, Screens};
use board_core::cpu::Cpu;
use board_core::{
    CastlingRights, Color, Counters, FenField, Legal, MoveSet, Placement, PositionError, Rights,
    Role, Setup, Sink, Size, Step, UnitKind, Variant,
};

type Square = board_core::Square<Size<6>>;
type Bitboard = board_core::Bitboard<Size<6>>;
type Piece = board_core::Piece<Role>;

const START: &str = "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1";
const OFFICERS: [Role; 3] = [Role::Queen, Role::Rook, Role::Knight];

board_core::one_rule_set!(pub struct Rules("los-alamos", "6×6 chess without Bishops"));

/// A valid position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    units: Placement<Size<6>, Role, 6>,
    side: Color,
    counters: Counters,
}

board_core::everyday_api!(Position { size: Size<6>, role: Role, rules: Rules });

impl Position {
    fn king(&self, color: Color) -> Square {
        self.squares_of(Role::King.of(color)).first().expect("validation found one King a side")
    }

    /// The units of `color` that attack `square`: each is where its like on `square` would attack.
    fn attackers(&self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let of_role = |&role: &Role| {
            attacks::of(role, !color, square, occupied) & self.squares_of(role.of(color))
        };
        Role::ALL.iter().map(of_role).collect()
    }
}

impl Variant for Position {
    type Size = Size<6>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights<Size<6>>;
    type Flaw = Infallible;
    type Refusal = Infallible;

    fn start(rules: Rules) -> Self {
        Self::from_fen(rules, START).expect("the start is a valid position")
    }

    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>> {
        setup.check_units(12, |role| role != Role::Bishop)?;
        setup.check_no_crowds()?;
        if setup.state().castling() != CastlingRights::NONE {
            return Err(FenField::Third.error(&setup.state().castling().to_string(), "-"));
        }
        let (units, side, counters) = (Placement::new(setup), setup.side(), setup.counters());
        let position = Self { units, side, counters };
        if position.attackers(side, position.king(!side), position.occupied()).any() {
            return Err(PositionError::OppositeCheck(!side));
        }
        Ok(position)
    }

    fn rules(&self) -> Rules {
        Rules
    }

    fn side(&self) -> Color {
        self.side
    }

    fn state(&self) -> Self::State {
        Rights::default()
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
        self.attackers(!self.side, self.king(self.side), self.occupied()).any()
    }

    fn generate(&self, _cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        let (side, king, occupied) = (self.side, self.king(self.side), self.occupied());
        let (ours, theirs) = (self.occupied_by(side), self.occupied_by(!side));

        // The King does not shelter the squares behind it from a slider.
        let is_safe = |&to: &Square| self.attackers(!side, to, occupied.without(king)).is_empty();
        let flights = attacks::king(king).without(ours).into_iter().filter(is_safe).collect();
        sink.take(MoveSet::from_square(Role::King, king, flights))?;

        // Any other move must capture or screen every checker.
        let mut allowed = !ours;
        for checker in self.attackers(!side, king, occupied) {
            allowed &= attacks::between(king, checker) | checker;
        }
        let [queens, rooks] = [Role::Queen, Role::Rook].map(|role| self.squares_of(role.of(!side)));
        let pinned = Screens::new(king, queens, queens | rooks, occupied).lone();
        let allowed_from = |from| {
            if pinned.contains(from) { allowed & attacks::line(king, from) } else { allowed }
        };

        for role in OFFICERS {
            for from in self.squares_of(role.of(side)) {
                let targets = attacks::of(role, side, from, occupied) & allowed_from(from);
                sink.take(MoveSet::from_square(role, from, targets))?;
            }
        }
        for from in self.squares_of(Role::Pawn.of(side)) {
            let targets = (attacks::pawn(side, from) & theirs)
                | (!occupied & from.step(Step::FORWARD.for_side(side)));
            let moves = MoveSet::from_square(Role::Pawn, from, targets & allowed_from(from));
            sink.take_promoting([moves], Bitboard::end_ranks(), &OFFICERS)?;
        }
        ControlFlow::Continue(())
    }

    fn after(mv: Legal<'_, Self>) -> Self {
        let Self { units, side, counters } = *mv.position();
        let resets_clock = mv.is_capture() || mv.role() == Some(Role::Pawn);
        Self { units: units.after(mv), side: !side, counters: counters.after(side, resets_clock) }
    }
}
