//! What the search is told of a game besides its rules.

use board_core::{Bitboard, ByColor, Color, Key, Legal, Rank, RuleSet, Square, UnitKind, Variant};

use super::value::Value;
use crate::{DerivedEvaluator, Evaluator};

/// What the alpha-beta search is told of a game besides its rules.
#[derive(Clone, Debug)]
pub struct Profile<V: Variant> {
    pub(super) values: PieceValues<V>,
    /// Where each side's promotions end.
    pub(super) promotion_zones: ByColor<Bitboard<V::Size>>,
    /// Keeps apart what the table holds for different games and rules.
    pub(super) rules_key: Key,
}

impl<V: Variant> Profile<V> {
    /// The profile of any game, from what an evaluator saw of it.
    pub fn derived(evaluator: &DerivedEvaluator<V>) -> Self {
        let value = |role| evaluator.piece_value(role).unwrap_or(0);
        Self { promotion_zones: evaluator.promotion_zones(), ..Self::new(evaluator.rules(), value) }
    }

    /// The profile of a game that promotes on the last rank. `value` is what a kind counts for in an
    /// exchange, in centipawns.
    pub fn new(rules: &V::Rules, value: impl Fn(V::Role) -> i32) -> Self {
        Self {
            values: PieceValues::new(rules, value),
            promotion_zones: ByColor::from_fn(|side| Rank::LAST.for_side(side).into()),
            rules_key: Key::feature(&rules.stable_id()),
        }
    }

    /// The same, with whatever piece values this evaluator gives.
    #[must_use]
    pub fn valued_by(self, rules: &V::Rules, evaluator: &dyn Evaluator<V>) -> Self {
        let value = |role| evaluator.piece_value(role).unwrap_or(self.values.of(role));
        Self { values: PieceValues::new(rules, value), ..self }
    }

    /// What a kind counts for in an exchange, in centipawns.
    pub fn value(&self, role: V::Role) -> i32 {
        self.values.of(role)
    }

    /// Where each side's promotions end.
    pub fn promotion_zones(&self) -> ByColor<Bitboard<V::Size>> {
        self.promotion_zones
    }

    /// The squares on which the side to move may capture or promote.
    #[inline(always)]
    pub(super) fn noisy_targets(&self, position: &V) -> Bitboard<V::Size> {
        position.occupied_by(!position.side()) | self.promotion_zones[position.side()]
    }
}

/// More kinds than a game can have.
const KINDS: usize = 128;

/// What each kind counts for in an exchange, in centipawns.
#[derive(Clone, Debug)]
pub(super) struct PieceValues<V: Variant> {
    by_index: [i16; KINDS],
    /// The kinds in play, in the order in which they recapture: the cheapest first, the King last.
    in_order: Vec<V::Role>,
}

impl<V: Variant> PieceValues<V> {
    /// Sums of such values stay far from overflow.
    pub(super) const MAX: Value = 10_000;

    pub(super) fn new(rules: &V::Rules, value: impl Fn(V::Role) -> Value) -> Self {
        let by_index = std::array::from_fn(|index| {
            V::Role::from_index(index).map_or(0, &value).clamp(0, Self::MAX) as i16
        });
        let mut in_order: Vec<_> = V::kinds(rules).collect();
        // A kind that cannot be captured has no value.
        in_order.sort_by_key(|&role| (value(role) <= 0, value(role)));
        Self { by_index, in_order }
    }

    #[inline(always)]
    pub(super) fn of(&self, role: V::Role) -> Value {
        self.by_index[role.index() % KINDS].into()
    }

    #[inline(always)]
    pub(super) fn mover(&self, mv: Legal<'_, V>) -> Value {
        mv.role().map_or(0, |role| self.of(role))
    }

    /// The worth of the unit that the move puts on its target.
    #[inline(always)]
    pub(super) fn stake(&self, mv: Legal<'_, V>) -> Value {
        mv.promotion().or(mv.role()).map_or(0, |role| self.of(role))
    }

    /// The worth of the friends that the move joins on its target.
    #[inline(always)]
    pub(super) fn joined(&self, mv: Legal<'_, V>) -> Value {
        let position = mv.position();
        if !position.occupied_by(position.side()).contains(mv.target()) {
            return 0;
        }
        position.pieces_at(mv.target()).map(|unit| self.of(unit.role())).sum()
    }

    /// The material that a move wins at once: all that it captures, and a promotion's gain.
    #[inline(always)]
    pub(super) fn gain(&self, mv: Legal<'_, V>) -> Value {
        let mut gain = mv.promotion().map_or(0, |role| self.of(role) - self.mover(mv));
        if mv.is_capture() {
            gain += mv.sum_of_captured(|(_, unit)| self.of(unit.role()));
        }
        gain
    }

    /// The square and the value of the first unit to recapture, among a side's `squares`.
    #[inline(always)]
    pub(super) fn cheapest(
        &self,
        position: &V,
        side: Color,
        squares: Bitboard<V::Size>,
    ) -> Option<(Square<V::Size>, Value)> {
        if squares.is_empty() {
            return None;
        }
        self.in_order.iter().find_map(|&role| {
            Some(((position.squares_of(role.of(side)) & squares).first()?, self.of(role)))
        })
    }
}
