//! The keys that do not go together.

use alloc::string::String;

use board_core::Color;

use super::keys::mobility_key;
use super::settings::Settings;
use super::{Cause, PieceKey, limits};

/// The first conflict, with the keys that are blamed for it.
pub(super) fn check(game: &Settings) -> Result<(), (String, Cause)> {
    for (&piece, color) in game.pieces.keys().flat_map(|it| Color::ALL.map(|color| (it, color))) {
        if game.region_of(piece, color).is_empty() {
            return Err((
                mobility_key(piece, color),
                Cause::Conflict("the board has none of these squares"),
            ));
        }
    }
    let (king, has_king) = (PieceKey::KING, game.pieces.contains_key(&PieceKey::KING));
    let for_a_color = |holds: &dyn Fn(Color) -> bool| Color::ALL.into_iter().any(holds);
    let is_king_a_form = game.pieces.keys().any(|&piece| game.promoted_form(piece) == Some(king));
    let is_own_partner = |color| {
        let is_both = |&piece: &PieceKey| {
            game.castling_king[color].contains(piece)
                && game.castling_partners[color].contains(piece)
        };
        game.castling && game.pieces.keys().any(is_both)
    };
    let has_road = game.road.any();
    let conflicts = [
        (
            game.pieces.is_empty(),
            "",
            "the game has no piece; define some, or give it a parent, as in [my-game:chess]",
        ),
        (
            has_king && for_a_color(&|color| game.promotion_choices[color].contains(king)),
            "promotionPieceTypes",
            "nothing can promote to the King; a commoner has its moves",
        ),
        (
            is_king_a_form,
            "promotedPieceType",
            "nothing can promote to the King; a commoner has its moves",
        ),
        (
            has_king && game.promoted_form(king).is_some(),
            "promotedPieceType",
            "the King cannot promote",
        ),
        (
            has_king && for_a_color(&|color| game.promoting[color].contains(king)),
            "promotionPawnTypes pawnTypes",
            "the King cannot promote",
        ),
        (
            for_a_color(&is_own_partner),
            "castlingRookPieces castlingKingPiece",
            "a piece cannot castle with its own kind",
        ),
        (
            game.check_counting && !game.checking,
            "checkCounting checking",
            "checks cannot be counted without checking",
        ),
        (game.fold_rule == 1, "nFoldRule", "it must be 2 or more, or 0 for no such rule"),
        (game.road.len() > limits::ROAD, "road", "a Road has at most 16 squares"),
        (game.road.without(game.board()).any(), "road", "the Road must be on the board"),
        (
            has_road && (game.crowds || game.has_relay()),
            "road crowds relay",
            "a Road goes with neither crowds nor relay",
        ),
        (
            game.has_shifts() && game.piece_of('y').is_some(),
            "roadShifts",
            "a shift is written with Y, so no piece may have that letter",
        ),
        (
            game.has_series_of_one_color() && !(has_king && game.checking),
            "series checking king",
            "Scottish and Italian series need a King and checking",
        ),
    ];
    let first = conflicts.into_iter().find(|conflict| conflict.0);
    first.map_or(Ok(()), |(_, key, why)| Err((key.into(), Cause::Conflict(why))))
}
