//! Progressive Orthodox Chess, by Edward Jackman, and again by Bill Taylor and João Pedro Neto.
//!
//! The moves are those of orthodox chess, and the colours alternate as usual. But the players take
//! ever longer turns: series *n* has *n* plies, and its **player** chooses the moves of both
//! **sides**. Whoever's King is mated loses.
//!
//! # Play a game
//!
//! ```
//! use progressive::{Color, Game, Outcome, Position, Rules, Win};
//!
//! let mut game = Game::new(Position::start(Rules::DEFAULT));
//! game.play_text("b3")?;
//! game.play_series(["e5", "c3"])?;
//! game.play_series(["Ba3", "Bxa3", "f6"])?;
//!
//! // The Black player has four plies, and begins them with a White piece.
//! let position = game.position();
//! assert_eq!((position.player(), position.side()), (Color::Black, Color::White));
//! assert_eq!(position.series().plies_left(), 4);
//!
//! // A series is played whole, or not at all.
//! assert!(game.play_series(["f4", "f5"]).is_err());
//! game.play_series(["f4", "f5", "g4", "Qh4#"])?;
//! assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black, Win::Checkmate)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # List moves
//!
//! A move from the generator is [`Legal`], and plays with no check and no `Result`.
//!
//! ```
//! use progressive::Position;
//!
//! let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1".parse()?;
//! let checks = position.legal_moves().into_iter().filter(|mv| mv.play().is_check());
//! assert_eq!(checks.map(|mv| mv.san()).collect::<Vec<_>>(), ["Ra8#"]);
//! assert_eq!(Position::default().perft(4), 197_281);
//! # Ok::<(), progressive::PositionError>(())
//! ```
//!
//! # Learn why a move is refused
//!
//! ```
//! use progressive::{MoveError, Position, Reason};
//!
//! let position: Position = "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1".parse()?;
//! let error = position.parse_move("Nc3").unwrap_err();
//! assert!(matches!(error, MoveError::Illegal { reason: Reason::KingInCheck, .. }));
//! assert_eq!(error.to_string(), "Nc3 is illegal: it would leave the King in check");
//! # Ok::<(), progressive::PositionError>(())
//! ```
//!
//! # Build a position
//!
//! ```
//! use progressive::{Color, Role, Rules, Setup, Square, UnitKind};
//!
//! let position = Setup::new(Rules::DEFAULT)
//!     .with_piece(Square::E1, Role::King.of(Color::White))
//!     .with_piece(Square::A1, Role::Rook.of(Color::White))
//!     .with_piece(Square::A8, Role::Knight.of(Color::Black))
//!     .with_piece(Square::H7, Role::King.of(Color::Black))
//!     .build()?;
//! assert_eq!(position.fen(), "n7/7k/8/8/8/8/8/R3K3 w - - 0 1");
//!
//! let taken: Vec<_> = position.parse_move("Rxa8")?.captured().collect();
//! assert_eq!(taken, [(Square::A8, Role::Knight.of(Color::Black))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Scottish and Italian
//!
//! The older games, in which a player moves only their own colour, are in [`ordinary`].
//!
//! # Features
//!
//! The crate is `no_std` with `alloc`. `serde` stores a [`Position`] or a [`Game`] by way of its
//! text forms, and `proptest` adds position strategies and the laws of a game to [`board_core`].
#![no_std]

pub mod ordinary;

mod en_passant;
mod generator;
mod play;
mod position;
mod refusal;
mod rules;
mod series;
mod threats;

pub use board_core;
#[doc(no_inline)]
pub use board_core::{CastlingRights, Role, Wing};
pub use position::Position;
pub use rules::Rules;
pub use series::Series;

board_core::vocabulary!(Position { size: board_core::Size<8>, role: Role });

type Board = board_core::Board<board_core::Size<8>>;

/// Castling rights and the en passant square.
pub type Rights = board_core::Rights<board_core::Size<8>>;
/// Why a whole series was refused.
pub type SeriesError = board_core::SeriesError<Position>;
