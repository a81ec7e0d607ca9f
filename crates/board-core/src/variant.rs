//! The trait that a game implements.

use alloc::string::{String, ToString};
use core::error::Error;
use core::fmt::Debug;
use core::hash::Hash;
use core::ops::ControlFlow;

use crate::cpu::Cpu;
use crate::moves::generator;
use crate::position::Fen;
use crate::{
    Attempt, Bitboard, Color, Counters, Draw, Geometry, Key, Legal, LegalMoves, Move, MoveError,
    Outcome, PawnStyle, Piece, PositionError, Reason, RuleSet, Setup, Sink, Square, State,
    UnitKind, Win, WrittenMove, notation,
};

/// A game, implemented by the type of its positions. A value is always a valid position.
///
/// A game supplies its state, one generator and one way to play a move. FEN, notation, keys, perft
/// and [`Game`](crate::Game) are built on those. The `los_alamos` example is a whole game.
///
/// The **side** is the colour that moves. The **player** is who chooses the move. Legality belongs
/// to the side; clocks, scores and "whose turn" belong to the player.
///
/// Later releases add only methods and constants that have a default.
pub trait Variant: Copy + Debug + Eq + Hash + Send + Sync + 'static {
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

    /// Whether repetition, the fifty-move clock and insufficient material draw a game.
    const DRAWS_BY_RULE: bool = true;
    /// The letter that starts a written [terrain](crate::MoveKind::Terrain) move.
    const TERRAIN_LETTER: Option<char> = None;

    /// The position before the first move.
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
    fn side(&self) -> Color;

    /// What the position holds besides units, side and counters.
    fn state(&self) -> Self::State;

    /// The fifty-move clock and the move number.
    fn counters(&self) -> Counters;

    /// The squares that hold a unit of this colour.
    fn occupied_by(&self, color: Color) -> Bitboard<Self::Size>;

    /// The squares that hold such a unit.
    fn squares_of(&self, piece: Piece<Self::Role>) -> Bitboard<Self::Size>;

    /// The units on a square, in the order in which FEN writes them.
    fn pieces_at(&self, square: Square<Self::Size>) -> impl Iterator<Item = Piece<Self::Role>>;

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool;

    /// Gives `sink` every legal move, each once. Mark it `#[inline(always)]`.
    fn generate(&self, cpu: impl Cpu, sink: &mut impl Sink<Self>) -> ControlFlow<()>;

    /// The position after a legal move. Users call [`Legal::play`].
    fn after(mv: Legal<'_, Self>) -> Self;

    // What follows has a default that suits orthodox chess.

    /// The player who chooses the next move.
    #[inline]
    fn player(&self) -> Color {
        self.side()
    }

    /// How many plies the player chooses, this one included, before the other player does.
    #[inline]
    fn plies_left(&self) -> u32 {
        1
    }

    /// The number of the series that the next ply belongs to, in a game that is played in series.
    #[inline]
    fn series_number(&self) -> Option<u32> {
        None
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

    /// Says why an attempt that matches no legal move is illegal.
    ///
    /// `None` means only that the unit does not move that way.
    fn explain(&self, _attempt: Attempt<Self>) -> Option<Reason<Self>> {
        None
    }

    // What follows is built on the above, and a game has no reason to change it.

    /// Reads and validates a FEN.
    ///
    /// # Errors
    ///
    /// If the text is not a FEN, or not a position under these rules.
    fn from_fen(rules: Self::Rules, fen: &str) -> Result<Self, PositionError<Self>> {
        Setup::from_fen(rules, fen)?.build()
    }

    /// The position as FEN.
    fn fen(&self) -> String {
        Fen(self).to_string()
    }

    /// The position as data that can be edited and built again.
    fn setup(&self) -> Setup<Self> {
        let empty = Setup::new(self.rules()).with_side(self.side());
        let empty = empty.with_state(self.state()).with_counters(self.counters());
        self.pieces().fold(empty, |setup, (square, piece)| setup.with_piece(square, piece))
    }

    /// The squares that hold a unit.
    #[inline(always)]
    fn occupied(&self) -> Bitboard<Self::Size> {
        self.occupied_by(Color::White) | self.occupied_by(Color::Black)
    }

    /// Every unit and its square.
    fn pieces(&self) -> impl Iterator<Item = (Square<Self::Size>, Piece<Self::Role>)> {
        let on = |square| self.pieces_at(square).map(move |piece| (square, piece));
        self.occupied().into_iter().flat_map(on)
    }

    /// The legal moves. A position that is drawn by rule still has them.
    #[inline(always)]
    fn legal_moves(&self) -> LegalMoves<'_, Self> {
        self.legal_moves_to(Bitboard::FULL)
    }

    /// The legal moves that end on one of `targets`.
    #[inline(always)]
    fn legal_moves_to(&self, targets: Bitboard<Self::Size>) -> LegalMoves<'_, Self> {
        let mut list = LegalMoves::new(self);
        Self::fill_moves(&mut list, targets);
        list
    }

    #[doc(hidden)]
    fn fill_moves(list: &mut LegalMoves<'_, Self>, targets: Bitboard<Self::Size>) {
        generator::fill(list, targets);
    }

    /// The number of legal moves, without listing them.
    fn count_moves(&self) -> usize {
        generator::count(self)
    }

    /// Whether there is a legal move.
    fn has_moves(&self) -> bool {
        generator::any(self)
    }

    /// Checks a move that may come from anywhere.
    ///
    /// # Errors
    ///
    /// If the move is not legal here.
    fn legal(&self, mv: impl Into<Move<Self>>) -> Result<Legal<'_, Self>, MoveError<Self>> {
        let mv = mv.into();
        self.legal_moves_to(mv.target().into()).find(mv).ok_or_else(|| notation::refuse(self, mv))
    }

    /// Reads a move as people write it: SAN, coordinates or a long form. See [`WrittenMove`].
    ///
    /// # Errors
    ///
    /// If the text is not a move, or does not name exactly one legal move.
    fn parse_move(&self, text: &str) -> Result<Legal<'_, Self>, MoveError<Self>> {
        WrittenMove::new::<Self>(text).ok_or_else(|| MoveError::syntax(text))?.resolve(self)
    }

    /// How the position alone ends the game, if it does. Repetition needs a [`Game`](crate::Game).
    fn outcome(&self) -> Option<Outcome> {
        if !self.has_moves() {
            let mate = Outcome::Win(!self.side(), Win::Checkmate);
            Some(if self.is_check() { mate } else { Outcome::Draw(Draw::Stalemate) })
        } else if Self::DRAWS_BY_RULE && self.is_insufficient_material() {
            Some(Outcome::Draw(Draw::InsufficientMaterial))
        } else if Self::DRAWS_BY_RULE && self.counters().clock() >= 150 {
            Some(Outcome::Draw(Draw::SeventyFiveMoves))
        } else {
            None
        }
    }

    /// A key of everything but the counters, computed afresh. [`Key::after`] updates one.
    fn repetition_key(&self) -> Key {
        Key::of(self)
    }

    /// A key for a search's table: the repetition key plus the [counters' key](Self::counters_key).
    fn search_key(&self) -> Key {
        self.repetition_key() + self.counters_key()
    }
}
