//! The position, and how it implements [`Variant`].

use core::ops::ControlFlow;

use board_core::cpu::{Cpu, Portable};
use board_core::{
    Attempt, Board, Color, Counters, Outcome, PawnStyle, Role, Sink, Size, UnitKind, Variant,
    attacks,
};

use crate::check::Threats;
use crate::{
    Bitboard, Legal, Move, MoveError, Piece, PositionError, Reason, Refusal, Road, RoadError,
    RoadState, Rules, Setup, Square,
};

/// O1
const START: &str = "rnbbknr/ppppppp/7/7/7/PPPPPPP/RNKBBNR w c4,d4,e3 - 0 1";
const ARMY_SIZE: usize = 14;

/// A valid position: the units, the [`Road`], and who is barred from shifting it.
///
/// It displays and parses as FEN.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) board: Board<Size<7>>,
    pub(crate) road: Road,
    pub(crate) counters: Counters,
    pub(crate) our_king: Square,
    pub(crate) their_king: Square,
    pub(crate) side: Color,
    pub(crate) we_are_barred: bool,
    pub(crate) they_are_barred: bool,
    pub(crate) rules: Rules,
}

board_core::everyday_api!(Position { size: Size<7>, role: Role, rules: Rules });

impl Position {
    /// The position before the first move, with another Road than the default.
    ///
    /// # Errors
    ///
    /// If the rules ask for a contiguous Road, and this one is not.
    pub fn start_with_road(rules: Rules, road: Road) -> Result<Self, PositionError> {
        Self::start(rules).setup().with_state(RoadState::new(road)).build()
    }

    /// The Road.
    #[inline(always)]
    pub fn road(&self) -> Road {
        self.road
    }

    /// Whether `side` may not shift the Road on its next turn (O11).
    #[inline(always)]
    pub fn is_barred(&self, side: Color) -> bool {
        if side == self.side { self.we_are_barred } else { self.they_are_barred }
    }

    /// The Road and the bars together, as a [`Setup`] takes them.
    #[inline]
    pub fn state(&self) -> RoadState {
        let ours = RoadState::new(self.road).with_bar(self.side, self.we_are_barred);
        ours.with_bar(!self.side, self.they_are_barred)
    }

    /// Where a colour's King stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        if color == self.side { self.our_king } else { self.their_king }
    }

    /// The enemy units that give check. The enemy King may be one (O9).
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        Threats::new(self, self.side, Bitboard::EMPTY).checkers
    }

    /// The squares on which the unit on `square` could capture an enemy that stood there, pinned
    /// or not. They include the units that it defends. An empty square attacks nothing.
    #[inline]
    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let traveller = |unit| self.traveller_among(unit, square, self.occupied());
        self.pieces_at(square).map(|unit| traveller(unit).attacks_from_anywhere(Portable)).collect()
    }

    /// The units on which the first leg of the unit on `square` can land (O4, O5). There are none
    /// unless it is on the Road.
    #[inline]
    pub fn tornadoes_from(&self, square: Square) -> Bitboard {
        self.traveller_at(square).map_or(Bitboard::EMPTY, |unit| unit.tornadoes(Portable))
    }

    /// The Tornadoes that a move can use; which one it takes makes no difference (O8).
    ///
    /// A shift has none, and nor has a move that starts off the Road. A King's step along the Road
    /// needs none.
    ///
    /// # Errors
    ///
    /// If the move is not legal here.
    pub fn tornadoes_for(&self, mv: impl Into<Move>) -> Result<Bitboard, MoveError> {
        let mv = self.legal(mv)?;
        let mover = self.traveller_at(mv.origin());
        Ok(mover.map_or(Bitboard::EMPTY, |unit| unit.tornadoes_to(mv.target())))
    }

    /// The position if the side to move could pass, which shows what the other side threatens.
    /// There is none when it is in check. Passing is no move of the game.
    #[inline]
    pub fn pass(&self) -> Option<Self> {
        let counters = self.counters.after(self.side, false);
        (!self.is_check()).then(|| Self { counters, they_are_barred: false, ..self.turned() })
    }

    /// The same units with the other side to move, which need not be a valid position.
    #[inline(always)]
    pub(crate) fn turned(&self) -> Self {
        Self {
            board: self.board.turned(),
            our_king: self.their_king,
            their_king: self.our_king,
            side: !self.side,
            we_are_barred: self.they_are_barred,
            they_are_barred: self.we_are_barred,
            ..*self
        }
    }
}

impl Variant for Position {
    type Size = Size<7>;
    type Role = Role;
    type Rules = Rules;
    type State = RoadState;
    type Flaw = RoadError;
    type Refusal = Refusal;

    const TERRAIN_LETTER: Option<char> = Some('Y');

    board_core::compile_generator!();

    fn start(rules: Rules) -> Self {
        Self::from_fen(rules, START).expect("the start is a valid position")
    }

    fn from_setup(setup: &Setup) -> Result<Self, PositionError> {
        setup.check_units(ARMY_SIZE, |role| role != Role::Queen)?;
        setup.check_no_crowds()?;
        let (rules, side, state) = (setup.rules(), setup.side(), setup.state());
        if rules.has_contiguous_road() && !state.road().is_contiguous() {
            return Err(PositionError::Rule(RoadError::Broken(state.road())));
        }
        let position = Self {
            board: Board::new(setup),
            road: state.road(),
            counters: setup.counters(),
            our_king: setup.king(side)?,
            their_king: setup.king(!side)?,
            side,
            we_are_barred: state.is_barred(side),
            they_are_barred: state.is_barred(!side),
            rules,
        };
        if position.turned().is_check() {
            return Err(PositionError::OppositeCheck(!side));
        }
        Ok(position)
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
    fn state(&self) -> RoadState {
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

    /// Only a King's move is left untested.
    #[inline(always)]
    fn is_legal_candidate(&self, cpu: impl Cpu, mv: crate::Move) -> bool {
        mv.role() != Some(Role::King) || !crate::generator::danger(self, cpu).contains(mv.target())
    }

    #[inline(always)]
    fn after(mv: Legal<'_>) -> Self {
        crate::play::after(mv)
    }

    #[inline(always)]
    fn terrain(&self) -> Bitboard {
        self.road.squares()
    }

    fn pawn_style(mv: Legal<'_>) -> PawnStyle {
        let leaves_the_road = mv.position().road.contains(mv.origin());
        if leaves_the_road { PawnStyle::WholeOrigin } else { PawnStyle::Orthodox }
    }

    #[inline]
    fn pass(&self) -> Option<Self> {
        self.pass()
    }

    #[inline(always)]
    fn lone_role_at(&self, square: Square) -> Option<Role> {
        self.board.role_at(square)
    }

    #[inline(always)]
    fn holds_crowd(&self, _: Square) -> bool {
        false
    }

    #[inline(always)]
    fn attacks(
        &self,
        cpu: impl Cpu,
        unit: Piece,
        from: Square,
        occupied: Bitboard,
    ) -> Option<Bitboard> {
        Some(self.traveller_among(unit, from, occupied).attacks_from_anywhere(cpu))
    }

    #[inline(always)]
    fn attackers(
        &self,
        cpu: impl Cpu,
        color: Color,
        target: Square,
        occupied: Bitboard,
    ) -> Option<Bitboard> {
        let (board, road) = (&self.board, self.road.squares());
        let units = self.occupied_by(color) & occupied;
        let ordinary = (attacks::pawn(!color, target) & board.pawns())
            | (attacks::knight(target) & board.knights())
            | (cpu.bishop(target, occupied) & board.diagonal())
            | (cpu.rook(target, occupied) & board.orthogonal())
            | (attacks::king(target) & self.king(color));
        let mut attackers = ordinary & units.without(road);
        for from in units & road {
            let attacked = self.attacks(cpu, board.role_at(from)?.of(color), from, occupied)?;
            attackers |= Bitboard::from(from).only_if(attacked.contains(target));
        }
        Some(attackers)
    }

    #[inline(always)]
    fn sudden_outcome(&self) -> Option<Outcome> {
        None
    }

    fn explain(&self, attempt: Attempt<Self>) -> Option<Reason> {
        crate::refusal::explain(self, attempt)
    }
}
