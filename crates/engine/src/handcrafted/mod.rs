//! What the handcrafted evaluations share: Pawn structure, King safety, threats, and how a lead is
//! scaled in endings.
//!
//! Each game works out what its two [`Army`]s attack by its own rules, and adds the features that only
//! it has. Networks that correct these evaluations depend on every weight, so those never change.

mod army;
mod evaluation;
pub(crate) mod general;
mod giveaway;
mod grid;
mod orthodox;
mod pawns;
mod safety;
mod series;
mod weight;

pub(crate) use self::army::{Army, Officer};
pub(crate) use self::evaluation::{Features, Handcrafted, HandcraftedEvaluator};
pub(crate) use self::giveaway::GiveawayEvaluator;
pub(crate) use self::grid::Grid;
pub(crate) use self::orthodox::{Class, ORTHODOX, PLACEMENTS};
pub(crate) use self::pawns::Pawns;
pub(crate) use self::safety::{KingSafety, Threats};
pub(crate) use self::series::{KingHunt, SeriesEvaluator};
pub(crate) use self::weight::{Weight, w};
