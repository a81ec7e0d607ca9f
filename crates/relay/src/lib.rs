//! Zero Relay Chess and its family, by Ralph Betza, after Mannis Charosh's Relay Chess.
//!
//! Units of one side may share a square. Such a **crowd** is captured whole, and each unit in it
//! may borrow the power of any **officer** there: any unit but a King or a Pawn. In the wild games
//! an officer also lends to the units that it guards. There are fifteen named [`Rules`], and each
//! can be played between any two of six [armies](Army).
//!
//! # Play a game
//!
//! ```
//! use relay::{Game, Position, Rules};
//!
//! let mut game = Game::new(Position::start(Rules::PURE));
//! game.play_text("Qd1-c2")?; // The Queen joins a Pawn,
//! game.play_text("Nc6")?;
//! game.play_text("Pxh7")?; // which then moves as a Queen.
//! assert_eq!(
//!     game.position().fen(),
//!     "r1bqkbnr/pppppppP/2n5/8/8/8/PPQPPPPP/RNB1KBNR b KQkq - 0 2"
//! );
//! # Ok::<(), relay::MoveError>(())
//! ```
//!
//! # List moves
//!
//! A move from the generator is [`Legal`], and plays with no check and no `Result`.
//!
//! ```
//! use relay::Position;
//!
//! let position: Position = "4k3/8/8/8/8/8/(NP)7/7K w - - 0 1".parse()?;
//! let moves = position.legal_moves();
//! let borrowed = moves.iter().filter(|&mv| position.is_borrowed(mv) == Ok(true));
//! assert_eq!(borrowed.map(|mv| mv.san()).collect::<Vec<_>>(), ["Pc3", "Pb4"]);
//! assert_eq!(Position::default().perft(3), 72_511);
//! # Ok::<(), relay::PositionError>(())
//! ```
//!
//! # Learn why a move is refused
//!
//! ```
//! use relay::{Game, MoveError, Reason, Refusal};
//!
//! let mut game = Game::default();
//! game.play_text("Qc2")?;
//! game.play_text("Nc6")?;
//! let error = game.play_text("Pxh7").unwrap_err();
//! assert!(matches!(error, MoveError::Illegal { reason: Reason::Rule(Refusal::LonePawn), .. }));
//! assert_eq!(
//!     error.to_string(),
//!     "Pxh7 is illegal: a Pawn may not take a lone Pawn with a borrowed power"
//! );
//! # Ok::<(), MoveError>(())
//! ```
//!
//! # Choose rules and armies
//!
//! ```
//! use relay::{Army, Color, Position, Role, Rules};
//!
//! let rules: Rules = "wild-zero-relay+white=rookies".parse()?;
//! assert_eq!(rules, Rules::WILD.with_armies(Army::Rookies, Army::Fide));
//! assert!(Position::start(rules).fen().contains("/STUCKUTS w"));
//!
//! let [corner, ..] = rules.army(Color::White).officers();
//! assert_eq!(corner, Role::ShortRook);
//! assert_eq!(corner.description(), "Slides as a Rook, up to four squares.");
//! # Ok::<(), relay::RulesError>(())
//! ```
//!
//! # Build a position, and ask who lends
//!
//! ```
//! use relay::{Color, Role, Rules, Setup, Square, UnitKind};
//!
//! let position = Setup::new(Rules::DEFAULT)
//!     .with_piece(Square::E1, Role::King.of(Color::White))
//!     .with_piece(Square::A1, Role::Rook.of(Color::White))
//!     .with_piece(Square::A1, Role::Knight.of(Color::White))
//!     .with_piece(Square::A8, Role::Bishop.of(Color::Black))
//!     .with_piece(Square::H7, Role::King.of(Color::Black))
//!     .build()?;
//! assert_eq!(position.fen(), "b7/7k/8/8/8/8/8/(NR)3K3 w - - 0 1");
//! assert_eq!(position.crowds(), Square::A1.into());
//!
//! let mv = position.parse_move("Nxa8")?;
//! let lenders: Vec<_> = position.lenders_for(mv)?.collect();
//! assert_eq!(lenders, [(Square::A1, Role::Rook.of(Color::White))]);
//! let taken: Vec<_> = mv.captured().collect();
//! assert_eq!(taken, [(Square::A8, Role::Bishop.of(Color::Black))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! The crate is `no_std` with `alloc`. `serde` stores a [`Position`] or a [`Game`] by way of its
//! text forms, and `proptest` adds position strategies and the laws of a game to [`board_core`].
#![no_std]

extern crate alloc;

mod army;
mod balance;
mod board;
mod candidate;
mod castling;
mod check;
mod generator;
mod lending;
mod mildew;
mod officers;
mod pawn;
mod play;
mod position;
mod power;
mod refusal;
mod rights;
mod role;
mod roster;
mod rules;
mod twins;
mod validation;
mod variant_string;

pub use army::Army;
pub use board_core;
#[doc(no_inline)]
pub use board_core::{CastlingRights, Wing};
pub use mildew::Mildew;
pub use position::Position;
pub use refusal::Refusal;
pub use rights::Rights;
pub use role::Role;
pub use rules::{Captures, Rules, RulesBuilder};
pub use validation::Flaw;

board_core::vocabulary!(Position { size: board_core::Size<8>, role: Role });
