//! The position, and how it implements [`Variant`].

use core::ops::ControlFlow;

use board_core::cpu::{Cpu, Portable};
use board_core::{
    Attempt, CastlingRights, Color, Counters, Draw, Key, OrthodoxMoves, Outcome, Role, Sink, Size,
    Variant,
};

use super::checks::WithoutChecks;
use super::{
    Bitboard, Flaw, Legal, Piece, PositionError, Reason, Refusal, Rights, Rules, Series, Setup,
    Square,
};

/// The whole series with no capture and no Pawn move after which a draw may be claimed (S7).
const SERIES_WITHOUT_PROGRESS: u32 = 10;

/// A valid position, at the start of a series or within one. It displays and parses as FEN, whose
/// move number is the series.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The units, the side to move, castling and the counters. It has no en passant square.
    pub(super) orthodox: crate::Position,
    /// As [`Rights::en_passant`] gives them.
    pub(super) skipped: Bitboard,
    pub(super) moves_made: u32,
    pub(super) rules: Rules,
}

board_core::everyday_api!(Position { size: Size<8>, role: Role, rules: Rules });

impl Position {
    /// The series that the next move belongs to. In the Scottish game, a check ends it early.
    #[inline]
    pub fn series(&self) -> Series {
        let number = self.counters().move_number();
        Series { number, plies_left: number - self.moves_made, player: self.side() }
    }

    /// Where a colour's King stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.orthodox.king(color)
    }

    /// The enemy units that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.orthodox.checkers()
    }

    /// Castling rights, the squares that double steps have skipped, and the series so far.
    #[inline(always)]
    pub fn state(&self) -> Rights {
        Rights::new(self.orthodox.castling, self.skipped).with_moves_made(self.moves_made)
    }

    /// Whether the Kings are bare, but for at most one Bishop or Knight. That draws (S7).
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let board = &self.orthodox.board;
        board.occupied().len() <= 3 && (board.pawns() | board.orthogonal()).is_empty()
    }

    #[inline(always)]
    pub(super) fn is_last_move(&self) -> bool {
        self.moves_made + 1 == self.orthodox.counters.move_number()
    }

    /// Whether the next move may not give check (S4).
    #[inline(always)]
    pub(super) fn bars_checks(&self) -> bool {
        self.rules == Rules::ITALIAN && !self.is_last_move()
    }

    /// The squares on which the next move may capture en passant (S5).
    #[inline(always)]
    pub(super) fn en_passant(&self) -> Bitboard {
        self.skipped.only_if(self.moves_made == 0)
    }

    /// A series' start, with only those skipped squares on which a capture is legal.
    #[inline(always)]
    pub(super) fn with_legal_en_passant(self) -> Self {
        let Self { orthodox: crate::Position { board, side, .. }, skipped, .. } = self;
        let attacked = board_core::attacks::pawns(side, board.pawns() & board.ours());
        let skipped = (skipped & attacked).without(board.occupied());
        let position = Self { skipped, ..self };
        if skipped.any() { Self { skipped: position.legal_en_passant(), ..self } } else { position }
    }

    #[inline(never)]
    fn legal_en_passant(&self) -> Bitboard {
        let moves = self.legal_moves_to(self.skipped);
        moves.iter().filter(|mv| mv.is_capture()).map(|mv| mv.target()).collect()
    }

    /// Gives `sink` the moves that leave the King safe, whether or not they give check.
    #[inline(always)]
    fn orthodox_moves(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        crate::generator::generate(&self.orthodox, cpu, sink)?;
        for target in self.en_passant() {
            self.orthodox.en_passant_captures(Portable, target, sink)?;
        }
        ControlFlow::Continue(())
    }
}

impl Variant for Position {
    type Size = Size<8>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights;
    type Flaw = Flaw;
    type Refusal = Refusal;

    /// S7 takes their place.
    const DRAWS_BY_RULE: bool = false;
    const SIDES_ALTERNATE: bool = false;

    board_core::compile_generator!();

    fn start(rules: Rules) -> Self {
        Self { orthodox: Default::default(), skipped: Bitboard::EMPTY, moves_made: 0, rules }
    }

    fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        super::validation::validate(setup)
    }

    #[inline(always)]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn side(&self) -> Color {
        self.orthodox.side
    }

    #[inline(always)]
    fn state(&self) -> Rights {
        self.state()
    }

    #[inline(always)]
    fn counters(&self) -> Counters {
        self.orthodox.counters
    }

    #[inline(always)]
    fn occupied_by(&self, color: Color) -> Bitboard {
        self.orthodox.occupied_by(color)
    }

    #[inline(always)]
    fn squares_of(&self, piece: Piece) -> Bitboard {
        self.orthodox.squares_of(piece)
    }

    #[inline]
    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece> {
        self.orthodox.pieces_at(square)
    }

    #[inline]
    fn is_check(&self) -> bool {
        self.orthodox.is_check()
    }

    #[inline(always)]
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        if self.bars_checks() && !sink.takes_candidates() {
            match WithoutChecks::new(&self.orthodox, cpu, sink).unscreened() {
                Ok(mut usual) => self.orthodox_moves(cpu, &mut usual),
                Err(mut screened) => self.orthodox_moves(cpu, &mut screened),
            }
        } else {
            self.orthodox_moves(cpu, sink)
        }
    }

    /// Only S4 is left untested.
    #[inline(always)]
    fn is_legal_candidate(&self, cpu: impl Cpu, mv: super::Move) -> bool {
        let gives_check = || {
            let next = crate::play::after(&self.orthodox, mv);
            next.attackers(cpu, next.our_king, next.occupied()).any()
        };
        !(self.bars_checks() && gives_check())
    }

    #[inline(always)]
    fn after(mv: Legal<'_>) -> Self {
        super::play::after(mv)
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        self.series().plies_left()
    }

    #[inline]
    fn series_number(&self) -> Option<u32> {
        Some(self.series().number())
    }

    #[inline]
    fn starts_move_number(&self) -> bool {
        self.moves_made == 0
    }

    /// A stalemate is still called one.
    #[inline]
    fn own_outcome(&self) -> Option<Outcome> {
        let is_drawn = self.is_insufficient_material() && self.has_moves();
        is_drawn.then_some(Outcome::Draw(Draw::InsufficientMaterial))
    }

    #[inline]
    fn own_claim(&self) -> Option<Draw> {
        let is_due = self.moves_made == 0 && self.counters().clock() >= SERIES_WITHOUT_PROGRESS;
        is_due.then_some(Draw::NoProgress)
    }

    #[inline]
    fn is_insufficient_material(&self) -> bool {
        self.is_insufficient_material()
    }

    /// The series decides how many moves each side has from here on.
    #[inline]
    fn counters_key(&self) -> Key {
        const SERIES: Key = Key::feature("series");
        SERIES.with_value(self.counters().move_number().into())
    }

    #[inline(always)]
    fn attacks(
        &self,
        cpu: impl Cpu,
        unit: Piece,
        from: Square,
        occupied: Bitboard,
    ) -> Option<Bitboard> {
        self.orthodox.attacks(cpu, unit, from, occupied)
    }

    fn explain(&self, attempt: Attempt<Self>) -> Option<Reason> {
        super::refusal::explain(self, attempt)
    }
}

impl OrthodoxMoves for Position {
    #[inline(always)]
    fn castling(&self) -> CastlingRights {
        self.orthodox.castling
    }

    #[inline(always)]
    fn skipped_squares(&self) -> Bitboard {
        self.skipped
    }

    #[inline(always)]
    fn is_italian(&self) -> bool {
        self.rules == Rules::ITALIAN
    }
}
