//! Chess variants from a few lines of text.
//!
//! A definition is a section of Fairy-Stockfish's `variants.ini`: a board up to 11×11, pieces in
//! Betza's notation, and the ways to win. A few more keys give it crowds, relay, a Road or series.
//! It is compiled into tables once, and then played as any other Heterodox game is.
//!
//! # Define a game, and play it
//!
//! ```
//! use fairy::{Game, Position, Small, Variant};
//!
//! let rules = "
//!     [camel-relay:zero-relay]
//!     customPiece1 = l:L
//!     startFen = rlbqkblr/pppppppp/8/8/8/8/PPPPPPPP/RLBQKBLR w KQkq - 0 1
//!     promotionPieceTypes = lbrq
//!     series = scottish";
//! let mut game = Game::new(Position::<Small>::start(rules.parse()?));
//! game.play_text("Lc4")?;
//! game.play_series(["Qd7", "Pg4"])?; // The Queen joins a Pawn, which then moves as a Queen.
//! assert_eq!(game.position().plies_left(), 3);
//!
//! let error = game.play_text("Lc5").unwrap_err();
//! assert_eq!(error.to_string(), "Lc5 is illegal: no White Camel can go to c5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Choose a size
//!
//! A [`Position`] is [`Small`], for boards up to 8×8, or [`Large`], for any. Where the board is not
//! known beforehand, parse [`Rules`], which say which size they need. The [shipped](SHIPPED)
//! definitions parse by name.
//!
//! ```
//! use fairy::{Position, Rules};
//!
//! fn perft(name: &str, depth: u8) -> Result<u64, fairy::RulesError> {
//!     Ok(match name.parse()? {
//!         Rules::Small(rules) => Position::start(rules).perft(depth),
//!         Rules::Large(rules) => Position::start(rules).perft(depth),
//!     })
//! }
//! assert_eq!((perft("Chess960", 3)?, perft("capablanca", 3)?), (8902, 25_228));
//! # Ok::<(), fairy::RulesError>(())
//! ```
//!
//! # Learn what is wrong with a definition
//!
//! ```
//! let error = fairy::Rules::from_definition("[mine:chess]\nmustCaptrue = true").unwrap_err();
//! assert_eq!((error.line(), error.key()), (2, Some("mustCaptrue")));
//! assert_eq!(
//!     error.to_string(),
//!     "line 2: mustCaptrue: there is no such key; did you mean mustCapture?"
//! );
//! ```
//!
//! A [`Catalogue`] reads a whole file, and gives each section's rules or error.
//!
//! # Send a game, or describe it
//!
//! Rules display as one line that holds all that is needed to play them, with no name to look up.
//!
//! ```
//! let rules: fairy::Rules = "[hill:gardner]\nflagPiece = k\nflagRegion = c3".parse()?;
//! assert_eq!(rules.to_string().parse(), Ok(rules.clone()));
//! assert!(rules.to_words().contains(&"A side wins when its King reaches c3.".into()));
//!
//! let knight = rules.kinds().iter().find(|kind| kind.name() == "Knight").unwrap();
//! assert_eq!(knight.description(), "It leaps two squares one way and one the other.");
//! # Ok::<(), fairy::RulesError>(())
//! ```
//!
//! The manual's page on definitions lists the keys, the rulings and the [`limits`]. The feature
//! `serde` saves rules, positions and games. The crate is `no_std` with `alloc`, and does no I/O.
#![no_std]

extern crate alloc;

mod definition;
mod game;
mod role;
mod size;
mod tables;

pub use board_core;
#[doc(no_inline)]
pub use board_core::{
    Bitboard, ByColor, Color, Counters, Draw, File, GameError, MoveKind, Outcome, Rank, RulesError,
    Square, UnitKind, Variant, Win,
};

pub use crate::definition::shipped::SHIPPED;
pub use crate::definition::{
    Betza, BetzaError, Cause, Definition, DefinitionError, Kind, Series, limits,
};
pub use crate::game::{
    BoardSize, Catalogue, Flaw, Pattern, Position, Refusal, Rules, RulesOn, Section, State,
};
pub use crate::role::Role;
pub use crate::size::{Large, Small};

/// A unit: a kind with a colour.
pub type Piece = board_core::Piece<Role>;
/// A move as plain data. Playing one is checked.
pub type Move<G> = board_core::Move<Position<G>>;
/// A move that is known to be legal in the position that it borrows.
pub type Legal<'p, G> = board_core::Legal<'p, Position<G>>;
/// The legal moves of a position.
pub type LegalMoves<'p, G> = board_core::LegalMoves<'p, Position<G>>;
/// A position with its history: undo, repetition and endings.
pub type Game<G> = board_core::Game<Position<G>>;
/// A position as unchecked data, to build piece by piece.
pub type Setup<G> = board_core::Setup<Position<G>>;
/// Why a FEN or a set-up is not a position.
pub type PositionError<G> = board_core::PositionError<Position<G>>;
/// Why a move was refused.
pub type MoveError<G> = board_core::MoveError<Position<G>>;
/// Why a move is illegal.
pub type Reason<G> = board_core::Reason<Position<G>>;
