//! The trait of all evaluations.

use std::sync::Arc;

use board_core::{Legal, Variant};

/// Says what positions are worth.
///
/// Only [`evaluate`](Self::evaluate) is needed. An evaluator that keeps state along the line being
/// searched is told of each step: [`reset`](Self::reset) at the root, and then [`push`](Self::push)
/// and [`pop`](Self::pop) around each move. A search may end in the middle of a line.
///
/// ```
/// use board_core::Variant;
/// use search::Evaluator;
///
/// /// Counts a Pawn for each square that a side holds, in any game.
/// #[derive(Clone)]
/// struct Headcount;
///
/// impl<V: Variant> Evaluator<V> for Headcount {
///     fn evaluate(&mut self, position: &V) -> i32 {
///         let count = |side| position.occupied_by(side).len() as i32;
///         100 * (count(position.side()) - count(!position.side()))
///     }
/// }
///
/// assert_eq!(Headcount.evaluate(&los_alamos::Position::default()), 0);
/// ```
pub trait Evaluator<V: Variant> {
    /// What the position at the end of the line is worth to the side to move, in centipawns.
    ///
    /// It must not depend on the way there, since the search remembers it. Beyond ±25,000 it is cut off.
    fn evaluate(&mut self, position: &V) -> i32;

    /// Begins a line at `root`.
    fn reset(&mut self, _root: &V) {}

    /// Extends the line to `next`: by a move, or with `None` by a pass, in which no unit moves.
    fn push(&mut self, _mv: Option<Legal<'_, V>>, _next: &V) {}

    /// Takes back the last [`push`](Self::push).
    fn pop(&mut self) {}

    /// What a kind counts for in an exchange, from 0 to 10,000 centipawns. The search orders and
    /// prunes captures by it. With `None` it uses its own value.
    fn piece_value(&self, _role: V::Role) -> Option<i32> {
        None
    }
}

/// Makes an evaluator for each thread of each search.
pub type NewEvaluator<V> = Arc<dyn Fn() -> Box<dyn Evaluator<V>> + Send + Sync>;

/// Gives each thread of each search a clone of `evaluator`.
pub fn cloning<V: Variant>(
    evaluator: impl Evaluator<V> + Clone + Send + Sync + 'static,
) -> NewEvaluator<V> {
    Arc::new(move || Box::new(evaluator.clone()))
}

/// A lead fades as the fifty-move draw comes near, so the side that has it makes progress.
#[inline(always)]
pub fn faded<V: Variant>(lead: i32, position: &V) -> i32 {
    let clock = if position.draws_by_rule() { position.counters().clock().min(100) } else { 0 };
    lead * (200 - clock as i32) / 200
}
