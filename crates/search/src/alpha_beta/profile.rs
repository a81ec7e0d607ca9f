//! What the search is told of a game besides its rules.

use board_core::{Bitboard, ByColor, Rank, UnitKind, Variant};

use crate::{DerivedEvaluator, Evaluator};

/// What the alpha-beta search is told of a game besides its rules.
#[derive(Clone, Debug)]
pub struct Profile<V: Variant> {
    pub(super) values: PieceValues,
    /// Where each side's promotions end.
    pub(super) promotion_zones: ByColor<Bitboard<V::Size>>,
    /// Whether [`Variant::outcome`] must be asked at each node, since it may not be the orthodox one.
    pub(super) may_have_own_endings: bool,
}

impl<V: Variant> Profile<V> {
    /// The profile of any game, from what an evaluator saw of it.
    pub fn derived(evaluator: &DerivedEvaluator<V>) -> Self {
        let values = PieceValues::new(|role| evaluator.piece_value(role).unwrap_or(0));
        Self { values, promotion_zones: evaluator.promotion_zones(), may_have_own_endings: true }
    }

    /// The profile of a game that promotes on the last rank and ends only as orthodox chess does.
    /// `value` is what a kind counts for in an exchange, in centipawns.
    pub fn orthodox(value: impl Fn(V::Role) -> i32) -> Self {
        let promotion_zones = ByColor::from_fn(|side| Rank::LAST.for_side(side).into());
        Self { values: PieceValues::new(value), promotion_zones, may_have_own_endings: false }
    }

    /// The same, with whatever piece values this evaluator gives.
    #[must_use]
    pub fn valued_by(self, evaluator: &dyn Evaluator<V>) -> Self {
        let value = |role| evaluator.piece_value(role).unwrap_or(self.values.of(role));
        Self { values: PieceValues::new(value), ..self }
    }
}

/// What each kind counts for in an exchange, in centipawns.
#[derive(Clone, Copy, Debug)]
pub(super) struct PieceValues([i16; Self::KINDS]);

impl PieceValues {
    /// More than a game can have.
    const KINDS: usize = 128;
    /// Sums of such values stay far from overflow.
    const MAX: i32 = 10_000;

    pub(super) fn new<R: UnitKind>(value: impl Fn(R) -> i32) -> Self {
        Self(std::array::from_fn(|index| {
            R::from_index(index).map_or(0, &value).clamp(0, Self::MAX) as i16
        }))
    }

    #[inline(always)]
    pub(super) fn of(&self, role: impl UnitKind) -> i32 {
        self.0[role.index() % Self::KINDS].into()
    }
}
