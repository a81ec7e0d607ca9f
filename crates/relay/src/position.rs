//! The position, and how it implements [`Variant`].

use core::ops::ControlFlow;

use board_core::cpu::Cpu;
use board_core::{
    Attempt, Color, Counters, Key, Outcome, PawnStyle, Sink, Size, UnitKind, Variant,
};

use crate::board::Board;
use crate::officers::Orthodox;
use crate::power::View;
use crate::roster::Slot;
use crate::{
    Bitboard, Captures, Flaw, Legal, Mildew, Piece, PositionError, Reason, Refusal, Rights, Role,
    Rules, Setup, Square, castling, validation,
};

/// A valid position of any of the [`Rules`]. It displays and parses as FEN, with each crowd in
/// parentheses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board,
    /// The corners that may still castle and, where the rules ask, the unmoved home squares.
    pub(crate) unmoved: Bitboard,
    pub(crate) mildew: Mildew,
    pub(crate) counters: Counters,
    pub(crate) side: Color,
    /// Set only when the capture is legal, so that equal positions are equal values.
    pub(crate) en_passant: Option<Square>,
    pub(crate) rules: Rules,
}

// Playing a move copies the position.
const _: () = assert!(size_of::<Position>() <= 176);

board_core::everyday_api!(Position { size: Size<8>, role: Role, rules: Rules });

impl Position {
    /// Where a colour's King stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.board.kinds.king(self.occupied_by(color))
    }

    /// The squares that hold several units.
    #[inline]
    pub fn crowds(&self) -> Bitboard {
        self.board.census(self.rules.roster()).crowds
    }

    /// The number of such units. Like units can share a square, so it may be more than the number
    /// of [their squares](Self::squares_of).
    #[inline(always)]
    pub fn count_of(&self, piece: Piece) -> usize {
        let Some(slot) = self.rules.roster().slot(piece.role()) else { return 0 };
        let (squares, twins) = (self.squares_of(piece), &self.board.twins);
        let extra = (squares & twins.squares()).into_iter().map(|at| twins.count(slot, at));
        squares.len() + extra.sum::<usize>()
    }

    /// The counts and chips of R16. There are none unless the rules [have them](Rules::has_mildew).
    #[inline]
    pub fn mildew(&self) -> Mildew {
        self.mildew
    }

    /// Castling rights, the square on which an en passant capture is legal, unmoved squares and mildew.
    #[inline]
    pub fn state(&self) -> Rights {
        let rights = Rights::new(castling::rights(self.unmoved), self.en_passant);
        let rights = if self.rules.has_mildew() { rights.with_mildew(self.mildew) } else { rights };
        match self.rules.captures() {
            Captures::NotUnmovedPawn => {
                rights.with_unmoved(self.unmoved.without(Bitboard::end_ranks()))
            }
            _ => rights,
        }
    }

    /// The position if the side to move could pass, which shows what the other side threatens.
    /// There is none when it is in check. Passing is no move of the game.
    #[inline]
    pub fn pass(&self) -> Option<Self> {
        let (board, counters) = (self.board.turned(), self.counters.after(self.side, false));
        let passed = Self { board, counters, side: !self.side, en_passant: None, ..*self };
        (!self.is_check()).then_some(passed)
    }

    /// Whether the Kings are bare, but for one Bishop or Knight, or Bishops that all stand on one
    /// colour. That draws (R14).
    ///
    /// Under R15 several Bishops are enough, since a King's step takes them to the other colour.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        // Nearly every position has a Pawn.
        self.board.kinds[Slot::Pawn].is_empty() && self.has_too_few_officers()
    }

    #[inline]
    fn has_too_few_officers(&self) -> bool {
        let kinds = &self.board.kinds;
        let bishops =
            self.rules.roster().slot(Role::Bishop).map_or(Bitboard::EMPTY, |it| kinds[it]);
        if self.occupied().without(kinds[Slot::King] | bishops).several() {
            return false;
        }
        let others = || self.pieces().filter(|(_, unit)| unit.role() != Role::King);
        let only_bishops_on = |half: Bitboard| {
            others().all(|(square, unit)| unit.role() == Role::Bishop && half.contains(square))
        };
        let mut roles = others().map(|(_, unit)| unit.role());
        match (roles.next(), roles.next()) {
            (None | Some(Role::Bishop | Role::Knight), None) => true,
            _ if self.rules.is_wilder() => false,
            _ => only_bishops_on(Bitboard::DARK) || only_bishops_on(!Bitboard::DARK),
        }
    }
}

impl Variant for Position {
    type Size = Size<8>;
    type Role = Role;
    type Rules = Rules;
    type State = Rights;
    type Flaw = Flaw;
    type Refusal = Refusal;

    board_core::compile_generator!();

    fn start(rules: Rules) -> Self {
        validation::start(rules)
    }

    fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        validation::validate(setup)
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
        if color == self.side { self.board.ours } else { self.board.theirs }
    }

    #[inline(always)]
    fn squares_of(&self, piece: Piece) -> Bitboard {
        let slot = self.rules.roster().slot(piece.role());
        slot.map_or(Bitboard::EMPTY, |slot| self.board.kinds[slot])
            & self.occupied_by(piece.color())
    }

    #[inline(always)]
    fn pieces_at(&self, square: Square) -> impl Iterator<Item = Piece> {
        let (roster, color) = (self.rules.roster(), self.color_at(square));
        self.board.units_at(square).map(move |slot| roster.role(slot).of(color))
    }

    #[inline]
    fn is_check(&self) -> bool {
        self.threats(self.king(self.side), Bitboard::EMPTY).is_check()
    }

    #[inline(always)]
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        crate::generator::generate(self, cpu, sink)
    }

    #[inline(always)]
    fn is_legal_candidate(&self, cpu: impl Cpu, mv: crate::Move) -> bool {
        crate::candidate::is_legal(self, cpu, mv)
    }

    #[inline(always)]
    fn after(mv: Legal<'_>) -> Self {
        crate::play::after(mv)
    }

    #[inline]
    fn is_insufficient_material(&self) -> bool {
        self.is_insufficient_material()
    }

    /// In the balanced game, move 1 has other moves than the same board has later (R12).
    #[inline]
    fn counters_key(&self) -> Key {
        const BARRED: Key = Key::feature("d1-c2 is barred");
        if self.balanced_origin(self.rules).any() { BARRED } else { Key::ZERO }
    }

    fn is_in_play(rules: &Rules, role: Role) -> bool {
        role == Role::King || role == Role::Pawn || rules.officers().contains(&role)
    }

    fn pawn_style(mv: Legal<'_>) -> PawnStyle {
        if crate::lending::borrows(mv) { PawnStyle::Lettered } else { PawnStyle::Orthodox }
    }

    #[inline]
    fn pass(&self) -> Option<Self> {
        self.pass()
    }

    #[inline(always)]
    fn lone_role_at(&self, square: Square) -> Option<Role> {
        Some(self.rules.roster().role(self.board.lone_slot_at(square)?))
    }

    #[inline(always)]
    fn attacks(
        &self,
        cpu: impl Cpu,
        unit: Piece,
        from: Square,
        occupied: Bitboard,
    ) -> Option<Bitboard> {
        Some(unit.role().power().attacks(View { cpu, side: unit.color(), occupied }, from))
    }

    #[inline(always)]
    fn attackers(
        &self,
        cpu: impl Cpu,
        color: Color,
        target: Square,
        occupied: Bitboard,
    ) -> Option<Bitboard> {
        // Seen from the target, a power is the other colour's.
        let view = View { cpu, side: !color, occupied };
        if self.rules.has_orthodox_armies() {
            self.lone_attackers(Orthodox, view, target)
        } else {
            self.lone_attackers(self.rules.roster(), view, target)
        }
    }

    #[inline(always)]
    fn has_state_of(&self, other: &Self) -> bool {
        (self.unmoved, self.en_passant, self.mildew)
            == (other.unmoved, other.en_passant, other.mildew)
    }

    #[inline(always)]
    fn sudden_outcome(&self) -> Option<Outcome> {
        None
    }

    fn explain(&self, attempt: Attempt<Self>) -> Option<Reason> {
        crate::refusal::explain(self, attempt)
    }
}
