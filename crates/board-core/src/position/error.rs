//! Why a FEN or a set-up is not a position.

use alloc::string::String;
use core::fmt;

use crate::excerpt::excerpt;
use crate::{Color, Rank, Square, Variant, Wing};

/// Why a FEN or a [`Setup`](crate::Setup) is not a position of the game `V`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum PositionError<V: Variant> {
    /// The FEN is past its limit.
    #[error("the FEN is longer than the limit of 1 KiB")]
    TooLong,
    /// The FEN ends too soon.
    #[error("the FEN ends before its {0}")]
    MissingField(FenField),
    /// A field of the FEN cannot be read.
    #[error("the FEN's {field} is \"{text}\", but should be {expected}")]
    Field { field: FenField, text: String, expected: &'static str },
    /// The board has the wrong number of ranks.
    #[error("the board should have {expected} ranks, but has {count}")]
    RankCount { count: usize, expected: usize },
    /// A rank has the wrong number of squares.
    #[error("rank {rank} should have {expected} squares, but has {count}")]
    RankWidth { rank: Rank<V::Size>, count: usize, expected: usize },
    /// A rank has a character that is no unit, or is out of place.
    #[error("rank {rank} has an unexpected {character:?}")]
    Character { rank: Rank<V::Size>, character: char },
    /// A crowd's parenthesis is not closed.
    #[error("rank {0} has a '(' that is not closed")]
    OpenCrowd(Rank<V::Size>),
    /// A side has no King, or several.
    #[error("{side} should have one King, but has {count}")]
    Kings { side: Color, count: usize },
    /// A side has more units than an army.
    #[error("{side} has {count} units, but an army has only {limit}")]
    TooManyUnits { side: Color, count: usize, limit: usize },
    /// A unit's kind is in neither army.
    #[error("the {role} on {square} is in neither army")]
    NotInPlay { role: V::Role, square: Square<V::Size> },
    /// A Pawn is on the first or last rank.
    #[error("the Pawn on {0} is on an end rank")]
    PawnOnEndRank(Square<V::Size>),
    /// A square holds units of both colours.
    #[error("{0} holds units of both colours")]
    BothColors(Square<V::Size>),
    /// A square holds several units, where the rules do not allow that.
    #[error("{0} holds several units, but these rules have no crowds")]
    Crowd(Square<V::Size>),
    /// The side that is not to move is in check.
    #[error("{0} is in check, but is not the side to move")]
    OppositeCheck(Color),
    /// A castling right lacks its King or its partner.
    #[error("{side} has the right to castle {wing}, but no {role} on {square}")]
    CastlingRight { side: Color, wing: Wing, role: V::Role, square: Square<V::Size> },
    /// The en passant square is not on the rank that the last move could have skipped.
    #[error("the en passant square {0} is on the wrong rank for the side to move")]
    EnPassantRank(Square<V::Size>),
    /// The en passant square is occupied.
    #[error("the en passant square {0} is occupied")]
    EnPassantOccupied(Square<V::Size>),
    /// No Pawn stands beyond the en passant square.
    #[error("no Pawn has just stepped over the en passant square {0}")]
    EnPassantWithoutPawn(Square<V::Size>),
    /// The position breaks a rule of this game alone.
    #[error("{0}")]
    Rule(V::Flaw),
}

/// A field of a FEN. What the third, fourth and seventh hold is up to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FenField {
    /// The units.
    Board,
    /// The side to move.
    Side,
    /// In orthodox chess, the castling rights.
    Third,
    /// In orthodox chess, the en passant square.
    Fourth,
    /// The counts of checks, in a game that has them.
    Checks,
    /// The fifty-move clock.
    Clock,
    /// The move number.
    MoveNumber,
    /// Whatever follows the move number.
    Extra,
}

impl FenField {
    /// The error for finding `text` in this field, where `expected` should be.
    pub fn error<V: Variant>(self, text: &str, expected: &'static str) -> PositionError<V> {
        PositionError::Field { field: self, text: excerpt(text), expected }
    }
}

impl fmt::Display for FenField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Board => "board",
            Self::Side => "side to move",
            Self::Third => "third field",
            Self::Fourth => "fourth field",
            Self::Checks => "count of checks",
            Self::Clock => "fifty-move clock",
            Self::MoveNumber => "move number",
            Self::Extra => "field after the move number",
        })
    }
}
