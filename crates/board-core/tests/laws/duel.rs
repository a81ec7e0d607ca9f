//! Two bare Kings on a small board, with a fault of the caller's choosing.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use board_core::cpu::Cpu;
use board_core::{
    ByColor, Color, Counters, FenField, Legal, Move, MoveError, MoveSet, Piece, PositionError,
    Rights, Role, RuleSet, RulesError, Setup, Sink, Size, Term, UnitKind, Variant, attacks,
};

type Square = board_core::Square<Size<4>>;
type Bitboard = board_core::Bitboard<Size<4>>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Fault {
    #[default]
    None,
    WalksIntoCheck,
    ListsTwice,
    AcceptsAnyMove,
    ForgetsTheClock,
    StaysPut,
    BlackStaysOffTheEnds,
    AlwaysPicksTheFirst,
    PassesToItself,
    /// It also refuses to let Black start, so that White cannot simply pass.
    CriesCheck,
}

impl RuleSet for Fault {
    const NAMES: &[Term] = &[];
    const OPTIONS: &[Term] = &[];
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// Only the law of text reads a variant string, and only these two meet it.
impl FromStr for Fault {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let known =
            [Self::None, Self::ForgetsTheClock].into_iter().find(|it| it.to_string() == text);
        known.ok_or_else(|| RulesError::unknown_name(text, Self::NAMES))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Duel {
    fault: Fault,
    kings: ByColor<Square>,
    side: Color,
    counters: Counters,
}

impl Duel {
    fn kings_touch(&self) -> bool {
        self.kings[Color::White].distance(self.kings[Color::Black]) == 1
    }
}

impl Variant for Duel {
    type Size = Size<4>;
    type Role = Role;
    type Rules = Fault;
    type State = Rights<Size<4>>;
    type Flaw = Infallible;
    type Refusal = Infallible;

    fn start(fault: Fault) -> Self {
        Self::from_fen(fault, "1k2/4/4/1K2 w - - 0 1").unwrap()
    }

    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>> {
        setup.check_units(1, |role| role == Role::King)?;
        let (fault, side) = (setup.rules(), setup.side());
        let kings =
            ByColor::from_fn(|color| setup.squares_of(Role::King.of(color)).first().unwrap());
        let counters =
            if fault == Fault::ForgetsTheClock { Counters::START } else { setup.counters() };
        let duel = Self { fault, kings, side, counters };
        if fault == Fault::CriesCheck && (side, counters) == (Color::Black, Counters::START) {
            return Err(FenField::Side.error("b", "w"));
        }
        if duel.kings_touch() { Err(PositionError::OppositeCheck(!side)) } else { Ok(duel) }
    }

    fn rules(&self) -> Fault {
        self.fault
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
        self.kings[color].into()
    }

    fn squares_of(&self, piece: Piece<Role>) -> Bitboard {
        self.occupied_by(piece.color()).only_if(piece.role() == Role::King)
    }

    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece<Role>> {
        let owners = Color::ALL.into_iter().filter(move |&color| self.kings[color] == square);
        owners.map(|color| Role::King.of(color))
    }

    fn is_check(&self) -> bool {
        self.kings_touch() || self.fault == Fault::CriesCheck
    }

    fn generate(&self, _cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        let (from, guarded) = (self.kings[self.side], attacks::king(self.kings[!self.side]));
        let shunned = match (self.fault, self.side) {
            (Fault::WalksIntoCheck, _) => self.occupied(),
            (Fault::BlackStaysOffTheEnds, Color::Black) => guarded | Bitboard::end_ranks(),
            _ => guarded,
        };
        let moves = MoveSet::from_square(Role::King, from, attacks::king(from).without(shunned));
        if self.fault == Fault::ListsTwice {
            sink.take(moves)?;
        }
        sink.take(moves)
    }

    fn after(mv: Legal<'_, Self>) -> Self {
        let mut next = *mv.position();
        if next.fault != Fault::StaysPut {
            next.kings[next.side] = mv.target();
        }
        Self { side: !next.side, counters: next.counters.after(next.side, false), ..next }
    }

    fn pass(&self) -> Option<Self> {
        Some(Self {
            side: if self.fault == Fault::PassesToItself { self.side } else { !self.side },
            ..*self
        })
    }

    fn random_move(&self, bits: u64) -> Option<Legal<'_, Self>> {
        let moves = self.legal_moves();
        let fair = ((u128::from(bits) * moves.len() as u128) >> u64::BITS) as usize;
        moves.get(if self.fault == Fault::AlwaysPicksTheFirst { 0 } else { fair })
    }

    fn legal(&self, mv: impl Into<Move<Self>>) -> Result<Legal<'_, Self>, MoveError<Self>> {
        let (mv, moves) = (mv.into(), self.legal_moves());
        let instead = moves.get(0).filter(|_| self.fault == Fault::AcceptsAnyMove);
        moves.find(mv).or(instead).map_or_else(|| self.parse_move("?"), Ok)
    }
}
