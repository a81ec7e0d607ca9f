//! A position of any game.

use std::any::Any;
use std::borrow::Borrow;
use std::fmt;

use board_core::{Color, Counters, Letters, Outcome, Variant};

use super::erased::PositionOf;
use super::{AnyMove, AnyMoveError, AnyMoves, AnyPositionError, AnyRules, list};
use crate::data::{AnySquare, Mildew, Series, Unit};
use crate::games::Presented;

/// A valid position of any of the games. It displays as FEN.
///
/// ```
/// use any_game::{AnyPosition, Color};
///
/// let start = AnyPosition::start("progressive".parse()?);
/// let position = start.parse_move("e4")?.play().parse_move("e5")?.play();
/// assert_eq!((position.side(), position.player()), (Color::White, Color::Black));
/// assert_eq!(start.perft(3), 8_902);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyPosition(pub(super) list::Position);

impl AnyPosition {
    /// The deepest perft that a front end takes.
    pub const MAX_PERFT_DEPTH: u8 = 32;

    /// The position before the first move.
    pub fn start(rules: AnyRules) -> Self {
        with_game!(rules, V, rules => V::start(rules).into())
    }

    /// The position before the first move, with a Road such as `c4,d4,e3`.
    ///
    /// # Errors
    ///
    /// If the game has no Road, or the text is not one that the rules allow.
    pub fn start_with_road(rules: AnyRules, road: &str) -> Result<Self, AnyPositionError> {
        match with_game!(rules, V, own => V::with_road(&own, road).map(|it| it.map(Self::from))) {
            Some(start) => start.map_err(|reason| AnyPositionError::Road { reason }),
            None => Err(AnyPositionError::NoRoad(rules)),
        }
    }

    /// Reads and validates a FEN.
    ///
    /// # Errors
    ///
    /// If the text is not a FEN, or not a position under these rules.
    pub fn from_fen(rules: AnyRules, fen: &str) -> Result<Self, AnyPositionError> {
        with_game!(rules, V, own => match V::from_fen(own, fen) {
            Ok(position) => Ok(position.into()),
            Err(error) => Err(AnyPositionError::Fen { rules, reason: error.to_string() }),
        })
    }

    /// The position as the game `V` has it, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<&V> {
        <dyn Any>::downcast_ref(self.erased()).map(|PositionOf(position)| position)
    }

    /// The position as FEN.
    pub fn fen(&self) -> String {
        self.erased().fen()
    }

    /// The rules that the position is played by.
    pub fn rules(&self) -> AnyRules {
        self.erased().rules()
    }

    /// The colour that moves next.
    pub fn side(&self) -> Color {
        self.erased().facts().side
    }

    /// The player who chooses the next move.
    pub fn player(&self) -> Color {
        self.erased().facts().player
    }

    /// The fifty-move clock and the move number.
    pub fn counters(&self) -> Counters {
        self.erased().facts().counters
    }

    /// The most plies that the player chooses, this one included, before the other player does.
    pub fn plies_left(&self) -> u32 {
        self.erased().facts().plies_left
    }

    /// The series that the next ply belongs to, in a game that is played in series.
    pub fn series(&self) -> Option<Series> {
        let facts = self.erased().facts();
        Some(Series { number: facts.series_number?, plies_left: facts.plies_left })
    }

    /// The number of files.
    pub fn files(&self) -> usize {
        self.erased().facts().files
    }

    /// The number of ranks.
    pub fn ranks(&self) -> usize {
        self.erased().facts().ranks
    }

    /// The greater of the two, which is the side of a square board.
    pub fn size(&self) -> usize {
        self.files().max(self.ranks())
    }

    /// Every square of the board, in order.
    pub fn squares(&self) -> impl Iterator<Item = AnySquare> + use<> {
        let files = self.files();
        (0..files * self.ranks()).filter_map(move |it| AnySquare::new(it % files, it / files))
    }

    /// Every unit, square by square.
    pub fn pieces(&self) -> Vec<Unit> {
        self.squares().flat_map(|square| self.pieces_at(square)).collect()
    }

    /// The units on a square, in the order in which FEN writes them. There are none off the board.
    pub fn pieces_at(&self, square: AnySquare) -> Vec<Unit> {
        self.erased().pieces_at(square)
    }

    /// A number that is the same wherever a square of this game holds the same units, and 0 for none.
    /// There is none for a crowd of more than four.
    pub fn code_at(&self, square: AnySquare) -> Option<u32> {
        self.erased().code_at(square)
    }

    /// A key for a search's table. Positions that have the same future have the same key, which is
    /// not stable between releases.
    pub fn key(&self) -> u64 {
        self.erased().key()
    }

    /// The squares that are marked on the board: in Oz, the Road.
    pub fn terrain(&self) -> Vec<AnySquare> {
        self.erased().terrain()
    }

    /// The checks that a side has yet to give to win, if the game counts them.
    pub fn checks_left(&self, side: Color) -> Option<u8> {
        self.erased().checks_left(side)
    }

    /// The letter that starts a written move of the terrain, if that can move.
    pub fn terrain_letter(&self) -> Option<char> {
        self.erased().facts().terrain_letter
    }

    /// The squares that have mildew, in order.
    pub fn mildew(&self) -> Vec<Mildew> {
        let mildew = self.downcast().map(relay::Position::mildew).unwrap_or_default();
        let entry = |square| {
            let count = mildew.count(square);
            Mildew { square: square.into(), count, chip: count == relay::Mildew::CHIP }
        };
        mildew.squares().into_iter().map(entry).collect()
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.erased().is_check()
    }

    /// The square of the King that is in check, if one is.
    pub fn checked_king(&self) -> Option<AnySquare> {
        self.erased().king().filter(|_| self.is_check())
    }

    /// Whether the material is known to be too little for either side to mate.
    pub fn is_insufficient_material(&self) -> bool {
        self.erased().is_insufficient_material()
    }

    /// How the position alone ends the game, if it does.
    pub fn outcome(&self) -> Option<Outcome> {
        self.erased().outcome()
    }

    /// The legal moves, in no promised order. A position that is drawn by rule still has them.
    pub fn legal_moves(&self) -> Vec<AnyMove> {
        AnyMoves::new(self.clone()).iter().collect()
    }

    /// The number of legal moves, without listing them.
    pub fn count_moves(&self) -> usize {
        self.perft(1) as usize
    }

    /// Whether there is a legal move.
    pub fn has_moves(&self) -> bool {
        self.erased().has_moves()
    }

    /// The position if the side to move could pass, unless it is in check or that is no position.
    pub fn pass(&self) -> Option<Self> {
        self.erased().pass()
    }

    /// The move that has these bits, which are those of a legal one.
    pub(crate) fn move_of_bits(&self, bits: u32) -> AnyMove {
        AnyMove::new(self.clone().into(), bits)
    }

    /// A sentence on why there is no legal move, if a rule of the game's own bars one that seems open.
    pub fn why_no_move(&self) -> Option<String> {
        (!self.has_moves()).then(|| self.erased().why_no_move())?
    }

    /// The number of sequences of exactly `depth` legal moves.
    pub fn perft(&self, depth: u8) -> u64 {
        self.erased().perft(depth)
    }

    /// As [`perft`](Self::perft), unless `is_stopped` says so first. It is asked many times a second.
    pub fn perft_unless(&self, depth: u8, is_stopped: &dyn Fn() -> bool) -> Option<u128> {
        /// A count of this depth takes too little time to need stopping.
        const UNSTOPPABLE_DEPTH: u8 = 3;
        if depth <= UNSTOPPABLE_DEPTH {
            return Some(self.perft(depth).into());
        }
        let moves = (!is_stopped()).then(|| self.legal_moves())?;
        moves.iter().map(|mv| mv.play().perft_unless(depth - 1, is_stopped)).sum()
    }

    /// Checks a move that may come from any position.
    ///
    /// # Errors
    ///
    /// If the move is not legal here.
    pub fn legal(&self, mv: impl Borrow<AnyMove>) -> Result<AnyMove, AnyMoveError> {
        self.erased().legal(mv.borrow())
    }

    /// Reads a move as people write it: SAN, coordinates or a long form.
    ///
    /// # Errors
    ///
    /// If the text is not a move, or does not name exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<AnyMove, AnyMoveError> {
        self.erased().parse_move(text, None)
    }

    /// The same, for a move in another language's letters.
    ///
    /// # Errors
    ///
    /// Those of [`parse_move`](Self::parse_move).
    pub fn parse_move_in(&self, letters: Letters, text: &str) -> Result<AnyMove, AnyMoveError> {
        self.erased().parse_move(text, Some(letters))
    }

    /// A sentence on who is to move: `Black to move, in check.`
    pub fn describe_turn(&self) -> String {
        let (side, player) = (self.side(), self.player());
        let check = if self.is_check() { ", in check" } else { "" };
        let Some(Series { number, plies_left }) = self.series() else {
            return format!("{side} to move{check}.");
        };
        let ply = number - plies_left + 1;
        if self.erased().facts().sides_alternate {
            format!(
                "Series {number}, ply {ply} of {number}: the {player} player moves for {side}{check}."
            )
        } else {
            format!("Series {number}, move {ply} of {number}: {side} to move{check}.")
        }
    }

    /// Lines that explain a drawing of the board in letters: its crowds, mildew, fairy officers and Road.
    pub fn legend(&self) -> Vec<String> {
        self.erased().legend()
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}
