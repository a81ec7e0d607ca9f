//! tour
#![no_std]

extern crate alloc;

mod board;
mod compiled;
mod definition;
mod outcome;
mod position;
mod refusal;
mod rights;
mod role;
mod rules;
mod size;
mod state;
mod tables;
mod validation;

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
pub use crate::position::Position;
pub use crate::refusal::Refusal;
pub use crate::role::Role;
pub use crate::rules::{Catalogue, Pattern, Rules, RulesOn, Section};
pub use crate::size::{BoardSize, Large, Small};
pub use crate::state::State;
pub use crate::validation::Flaw;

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
