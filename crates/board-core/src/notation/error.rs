//! Why a move is refused.

use alloc::string::String;
use alloc::vec::Vec;

use crate::excerpt::excerpt;
use crate::{Bitboard, Castle, CastlingRights, Color, Outcome, Square, Variant, Wing};

/// Why a move was refused. It displays the move and the reason.
///
/// Each `text` is the move as it was given, shortened and with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum MoveError<V: Variant> {
    /// The text does not have the shape of a move.
    #[error("\"{text}\" is not a move")]
    Syntax { text: String },
    /// No legal move fits.
    #[error("{text} is illegal: {reason}")]
    Illegal { text: String, reason: Reason<V> },
    /// Several legal moves fit. The candidates are in SAN.
    #[error("{text} is ambiguous: it could be {}", .candidates.join(" or "))]
    Ambiguous { text: String, candidates: Vec<String> },
    /// The Pawn must promote, and the text does not say to what. The candidates are in SAN.
    #[error("{text} needs a promotion: {}", .candidates.join(" or "))]
    MissingPromotion { text: String, candidates: Vec<String> },
    /// The game has ended.
    #[error("{text} comes after the end of the game: {outcome}")]
    GameOver { text: String, outcome: Outcome },
}

impl<V: Variant> MoveError<V> {
    /// The error for text that does not have the shape of a move.
    pub fn syntax(text: &str) -> Self {
        Self::Syntax { text: excerpt(text) }
    }
}

/// Why a move is illegal. A `name` is what the rules call the `role`, or "unit" where there is none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Reason<V: Variant> {
    /// The move names a square that the board lacks.
    #[error("the board has no such square")]
    OffBoard,
    /// The move starts with a letter that is no unit's.
    #[error("no unit of this game has the letter {0}")]
    UnknownLetter(char),
    /// The side to move has no such unit on the origin.
    #[error("{side} is to move, and has no {name} on {origin}")]
    NoUnit { side: Color, role: Option<V::Role>, name: String, origin: Square<V::Size> },
    /// None of the units that the move may mean can get there.
    #[error("no {side} {name} can go to {target}")]
    NoneReaches { side: Color, role: Option<V::Role>, name: String, target: Square<V::Size> },
    /// The unit does not move that way, or its way is blocked.
    #[error("the {name} on {origin} cannot reach {target}")]
    Unreachable { role: V::Role, name: String, origin: Square<V::Size>, target: Square<V::Size> },
    /// The target holds a unit of the mover's side.
    #[error("{0} holds a unit of the same side")]
    OwnUnit(Square<V::Size>),
    /// The move would leave its own King in check.
    #[error("it would leave the King in check")]
    KingInCheck,
    /// The square is reached only by castling or by a Pawn's capture, and the text says neither.
    #[error("only a Pawn's capture or castling reaches {0}, and it must be written as one")]
    Unwritten(Square<V::Size>),
    /// The move names a promotion, but is not one.
    #[error("the move does not promote")]
    NoPromotion,
    /// The Pawn may not become that kind.
    #[error("a Pawn may not promote to that")]
    PromotionChoice,
    /// The right to castle is lost, or never existed.
    #[error("{side} has no right to castle {wing}")]
    NoCastlingRight { side: Color, wing: Wing },
    /// A unit stands between the King and the corner.
    #[error("castling is blocked on {0}")]
    CastlingBlocked(Square<V::Size>),
    /// The King would start on, cross or land on an attacked square.
    #[error("the King may not castle from, across or into check, and {0} is attacked")]
    CastlingAttacked(Square<V::Size>),
    /// No feature of the board can move to the target.
    #[error("nothing can be shifted to {0}")]
    NoTerrainMove(Square<V::Size>),
    /// The move came from another position, where the same squares made another kind of move.
    #[error("it is a move of another position")]
    OtherPosition,
    /// The move breaks a rule of this game alone.
    #[error("{0}")]
    Rule(V::Refusal),
    /// The move breaks a rule of this game alone, which the game does not name.
    #[error("the rules do not allow it in this position")]
    Forbidden,
    /// The text gives a Pawn's capture by its two files, and there is none.
    #[error("no {side} Pawn on the {origin}-file can capture on the {target}-file")]
    NoPawnCapture { side: Color, origin: char, target: char },
}

impl<V: Variant> Reason<V> {
    /// Why the side to move may not make this castling move, if it may not.
    pub fn against_castling(
        position: &V,
        rights: CastlingRights,
        castle: Castle<V::Size>,
        is_attacked: impl Fn(Square<V::Size>) -> bool,
    ) -> Option<Self> {
        let (side, wing) = (position.side(), castle.wing());
        if !rights.has(side, wing) {
            return Some(Self::NoCastlingRight { side, wing });
        }
        let visited: Bitboard<_> = castle.walk() | castle.king_origin();
        ((castle.gap() & position.occupied()).first().map(Self::CastlingBlocked))
            .or_else(|| visited.into_iter().find(|&at| is_attacked(at)).map(Self::CastlingAttacked))
    }
}
