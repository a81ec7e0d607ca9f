//! Who plays which ply of a line that one solver chooses, and how the line ends.

use board_core::{ByColor, Color, Legal, OrthodoxMoves, Variant};

use crate::stipulation::Aim;

/// What the planner is asked for, apart from a position and a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub order: Order,
    pub aim: Aim,
}

impl Task {
    /// A mate in the game's own order of moves.
    pub(crate) const MATE: Self = Self { order: Order::Game, aim: Aim::Mate };

    /// Whether the side to move suffers the aim.
    #[inline]
    pub(crate) fn is_done(self, position: &impl OrthodoxMoves) -> bool {
        position.is_check() == (self.aim == Aim::Mate) && !position.has_moves()
    }
}

/// The order in which the colours move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Order {
    /// The game's own: by turns, or one colour for as long as its series lasts.
    Game,
    /// One colour plays every ply, and only the last may give check.
    Series,
    /// Such a series, and then one ply by the other colour.
    SeriesAndReply,
}

impl Order {
    /// Whether the other colour passes its turn when this many plies are left.
    #[inline]
    pub(crate) fn has_pass(self, plies: u32) -> bool {
        self == Self::Series || (self == Self::SeriesAndReply && plies > 1)
    }

    /// The position from which `plies` more plies follow a move, unless the move has cut the line short.
    #[inline]
    pub(crate) fn after<V: Variant>(self, mv: Legal<'_, V>, plies: u32) -> Option<V> {
        let next = mv.play();
        if self.has_pass(plies) {
            return next.pass();
        }
        (next.sides_alternate() || next.side() == mv.position().side()).then_some(next)
    }

    /// The colour that plays the first of the `plies` plies which follow a move by `side`.
    #[inline]
    pub(crate) fn side_after<V: OrthodoxMoves>(self, side: Color, plies: u32) -> Color {
        if V::SIDES_ALTERNATE && !self.has_pass(plies) { !side } else { side }
    }

    /// The colour that plays the last of `plies` plies.
    pub(crate) fn last_mover(self, position: &impl Variant, plies: u32) -> Color {
        let is_other = match self {
            Self::Game => position.sides_alternate() && plies.is_multiple_of(2),
            Self::Series => false,
            Self::SeriesAndReply => plies > 1,
        };
        if is_other { !position.side() } else { position.side() }
    }

    /// How many of `plies` plies each colour plays, when `side` plays the first.
    #[inline]
    pub(crate) fn plies_by_color<V: OrthodoxMoves>(self, side: Color, plies: u32) -> ByColor<u8> {
        let others = match self {
            Self::Game if V::SIDES_ALTERNATE => plies / 2,
            Self::SeriesAndReply => u32::from(plies > 1),
            _ => 0,
        };
        ByColor::from_fn(|color| if color == side { plies - others } else { others } as u8)
    }
}

/// The lengths up to `plies` that a mate by `attacker` can have, shortest first.
pub fn mate_lengths<V: OrthodoxMoves>(
    position: &V,
    attacker: Color,
    plies: u32,
) -> impl Iterator<Item = u32> + use<V> {
    let (position, fewest) =
        (*position, if position.is_italian() { position.plies_left() } else { 1 });
    (fewest..=plies).filter(move |&length| Order::Game.last_mover(&position, length) == attacker)
}
