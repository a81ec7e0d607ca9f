//! What a position is worth, without a search.

mod derived;
pub(crate) mod handcrafted;
pub(crate) mod network;

use board_core::{Legal, Variant};

pub use self::derived::DerivedEvaluator;
pub(crate) use self::derived::Survey;
pub(crate) use self::handcrafted::{Handcrafted, HandcraftedEvaluator};
pub use self::network::{Base, Network, NetworkError};

/// Says what positions are worth, for [`Engine::with_evaluator`](crate::Engine::with_evaluator).
///
/// Only [`evaluate`](Self::evaluate) is needed. An evaluator that keeps state along the line being
/// searched is told of each step: [`reset`](Self::reset) at the root, and then [`push`](Self::push)
/// and [`pop`](Self::pop) around each move. A search may end in the middle of a line.
///
/// ```
/// use board_core::Variant;
/// use engine::{Engine, Evaluator, Limits, Score};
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
/// let mut engine = Engine::new().with_evaluator::<oz_septimal::Position>(Headcount);
/// let analysis = engine.analyse(&oz_septimal::Game::default(), &Limits::NONE.with_depth(1))?;
/// assert_eq!(analysis.score(), Score::Centipawns(0));
/// # Ok::<(), engine::NoMove>(())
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

/// A lead fades as the fifty-move draw comes near, so the side that has it makes progress.
#[inline(always)]
fn faded<V: Variant>(lead: i32, position: &V) -> i32 {
    let clock = if V::DRAWS_BY_RULE { position.counters().clock().min(100) } else { 0 };
    lead * (200 - clock as i32) / 200
}
