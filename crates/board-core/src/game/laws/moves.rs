//! Laws of the generator.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::{Violation, require};
use crate::{
    Bitboard, Color, Counters, Encoding, Legal, Move, PositionError, Rank, UnitKind, Variant,
};

/// No legal move leaves the mover's King open to capture, and validation agrees on what check is.
///
/// Validation is asked by passing the turn, if need be with the next move number and no en passant
/// square. A game that refuses even that is held to the first half alone.
///
/// # Errors
///
/// If the law is broken.
pub fn king_is_safe<V: Variant>(position: &V) -> Result<(), Violation> {
    let side = position.side();
    validation_agrees(position)?;
    for mv in position.legal_moves() {
        let next = mv.play();
        if next.side() == side {
            require!(!position.sides_alternate(), by mv, "the same side moves again");
            require!(!next.is_check(), by mv, "the King is left in check");
        }
        let captures = next.legal_moves_to(next.kings(!next.side()));
        require!(captures.is_empty(), by mv, "the King can be taken by {captures:?}");
        let rebuilt = next.setup().build();
        require!(rebuilt.as_ref() == Ok(&next), by mv, "it leads to {}, which builds as {rebuilt:?}", next.fen());
    }
    Ok(())
}

/// Validation finds the King attacked, once the turn is passed, exactly if the position is check.
fn validation_agrees<V: Variant>(position: &V) -> Result<(), Violation> {
    use PositionError::{EnPassantOccupied, EnPassantRank, EnPassantWithoutPawn, OppositeCheck};

    let passed = position.setup().with_side(!position.side());
    let next = Counters::new(0, position.counters().move_number().saturating_add(1));
    for counters in [position.counters()].into_iter().chain(next) {
        let is_check = match passed.clone().with_counters(counters).build() {
            Ok(_) => false,
            Err(OppositeCheck(_)) => true,
            Err(EnPassantRank(_) | EnPassantOccupied(_) | EnPassantWithoutPawn(_)) => {
                // The rest of the state may bear on check, so this asks about another position.
                let bare = position.setup().with_state(V::State::default()).build().ok();
                return bare
                    .filter(|bare| bare != position)
                    .map_or(Ok(()), |bare| validation_agrees(&bare));
            }
            Err(_) => continue,
        };
        require!(is_check == position.is_check(), at position, "validation disputes the check");
        return Ok(());
    }
    Ok(())
}

/// Counting, listing, searching by target and "is there any" agree, and no move is listed twice.
///
/// # Errors
///
/// If the law is broken.
pub fn count_matches_list<V: Variant>(position: &V) -> Result<(), Violation> {
    let moves = position.legal_moves();
    let mut seen = BTreeSet::new();
    for mv in moves.iter() {
        require!(seen.insert(mv.uci()), by mv, "the move is listed twice");
    }
    let (listed, counted) = (moves.len(), position.count_moves());
    require!(listed == counted, at position, "{listed} moves are listed, but {counted} counted");
    require!(position.has_moves() == (listed > 0), at position, "has_moves denies {listed} moves");
    let squares = Bitboard::FULL.into_iter().map(Bitboard::from);
    for targets in squares.chain(Rank::all().map(Bitboard::from)) {
        let found = sorted(position.legal_moves_to(targets).iter());
        let expected = sorted(moves.iter().filter(|mv| targets.contains(mv.target())));
        require!(found == expected, at position, "the moves to {targets:?} alone are {found:?}");
    }
    search_matches_list(position)
}

/// SAN is read by a search for the one move that fits it, for which a generator may take short cuts.
fn search_matches_list<V: Variant>(position: &V) -> Result<(), Violation> {
    let moves = position.legal_moves();
    let fits = |role, origins: Bitboard<V::Size>, target| {
        let mut fitting = moves.iter().filter(|mv| {
            (mv.to_move().role(), mv.target()) == (Some(role), target)
                && origins.contains(mv.origin())
        });
        let listed = fitting.next().filter(|_| fitting.next().is_none());
        let found = position.find_move(role, origins, target);
        require!(found == listed, at position, "the search for a {role:?}'s move to {target} finds {found:?}");
        Ok(())
    };
    for &role in V::Role::ALL {
        let ours = position.squares_of(role.of(position.side()));
        for target in Bitboard::FULL.only_if(ours.any()) {
            fits(role, Bitboard::FULL, target)?;
        }
        for mv in moves.iter().filter(|mv| ours.contains(mv.origin())) {
            fits(role, mv.origin().into(), mv.target())?;
        }
    }
    Ok(())
}

/// The [`Encoding`] gives each legal move a number in its range, which leads back to that move.
///
/// A game that breaks it should say that it has [crowds](crate::RuleSet::has_crowds), or raise its
/// [`PROMOTION_RANKS`](Variant::PROMOTION_RANKS).
///
/// # Errors
///
/// If the law is broken.
pub fn actions_are_distinct<V: Variant>(position: &V) -> Result<(), Violation> {
    let encoding = Encoding::new(position.rules());
    for (_, unit) in position.pieces() {
        require!(encoding.kinds().contains(&unit.role()), at position, "the {unit} is not in play");
    }
    for mv in position.legal_moves() {
        let action = encoding.action(mv);
        require!(action.0 < encoding.actions(), by mv, "its {action:?} is out of range");
        let found = encoding.legal(position, action);
        require!(found == Some(mv), by mv, "its {action:?} leads back to {found:?}");
    }
    Ok(())
}

fn sorted<'p, V: Variant>(moves: impl Iterator<Item = Legal<'p, V>>) -> Vec<Move<V>> {
    let mut moves: Vec<_> = moves.map(Legal::to_move).collect();
    moves.sort_unstable_by_key(|mv| mv.to_bits());
    moves
}

/// Checked play accepts exactly the listed moves. It is offered those of other positions too: the
/// start, the mirror image, and some that lie one and two plies ahead.
///
/// # Errors
///
/// If the law is broken.
pub fn checked_play_matches_list<V: Variant>(position: &V) -> Result<(), Violation> {
    let moves = position.legal_moves();
    let mut others = alloc::vec![position.clone(), V::start(position.rules())];
    others.extend(position.setup().mirrored().build());
    for mv in moves.iter().step_by(moves.len() / 4 + 1) {
        let next = mv.play();
        others.extend(next.legal_moves().get(0).map(Legal::play));
        others.push(next);
    }
    let mut offered = BTreeSet::new();
    for mv in others.iter().flat_map(Variant::legal_moves).map(Legal::to_move) {
        if offered.insert(mv.to_bits()) {
            let (checked, listed) = (position.legal(mv).ok(), moves.find(mv));
            require!(checked == listed, at position, "{mv} is checked as {checked:?}, listed as {listed:?}");
        }
    }
    Ok(())
}

/// A [pass](Variant::pass) changes the side to move and no unit, and leads to a valid position. There
/// is none in check.
///
/// # Errors
///
/// If the law is broken.
pub fn pass_moves_nothing<V: Variant>(position: &V) -> Result<(), Violation> {
    let Some(next) = position.pass() else { return Ok(()) };
    require!(!position.is_check(), at position, "the side to move passes in check");
    let is_pass = next.side() != position.side() && next.pieces().eq(position.pieces());
    require!(is_pass, at position, "a pass leads to {}", next.fen());
    let rebuilt = next.setup().build();
    require!(rebuilt.as_ref() == Ok(&next), at position, "a pass builds as {rebuilt:?}");
    let key = position.repetition_key().after_pass(position, &next);
    require!(key == next.repetition_key(), at position, "the key after a pass is not the fresh one");
    Ok(())
}

/// Swapping the colours and reflecting the board mirrors the moves and what they lead to.
///
/// `swapped` are the rules with the colours swapped: the position's own, where both sides play
/// alike.
///
/// # Errors
///
/// If the law is broken.
pub fn colors_mirror<V: Variant>(position: &V, swapped: V::Rules) -> Result<(), Violation> {
    let mirror = |position: &V| position.setup().mirrored().with_rules(swapped.clone());
    let image = mirror(position).build().map_err(|error| {
        Violation::at(position, format_args!("the mirror image is refused: {error}"))
    })?;
    require!(image.is_check() == position.is_check(), at position, "the mirror image differs in check");
    let (moves, images) = (position.legal_moves(), image.legal_moves());
    for mv in moves.iter() {
        let [origin, target] =
            [mv.origin(), mv.target()].map(|at| position.dimensions().for_side(at, Color::Black));
        let wanted = (origin, target, mv.role(), mv.kind());
        let twin =
            images.iter().find(|it| (it.origin(), it.target(), it.role(), it.kind()) == wanted);
        // The move number grows after Black's move, so it alone does not mirror.
        let leads_alike = twin.map(Legal::play).is_some_and(|next| {
            mirror(&mv.play()).with_counters(next.counters()).build() == Ok(next)
        });
        require!(leads_alike, by mv, "the mirror image has no move that does the same");
    }
    require!(images.len() == moves.len(), at position, "the mirror image has more moves: {images:?}");
    Ok(())
}
