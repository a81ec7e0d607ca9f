//! The trait that a game implements.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use core::error::Error;
use core::fmt::Debug;
use core::hash::Hash;
use core::ops::ControlFlow;

use crate::cpu::Cpu;
use crate::moves::{generator, perft, random};
use crate::position::Fen;
use crate::{
    Attempt, Bitboard, Castle, Castled, CheckMark, Color, Counters, Dimensions, Draw, Geometry,
    Key, Legal, LegalMoves, Move, MoveError, Outcome, PawnStyle, Piece, PositionError, Reason,
    RuleSet, Setup, Sink, SpecialMoves, Square, State, UnitKind, Win, WrittenMove, notation,
};

/// A game, implemented by the type of its positions. A value is always a valid position.
///
/// A game supplies its state, one generator and one way to play a move. FEN, notation, keys, perft
/// and [`Game`](crate::Game) are built on those. The `los_alamos` example is a whole game.
///
/// The **side** is the colour that moves. The **player** is who chooses the move. Legality belongs
/// to the side; clocks, scores and "whose turn" belong to the player.
///
/// One type may play many games, which differ in their [`Rules`](Self::Rules). So generic code asks
/// a position for its [board](Self::dimensions), its [Kings](Self::kings) and [how its turns
/// go](Self::sides_alternate). A search copies a position at every move, so a clone must be cheap.
pub trait Variant: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// The board.
    type Size: Geometry;
    /// The kinds of unit.
    type Role: UnitKind;
    /// The rule sets and their options.
    type Rules: RuleSet;
    /// What a position holds besides units, side and counters.
    type State: State<Self>;
    /// The game's own reasons to refuse a position, or `Infallible`.
    type Flaw: Error + Clone + Eq + Send + Sync;
    /// The game's own reasons to refuse a move, or `Infallible`.
    type Refusal: Error + Clone + Eq + Send + Sync;

    /// What [`draws_by_rule`](Self::draws_by_rule) answers, where that is the same under all rules.
    const DRAWS_BY_RULE: bool = true;
    /// What [`sides_alternate`](Self::sides_alternate) answers, where that is the same under all rules.
    const SIDES_ALTERNATE: bool = true;
    /// The letter that starts a written [terrain](crate::MoveKind::Terrain) move.
    const TERRAIN_LETTER: Option<char> = None;
    /// Over how many ranks of one file the promotions of one unit can be spread, in one position.
    const PROMOTION_RANKS: usize = 1;

    /// The position before the first move.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::{Position, Rules};
    /// assert_eq!(Position::start(Rules).fen(), "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1");
    /// ```
    fn start(rules: Self::Rules) -> Self;

    /// Validates a set-up. It drops an en passant square on which no capture is legal.
    ///
    /// # Errors
    ///
    /// If the set-up is not a position of this game.
    fn from_setup(setup: &Setup<Self>) -> Result<Self, PositionError<Self>>;

    /// The rules that the position is played by.
    fn rules(&self) -> Self::Rules;

    /// The colour that moves next.
    ///
    /// ```
    /// # use board_core::{Color, Variant};
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// assert_eq!(start.side(), Color::White);
    /// assert_eq!(start.parse_move("d3")?.play().side(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn side(&self) -> Color;

    /// What the position holds besides units, side and counters.
    fn state(&self) -> Self::State;

    /// The fifty-move clock and the move number.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let counters = "k5/6/K5/6/6/5R w - - 7 30".parse::<Position>()?.counters();
    /// assert_eq!((counters.clock(), counters.move_number()), (7, 30));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn counters(&self) -> Counters;

    /// The squares that hold a unit of this colour.
    ///
    /// ```
    /// # use board_core::{Color, Variant};
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().occupied_by(Color::Black).len(), 12);
    /// ```
    fn occupied_by(&self, color: Color) -> Bitboard<Self::Size>;

    /// The squares that hold such a unit.
    ///
    /// ```
    /// # use board_core::{Color, Role, Square, UnitKind, Variant};
    /// # use los_alamos::Position;
    /// let knights = Position::default().squares_of(Role::Knight.of(Color::White));
    /// assert!(knights.into_iter().eq([Square::B1, Square::E1]));
    /// ```
    fn squares_of(&self, piece: Piece<Self::Role>) -> Bitboard<Self::Size>;

    /// The units on a square, in the order in which FEN writes them.
    ///
    /// ```
    /// # use board_core::{Color, Role, Square, UnitKind, Variant};
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// assert!(start.pieces_at(Square::D6).eq([Role::King.of(Color::Black)]));
    /// assert_eq!(start.pieces_at(Square::D3).count(), 0);
    /// ```
    fn pieces_at(&self, square: Square<Self::Size>) -> impl Iterator<Item = Piece<Self::Role>>;

    /// Whether the side to move is in check.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// assert!("k5/6/6/6/6/R4K b - - 0 1".parse::<Position>()?.is_check());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn is_check(&self) -> bool;

    /// Gives `sink` every legal move, each once. Mark it `#[inline(always)]`.
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()>;

    /// The position after a legal move. Users call [`Legal::play`].
    fn after(mv: Legal<'_, Self>) -> Self;

    // What follows has a default that suits orthodox chess.

    /// Whether a kind can be on the board under these rules.
    #[inline]
    fn is_in_play(_rules: &Self::Rules, _role: Self::Role) -> bool {
        true
    }

    /// The files and ranks that the game is played on.
    #[inline(always)]
    fn dimensions(&self) -> Dimensions<Self::Size> {
        Self::dimensions_of(&self.rules())
    }

    /// The squares of a colour's units that must not be left in check. A game may have none.
    #[inline(always)]
    fn kings(&self, color: Color) -> Bitboard<Self::Size> {
        self.squares_of(Self::Role::KING.of(color))
    }

    /// Whether repetition, the fifty-move clock and insufficient material draw the game.
    #[inline(always)]
    fn draws_by_rule(&self) -> bool {
        Self::DRAWS_BY_RULE
    }

    /// Whether the other colour moves after every ply. Where a colour moves several times running,
    /// the move number counts those turns.
    #[inline(always)]
    fn sides_alternate(&self) -> bool {
        Self::SIDES_ALTERNATE
    }

    /// The player who chooses the next move.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// assert_eq!(start.player(), start.side());
    /// ```
    #[inline]
    fn player(&self) -> Color {
        self.side()
    }

    /// The most plies that the player chooses, this one included, before the other player does.
    /// A rule may end the turn sooner, which [`Legal::ends_turn`] tells.
    #[inline]
    fn plies_left(&self) -> u32 {
        1
    }

    /// The number of the series that the next ply belongs to, in a game that is played in series.
    #[inline]
    fn series_number(&self) -> Option<u32> {
        None
    }

    /// Whether the next ply is the first of those that share its move number.
    #[inline]
    fn starts_move_number(&self) -> bool {
        self.side() == Color::White
    }

    /// The squares that are marked on the board, apart from any unit on them: in Oz, the Road.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// assert!(Position::default().terrain().is_empty());
    /// ```
    #[inline]
    fn terrain(&self) -> Bitboard<Self::Size> {
        Bitboard::EMPTY
    }

    /// The checks that a side has yet to give to win, in a game that counts them.
    #[inline(always)]
    fn checks_left(&self, _side: Color) -> Option<u8> {
        None
    }

    /// How a rule of the game's own has ended it, if one has: usually with [`Win::Rule`] or
    /// [`Draw::Rule`]. It comes before the orthodox endings.
    #[inline]
    fn own_outcome(&self) -> Option<Outcome> {
        None
    }

    /// The draw that a rule of the game's own lets the player claim, if one does.
    #[inline]
    fn own_claim(&self) -> Option<Draw> {
        None
    }

    /// How the game ends at once, if it does, when this position has occurred so many `times`.
    #[inline]
    fn repetition_outcome(&self, times: u32) -> Option<Outcome> {
        (self.draws_by_rule() && times >= 5).then_some(Outcome::Draw(Draw::FivefoldRepetition))
    }

    /// The draw that may be claimed, if any, when this position has occurred so many `times`.
    #[inline]
    fn claim(&self, times: u32) -> Option<Draw> {
        if self.draws_by_rule() && times >= 3 {
            Some(Draw::ThreefoldRepetition)
        } else if self.draws_by_rule() && self.counters().clock() >= self.clock_limit() {
            Some(Draw::FiftyMoves)
        } else {
            self.own_claim()
        }
    }

    /// The clock at which a game that [draws by rule](Self::draws_by_rule) lets a draw be claimed.
    #[inline(always)]
    fn clock_limit(&self) -> u32 {
        100
    }

    /// Whether the material is known to be too little for either side to mate.
    #[inline]
    fn is_insufficient_material(&self) -> bool {
        false
    }

    /// The key of whatever the counters decide about the moves to come.
    #[inline]
    fn counters_key(&self) -> Key {
        Key::ZERO
    }

    /// How a Pawn's move is written in SAN.
    #[inline]
    fn pawn_style(_mv: Legal<'_, Self>) -> PawnStyle {
        PawnStyle::Orthodox
    }

    /// The sign that SAN puts after a move that leads here.
    #[inline]
    fn check_mark(&self) -> Option<CheckMark> {
        self.is_check().then(|| if self.has_moves() { CheckMark::Check } else { CheckMark::Mate })
    }

    /// A kind's letter in SAN. A [promoted form](UnitKind::promoted) has that of the kind whose
    /// moves it has.
    #[inline(always)]
    fn san_letter(&self, role: Self::Role) -> char {
        role.letter()
    }

    /// The kind that a written move means by this capital letter, if the game knows one.
    #[inline]
    fn kind_of_letter(&self, letter: char) -> Option<Self::Role> {
        Self::Role::from_letter(letter)
    }

    /// The unit that a capture en passant takes, and where it stands.
    #[inline(always)]
    fn en_passant_victim(mv: Legal<'_, Self>) -> (Square<Self::Size>, Piece<Self::Role>) {
        let square = Square::new(mv.target().file(), mv.origin().rank());
        (square, Self::Role::PAWN.of(!mv.position().side()))
    }

    /// Where the units go in a castling move, which leads to `next`.
    #[inline(always)]
    fn castled(mv: Legal<'_, Self>, next: &Self) -> Castled<Self> {
        let castle = Castle::of_king_move(mv.origin(), mv.target());
        Castled {
            king_target: mv.target(),
            partner: next.pieces_at(castle.partner_target()).next(),
            partner_origin: castle.corner(),
            partner_target: castle.partner_target(),
        }
    }

    /// Whether this is either of two moves of one unit between the same squares, of which one
    /// castles. Bare coordinates then mean that one, and the other has its letter.
    #[inline(always)]
    fn has_castling_twin(_mv: Legal<'_, Self>) -> bool {
        false
    }

    /// The special moves of an [`Encoding`](crate::Encoding), if the rules decide which there are.
    #[inline(always)]
    fn special_moves(_rules: &Self::Rules) -> Option<SpecialMoves<Self::Role>> {
        None
    }

    /// An equal position for one thread of a search to play on from. Where positions share their
    /// rules by a count of references, it has a count of its own, which no other thread touches.
    #[inline]
    fn for_thread(&self) -> Self {
        self.clone()
    }

    /// Says why an attempt that matches no legal move is illegal.
    ///
    /// `None` means only that the unit does not move that way. The default tries the move with the
    /// enemy out of the way, and so tells that apart from a check and from any other rule. A game's
    /// own version is faster, and can name the rule.
    fn explain(&self, attempt: Attempt<Self>) -> Option<Reason<Self>> {
        notation::diagnose(self, attempt)
    }

    // What follows has a default that is right for any game, and a game may make it faster. A
    // law holds each to the generator.

    /// The position if the side to move could pass, unless it is in check or that is no position.
    /// It is a search's null move, and shows what the other side threatens.
    ///
    /// ```
    /// # use board_core::{Color, Variant};
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().pass().map(|next| next.side()), Some(Color::Black));
    /// ```
    fn pass(&self) -> Option<Self> {
        let counters = self.counters().after(self.side(), false);
        self.setup().with_side(!self.side()).with_counters(counters).build().ok()
    }

    /// Whether a move is legal that the generator gave to a sink that
    /// [takes candidates](Sink::takes_candidates). By default all are.
    #[inline(always)]
    fn is_legal_candidate(&self, _cpu: impl Cpu, _mv: Move<Self>) -> bool {
        true
    }

    /// Whether a move that may come from anywhere, such as a search's table, is legal here.
    #[inline]
    fn is_legal(&self, mv: Move<Self>) -> bool {
        let only = mv.role().and_then(|role| self.find_move(role, mv.origin().into(), mv.target()));
        // Promotions share their squares, so they are looked for in a list.
        only.map_or_else(
            || self.legal_moves_to(mv.target().into()).find(mv).is_some(),
            |it| *it == mv,
        )
    }

    /// The legal move of a `role` from one of `origins` to `target`, if there is exactly one.
    fn find_move(
        &self,
        role: Self::Role,
        origins: Bitboard<Self::Size>,
        target: Square<Self::Size>,
    ) -> Option<Legal<'_, Self>> {
        generator::find(self, role, origins, target)
    }

    /// The kind on a square, if it holds exactly one unit.
    #[inline(always)]
    fn lone_role_at(&self, square: Square<Self::Size>) -> Option<Self::Role> {
        let mut units = self.pieces_at(square);
        units.next().filter(|_| units.next().is_none()).map(Piece::role)
    }

    /// What a `unit` on `from` would attack by its own power, if the `occupied` squares were those
    /// that hold units. It includes the units that it guards.
    ///
    /// The default is `None`: the game does not say, and an engine cannot judge a unit's activity.
    #[inline(always)]
    fn attacks(
        &self,
        _cpu: impl Cpu,
        _unit: Piece<Self::Role>,
        _from: Square<Self::Size>,
        _occupied: Bitboard<Self::Size>,
    ) -> Option<Bitboard<Self::Size>> {
        None
    }

    /// The units of `color` that could capture on `target`, pinned or not, if all but those on the
    /// `occupied` squares were gone.
    ///
    /// It is `None` where a set of squares cannot tell, as when one of them is a crowd. A search
    /// then plays an exchange out by the generator, which is slower.
    #[inline(always)]
    fn attackers(
        &self,
        _cpu: impl Cpu,
        _color: Color,
        _target: Square<Self::Size>,
        _occupied: Bitboard<Self::Size>,
    ) -> Option<Bitboard<Self::Size>> {
        None
    }

    /// Whether another position under the same rules has the same [state](Self::state). It may
    /// answer `false` if it is unsure, which costs only time.
    #[inline(always)]
    fn has_state_of(&self, other: &Self) -> bool {
        self.state() == other.state()
    }

    /// The [outcome](Self::outcome), as a search asks for it at every node. A game may leave out
    /// what the search finds for itself: the lack of a move, and [draws by rule](Self::draws_by_rule).
    #[inline(always)]
    fn sudden_outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    // What follows is built on the above, and a game has no reason to change it.

    /// The files and ranks that these rules are played on.
    #[inline(always)]
    fn dimensions_of(rules: &Self::Rules) -> Dimensions<Self::Size> {
        let board = rules.board().and_then(|(files, ranks)| Dimensions::new(files, ranks));
        board.unwrap_or(Dimensions::FULL)
    }

    /// The kinds that are [in play](Self::is_in_play) under these rules.
    fn kinds(rules: &Self::Rules) -> impl Iterator<Item = Self::Role> {
        Self::Role::ALL.iter().copied().filter(|&role| Self::is_in_play(rules, role))
    }

    /// What a kind is called under these rules.
    ///
    /// ```
    /// # use board_core::{Role, Variant};
    /// # use los_alamos::{Position, Rules};
    /// assert_eq!(Position::kind_name(&Rules, Role::Rook), "Rook");
    /// ```
    fn kind_name(rules: &Self::Rules, role: Self::Role) -> String {
        rules.kind_name(role.letter()).map_or_else(|| role.to_string(), str::to_owned)
    }

    /// Reads and validates a FEN.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::{Position, Rules};
    /// assert!(Position::from_fen(Rules, "k5/6/6/6/6/K5 w - -").is_ok());
    /// let error = Position::from_fen(Rules, "k5/6/6/6/6/6 w - -").unwrap_err();
    /// assert_eq!(error.to_string(), "White should have one King, but has 0");
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a FEN, or not a position under these rules.
    fn from_fen(rules: Self::Rules, fen: &str) -> Result<Self, PositionError<Self>> {
        Setup::from_fen(rules, fen)?.build()
    }

    /// The position as FEN.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let position: Position = "k5/6/6/6/6/K5 b - -".parse()?;
    /// assert_eq!(position.fen(), "k5/6/6/6/6/K5 b - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn fen(&self) -> String {
        Fen(self).to_string()
    }

    /// The position as data that can be edited and built again.
    ///
    /// ```
    /// # use board_core::{Square, Variant};
    /// # use los_alamos::Position;
    /// let odds = Position::default().setup().without_pieces_at(Square::C1).build()?;
    /// assert_eq!(odds.fen(), "rnqknr/pppppp/6/6/PPPPPP/RN1KNR w - - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn setup(&self) -> Setup<Self> {
        let empty = Setup::new(self.rules()).with_side(self.side());
        let empty = empty.with_state(self.state()).with_counters(self.counters());
        self.pieces().fold(empty, |setup, (square, piece)| setup.with_piece(square, piece))
    }

    /// The squares that hold a unit.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().occupied().len(), 24);
    /// ```
    #[inline(always)]
    fn occupied(&self) -> Bitboard<Self::Size> {
        self.occupied_by(Color::White) | self.occupied_by(Color::Black)
    }

    /// Whether a square holds several units.
    #[inline(always)]
    fn holds_crowd(&self, square: Square<Self::Size>) -> bool {
        self.occupied().contains(square) && self.lone_role_at(square).is_none()
    }

    /// Every unit and its square.
    ///
    /// ```
    /// # use board_core::{Color, Role, Square, UnitKind, Variant};
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// assert_eq!(start.pieces().next(), Some((Square::A1, Role::Rook.of(Color::White))));
    /// ```
    fn pieces(&self) -> impl Iterator<Item = (Square<Self::Size>, Piece<Self::Role>)> {
        let on = |square| self.pieces_at(square).map(move |piece| (square, piece));
        self.occupied().into_iter().flat_map(on)
    }

    /// The legal moves. A position that is drawn by rule still has them.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let position: Position = "k5/6/6/6/6/K5 w - - 0 1".parse()?;
    /// let mut names: Vec<_> = position.legal_moves().iter().map(|mv| mv.san()).collect();
    /// names.sort();
    /// assert_eq!(names, ["Ka2", "Kb1", "Kb2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    fn legal_moves(&self) -> LegalMoves<'_, Self> {
        self.legal_moves_to(Bitboard::FULL)
    }

    /// The legal moves that end on one of `targets`.
    ///
    /// ```
    /// # use board_core::{Color, Square, Variant};
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// assert_eq!(start.legal_moves_to(Square::C3.into()).len(), 2);
    /// let captures = start.legal_moves_to(start.occupied_by(Color::Black));
    /// assert!(captures.is_empty());
    /// ```
    fn legal_moves_to(&self, targets: Bitboard<Self::Size>) -> LegalMoves<'_, Self> {
        generator::list(self, targets)
    }

    /// One legal move, chosen by 64 random `bits`, if there is any. It is faster than a list.
    ///
    /// Uniform bits give a uniform move. The high bits decide first, so a 32-bit number will not do.
    /// Which move some bits give may differ between releases.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let (mut position, mut bits) = (Position::default(), 7_u64);
    /// while position.outcome().is_none() {
    ///     bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    ///     position = position.random_move(bits).expect("the game is not over").play();
    /// }
    /// ```
    fn random_move(&self, bits: u64) -> Option<Legal<'_, Self>> {
        random::random(self, bits)
    }

    /// The number of legal moves after each legal move, in all: perft at depth 2.
    fn count_replies(&self) -> u64 {
        perft::count_replies(self)
    }

    /// The number of legal moves, without listing them.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().count_moves(), 10);
    /// ```
    fn count_moves(&self) -> usize {
        generator::count(self)
    }

    /// Whether there is a legal move.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let stalemate: Position = "k5/2Q3/6/6/6/K5 b - - 0 1".parse()?;
    /// assert!(!stalemate.has_moves());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn has_moves(&self) -> bool {
        generator::any(self)
    }

    /// Checks a move that may come from anywhere.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// let mv = start.parse_move("Nc3")?.to_move();
    /// let next = start.legal(mv)?.play();
    /// assert!(next.legal(mv).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the move is not legal here.
    fn legal(&self, mv: impl Into<Move<Self>>) -> Result<Legal<'_, Self>, MoveError<Self>> {
        let mv = mv.into();
        Legal::new(self, mv).ok_or_else(|| notation::refuse(self, mv))
    }

    /// Reads a move as people write it: SAN, coordinates or a long form. See [`WrittenMove`].
    ///
    /// ```
    /// # use board_core::{MoveError, Reason, Variant};
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// assert_eq!(start.parse_move("Nc3")?, start.parse_move("b1-c3")?);
    ///
    /// let pinned: Position = "k2r2/6/6/6/3N2/3K2 w - - 0 1".parse()?;
    /// let error = pinned.parse_move("Nb3").unwrap_err();
    /// assert!(matches!(error, MoveError::Illegal { reason: Reason::KingInCheck, .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a move, or does not name exactly one legal move.
    fn parse_move(&self, text: &str) -> Result<Legal<'_, Self>, MoveError<Self>> {
        if let Some(mv) = crate::notation::plain_move(self, text) {
            return Ok(mv);
        }
        WrittenMove::new::<Self>(text).ok_or_else(|| MoveError::syntax(text))?.resolve(self)
    }

    /// How the position alone ends the game, if it does. Repetition needs a [`Game`](crate::Game).
    ///
    /// ```
    /// # use board_core::{Draw, Outcome, Variant};
    /// # use los_alamos::Position;
    /// let stalemate: Position = "k5/2Q3/6/6/6/K5 b - - 0 1".parse()?;
    /// assert_eq!(stalemate.outcome(), Some(Outcome::Draw(Draw::Stalemate)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn outcome(&self) -> Option<Outcome> {
        if let Some(outcome) = self.own_outcome() {
            Some(outcome)
        } else if !self.has_moves() {
            let mate = Outcome::Win(!self.side(), Win::Checkmate);
            Some(if self.is_check() { mate } else { Outcome::Draw(Draw::Stalemate) })
        } else if self.draws_by_rule() && self.is_insufficient_material() {
            Some(Outcome::Draw(Draw::InsufficientMaterial))
        } else if self.draws_by_rule() && self.counters().clock() >= 150 {
            Some(Outcome::Draw(Draw::SeventyFiveMoves))
        } else {
            None
        }
    }

    /// A key of everything but the counters, computed afresh. [`Key::after`] updates one.
    ///
    /// ```
    /// # use board_core::Variant;
    /// # use los_alamos::Position;
    /// let early: Position = "k5/6/6/6/6/KR4 w - - 0 1".parse()?;
    /// let late: Position = "k5/6/6/6/6/KR4 w - - 8 5".parse()?;
    /// assert_eq!(early.repetition_key(), late.repetition_key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn repetition_key(&self) -> Key {
        Key::of(self)
    }

    /// A key for a search's table: the repetition key plus the [counters' key](Self::counters_key).
    fn search_key(&self) -> Key {
        self.repetition_key() + self.counters_key()
    }
}
