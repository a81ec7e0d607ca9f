//! Games as a reinforcement learner takes them: numbered moves, planes, and many games at a step.
//!
//! ```
//! use any_game::AnyGame;
//! use any_game::learning::{Batch, Status};
//!
//! let start = AnyGame::new("zero-relay".parse()?);
//! let mut batch = Batch::new(start.clone(), 2, 1).expect("the game goes on");
//! let action = batch.encoding().action(start.position().parse_move("Qc2")?).expect("it is this game's");
//! assert_eq!(batch.step(&[action; 2])?, [Status::Truncated; 2]);
//! batch.restart_finished();
//! assert_eq!(batch.games()[1], start);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod encoding;

pub use batch::{Batch, Status, StepError};
pub use board_core::Action;
pub use encoding::AnyEncoding;
