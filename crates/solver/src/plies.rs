//! Who plays which of a mate's plies.

use board_core::{ByColor, Color, OrthodoxMoves};

/// The colour that plays the last of `plies` plies.
pub(crate) fn last_mover<V: OrthodoxMoves>(position: &V, plies: u32) -> Color {
    let is_other = V::SIDES_ALTERNATE && plies.is_multiple_of(2);
    if is_other { !position.side() } else { position.side() }
}

/// How many of `plies` plies each colour plays, when `side` plays the first.
#[inline]
pub(crate) fn plies_by_color<V: OrthodoxMoves>(side: Color, plies: u32) -> ByColor<u8> {
    let others = if V::SIDES_ALTERNATE { plies / 2 } else { 0 };
    ByColor::from_fn(|color| if color == side { plies - others } else { others } as u8)
}

/// The lengths up to `plies` that a mate by `attacker` can have, shortest first.
pub fn mate_lengths<V: OrthodoxMoves>(
    position: &V,
    attacker: Color,
    plies: u32,
) -> impl Iterator<Item = u32> + use<V> {
    let (position, fewest) =
        (*position, if position.is_italian() { position.plies_left() } else { 1 });
    (fewest..=plies).filter(move |&length| last_mover(&position, length) == attacker)
}
