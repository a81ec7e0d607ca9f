//! What the handcrafted evaluations of Relay and Oz share: Pawn structure, King safety, threats, and
//! how a lead is scaled in endings.
//!
//! Each game works out what its two [`Army`]s attack by its own rules, and adds the features that only
//! it has. Its weights are in the crate's `networks` folder.

mod army;
mod evaluation;
mod pawns;
mod safety;
mod weight;

pub(crate) use self::army::{Army, Officer};
pub(crate) use self::evaluation::{Features, Handcrafted, HandcraftedEvaluator};
pub(crate) use self::pawns::Pawns;
pub(crate) use self::safety::{KingSafety, Threats};
pub(crate) use self::weight::{Weight, w};
