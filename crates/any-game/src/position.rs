//! A position of any game.

use std::fmt;

use board_core::{Color, Counters, Geometry, Outcome, Square, UnitKind, Variant};
use serde::Serialize;

use crate::games::{Listed, Position, Presented};
use crate::{AnyMove, AnyMoveError, AnyPositionError, AnyRules, AnySquare, Mildew, Unit};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyPosition(pub(crate) one_of!(Position));

/// Where a game that is played in series stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Series {
    /// The series' number, from 1, which is also its length.
    pub number: u32,
    /// The plies still to be played in it, the next one included, unless a check ends it early.
    pub plies_left: u32,
}

impl AnyPosition {
    /// The deepest perft that a front end takes.
    pub const MAX_PERFT_DEPTH: u8 = 32;

    /// The position before the first move.
    pub fn start(rules: AnyRules) -> Self {
        with!(rules.0, V, rules => V::start(rules).into())
    }

    /// The position before the first move, with a Road such as `c4,d4,e3`.
    ///
    /// # Errors
    ///
    /// If the game has no Road, or the text is not one that the rules allow.
    pub fn start_with_road(rules: AnyRules, road: &str) -> Result<Self, AnyPositionError> {
        let start = with!(rules.0, V, own => V::with_road(own, road).map(|it| it.map(Self::from)));
        let start = start.ok_or(AnyPositionError::NoRoad(rules))?;
        start.map_err(|reason| AnyPositionError::Road { reason })
    }

    /// Reads and validates a FEN.
    ///
    /// # Errors
    ///
    /// If the text is not a FEN, or not a position under these rules.
    pub fn from_fen(rules: AnyRules, fen: &str) -> Result<Self, AnyPositionError> {
        with!(rules.0, V, own => match V::from_fen(own, fen) {
            Ok(position) => Ok(position.into()),
            Err(error) => Err(AnyPositionError::Fen { rules, reason: error.to_string() }),
        })
    }

    /// The position as the game `V` has it, if it is that game's.
    pub fn downcast<V: Variant>(&self) -> Option<&V> {
        self.0.downcast()
    }

    /// The position as FEN.
    pub fn fen(&self) -> String {
        with!(&self.0, position => position.fen())
    }

    /// The rules that the position is played by.
    pub fn rules(&self) -> AnyRules {
        with!(&self.0, V, position => V::any_rules(position.rules()))
    }

    /// The colour that moves next.
    pub fn side(&self) -> Color {
        with!(&self.0, position => position.side())
    }

    /// The player who chooses the next move.
    pub fn player(&self) -> Color {
        with!(&self.0, position => position.player())
    }

    /// The fifty-move clock and the move number.
    pub fn counters(&self) -> Counters {
        with!(&self.0, position => position.counters())
    }

    /// The most plies that the player chooses, this one included, before the other player does.
    pub fn plies_left(&self) -> u32 {
        with!(&self.0, position => Variant::plies_left(position))
    }

    /// The series that the next ply belongs to, in a game that is played in series.
    pub fn series(&self) -> Option<Series> {
        let number = with!(&self.0, position => position.series_number())?;
        Some(Series { number, plies_left: self.plies_left() })
    }

    /// The number of files, and of ranks.
    pub fn size(&self) -> usize {
        with!(&self.0, V, _ => <V as Variant>::Size::N)
    }

    /// Every square of the board, in order.
    pub fn squares(&self) -> impl Iterator<Item = AnySquare> + use<> {
        let size = self.size();
        (0..size * size).filter_map(move |index| AnySquare::new(index % size, index / size))
    }

    /// Every unit, square by square.
    pub fn pieces(&self) -> Vec<Unit> {
        self.squares().flat_map(|square| self.pieces_at(square)).collect()
    }

    /// The units on a square, in the order in which FEN writes them. There are none off the board.
    pub fn pieces_at(&self, square: AnySquare) -> Vec<Unit> {
        with!(&self.0, position => {
            square.on().map_or(Vec::new(), |square: Square<_>| Unit::crowd(square, position.pieces_at(square)))
        })
    }

    /// The squares that are marked on the board: in Oz, the Road.
    pub fn terrain(&self) -> Vec<AnySquare> {
        with!(&self.0, position => AnySquare::each(position.terrain()))
    }

    /// The squares that have mildew, in order.
    pub fn mildew(&self) -> Vec<Mildew> {
        let entry = |square, count| Mildew { square, count, chip: count == relay::Mildew::CHIP };
        with!(&self.0, position => {
            Presented::mildew(position).into_iter().map(|(at, count)| entry(at.into(), count)).collect()
        })
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        with!(&self.0, position => position.is_check())
    }

    /// The square of the King that is in check, if one is.
    pub fn checked_king(&self) -> Option<AnySquare> {
        let king = with!(&self.0, V, position => {
            let king = <V as Variant>::Role::KING.of(position.side());
            position.squares_of(king).first().map(AnySquare::from)
        });
        king.filter(|_| self.is_check())
    }

    /// Whether the material is known to be too little for either side to mate.
    pub fn is_insufficient_material(&self) -> bool {
        with!(&self.0, position => position.is_insufficient_material())
    }

    /// How the position alone ends the game, if it does.
    pub fn outcome(&self) -> Option<Outcome> {
        with!(&self.0, position => position.outcome())
    }

    /// The legal moves, in no promised order. A position that is drawn by rule still has them.
    pub fn legal_moves(&self) -> Vec<AnyMove> {
        with!(&self.0, position => position.legal_moves().iter().map(AnyMove::from).collect())
    }

    /// The number of legal moves, without listing them.
    pub fn count_moves(&self) -> usize {
        with!(&self.0, position => position.count_moves())
    }

    /// Whether there is a legal move.
    pub fn has_moves(&self) -> bool {
        with!(&self.0, position => position.has_moves())
    }

    /// A sentence on why there is no legal move, if a rule of the game's own bars one that seems open.
    pub fn why_no_move(&self) -> Option<String> {
        with!(&self.0, position => position.why_no_move()).filter(|_| !self.has_moves())
    }

    /// The number of sequences of exactly `depth` legal moves.
    pub fn perft(&self, depth: u8) -> u64 {
        with!(&self.0, position => position.perft(depth))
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
    pub fn legal(&self, mv: AnyMove) -> Result<AnyMove, AnyMoveError> {
        with!(&self.0, position => Ok(mv.to_move().and_then(|mv| position.legal(mv))?.into()))
    }

    /// Reads a move as people write it: SAN, coordinates or a long form.
    ///
    /// # Errors
    ///
    /// If the text is not a move, or does not name exactly one legal move.
    pub fn parse_move(&self, text: &str) -> Result<AnyMove, AnyMoveError> {
        with!(&self.0, position => Ok(position.parse_move(text)?.into()))
    }

    /// A sentence on who is to move: `Black to move, in check.`
    pub fn describe_turn(&self) -> String {
        let (side, player) = (self.side(), self.player());
        let check = if self.is_check() { ", in check" } else { "" };
        let Some(Series { number, plies_left }) = self.series() else {
            return format!("{side} to move{check}.");
        };
        let ply = number - plies_left + 1;
        if with!(&self.0, V, _ => V::SIDES_ALTERNATE) {
            format!(
                "Series {number}, ply {ply} of {number}: the {player} player moves for {side}{check}."
            )
        } else {
            format!("Series {number}, move {ply} of {number}: {side} to move{check}.")
        }
    }

    /// Lines that explain a drawing of the board in letters: its crowds, mildew, fairy officers and Road.
    pub fn legend(&self) -> Vec<String> {
        with!(&self.0, position => position.legend())
    }
}

impl fmt::Display for AnyPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with!(&self.0, position => position.fmt(f))
    }
}
