//! The reasons of a game that gives none of its own. They are found by putting altered positions
//! to its generator and its validation.

use crate::{
    Attempt, Castle, CastlingRights, Legal, Piece, PositionError, Reason, Setup, Square, UnitKind,
    Variant, Wing, attacks,
};

/// The default of [`Variant::explain`].
pub(crate) fn diagnose<V: Variant>(position: &V, attempt: Attempt<V>) -> Option<Reason<V>> {
    match attempt {
        Attempt::Unit { role, origin, target } => diagnose_unit(position, role, origin, target),
        Attempt::Promotion { .. } => None,
        Attempt::Castle(wing) => diagnose_castling(position, wing),
        Attempt::Terrain { target, .. } => {
            let moves = position.legal_moves_to(target.into());
            moves.iter().any(|mv| mv.role().is_none()).then_some(Reason::Forbidden)
        }
    }
}

/// Tests the move with the enemy's threats removed, to tell "leaves the King in check" and "a rule
/// forbids it" from "cannot reach".
fn diagnose_unit<V: Variant>(
    position: &V,
    role: V::Role,
    origin: Square<V::Size>,
    target: Square<V::Size>,
) -> Option<Reason<V>> {
    unthreatened(position, origin, target).find_map(|quiet| {
        let moves = quiet.legal_moves_to(target.into());
        let mv = moves.iter().find(|mv| (mv.role(), mv.origin()) == (Some(role), origin))?;
        let is_exposed = leaves_check(position, carried_out(position, role, mv));
        Some(if is_exposed { Reason::KingInCheck } else { Reason::Forbidden })
    })
}

/// Valid positions like this one, but with few enemy units besides those on a move's path.
fn unthreatened<V: Variant>(
    position: &V,
    origin: Square<V::Size>,
    target: Square<V::Size>,
) -> impl Iterator<Item = V> {
    let path = attacks::between(origin, target) | target;
    let enemy_king = V::Role::KING.of(!position.side());
    let home = position.squares_of(enemy_king);
    let bystanders = position.occupied_by(enemy_king.color()).without(path);

    // First the units stay that the state needs, such as a Pawn that can be taken en passant.
    let thinned = bystanders.into_iter().fold(position.clone(), |thinned, square| {
        thinned.setup().without_pieces_at(square).build().unwrap_or(thinned)
    });

    // Then all go but the King. It guards squares too, so it steps aside unless it is in the way.
    let bare = (bystanders | home).into_iter().fold(position.setup(), Setup::without_pieces_at);
    let aside =
        position.dimensions().squares().without(position.occupied() | path | attacks::king(target));
    let refuges = if (home & path).any() { home } else { aside };
    let placed = refuges.into_iter().map(move |square| bare.clone().with_piece(square, enemy_king));
    [thinned].into_iter().chain(placed.flat_map(builds).flatten().take(2))
}

/// The units of `position` after a move that another position allows.
fn carried_out<V: Variant>(position: &V, role: V::Role, mv: Legal<'_, V>) -> Setup<V> {
    let side = position.side();
    let taken = mv.captured().map(|(square, _)| square);
    let setup = taken.fold(lifted(position, mv.origin(), role.of(side)), Setup::without_pieces_at);
    setup.with_piece(mv.target(), mv.promotion().unwrap_or(role).of(side))
}

/// The set-up of `position`, less one unit.
fn lifted<V: Variant>(position: &V, square: Square<V::Size>, unit: Piece<V::Role>) -> Setup<V> {
    let index = position.pieces_at(square).position(|other| other == unit);
    let others = position.pieces_at(square).enumerate().filter(|&(at, _)| Some(at) != index);
    let emptied = position.setup().without_pieces_at(square);
    others.fold(emptied, |setup, (_, other)| setup.with_piece(square, other))
}

/// Whether the side to move in `position` would be in check among the units of `after`.
fn leaves_check<V: Variant>(position: &V, after: Setup<V>) -> bool {
    let verdict = builds(after.with_side(!position.side())).find_map(|built| match built {
        Ok(_) => Some(false),
        Err(PositionError::OppositeCheck(_)) => Some(true),
        Err(_) => None,
    });
    verdict == Some(true)
}

/// The set-up validated with its state, and then without, since moving units can outdate a state.
fn builds<V: Variant>(setup: Setup<V>) -> impl Iterator<Item = Result<V, PositionError<V>>> {
    let states = [setup.state(), V::State::default()];
    states.into_iter().map(move |state| setup.clone().with_state(state).build())
}

fn diagnose_castling<V: Variant>(position: &V, wing: Wing) -> Option<Reason<V>> {
    let side = position.side();
    // A game's state may be of any type, but its FEN has the rights where orthodox chess has.
    let rights = position.fen().split(' ').nth(2).and_then(CastlingRights::from_fen);
    let rights = rights.filter(|rights| rights.has(side, wing))?;
    let (king, castle) = (V::Role::KING.of(side), Castle::orthodox(side, wing));
    let home = castle.king_origin();
    let is_attacked =
        |square| leaves_check(position, lifted(position, home, king).with_piece(square, king));
    let is_orthodox = position.squares_of(king).contains(home);
    let reason =
        is_orthodox.then(|| Reason::against_castling(position, rights, castle, is_attacked));
    Some(reason.flatten().unwrap_or(Reason::Forbidden))
}
