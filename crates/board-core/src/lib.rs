//! Generic N×N bitboards, moves, notation and games for chess variants.
//!
//! To play one of the Heterodox games, depend on its crate alone; it re-exports this one. Come
//! here to build a game of your own, or to write code that works for any game.
//!
//! # Boards
//!
//! The size is a type, from [`Size<3>`] to [`Size<11>`]. A [`Bitboard`] is a set of [`Square`]s, and
//! [`attacks`] says what units reach.
//!
//! ```
//! use board_core::{attacks, Size, Square};
//!
//! let corner: Square<Size<11>> = "k11".parse()?;
//! let targets: Vec<_> = attacks::knight(corner).into_iter().map(|to| to.to_string()).collect();
//! assert_eq!(targets, ["j9", "i10"]);
//! # Ok::<(), board_core::ParseSquareError>(())
//! ```
//!
//! # Games
//!
//! A game implements [`Variant`] for its position type: a validation of a [`Setup`], a generator
//! that gives [`MoveSet`]s to a [`Sink`], and a way to play a [`Legal`] move. From those it gets
//! FEN, SAN, [`Key`]s, [`perft`] and [`Game`]. The `los_alamos` example is a whole game.
//!
//! ```
//! use board_core::{Game, Variant};
//!
//! /// The moves that mate at once, in any game.
//! fn mates<V: Variant>(game: &Game<V>) -> Vec<String> {
//!     let moves = game.position().legal_moves();
//!     let is_mate = |next: V| next.is_check() && !next.has_moves();
//!     moves.iter().filter(|mv| is_mate(mv.play())).map(|mv| mv.san()).collect()
//! }
//! ```
//!
//! The crate is `no_std` with `alloc`, and does no I/O.
#![no_std]

extern crate alloc;

pub mod attacks;
pub mod cpu;
#[cfg(feature = "proptest")]
pub mod laws;
#[cfg(feature = "proptest")]
pub mod strategies;

mod bitboard;
mod board;
mod castling;
mod color;
mod counters;
mod everyday;
mod excerpt;
mod fen;
mod game;
mod generator;
mod geometry;
mod moves;
mod notation;
mod outcome;
mod perft;
mod piece;
mod position_error;
mod rights;
#[cfg(feature = "serde")]
mod saved;
mod setup;
mod square;
mod variant;
mod variant_string;
mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::{Castle, CastlingRights, Wing};
pub use color::{ByColor, Color};
pub use counters::Counters;
pub use excerpt::excerpt;
pub use fen::{State, StateFields};
pub use game::{Game, GameError, SeriesError};
pub use geometry::{Geometry, Size};
pub use moves::{IntoMoves, Legal, LegalMoves, Move, MoveKind, MoveSet, Sink};
pub use notation::{Attempt, CheckMark, MoveError, PawnStyle, Reason, WrittenMove};
pub use outcome::{Draw, Outcome, Win};
pub use perft::perft;
pub use piece::{Piece, Role, UnitKind};
pub use position_error::{FenField, PositionError};
pub use rights::Rights;
pub use setup::Setup;
pub use square::{File, ParseSquareError, Rank, Square, Step};
pub use variant::Variant;
pub use variant_string::{RuleSet, RulesError, Term, VariantString};
pub use zobrist::Key;

/// What this crate's macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use alloc::string::String;

    #[cfg(feature = "serde")]
    pub use serde;

    pub use crate::fen::Fen;
    pub use crate::generator::{any, count, fill};
    #[cfg(feature = "serde")]
    pub use crate::saved::{load, save};
}
