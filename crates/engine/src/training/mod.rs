//! Games for an evaluation to learn from.
//!
//! [`SelfPlay`] plays them, and each [`ScoredGame`] keeps what the search thought of its positions.
//!
//! ```
//! use engine::training::{GameReader, SelfPlay};
//! use oz_septimal::{Position, Rules};
//!
//! let self_play = SelfPlay::<Position>::new(Rules::DEFAULT)?.with_nodes(50);
//! let mut file = self_play.header();
//! let game = self_play.play(0);
//! game.write(&mut file);
//! assert_eq!(GameReader::new(&file)?.next(), Some(Ok(game)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod games;
mod self_play;

pub use games::{GameReader, GamesError, ScoredGame};
pub use self_play::{PlayedInSeries, SelfPlay};
