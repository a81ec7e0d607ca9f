//! A game that the engine was never taught: 9×9, with no check, and endings of its own.
//!
//! Whoever loses the King loses, and under the default rules whoever takes it to e5 wins.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use board_core::cpu::Cpu;
use board_core::{
    Bitboard, Color, Counters, Draw, Key, Legal, MoveSet, Outcome, Piece, PositionError, Rights,
    Role, RuleSet, RulesError, Setup, Sink, Size, Square, Term, UnitKind, Variant, VariantString,
    Win, attacks,
};

type Squares = Bitboard<Size<9>>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules(usize);

/// A King on e5 loses.
const PIT: Rules = Rules(1);
/// Each turn has two moves.
const DOUBLE: Rules = Rules(2);

impl RuleSet for Rules {
    const NAMES: &[Term] =
        &[Term::new("hill", ""), Term::new("pit", ""), Term::new("double-hill", "")];
    const OPTIONS: &[Term] = &[];
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let name = VariantString::parse::<Self>(text)?.name();
        Ok(Self(Self::NAMES.iter().position(|term| term.name() == name).unwrap()))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[self.0].name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hill<const DRAWS: bool = true> {
    rules: Rules,
    units: [[Squares; 6]; 2],
    side: Color,
    /// The move number counts plies.
    counters: Counters,
}

impl<const DRAWS: bool> Variant for Hill<DRAWS> {
    type Size = Size<9>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights<Size<9>>;
    type Flaw = Infallible;
    type Refusal = Infallible;

    const DRAWS_BY_RULE: bool = DRAWS;

    fn start(rules: Rules) -> Self {
        Self::from_fen(rules, "knbr5/nn7/9/9/9/9/9/7NN/5RBNK w - - 0 1").unwrap()
    }

    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>> {
        let units = Color::ALL
            .map(|side| std::array::from_fn(|index| setup.squares_of(Role::ALL[index].of(side))));
        Ok(Self { rules: setup.rules(), units, side: setup.side(), counters: setup.counters() })
    }

    fn rules(&self) -> Rules {
        self.rules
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

    fn occupied_by(&self, color: Color) -> Squares {
        self.units[color as usize].into_iter().collect()
    }

    fn squares_of(&self, piece: Piece<Role>) -> Squares {
        self.units[piece.color() as usize][piece.role().index()]
    }

    fn pieces_at(&self, square: Square<Size<9>>) -> impl Iterator<Item = Piece<Role>> {
        let pieces = Role::ALL.iter().flat_map(|role| Color::ALL.map(|color| role.of(color)));
        pieces.filter(move |&piece| self.squares_of(piece).contains(square))
    }

    fn is_check(&self) -> bool {
        false
    }

    fn generate(&self, _: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        let (ours, occupied) = (self.occupied_by(self.side), self.occupied());
        for &role in &Role::ALL[1..] {
            for from in self.squares_of(role.of(self.side)) {
                let targets = attacks::of(role, self.side, from, occupied).without(ours);
                sink.take(MoveSet::from_square(role, from, targets))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn after(mv: Legal<'_, Self>) -> Self {
        let Self { rules, units, side, counters } = *mv.position();
        let mut units =
            units.map(|army| army.map(|squares| squares.without(mv.target()).without(mv.origin())));
        units[side as usize][mv.role().unwrap().index()] |= mv.target();
        let clock = if mv.is_capture() { 0 } else { counters.clock() + 1 };
        let side = if mv.position().plies_left() == 1 { !side } else { side };
        Self {
            rules,
            units,
            side,
            counters: Counters::new(clock, counters.move_number() + 1).unwrap(),
        }
    }

    fn plies_left(&self) -> u32 {
        if self.rules == DOUBLE { 1 + self.counters.move_number() % 2 } else { 1 }
    }

    fn series_number(&self) -> Option<u32> {
        (self.rules == DOUBLE).then(|| self.counters.move_number().div_ceil(2))
    }

    fn counters_key(&self) -> Key {
        Key::ZERO.with_value(self.plies_left().into())
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = Color::ALL.into_iter().find_map(|side| {
            match self.squares_of(Role::King.of(side)).first() {
                None => Some(!side),
                Some(Square::E5) => Some(if self.rules == PIT { !side } else { side }),
                Some(_) => None,
            }
        });
        let stalemate = || (!self.has_moves()).then_some(Outcome::Draw(Draw::Stalemate));
        winner.map(|winner| Outcome::Win(winner, Win::Rule)).or_else(stalemate)
    }
}
