//! The position, and how it implements [`Variant`].

use core::convert::Infallible;
use core::ops::ControlFlow;

use board_core::cpu::{Cpu, Portable};
use board_core::{
    Attempt, CastlingRights, Color, Counters, Key, OrthodoxMoves, Role, Sink, Size, UnitKind,
    Variant,
};

use crate::{
    Bitboard, Board, Legal, Piece, PositionError, Reason, Rights, Rules, Series, Setup, Square,
    series,
};

/// A valid position: an orthodox one, whose move number and side to move give its [`Series`].
///
/// So two equal boards at different plies are different positions. It displays and parses as FEN.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) counters: Counters,
    pub(crate) our_king: Square,
    pub(crate) their_king: Square,
    pub(crate) side: Color,
    pub(crate) castling: CastlingRights,
    /// Set only when the capture is legal, so that equal positions are equal values.
    pub(crate) en_passant: Option<Square>,
    pub(crate) rules: Rules,
}

// Playing a move copies the position, which should stay within a cache line.
const _: () = assert!(size_of::<Position>() == 64);

board_core::everyday_api!(Position { size: Size<8>, role: Role, rules: Rules });

impl Position {
    /// The ply about to be played, counted from 1.
    #[inline]
    pub fn ply(&self) -> u32 {
        series::ply(self.counters, self.side)
    }

    /// The series that the next ply belongs to.
    #[inline]
    pub fn series(&self) -> Series {
        Series::at(self.rules, self.counters, self.side)
    }

    /// Where a colour's King stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        if color == self.side { self.our_king } else { self.their_king }
    }

    /// The enemy units that give check.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.attackers(Portable, self.our_king, self.board.occupied())
    }

    /// Castling rights, and the square on which an en passant capture is legal.
    #[inline(always)]
    pub fn state(&self) -> Rights {
        Rights::new(self.castling, self.en_passant)
    }

    /// Whether neither side can mate: bare Kings, one Knight, or only Bishops of one square colour.
    ///
    /// It ends no game (P6), but a match runner may adjudicate by it.
    pub fn is_insufficient_material(&self) -> bool {
        let (knights, diagonal) = (self.board.knights(), self.board.diagonal());
        let one_color =
            [Bitboard::DARK, !Bitboard::DARK].iter().any(|&half| (diagonal & half).is_empty());
        (self.board.pawns() | self.board.orthogonal()).is_empty()
            && (!(knights | diagonal).several() || (knights.is_empty() && one_color))
    }
}

/// A game that is played with the orthodox units, and so with this crate's generator.
pub(crate) trait Orthodox: Variant<Size = Size<8>, Role = Role> {}

impl<V: Variant<Size = Size<8>, Role = Role>> Orthodox for V {}

impl Position {
    /// The same board with the other side to move, which may be no valid position.
    #[inline(always)]
    pub(crate) fn turned(&self) -> Self {
        Self {
            board: self.board.turned(),
            our_king: self.their_king,
            their_king: self.our_king,
            side: !self.side,
            en_passant: None,
            ..*self
        }
    }

    /// Validates a set-up's units and these rights. The en passant square is left to the caller.
    pub(crate) fn validated<V: Orthodox>(
        setup: &board_core::Setup<V>,
        rights: Rights,
    ) -> Result<Self, board_core::PositionError<V>> {
        setup.check_units(16, |_| true)?;
        setup.check_no_crowds()?;
        rights.check(setup, |_| Role::Rook)?;

        let side = setup.side();
        let position = Self {
            board: Board::new(setup),
            counters: setup.counters(),
            our_king: setup.king(side)?,
            their_king: setup.king(!side)?,
            side,
            castling: rights.castling(),
            en_passant: None,
            rules: Rules::DEFAULT,
        };
        if position.turned().is_attacked(position.their_king) {
            return Err(board_core::PositionError::OppositeCheck(!side));
        }
        Ok(position)
    }
}

impl Variant for Position {
    type Size = Size<8>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights;
    type Flaw = Infallible;
    type Refusal = Infallible;

    /// P6: neither repetition, nor fifty moves, nor lack of material draws.
    const DRAWS_BY_RULE: bool = false;

    board_core::compile_generator!();

    fn start(rules: Rules) -> Self {
        Self {
            board: Board::START,
            counters: Counters::START,
            our_king: Square::E1,
            their_king: Square::E8,
            side: Color::White,
            castling: CastlingRights::ALL,
            en_passant: None,
            rules,
        }
    }

    fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        let position = Self::validated(setup, setup.state())?;
        let en_passant =
            setup.state().en_passant().filter(|&square| position.can_take_en_passant(square));
        Ok(Self { en_passant, rules: setup.rules(), ..position })
    }

    #[inline(always)]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn side(&self) -> Color {
        self.side
    }

    #[inline(always)]
    fn state(&self) -> Rights {
        self.state()
    }

    #[inline(always)]
    fn counters(&self) -> Counters {
        self.counters
    }

    #[inline(always)]
    fn occupied_by(&self, color: Color) -> Bitboard {
        if color == self.side { self.board.ours() } else { self.board.theirs() }
    }

    #[inline(always)]
    fn squares_of(&self, piece: Piece) -> Bitboard {
        self.board.squares_of(piece.role()) & self.occupied_by(piece.color())
    }

    #[inline]
    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece> {
        let color = if self.board.ours().contains(square) { self.side } else { !self.side };
        self.board.role_at(square).map(|role| role.of(color)).into_iter()
    }

    #[inline]
    fn is_check(&self) -> bool {
        self.checkers().any()
    }

    #[inline(always)]
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        crate::generator::generate(self, cpu, sink)
    }

    #[inline(always)]
    fn after(mv: Legal<'_>) -> Self {
        crate::play::after(mv.position(), *mv)
    }

    #[inline]
    fn pass(&self) -> Option<Self> {
        let counters = self.counters.after(self.side, false);
        (!self.is_check()).then(|| Self { counters, ..self.turned() })
    }

    #[inline]
    fn player(&self) -> Color {
        self.series().player()
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        self.series().plies_left()
    }

    #[inline]
    fn series_number(&self) -> Option<u32> {
        Some(self.series().number())
    }

    fn is_insufficient_material(&self) -> bool {
        self.is_insufficient_material()
    }

    /// The ply decides who chooses each move from here on.
    #[inline]
    fn counters_key(&self) -> Key {
        const PLY: Key = Key::feature("ply");
        PLY.with_value(self.ply().into())
    }

    #[inline(always)]
    fn attacks(
        &self,
        _: impl Cpu,
        unit: Piece,
        from: Square,
        occupied: Bitboard,
    ) -> Option<Bitboard> {
        Some(board_core::attacks::of(unit.role(), unit.color(), from, occupied))
    }

    fn explain(&self, attempt: Attempt<Self>) -> Option<Reason> {
        crate::refusal::explain(self, self, attempt)
    }
}

impl OrthodoxMoves for Position {
    #[inline(always)]
    fn castling(&self) -> CastlingRights {
        self.castling
    }

    #[inline(always)]
    fn skipped_squares(&self) -> Bitboard {
        self.en_passant.into()
    }
}
