//! Finding the most telling reason why a move is illegal.

use alloc::string::ToString;

use super::syntax::{Link, Path, Shape};
use crate::{Bitboard, Castle, Move, MoveError, MoveKind, Reason, Square, UnitKind, Variant, Wing};

/// What a player tried, for [`Variant::explain`] to refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of a move")]
pub enum Attempt<V: Variant> {
    /// To move a unit that the side to move does have on `origin`.
    Unit { role: V::Role, origin: Square<V::Size>, target: Square<V::Size> },
    /// To castle.
    Castle(Wing),
    /// To move a feature of the board.
    Terrain { origin: Square<V::Size>, target: Square<V::Size> },
    /// To promote to this kind, by a move that may promote to another.
    Promotion { origin: Square<V::Size>, target: Square<V::Size>, role: V::Role },
}

impl<V: Variant> Copy for Attempt<V> {}

/// The error for a plain move that is not among the legal ones.
pub(crate) fn refuse<V: Variant>(position: &V, mv: Move<V>) -> MoveError<V> {
    let (origin, target) = (mv.origin(), mv.target());
    let coordinates = |at: Square<V::Size>| (at.file().index() as u8, at.rank().index() as u8);
    let shape = match mv.kind() {
        MoveKind::Castle => Shape::Castle(Castle::of_king_move(origin, target).wing()),
        _ => Shape::Path(Path {
            letter: mv.role().map(|role| position.san_letter(role)).or(V::TERRAIN_LETTER),
            origin_file: Some(coordinates(origin).0),
            origin_rank: Some(coordinates(origin).1),
            link: Link::Nothing,
            target: coordinates(target),
            promotion: mv.promotion().map(|role| position.san_letter(role)),
        }),
    };
    let namesakes = position.legal_moves_to(target.into());
    let has_namesake = namesakes.iter().any(|legal| {
        (legal.role(), legal.origin(), legal.promotion()) == (mv.role(), origin, mv.promotion())
    });
    let reason = if has_namesake { Reason::OtherPosition } else { explain(position, shape) };
    MoveError::Illegal { text: mv.to_string(), reason }
}

/// Why no legal move fits `shape`.
pub(super) fn explain<V: Variant>(position: &V, shape: Shape) -> Reason<V> {
    let path = match shape {
        Shape::Path(path) => path,
        Shape::Castle(wing) => {
            let no_right = Reason::NoCastlingRight { side: position.side(), wing };
            return position.explain(Attempt::Castle(wing)).unwrap_or(no_right);
        }
    };
    let board = position.dimensions().squares();
    let origins = path.origins() & board;
    let Some(target) = path.target_square().filter(|&at| origins.any() && board.contains(at))
    else {
        return Reason::OffBoard;
    };
    let unpromoted = Path { promotion: None, ..path };
    if let Some(mv) = position.legal_moves_to(target.into()).iter().find(|&mv| unpromoted.fits(mv))
    {
        return if mv.promotion().is_some() {
            let role = path.promotion.and_then(V::Role::from_letter);
            let attempt = role.map(|role| Attempt::Promotion { origin: mv.origin(), target, role });
            attempt.and_then(|attempt| position.explain(attempt)).unwrap_or(Reason::PromotionChoice)
        } else {
            Reason::NoPromotion
        };
    }
    if let Some(castle) = castle_meant(position, path, target) {
        return explain(position, Shape::Castle(castle));
    }
    let role = match path.letter {
        Some(letter)
            if Some(letter) == V::TERRAIN_LETTER
                && position.terrain().any()
                && position.kind_of_letter(letter).is_none() =>
        {
            let explain = |origin| position.explain(Attempt::Terrain { origin, target });
            let origin = origins.first().filter(|_| path.has_whole_origin());
            return origin.and_then(explain).unwrap_or(Reason::NoTerrainMove(target));
        }
        Some(letter) => match position.kind_of_letter(letter) {
            Some(role) => Some(role),
            None => return Reason::UnknownLetter(letter),
        },
        None => (!path.has_whole_origin()).then_some(V::Role::PAWN),
    };
    explain_unit(position, role, origins, target)
}

/// The wing, if the text gives the coordinates of castling in a game that has it.
fn castle_meant<V: Variant>(position: &V, path: Path, target: Square<V::Size>) -> Option<Wing> {
    let side = position.side();
    let king = position.squares_of(V::Role::KING.of(side));
    Wing::ALL.into_iter().find(|&wing| {
        let castle = Castle::orthodox(side, wing);
        (path.origins(), king, target) == (king, castle.king_origin().into(), castle.king_target())
            && path.letter.is_none_or(|letter| letter == V::Role::KING.letter())
            && position.explain(Attempt::Castle(wing)).is_some()
    })
}

/// Asks the game about each unit that the text may mean. With no `role`, that is any kind.
fn explain_unit<V: Variant>(
    position: &V,
    role: Option<V::Role>,
    origins: Bitboard<V::Size>,
    target: Square<V::Size>,
) -> Reason<V> {
    let side = position.side();
    let movers = || {
        position.pieces().filter(move |&(square, piece)| {
            origins.contains(square)
                && piece.color() == side
                && role.is_none_or(|role| role.letter() == position.san_letter(piece.role()))
        })
    };
    // Only a capture written as a bare square can be legal and still not have fitted.
    let legal = position.legal_moves_to(target.into());
    let is_legal =
        |origin, role| legal.iter().any(|mv| (mv.origin(), mv.role()) == (origin, Some(role)));
    if movers().any(|(origin, piece)| is_legal(origin, piece.role())) {
        return Reason::Unwritten(target);
    }
    let reasons = movers().filter_map(|(origin, piece)| {
        position.explain(Attempt::Unit { role: piece.role(), origin, target })
    });
    // A move that fails only by the check rule is the likeliest to have been meant.
    let nearest_to_legal = reasons.min_by_key(|reason| match reason {
        Reason::KingInCheck => 0,
        Reason::Rule(_) | Reason::Forbidden => 1,
        _ => 2,
    });
    let only_origin = origins.first().filter(|_| !origins.several());
    let name = |role: Option<_>| {
        role.map_or_else(|| "unit".to_string(), |role| V::kind_name(&position.rules(), role))
    };
    nearest_to_legal.unwrap_or_else(|| match (movers().next(), only_origin) {
        (Some((origin, piece)), _) if movers().all(|unit| unit == (origin, piece)) => {
            Reason::Unreachable {
                role: piece.role(),
                name: name(Some(piece.role())),
                origin,
                target,
            }
        }
        (None, Some(origin)) => Reason::NoUnit { side, role, name: name(role), origin },
        _ => Reason::NoneReaches { side, role, name: name(role), target },
    })
}
