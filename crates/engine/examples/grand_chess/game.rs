//! Grand Chess, which Christian Freeling invented in 1984: 10×10, with a Marshal and a Cardinal,
//! and no castling. A Pawn may promote from the eighth rank on, but only to a unit that was lost.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use board_core::attacks::{self, Screens};
use board_core::cpu::Cpu;
use board_core::{
    ByColor, CastlingRights, Color, Counters, FenField, Legal, MoveKind, MoveSet, PositionError,
    Rank, Rights, RuleSet, RulesError, Setup, Sink, Size, Step, Term, UnitKind, Variant,
    VariantString,
};

use self::Role::*;

type Square = board_core::Square<Size<10>>;
type Bitboard = board_core::Bitboard<Size<10>>;
type Piece = board_core::Piece<Role>;

const START: &str = "r8r/1nbqkmcbn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKMCBN1/R8R w - - 0 1";
/// Each officer, and how many of it an army has.
const OFFICERS: [(Role, usize); 6] =
    [(Knight, 2), (Bishop, 2), (Rook, 2), (Cardinal, 1), (Marshal, 1), (Queen, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Cardinal,
    Marshal,
    Queen,
    King,
}

impl UnitKind for Role {
    const ALL: &[Self] = &[Pawn, Knight, Bishop, Rook, Cardinal, Marshal, Queen, King];
    const KING: Self = King;
    const PAWN: Self = Pawn;

    fn index(self) -> usize {
        self as usize
    }

    fn letter(self) -> char {
        b"PNBRCMQK"[self.index()].into()
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

/// The game has one rule set, and no options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules;

impl RuleSet for Rules {
    const NAMES: &[Term] = &[Term::new("grand", "10×10 chess with a Marshal and a Cardinal")];
    const OPTIONS: &[Term] = &[];
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        VariantString::parse::<Self>(text).map(|_| Self)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[0].name())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    colors: ByColor<Bitboard>,
    roles: [Bitboard; 8],
    side: Color,
    /// Set only when the capture is legal, so that equal positions are equal values.
    en_passant: Option<Square>,
    counters: Counters,
}

board_core::everyday_api!(Position { size: Size<10>, role: Role, rules: Rules });

impl Position {
    fn put(&mut self, square: Square, piece: Piece) {
        self.colors[piece.color()] |= square;
        self.roles[piece.role().index()] |= square;
    }

    fn king(&self, color: Color) -> Square {
        self.squares_of(King.of(color)).first().expect("validation found one King a side")
    }

    /// The units that leap as a Knight, that slide as a Bishop, and that slide as a Rook.
    fn powers(&self) -> [Bitboard; 3] {
        let [_, knights, bishops, rooks, cardinals, marshals, queens, _] = self.roles;
        [knights | cardinals | marshals, bishops | cardinals | queens, rooks | marshals | queens]
    }

    /// Whether a King of `color` on `square` is attacked by a unit that is among `occupied`.
    fn is_attacked(&self, color: Color, square: Square, occupied: Bitboard) -> bool {
        let [leapers, diagonal, straight] = self.powers();
        let attackers = (attacks::pawn(color, square) & self.roles[Pawn.index()])
            | (attacks::king(square) & self.roles[King.index()])
            | (attacks::knight(square) & leapers)
            | (attacks::bishop(square, occupied) & diagonal)
            | (attacks::rook(square, occupied) & straight);
        (attackers & occupied & self.colors[!color]).any()
    }

    /// Whether the side to move is out of check once a unit has left `from` for `to`, and the
    /// enemy has lost whatever is on `taken`.
    fn is_safe(mut self, from: Square, to: Square, taken: Square) -> bool {
        self.colors[!self.side] = self.colors[!self.side].without(taken);
        let king = if from == self.king(self.side) { to } else { self.king(self.side) };
        !self.is_attacked(self.side, king, self.occupied().without(from) | to)
    }

    /// The Pawns that can capture en passant on `to`.
    fn passers(&self, to: Square) -> impl Iterator<Item = Square> {
        let pawns = attacks::pawn(!self.side, to) & self.squares_of(Pawn.of(self.side));
        pawns
            .into_iter()
            .filter(move |&from| self.is_safe(from, to, Square::new(to.file(), from.rank())))
    }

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
        let (colors, roles) = Default::default();
        let mut position = Self { colors, roles, side, en_passant: None, counters };
        setup.pieces().for_each(|(square, piece)| position.put(square, piece));
        if position.is_attacked(!side, position.king(!side), position.occupied()) {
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
        self.colors[color]
    }

    fn squares_of(&self, piece: Piece) -> Bitboard {
        self.colors[piece.color()] & self.roles[piece.role().index()]
    }

    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece> {
        let color =
            if self.colors[Color::White].contains(square) { Color::White } else { Color::Black };
        Role::ALL
            .iter()
            .find(|role| self.roles[role.index()].contains(square))
            .map(|role| role.of(color))
            .into_iter()
    }

    fn is_check(&self) -> bool {
        self.is_attacked(self.side, self.king(self.side), self.occupied())
    }

    #[inline(always)]
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        let (side, king, occupied) = (self.side, self.king(self.side), self.occupied());
        let (ours, theirs, wanted) = (self.colors[side], self.colors[!side], sink.wanted());
        let [leapers, diagonal, straight] = self.powers();

        // Out of check, only a move of the King or of a pinned unit needs to be tried.
        let pinned = Screens::new(king, diagonal & theirs, straight & theirs, occupied).lone();
        let suspects = if self.is_check() { ours } else { pinned | king };
        let moves = |role, from, targets: Bitboard| {
            let targets = targets.without(ours) & wanted;
            let safe = || targets.into_iter().filter(|&to| self.is_safe(from, to, to)).collect();
            MoveSet::from_square(role, from, if suspects.contains(from) { safe() } else { targets })
        };

        sink.take(moves(King, king, attacks::king(king)))?;
        for (role, _) in OFFICERS {
            for from in self.squares_of(role.of(side)) {
                let targets = attacks::knight(from).only_if(leapers.contains(from))
                    | cpu.bishop(from, occupied).only_if(diagonal.contains(from))
                    | cpu.rook(from, occupied).only_if(straight.contains(from));
                sink.take(moves(role, from, targets))?;
            }
        }

        let last_ranks: Bitboard = Rank::all().skip(7).map(|rank| rank.for_side(side)).collect();
        for from in self.squares_of(Pawn.of(side)) {
            let step = Bitboard::from(from).forward(side).without(occupied);
            let double_step = step
                .forward(side)
                .without(occupied)
                .only_if(from.rank() == Rank::THIRD.for_side(side));
            sink.take(moves(Pawn, from, double_step).of_kind(MoveKind::DoubleStep))?;
            let steps = moves(Pawn, from, step | (attacks::pawn(side, from) & theirs));
            sink.take(steps.within(!Bitboard::end_ranks()))?;
            for (role, count) in OFFICERS {
                if (steps.targets() & last_ranks).any()
                    && self.squares_of(role.of(side)).len() < count
                {
                    sink.take(steps.of_kind(MoveKind::Promotion(role)))?;
                }
            }
        }
        let Some(to) = self.en_passant else { return ControlFlow::Continue(()) };
        self.passers(to).try_for_each(|from| {
            sink.take(MoveSet::from_square(Pawn, from, to.into()).of_kind(MoveKind::EnPassant))
        })
    }

    fn after(mv: Legal<'_, Self>) -> Self {
        let Self { colors, roles, side, counters, .. } = *mv.position();
        let behind = mv.target().step(Step::FORWARD.for_side(!side));
        let emptied = Bitboard::from(behind).only_if(mv.kind() == MoveKind::EnPassant)
            | mv.origin()
            | mv.target();
        let mut next = Self {
            colors: ByColor::from_fn(|color| colors[color].without(emptied)),
            roles: roles.map(|squares| squares.without(emptied)),
            side: !side,
            en_passant: None,
            counters: counters.after(side, mv.is_capture() || mv.role() == Some(Pawn)),
        };
        next.put(
            mv.target(),
            mv.promotion().or(mv.role()).expect("every move has a unit").of(side),
        );
        next.with_en_passant(behind.filter(|_| mv.kind() == MoveKind::DoubleStep))
    }
}
