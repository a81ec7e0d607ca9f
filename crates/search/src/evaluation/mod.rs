//! What a position is worth, without a search.

mod derived;
mod endings;
mod evaluator;
mod observations;

pub use self::derived::DerivedEvaluator;
pub use self::endings::Endings;
pub use self::evaluator::{Evaluator, NewEvaluator, cloning, faded};
