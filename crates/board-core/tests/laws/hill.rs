//! A 10×10 game that departs from orthodox chess wherever the shared code might assume it.
//!
//! Pawns start on the third rank, and may promote on the ninth. A King that reaches the hill wins.
//! The game gives no reasons of its own.

use std::convert::Infallible;
use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use board_core::cpu::Cpu;
use board_core::{
    Castle, CastlingRights, Color, Counters, Legal, MoveKind, MoveSet, Outcome, PositionError,
    Rank, Rights, Role, RuleSet, RulesError, Setup, Sink, Size, Term, UnitKind, Variant,
    VariantString, Win, Wing, attacks,
};

pub(crate) type Square = board_core::Square<Size<10>>;
type Bitboard = board_core::Bitboard<Size<10>>;
type Piece = board_core::Piece<Role>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// Whether Knights stand still while the enemy has a Queen.
    pub shy_knights: bool,
}

impl RuleSet for Rules {
    const NAMES: &[Term] = &[Term::new("hill", "King of the hill, on 10×10")];
    const OPTIONS: &[Term] = &[Term::new("shy-knights", "No Knight moves in a Queen's presence")];
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        VariantString::parse::<Self>(text).map(|it| Self { shy_knights: it.has("shy-knights") })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.shy_knights { "hill+shy-knights" } else { "hill" })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Hill {
    rules: Rules,
    board: [Option<Piece>; 100],
    side: Color,
    rights: Rights<Size<10>>,
    counters: Counters,
}

board_core::everyday_api!(Hill { size: Size<10>, role: Role, rules: Rules });

fn rank(index: usize, side: Color) -> Bitboard {
    Rank::from_index(index).unwrap().for_side(side).into()
}

impl Hill {
    /// Where the side's unit on `from` could go if checks were no obstacle.
    pub(crate) fn reach(&self, from: Square, role: Role) -> Bitboard {
        let (side, occupied) = (self.side, self.occupied());
        let attacks = attacks::of(role, side, from, occupied).without(self.occupied_by(side));
        if role != Role::Pawn {
            return attacks;
        }
        let one = Bitboard::from(from).forward(side).without(occupied);
        let two = (one & rank(3, side)).forward(side).without(occupied);
        one | two | (attacks & (occupied | self.rights.en_passant()))
    }

    fn is_attacked(&self, square: Square, by: Color) -> bool {
        let attacks = |role| attacks::of(role, !by, square, self.occupied());
        Role::ALL.iter().any(|&role| (attacks(role) & self.squares_of(role.of(by))).any())
    }

    fn is_exposed(&self, side: Color) -> bool {
        self.squares_of(Role::King.of(side)).into_iter().any(|king| self.is_attacked(king, !side))
    }

    fn moved(mut self, from: Square, to: Square, kind: MoveKind<Role>) -> Self {
        self.board[to.index()] = self.board[from.index()].take();
        match kind {
            MoveKind::EnPassant => self.board[Square::new(to.file(), from.rank()).index()] = None,
            MoveKind::Promotion(role) => self.board[to.index()] = Some(role.of(self.side)),
            MoveKind::Castle => {
                let castle = Castle::of_king_move(from, to);
                self.board.swap(castle.corner().index(), castle.partner_target().index());
            }
            _ => {}
        }
        self
    }

    /// The position with the rights that its units allow.
    fn with_rights(mut self, castling: CastlingRights, skipped: Option<Square>) -> Self {
        let castling = castling.iter().fold(castling, |rights, (side, wing)| {
            let castle = Castle::orthodox(side, wing);
            let is_home = self.squares_of(Role::King.of(side)).contains(castle.king_origin())
                && self.squares_of(Role::Rook.of(side)).contains(castle.corner());
            if is_home { rights } else { rights.without(side, wing) }
        });
        self.rights = Rights::new(castling, skipped);
        let takes = |to: &Square| {
            self.legal_moves_to((*to).into()).iter().any(|mv| mv.kind() == MoveKind::EnPassant)
        };
        Self { rights: Rights::new(castling, skipped.filter(takes)), ..self }
    }
}

impl Variant for Hill {
    type Size = Size<10>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights<Size<10>>;
    type Flaw = Infallible;
    type Refusal = Infallible;

    fn start(rules: Rules) -> Self {
        let fen = "r4k3r/1nb1q2bn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NB1Q2BN1/R4K3R w KQkq -";
        Self::from_fen(rules, fen).unwrap()
    }

    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>> {
        setup.check_units(18, |_| true)?;
        setup.check_no_crowds()?;
        let (rules, side, rights) = (setup.rules(), setup.side(), setup.state());
        rights.check(setup, |_| Role::Rook)?;
        let mut hill = Self { rules, board: [None; 100], side, rights, counters: setup.counters() };
        setup.pieces().for_each(|(square, piece)| hill.board[square.index()] = Some(piece));
        if hill.is_exposed(!side) {
            return Err(PositionError::OppositeCheck(!side));
        }
        Ok(hill.with_rights(rights.castling(), rights.en_passant()))
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn side(&self) -> Color {
        self.side
    }

    fn state(&self) -> Self::State {
        self.rights
    }

    fn counters(&self) -> Counters {
        self.counters
    }

    fn occupied_by(&self, color: Color) -> Bitboard {
        let is_held = |at: &Square| self.board[at.index()].is_some_and(|it| it.color() == color);
        Square::all().filter(is_held).collect()
    }

    fn squares_of(&self, piece: Piece) -> Bitboard {
        Square::all().filter(|at| self.board[at.index()] == Some(piece)).collect()
    }

    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece> {
        self.board[square.index()].into_iter()
    }

    fn is_check(&self) -> bool {
        self.is_exposed(self.side)
    }

    fn generate(&self, _cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        let (side, wanted) = (self.side, sink.wanted());
        let mut offer = |role, from, to: Square, kind| {
            let is_safe = !self.moved(from, to, kind).is_exposed(side);
            sink.take(
                MoveSet::from_square(role, from, Bitboard::from(to).only_if(is_safe)).of_kind(kind),
            )
        };
        let is_shy = self.rules.shy_knights && self.squares_of(Role::Queen.of(!side)).any();
        for (from, piece) in self.pieces().filter(|(_, piece)| piece.color() == side) {
            let role = piece.role();
            for to in self.reach(from, role).only_if(role != Role::Knight || !is_shy) & wanted {
                let is_pawn = role == Role::Pawn;
                if is_pawn && (rank(8, side) | rank(9, side)).contains(to) {
                    offer(role, from, to, MoveKind::Promotion(Role::Queen))?;
                }
                match () {
                    () if !is_pawn => offer(role, from, to, MoveKind::Plain)?,
                    () if rank(9, side).contains(to) => {}
                    () if from.distance(to) == 2 => offer(role, from, to, MoveKind::DoubleStep)?,
                    () if self.rights.en_passant() == Some(to) => {
                        offer(role, from, to, MoveKind::EnPassant)?;
                    }
                    () => offer(role, from, to, MoveKind::Plain)?,
                }
            }
        }
        for wing in Wing::ALL.into_iter().filter(|&wing| self.rights.castling().has(side, wing)) {
            let castle = Castle::orthodox(side, wing);
            let mut visited = (castle.walk() | castle.king_origin()).into_iter();
            if (castle.gap() & self.occupied()).is_empty()
                && !visited.any(|square| self.is_attacked(square, !side))
            {
                offer(Role::King, castle.king_origin(), castle.king_target(), MoveKind::Castle)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn after(mv: Legal<'_, Self>) -> Self {
        let (from, to, before) = (mv.origin(), mv.target(), mv.position());
        let resets_clock = mv.is_capture() || mv.role() == Some(Role::Pawn);
        let counters = before.counters.after(before.side, resets_clock);
        let skipped = attacks::between(from, to).only_if(mv.kind() == MoveKind::DoubleStep);
        Self { side: !before.side, counters, ..before.moved(from, to, mv.kind()) }
            .with_rights(before.rights.castling(), skipped.first())
    }

    fn terrain(&self) -> Bitboard {
        [Square::E5, Square::F5, Square::E6, Square::F6].into_iter().collect()
    }

    fn own_outcome(&self) -> Option<Outcome> {
        let is_on_top =
            |&side: &Color| (self.squares_of(Role::King.of(side)) & self.terrain()).any();
        Color::ALL.into_iter().find(is_on_top).map(|winner| Outcome::Win(winner, Win::Rule))
    }
}
