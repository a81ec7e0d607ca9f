//! The position, and how it implements [`Variant`].

use alloc::string::{String, ToString};
use core::ops::ControlFlow;

use board_core::cpu::{Cpu, Portable};
use board_core::{
    Attempt, Bitboard, ByColor, Castled, CheckMark, Color, Counters, Dimensions, Draw, Geometry,
    Key, Legal, LegalMoves, MoveKind, Outcome, PawnStyle, Piece, PositionError, Reason, Setup,
    Sink, SpecialMoves, Square, UnitKind, Variant,
};

use super::attack::lone_attackers;
use super::board::Board;
use super::en_passant::DoubleSteps;
use super::road::Traveller;
use super::state::ShiftingRoad;
use super::{generator, lending, rights};
use crate::definition::settings::Verdict;
use crate::tables::Tables;
use crate::{BoardSize, Flaw, Refusal, Role, RulesOn, Series, State};

/// A valid position of a defined game, whose board fits the size `G`. It displays as FEN.
///
/// It holds a handle on its [rules](RulesOn), so it is `Clone` and not `Copy`.
#[derive(Clone, PartialEq, Eq)]
pub struct Position<G: Geometry> {
    pub(crate) board: Board<G>,
    pub(crate) rules: RulesOn<G>,
}

board_core::everyday_api!(impl<G: BoardSize> for Position<G> { size: G, role: Role, rules: RulesOn<G> });

/// The rules are left out, since their text is long and seldom differs.
impl<G: Geometry> core::hash::Hash for Position<G> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

impl<G: BoardSize> Position<G> {
    #[inline(always)]
    pub(crate) fn game(&self) -> &Tables<G> {
        self.rules.tables()
    }

    /// The definition that it is played by.
    #[inline]
    pub fn definition(&self) -> &crate::Definition {
        &self.rules
    }

    /// The squares that hold several units.
    #[inline]
    pub fn crowds(&self) -> Bitboard<G> {
        self.board.units.crowds
    }

    /// Whether the last move shifted the Road, so that the next may not.
    pub fn is_road_resting(&self) -> bool {
        self.board.is_resting
    }

    /// The units that lend their moves to one of this kind on `square`, and where each stands.
    ///
    /// ```
    /// use fairy::{Color, Position, Role, Small, Square, UnitKind};
    ///
    /// let start = Position::<Small>::start("relay".parse()?);
    /// let lenders: Vec<_> = start.lenders(Square::A2, Role::PAWN).map(|(at, _)| at).collect();
    /// assert_eq!(lenders, [Square::A1]);
    /// # Ok::<(), fairy::RulesError>(())
    /// ```
    pub fn lenders(
        &self,
        square: Square<G>,
        role: Role,
    ) -> impl Iterator<Item = (Square<G>, Piece<Role>)> {
        let (game, units, color) = (self.game(), &self.board.units, self.color_at(square));
        let army = &game.armies[color];
        let borrower = game
            .slot(role)
            .filter(|&slot| army.borrowers.has(slot) && units.kinds[slot].contains(square));
        let kinds = army.lenders.filter(move |&slot| borrower.is_some_and(|own| own != slot));
        kinds.flat_map(move |slot| {
            let squares = lending::lenders(game, units, (color, slot), square);
            squares.into_iter().map(move |at| (at, game.role(slot).of(color)))
        })
    }

    /// Whether a move is one that only a borrowed power allows.
    pub fn is_borrowed(mv: Legal<'_, Self>) -> bool {
        let (game, board) = (mv.position().game(), &mv.position().board);
        let is_own = |slot: usize| {
            let kind = (slot, &game.armies[board.side].kinds[slot]);
            let (plain, initial) = board.own_targets(Portable, game, kind, mv.origin());
            (plain | initial).contains(mv.target())
        };
        game.settings().has_relay()
            && matches!(mv.kind(), MoveKind::Plain | MoveKind::Promotion(_))
            && !mv.role().and_then(|role| game.slot(role)).is_some_and(is_own)
    }

    /// The Tornadoes by way of which a move from the Road can be made. Other moves have none.
    pub fn tornadoes(mv: Legal<'_, Self>) -> Bitboard<G> {
        let (game, board) = (mv.position().game(), &mv.position().board);
        let slot = mv.role().and_then(|role| game.slot(role));
        let Some(slot) = slot.filter(|_| board.units.road.contains(mv.origin())) else {
            return Bitboard::EMPTY;
        };
        let unit = Traveller::new(game, &board.units, (board.side, slot), mv.origin());
        unit.tornadoes()
            .into_iter()
            .filter(|&via| unit.targets_of(unit.leg(via)).contains(mv.target()))
            .collect()
    }

    #[inline(always)]
    fn color_at(&self, square: Square<G>) -> Color {
        if self.board.units.colors[Color::White].contains(square) {
            Color::White
        } else {
            Color::Black
        }
    }

    /// The number of the series, and the plies that are left in it.
    #[inline]
    fn series(&self) -> Option<(u32, u32)> {
        let Board { counters, side, moves_made, .. } = self.board;
        Some(match self.rules.series()? {
            Series::Orthodox => counters.series(side),
            _ => (counters.move_number(), counters.move_number() - moves_made),
        })
    }

    /// The other legal moves of the same kind of unit to the same square.
    fn rivals(mv: Legal<'_, Self>) -> impl Iterator<Item = Legal<'_, Self>> {
        let moves = mv.position().legal_moves_to(mv.target().into()).into_iter();
        moves.filter(move |other| other.role() == mv.role() && **other != *mv)
    }
}

impl<G: BoardSize> Variant for Position<G> {
    type Size = G;
    type Role = Role;
    type Rules = RulesOn<G>;
    type State = State<G>;
    type Flaw = Flaw<G>;
    type Refusal = Refusal<G>;

    const TERRAIN_LETTER: Option<char> = Some('Y');

    fn start(rules: RulesOn<G>) -> Self {
        Self { board: rules.start().cloned().unwrap_or_else(Board::empty), rules }
    }

    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>> {
        G::validate(setup)
    }

    #[inline]
    fn rules(&self) -> RulesOn<G> {
        self.rules.clone()
    }

    #[inline(always)]
    fn side(&self) -> Color {
        self.board.side
    }

    #[inline]
    fn state(&self) -> State<G> {
        let (game, board) = (self.game(), &self.board);
        let road = || {
            let has_rights = |color| {
                game.armies[color].castling_rank.any() || !game.armies[color].steppers.is_empty()
            };
            let replaces_rights = !Color::ALL.into_iter().any(has_rights);
            ShiftingRoad {
                squares: board.units.road,
                barred: board.is_resting.then_some(board.side),
                replaces_rights,
            }
        };
        State {
            castling: ByColor::from_fn(|color| rights::write_castling(&self.rules, board, color)),
            partners: board
                .unmoved
                .without(board.castlers[Color::White].king)
                .without(board.castlers[Color::Black].king),
            en_passant: if board.double_steps.is_empty() {
                Default::default()
            } else {
                rights::write_en_passant(game, board)
            },
            checks_left: game.settings().check_counting.then_some(board.checks_left),
            moves_made: board.moves_made,
            road: game.settings().has_shifts().then(road),
        }
    }

    #[inline(always)]
    fn counters(&self) -> Counters {
        self.board.counters
    }

    #[inline(always)]
    fn occupied_by(&self, color: Color) -> Bitboard<G> {
        self.board.units.colors[color]
    }

    #[inline(always)]
    fn squares_of(&self, piece: Piece<Role>) -> Bitboard<G> {
        let kind = self.game().slot(piece.role()).map(|slot| self.board.units.kinds[slot]);
        kind.unwrap_or_default() & self.occupied_by(piece.color())
    }

    #[inline]
    fn pieces_at(&self, square: Square<G>) -> impl Iterator<Item = Piece<Role>> {
        let count = if self.occupied().contains(square) { self.rules.kinds().len() } else { 0 };
        let color = self.color_at(square);
        self.board.units.slots_at(square, count).map(move |slot| self.game().role(slot).of(color))
    }

    #[inline]
    fn is_check(&self) -> bool {
        G::is_check(self)
    }

    #[inline(always)]
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()> {
        generator::generate(self.game(), &self.board, cpu, sink)
    }

    #[inline]
    fn after(mv: Legal<'_, Self>) -> Self {
        G::after(mv)
    }

    #[inline]
    fn is_in_play(rules: &RulesOn<G>, role: Role) -> bool {
        rules.tables().slot(role).is_some()
    }

    #[inline(always)]
    fn dimensions(&self) -> Dimensions<G> {
        self.game().dimensions
    }

    #[inline(always)]
    fn kings(&self, color: Color) -> Bitboard<G> {
        self.board.units.kings(self.game(), color)
    }

    #[inline]
    fn draws_by_rule(&self) -> bool {
        self.fold_rule().is_some_and(|rule| rule.1 == Verdict::Draw)
    }

    #[inline]
    fn sides_alternate(&self) -> bool {
        !self.rules.settings.has_series_of_one_color()
    }

    #[inline]
    fn player(&self) -> Color {
        match self.series() {
            Some((number, _)) if self.sides_alternate() => Color::ALL[usize::from(number % 2 == 0)],
            _ => self.side(),
        }
    }

    #[inline]
    fn plies_left(&self) -> u32 {
        self.series().map_or(1, |series| series.1)
    }

    #[inline]
    fn series_number(&self) -> Option<u32> {
        self.series().map(|series| series.0)
    }

    fn starts_move_number(&self) -> bool {
        if self.sides_alternate() {
            self.side() == Color::White
        } else {
            self.board.moves_made == 0
        }
    }

    #[inline]
    fn terrain(&self) -> Bitboard<G> {
        self.board.units.road
    }

    #[inline(always)]
    fn checks_left(&self, side: Color) -> Option<u8> {
        self.game().settings().check_counting.then_some(self.board.checks_left[side])
    }

    #[inline]
    fn own_outcome(&self) -> Option<Outcome> {
        self.board.ending
    }

    fn outcome(&self) -> Option<Outcome> {
        self.board.ending.or_else(|| match self.has_moves() {
            true => self.draw_by_rule().map(Outcome::Draw),
            false => Some(self.outcome_without_moves()),
        })
    }

    fn repetition_outcome(&self, times: u32) -> Option<Outcome> {
        self.outcome_of_repeating(times)
    }

    fn claim(&self, times: u32) -> Option<Draw> {
        self.claim_after(times)
    }

    #[inline]
    fn clock_limit(&self) -> u32 {
        self.move_rule().map_or(u32::MAX, |moves| 2 * moves)
    }

    #[inline]
    fn is_insufficient_material(&self) -> bool {
        self.has_dead_material()
    }

    /// In series, the move number decides who makes each move from here on.
    #[inline]
    fn counters_key(&self) -> Key {
        const SERIES: Key = Key::feature("series");
        let number = self.counters().move_number();
        if self.rules.series().is_some() { SERIES.with_value(number.into()) } else { Key::ZERO }
    }

    fn pawn_style(mv: Legal<'_, Self>) -> PawnStyle {
        let position = mv.position();
        let is_orthodox_pawn =
            position.rules.kind(Role::PAWN).is_some_and(|kind| kind.is_orthodox_pawn());
        let reads_alike = |other: Legal<'_, Self>| {
            other.origin() != mv.origin()
                && other.is_capture() == mv.is_capture()
                && (!mv.is_capture() || other.origin().file() == mv.origin().file())
        };
        if Self::is_borrowed(mv) {
            PawnStyle::Lettered
        } else if position.terrain().contains(mv.origin())
            || (!is_orthodox_pawn && Self::rivals(mv).any(reads_alike))
        {
            PawnStyle::WholeOrigin
        } else {
            PawnStyle::Orthodox
        }
    }

    /// As on Lichess, a move that wins by a rule of the game's own has the sign of mate.
    fn check_mark(&self) -> Option<CheckMark> {
        match self.board.ending {
            Some(Outcome::Win(winner, _)) if winner == self.board.last_mover() => {
                Some(CheckMark::Mate)
            }
            None if self.is_check() && !self.has_moves() => Some(CheckMark::Mate),
            _ => self.is_check().then_some(CheckMark::Check),
        }
    }

    #[inline]
    fn san_letter(&self, role: Role) -> char {
        self.game().slot(role).map_or(role, |slot| self.rules.kinds()[slot].plain).letter()
    }

    fn kind_of_letter(&self, letter: char) -> Option<Role> {
        Role::from_letter(letter).filter(|&role| Self::is_in_play(&self.rules, role))
    }

    fn kind_name(rules: &RulesOn<G>, role: Role) -> String {
        rules.kind(role).map_or_else(|| role.to_string(), |kind| kind.name().into())
    }

    fn en_passant_victim(mv: Legal<'_, Self>) -> (Square<G>, Piece<Role>) {
        let (game, board) = (mv.position().game(), &mv.position().board);
        let (square, slot) = board.en_passant_victim(game, mv.target()).unwrap_or((mv.target(), 0));
        (square, game.role(slot).of(!board.side))
    }

    fn castled(mv: Legal<'_, Self>, _next: &Self) -> Castled<Self> {
        let (game, board) = (mv.position().game(), &mv.position().board);
        let castle = board.castle_of(game, *mv).filter(|_| mv.kind() == MoveKind::Castle);
        let [king_target, partner_origin, partner_target] = castle
            .map_or([mv.target(); 3], |(it, _)| [it.king_target, it.partner, it.partner_target]);
        let partner = castle.map(|(_, slot)| game.role(slot).of(board.side));
        Castled { king_target, partner, partner_origin, partner_target }
    }

    fn has_castling_twin(mv: Legal<'_, Self>) -> bool {
        let board = &mv.position().board;
        let is_twin = |other: Legal<'_, Self>| {
            other.origin() == mv.origin() && [other.kind(), mv.kind()].contains(&MoveKind::Castle)
        };
        board.castlers[board.side].king == Some(mv.origin()) && Self::rivals(mv).any(is_twin)
    }

    fn special_moves(rules: &RulesOn<G>) -> Option<SpecialMoves<Role>> {
        Some(rules.tables().special_moves())
    }

    fn for_thread(&self) -> Self {
        Self { board: self.board.clone(), rules: self.rules.unshared() }
    }

    fn explain(&self, attempt: Attempt<Self>) -> Option<Reason<Self>> {
        self.refusal(attempt)
    }

    fn pass(&self) -> Option<Self> {
        if self.board.ending.is_some() || !self.sides_alternate() || self.is_check() {
            return None;
        }
        let (side, mut next) = (self.side(), self.clone());
        (next.board.side, next.board.counters) = (!side, self.counters().after(side, false));
        (next.board.double_steps, next.board.is_resting) = (DoubleSteps::NONE, false);
        if self.game().has_own_endings {
            next.board.find_ending(self.game());
        }
        Some(next)
    }

    #[inline(always)]
    fn lone_role_at(&self, square: Square<G>) -> Option<Role> {
        let slot = self.board.units.kinds_at(square, self.rules.kinds().len()).next()?;
        (!self.holds_crowd(square)).then(|| self.game().role(slot))
    }

    #[inline(always)]
    fn holds_crowd(&self, square: Square<G>) -> bool {
        self.crowds().contains(square)
    }

    #[inline(always)]
    fn attacks(
        &self,
        cpu: impl Cpu,
        unit: Piece<Role>,
        from: Square<G>,
        occupied: Bitboard<G>,
    ) -> Option<Bitboard<G>> {
        let (game, units) = (self.game(), &self.board.units);
        let kind = game.armies[unit.color()].kinds.get(game.slot(unit.role())?)?;
        Some(units.reach(cpu, kind, from, occupied).capture)
    }

    #[inline(always)]
    fn attackers(
        &self,
        cpu: impl Cpu,
        color: Color,
        target: Square<G>,
        occupied: Bitboard<G>,
    ) -> Option<Bitboard<G>> {
        lone_attackers(cpu, self.game(), &self.board.units, (color, target), occupied)
    }

    #[inline(always)]
    fn has_state_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.board, &other.board);
        let parts = |it: &Board<G>| (it.unmoved, it.checks_left, it.moves_made, it.units.road);
        let is_plain = |it: &Board<G>| it.double_steps.is_empty() && !it.is_resting;
        // How castling is written depends on whether its rank has another King.
        let on_castling_ranks = |it: &Board<G>| {
            Color::ALL.map(|color| {
                let army = &self.game().armies[color];
                it.units.of(color, army.castling_king) & army.castling_rank
            })
        };
        parts(ours) == parts(theirs)
            && is_plain(ours)
            && is_plain(theirs)
            && ours.castlers == theirs.castlers
            && (ours.unmoved.is_empty() || on_castling_ranks(ours) == on_castling_ranks(theirs))
    }

    #[inline(always)]
    fn sudden_outcome(&self) -> Option<Outcome> {
        if self.draws_by_rule() { self.board.ending } else { self.outcome() }
    }

    // The generator is compiled in this crate, and only for counting, listing and visiting.

    #[inline]
    fn legal_moves_to(&self, targets: Bitboard<G>) -> LegalMoves<'_, Self> {
        G::list(self, targets)
    }

    #[inline]
    fn count_moves(&self) -> usize {
        G::count(self)
    }

    #[inline]
    fn count_replies(&self) -> u64 {
        G::count_replies(self)
    }

    #[inline]
    fn has_moves(&self) -> bool {
        G::has_moves(self)
    }

    fn find_move(
        &self,
        role: Role,
        origins: Bitboard<G>,
        target: Square<G>,
    ) -> Option<Legal<'_, Self>> {
        let moves = self.legal_moves_to(target.into());
        let mut fitting =
            moves.iter().filter(|mv| mv.role() == Some(role) && origins.contains(mv.origin()));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    fn random_move(&self, bits: u64) -> Option<Legal<'_, Self>> {
        let moves = self.legal_moves();
        moves.get(((u128::from(bits) * moves.len() as u128) >> u64::BITS) as usize)
    }
}
