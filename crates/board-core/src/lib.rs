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
//! The examples on the methods play that game, as the crate `los_alamos`. It is chess on 6×6 with no
//! Bishops, from `rnqknr/pppppp/6/6/PPPPPP/RNQKNR`. Any other game's `Position` works alike.
//!
//! The crate is `no_std` with `alloc`, and does no I/O.
#![no_std]

extern crate alloc;

// The floors, from the ground up. Each imports only from those below it, and from these two.
mod excerpt;
mod variant;

mod board;

pub mod attacks;
pub mod cpu;

mod moves;

mod position;

mod notation;

mod game;

pub use board::{
    Bitboard, ByColor, Castle, CastlingRights, Color, Dimensions, File, Geometry, ParseSquareError,
    Piece, Rank, Role, Size, Square, Squares, Step, UnitKind, Wing,
};
pub use excerpt::excerpt;
#[cfg(feature = "serde")]
pub use game::saved::{SavedGame, SavedPosition};
pub use game::{Action, Encoding, Game, GameError, SeriesError, SpecialMoves};
#[cfg(feature = "proptest")]
pub use game::{laws, strategies};
pub use moves::{
    Castled, IntoMoves, Legal, LegalMoves, Move, MoveKind, MoveSet, OrthodoxBoard, Sink, perft,
};
pub use notation::{Attempt, CheckMark, MoveError, PawnStyle, Reason, San, WrittenMove};
pub use notation::{Letters, ParseLettersError};
pub use position::{
    Board, Counters, Draw, FenField, Key, OrthodoxMoves, Outcome, Placement, PositionError, Rights,
    RuleSet, RulesError, Setup, State, StateFields, Term, VariantString, Win, nearest_word,
};
pub use variant::Variant;

/// What this crate's macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use alloc::string::String;

    #[cfg(feature = "serde")]
    pub use serde;

    #[cfg(feature = "serde")]
    pub use crate::game::text_forms::load_text;
    pub use crate::moves::generator::{any, count, find, list};
    pub use crate::moves::{perft::count_replies, random::random};
    pub use crate::position::Fen;
}
