//! What is quicker with orthodox units than in a game that is known only by its generator.

use std::fmt;

use board_core::{Legal, MoveKind, OrthodoxMoves, Role, UnitKind, Variant, attacks};
use search::OutOfBudget;

use crate::board::Bitboard;
use crate::order::Task;
use crate::playout::Query;
use crate::prover::{NodeLimit, Prover, Wanted};
use crate::table::TableKey;
use crate::worker::Found;

type EachMate<V> =
    fn(&mut Prover, Query<'_, V>, Wanted, NodeLimit<'_>, Found<'_, V>) -> Result<(), OutOfBudget>;

/// Functions of an orthodox game, in a form that code for any game can hold.
pub(crate) struct Shortcuts<V: Variant> {
    /// The key of a position in the search that has this number.
    pub key: fn(&V, u64) -> TableKey,
    /// Whether the side to move can mate at once.
    pub has_mate: fn(&V) -> bool,
    pub is_italian: fn(&V) -> bool,
    /// The planner's search.
    pub each_mate: EachMate<V>,
}

impl<V: OrthodoxMoves> Shortcuts<V> {
    pub(crate) fn new() -> Self {
        Self {
            key: |position, search| TableKey::new(position, Task::MATE, 0, search),
            has_mate,
            is_italian: V::is_italian,
            each_mate: Prover::each_mate,
        }
    }
}

/// Plays only the moves that may give check.
fn has_mate<V: OrthodoxMoves>(position: &V) -> bool {
    let (side, occupied) = (position.side(), position.occupied());
    let Some(king) = position.kings(!side).first() else { return false };
    let ours = |role: Role| position.squares_of(role.of(side));
    let (diagonal, orthogonal) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    let checks = |role| match role {
        Role::Pawn => attacks::pawn(!side, king),
        Role::Knight => attacks::knight(king),
        Role::Bishop => diagonal,
        Role::Rook => orthogonal,
        Role::Queen => diagonal | orthogonal,
        Role::King => Bitboard::EMPTY,
    };
    let sliders = (attacks::bishop_rays(king) & (ours(Role::Bishop) | ours(Role::Queen)))
        | (attacks::rook_rays(king) & (ours(Role::Rook) | ours(Role::Queen)));
    let screens = sliders.into_iter().map(|slider| attacks::between(slider, king) & occupied);
    let screens: Bitboard = screens.filter(|between| !between.several()).collect();
    let may_check = |mv: Legal<'_, V>| {
        mv.role().is_some_and(|role| checks(role).contains(mv.target()))
            || screens.contains(mv.origin())
            || !matches!(mv.kind(), MoveKind::Plain | MoveKind::DoubleStep)
    };
    position.legal_moves().iter().any(|mv| may_check(mv) && Task::MATE.is_done(&mv.play()))
}

impl<V: Variant> Clone for Shortcuts<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V: Variant> Copy for Shortcuts<V> {}

/// A game has only one set.
impl<V: Variant> PartialEq for Shortcuts<V> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<V: Variant> Eq for Shortcuts<V> {}

impl<V: Variant> fmt::Debug for Shortcuts<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Shortcuts")
    }
}
