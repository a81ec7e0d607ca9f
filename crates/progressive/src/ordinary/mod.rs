//! Scottish and Italian Progressive Chess, in which a player moves only their own colour.
//!
//! White makes one move, Black two, White three, and so on. In the Scottish game a check ends its
//! series. In the Italian game only the last move of a series may give one.
//!
//! ```
//! use progressive::ordinary::{Color, Game, Position, Rules};
//!
//! let mut game = Game::new(Position::start(Rules::SCOTTISH));
//! game.play_series(["e4"])?;
//! game.play_series(["Nc6", "d5"])?;
//! game.play_series(["Qg4", "Qxc8", "Qxd8+"])?;
//! game.play_series(["Kxd8", "dxe4", "Nd4", "Nxc2+"])?;
//!
//! let position = game.position();
//! assert_eq!((position.side(), position.series().plies_left()), (Color::White, 5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The two differ in what a check does:
//!
//! ```
//! use progressive::ordinary::{Color, Position, Rules};
//!
//! let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 3";
//! let scottish = Position::from_fen(Rules::SCOTTISH, fen)?;
//! assert_eq!(scottish.parse_move("Ra8+")?.play().side(), Color::Black);
//!
//! let error = Position::from_fen(Rules::ITALIAN, fen)?.parse_move("Ra8+").unwrap_err();
//! assert_eq!(error.to_string(), "Ra8+ is illegal: only the last move of a series may give check");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checks;
mod play;
mod position;
mod refusal;
mod rights;
mod rules;
mod validation;

pub use position::Position;
pub use refusal::Refusal;
pub use rights::Rights;
pub use rules::Rules;
pub use validation::Flaw;

pub use crate::Series;
#[doc(no_inline)]
pub use crate::{CastlingRights, Role, Wing};

board_core::vocabulary!(Position { size: board_core::Size<8>, role: Role });

/// Why a whole series was refused.
pub type SeriesError = board_core::SeriesError<Position>;
