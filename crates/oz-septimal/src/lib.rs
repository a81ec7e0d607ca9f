//! Wizard of Oz Septimal Chess, by George Duke.
//!
//! It is chess on 7×7 with no Queen, and with a [`Road`] of three squares. A unit that stands on
//! the Road moves in two legs: onto any other unit, its **Tornado**, and off it again. Instead of
//! moving, a player may **shift** an empty square of the Road.
//!
//! # Play a game
//!
//! ```
//! use oz_septimal::{Color, Game, Position, Rules};
//!
//! let mut game = Game::new(Position::start(Rules::DEFAULT));
//! game.play_text("Ne3")?; // onto the Road
//! game.play_text("Yd4-d5")?; // a shift
//! assert_eq!(game.position().road().to_string(), "c4,d5,e3");
//! assert!(game.position().is_barred(Color::White));
//!
//! game.play_text("Nd4")?; // off the Road, by way of the Pawn on c2
//! assert_eq!(game.position().fen(), "rnbbknr/ppppppp/7/3N3/7/PPPPPPP/RNKBB1R b c4,d5,e3 - 3 2");
//! # Ok::<(), oz_septimal::MoveError>(())
//! ```
//!
//! # List moves, and their Tornadoes
//!
//! A move from the generator is [`Legal`], and plays with no check and no `Result`.
//!
//! ```
//! use oz_septimal::{Position, Square};
//!
//! // The Rook on d4 checks by rebounding from the Pawn behind it.
//! let position: Position = "3k3/7/7/3R3/7/3P3/K6 b c4,d4,e3 - 0 1".parse()?;
//! assert_eq!(position.checkers(), Square::D4.into());
//! // Any unit can be a Tornado, even a King.
//! assert!(position.tornadoes_from(Square::D4).into_iter().eq([Square::D2, Square::D7]));
//!
//! let mut answers: Vec<_> = position.legal_moves().iter().map(|mv| mv.san()).collect();
//! answers.sort();
//! assert_eq!(answers, ["Kc6", "Kc7", "Ke6", "Ke7"]);
//!
//! let next = position.parse_move("Kc7")?.play();
//! assert_eq!(next.tornadoes_for(next.parse_move("Rc2")?)?, Square::D2.into());
//! assert_eq!(Position::default().perft(4), 214_515);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Learn why a move is refused
//!
//! ```
//! use oz_septimal::{Game, MoveError, Reason, Refusal};
//!
//! let mut game = Game::default();
//! game.play_text("Ne3")?;
//! game.play_text("a5")?;
//! let error = game.play_text("Ng4").unwrap_err();
//! assert!(matches!(error, MoveError::Illegal { reason: Reason::Rule(Refusal::NoTornado { .. }), .. }));
//! assert_eq!(
//!     error.to_string(),
//!     "Ng4 is illegal: the Knight on e3 is on the Road, and no Tornado leads to g4"
//! );
//! # Ok::<(), MoveError>(())
//! ```
//!
//! # Choose a Road
//!
//! ```
//! use oz_septimal::{Position, Road, Rules};
//!
//! assert_eq!(Road::recommended().count(), 128);
//! let position = Position::start_with_road(Rules::CONTIGUOUS_ROAD, "c3,d4,e5".parse()?)?;
//! assert!(position.parse_move("Yc3-c4").is_ok());
//! assert!(position.parse_move("Yc3-b3").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Build a position
//!
//! ```
//! use oz_septimal::{Color, Outcome, Road, RoadState, Role, Rules, Setup, Square, UnitKind, Win};
//!
//! // A King on the Road cannot take the King beside it, and here has no way out.
//! let position = Setup::new(Rules::DEFAULT)
//!     .with_piece(Square::D3, Role::King.of(Color::White))
//!     .with_piece(Square::D4, Role::King.of(Color::Black))
//!     .with_state(RoadState::new(Road::DEFAULT))
//!     .with_side(Color::Black)
//!     .build()?;
//! assert_eq!(position.outcome(), Some(Outcome::Win(Color::White, Win::Checkmate)));
//! # Ok::<(), oz_septimal::PositionError>(())
//! ```
//!
//! # Features
//!
//! The crate is `no_std` with `alloc`. `serde` stores a [`Position`] or a [`Game`] by way of its
//! text forms, and `proptest` adds position strategies and the laws of a game to [`board_core`].
#![no_std]

mod check;
mod generator;
mod play;
mod position;
mod refusal;
mod road;
mod rules;
mod shift;
mod tornado;

pub use board_core;
#[doc(no_inline)]
pub use board_core::Role;
pub use position::Position;
pub use refusal::Refusal;
pub use road::{Road, RoadError};
pub use rules::Rules;
pub use shift::RoadState;

board_core::vocabulary!(Position { size: board_core::Size<7>, role: Role });
