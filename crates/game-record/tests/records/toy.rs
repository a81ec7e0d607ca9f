//! A game unlike the three: a player moves twice under one number, and promotion is optional.

use std::convert::Infallible;
use std::ops::ControlFlow;

use board_core::cpu::Cpu;
use board_core::{
    Color, Counters, Legal, MoveKind, MoveSet, PositionError, Rank, Rights, Role, Setup, Sink,
    Size, UnitKind, Variant, attacks,
};
use progressive::{Bitboard, Piece, Rules, Square};

/// Kings and Pawns step to empty squares. A Pawn on its sixth rank may become a Queen.
///
/// The move number counts turns, and the clock the moves made in this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Toy {
    squares: [Option<Piece>; 64],
    side: Color,
    counters: Counters,
}

impl Variant for Toy {
    type Size = Size<8>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights<Size<8>>;
    type Flaw = Infallible;
    type Refusal = Infallible;

    const DRAWS_BY_RULE: bool = false;

    fn start(rules: Rules) -> Self {
        Self::from_fen(rules, "4k3/pppp4/8/4P3/8/8/PPPP4/4K3 w - - 0 1").unwrap()
    }

    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>> {
        let mut squares = [None; 64];
        setup.pieces().for_each(|(square, piece)| squares[square.index()] = Some(piece));
        Ok(Self { squares, side: setup.side(), counters: setup.counters() })
    }

    fn rules(&self) -> Rules {
        Rules::DEFAULT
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
        Role::ALL.iter().map(|role| self.squares_of(role.of(color))).collect()
    }

    fn squares_of(&self, piece: Piece) -> Bitboard {
        Bitboard::FULL.into_iter().filter(|at| self.squares[at.index()] == Some(piece)).collect()
    }

    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece> {
        self.squares[square.index()].into_iter()
    }

    fn is_check(&self) -> bool {
        false
    }

    fn generate(&self, _cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        let empty = !self.occupied();
        for from in self.squares_of(Role::King.of(self.side)) {
            sink.take(MoveSet::from_square(Role::King, from, attacks::king(from) & empty))?;
        }
        let sixth = Rank::THIRD.for_side(!self.side).into();
        for from in self.squares_of(Role::Pawn.of(self.side)) {
            let ahead = Bitboard::from(from).forward(self.side) & empty;
            let step = MoveSet::from_square(Role::Pawn, from, ahead);
            sink.take(step)?;
            sink.take(step.within(sixth).of_kind(MoveKind::Promotion(Role::Queen)))?;
        }
        ControlFlow::Continue(())
    }

    fn after(mv: Legal<'_, Self>) -> Self {
        let Self { mut squares, side, counters } = *mv.position();
        squares[mv.origin().index()] = None;
        squares[mv.target().index()] = mv.promotion().or(mv.role()).map(|role| role.of(side));
        let (side, counters) = match counters.clock() {
            0 => (side, Counters::new(1, counters.move_number())),
            _ => (!side, Counters::new(0, counters.move_number() + 1)),
        };
        Self { squares, side, counters: counters.unwrap() }
    }
}
