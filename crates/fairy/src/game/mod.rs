//! Playing a definition: its rules and positions, and the generator that runs on its tables.

mod attack;
mod board;
mod castling;
mod compiled;
mod editing;
mod en_passant;
mod ending;
mod general;
mod generator;
mod lending;
mod outcome;
mod play;
mod position;
mod refusal;
mod rights;
mod road;
mod rules;
mod safety;
mod state;
mod units;
mod validation;

pub use self::compiled::BoardSize;
pub use self::position::Position;
pub use self::refusal::Refusal;
pub use self::rules::{Catalogue, Pattern, Rules, RulesOn, Section};
pub use self::state::State;
pub use self::validation::Flaw;
