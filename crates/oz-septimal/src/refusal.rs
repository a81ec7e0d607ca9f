//! Saying why a move is illegal.

use board_core::cpu::Portable;
use board_core::{Attempt, Color, Role, attacks};

use crate::{Bitboard, Position, Reason, Square, shift};

/// Why a move breaks a rule of this game alone. It comes wrapped in [`Reason::Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Refusal {
    /// The unit is on the Road, and no two legs take it to the target (O4, O5).
    #[error("the {role} on {origin} is on the Road, and no Tornado leads to {target}")]
    NoTornado { role: Role, origin: Square, target: Square },
    /// The target is one of the unit's Tornadoes, where only the first leg ends (O4).
    #[error("{tornado} is a Tornado for the {role} on {origin}, which must go on from there")]
    StopsOnTornado { role: Role, origin: Square, tornado: Square },
    /// The unit would end where it began, under `+no-round-trip` (O7).
    #[error("the {role} on {origin} may not make a round trip under these rules")]
    RoundTrip { role: Role, origin: Square },
    /// The move would leave its own King in check from a unit on the Road (O9). Any other check is
    /// [`Reason::KingInCheck`].
    #[error(
        "it would leave the King in check from the {role} on {origin}, \
         by way of the Tornado on {tornado}"
    )]
    TornadoCheck { role: Role, origin: Square, tornado: Square },
    /// The square to be shifted is not Road (O10).
    #[error("{0} is not on the Road")]
    NotRoad(Square),
    /// The shift is not one King's step (O10).
    #[error("the Road shifts by one King's step, and {target} is not beside {origin}")]
    ShiftTooFar { origin: Square, target: Square },
    /// The shift's target is Road (O10).
    #[error("{0} is on the Road already")]
    AlreadyRoad(Square),
    /// A unit stands on the shift's origin or target (O10).
    #[error("the Road shifts only between empty squares, and {0} is occupied")]
    ShiftOccupied(Square),
    /// The side to move is in check (O10).
    #[error("the King is in check, and a shift never answers a check")]
    ShiftInCheck,
    /// The side to move is barred from shifting (O11).
    #[error("the Road rests after a shift, so {0} may not shift it this turn")]
    Resting(Color),
    /// The shift would leave the Road in pieces, under `+contiguous-road` (O12).
    #[error("the Road's squares would no longer be joined by King's steps")]
    BreaksRoad,
}

pub(crate) fn explain(position: &Position, attempt: Attempt<Position>) -> Option<Reason> {
    match attempt {
        Attempt::Unit { role, origin, target } => explain_move(position, role, origin, target),
        Attempt::Terrain { origin, target } => {
            explain_shift(position, origin, target).map(Reason::Rule)
        }
        _ => None,
    }
}

fn explain_move(position: &Position, role: Role, origin: Square, target: Square) -> Option<Reason> {
    let reaches = reach(position, role, origin).contains(target);
    if !reaches && position.tornadoes_from(origin).contains(target) {
        Some(Reason::Rule(Refusal::StopsOnTornado { role, origin, tornado: target }))
    } else if !reaches {
        // A bare square is put to every Pawn, but cannot be meant for one that is far from it.
        let is_meant = role != Role::Pawn || origin.distance(target) <= 2;
        let no_tornado = Reason::Rule(Refusal::NoTornado { role, origin, target });
        (position.road.contains(origin) && is_meant).then_some(no_tornado)
    } else if target == origin && !position.rules.has_round_trips() {
        Some(Reason::Rule(Refusal::RoundTrip { role, origin }))
    } else if position.board.ours().without(origin).contains(target) {
        Some(Reason::OwnUnit(target))
    } else {
        let board = position.board.after(origin, target, role).turned();
        let our_king = if role == Role::King { target } else { position.our_king };
        let exposed = Position { board, our_king, ..*position };
        Some(tornado_check(&exposed).map_or(Reason::KingInCheck, Reason::Rule))
    }
}

/// Where a unit could go if checks, and an officer's own side, were no obstacle.
fn reach(position: &Position, role: Role, origin: Square) -> Bitboard {
    let (side, occupied) = (position.side, position.occupied());
    let attacks = attacks::of(role, side, origin, occupied);
    if position.road.contains(origin) {
        position.our_traveller(role, side, origin).targets(Portable)
    } else if role == Role::Pawn {
        Bitboard::from(origin).forward(side).without(occupied) | (attacks & position.board.theirs())
    } else {
        attacks
    }
}

/// Names a Tornado, if the King is in check from the Road alone.
fn tornado_check(exposed: &Position) -> Option<Refusal> {
    let checkers = exposed.checkers();
    let origin =
        checkers.first().filter(|_| checkers.without(exposed.road.squares()).is_empty())?;
    let role = exposed.board.role_at(origin)?;
    let checker = exposed.their_traveller(role, !exposed.side, origin);
    let tornado = checker.tornadoes_to(exposed.our_king).first()?;
    Some(Refusal::TornadoCheck { role, origin, tornado })
}

fn explain_shift(position: &Position, origin: Square, target: Square) -> Option<Refusal> {
    let road = position.road;
    let in_the_way = position.occupied() & (Bitboard::from(origin) | target);
    if !road.contains(origin) {
        Some(Refusal::NotRoad(origin))
    } else if road.contains(target) {
        Some(Refusal::AlreadyRoad(target))
    } else if origin.distance(target) != 1 {
        Some(Refusal::ShiftTooFar { origin, target })
    } else if let Some(square) = in_the_way.first() {
        Some(Refusal::ShiftOccupied(square))
    } else if position.is_check() {
        Some(Refusal::ShiftInCheck)
    } else if position.we_are_barred {
        Some(Refusal::Resting(position.side))
    } else {
        let stays_joined = shift::targets(position.rules, road, origin).contains(target);
        (!stays_joined).then_some(Refusal::BreaksRoad)
    }
}
