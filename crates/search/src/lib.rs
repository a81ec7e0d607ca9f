//! The search behind the Heterodox engine. It knows no game, and asks all that it needs of
//! [`Variant`](board_core::Variant).
//!
//! To play a game, depend on `heterodox-engine`, which adds levels, each game's evaluation, matches
//! and training. Come here to put the parts together in another way.
//!
//! ```
//! use board_core::Game;
//! use search::alpha_beta::{self, Options, Profile};
//! use search::{DerivedEvaluator, Limits, Request, Score};
//! # use los_alamos::{Position, Rules};
//!
//! let game = Game::new("k5/6/K5/6/6/5R w - - 0 1".parse::<Position>()?);
//! let (limits, evaluator) = (Limits::NONE.with_depth(3), DerivedEvaluator::<Position>::new(Rules));
//! let options = Options {
//!     profile: &Profile::derived(&evaluator),
//!     evaluator: &search::cloning(evaluator),
//!     max_depth: u32::MAX,
//!     noise: 0,
//!     guards_reply: true,
//!     table_bytes: 1 << 20,
//! };
//! let analysis = alpha_beta::search(Request::new(&game, &limits, &mut |_| {}), options, &mut None);
//! assert_eq!(analysis.score(), Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod budget;
mod limits;
mod random;
mod request;
mod score;

pub mod alpha_beta;
mod evaluation;
pub mod network;
pub mod series;

pub use analysis::{Analysis, Line};
pub use budget::{Budget, OutOfBudget};
pub use evaluation::{DerivedEvaluator, Endings, Evaluator, NewEvaluator, cloning, faded};
pub use limits::{Limits, RaisedOnDrop, RootMoves, Stop};
pub use random::{Random, Seed, stable_name};
pub use request::{OnProgress, Request};
pub use score::{Bound, Score};
