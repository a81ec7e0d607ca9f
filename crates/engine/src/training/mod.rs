//! Learning a [`Network`](crate::Network) for any game.
//!
//! [`SelfPlay`] plays games, a [`Dataset`] keeps their quiet positions, and a [`Trainer`] fits a
//! network to those. Each step is repeatable, and can be saved as bytes and taken up again.
//!
//! ```
//! use engine::Engine;
//! use engine::training::{Dataset, SelfPlay, Trainer};
//! use oz_septimal::{Position, Rules};
//!
//! // A network that is worth having takes some thousands of games, at the default nodes.
//! let self_play = SelfPlay::<Position>::new(Rules::DEFAULT)?.with_nodes(20);
//! let dataset: Dataset<_> = (0..25).map(|number| self_play.play(number)).collect();
//! let network = Trainer::new(&dataset)?.with_epochs(2).run();
//! let engine = Engine::new().with_network(network);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dataset;
mod games;
#[doc(hidden)]
pub mod general;
mod label;
mod layout;
mod model;
mod optimiser;
mod self_play;
mod series;
mod trainer;
mod weights;

pub use dataset::{Dataset, HELD_OUT_EVERY};
pub use games::{GameReader, GamesError, ScoredGame, is_header_cut_short};
pub use self_play::SelfPlay;
pub use trainer::{CHECKPOINT_MAGIC, OtherCheckpoint, TooFewGames, Trainer};
