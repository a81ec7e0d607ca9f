//! The games that the engine was taught. It learns any other from its generator.

#[cfg(feature = "oz-septimal")]
mod oz;
#[cfg(feature = "progressive")]
mod progressive;
#[cfg(feature = "relay")]
mod relay;
mod shipped;
#[cfg(test)]
mod tests;

use std::any::Any;

use board_core::Variant;
use search::network::NetworkError;

use self::shipped::Shipped;
use crate::knowledge::Knowledge;

/// What the engine was taught of a game, for any of its rules.
struct Taught<V: Variant> {
    /// It is not generic, so the game's search is compiled in this crate, at its level of
    /// optimisation.
    knowledge: fn(V::Rules) -> Knowledge<V>,
    network: fn(&V::Rules) -> Option<&'static Shipped<V>>,
}

static TAUGHT: &[&(dyn Any + Sync)] = &[
    #[cfg(feature = "progressive")]
    &Taught::<::progressive::Position> {
        knowledge: progressive::knowledge,
        network: |_| Some(&progressive::NETWORK),
    },
    #[cfg(feature = "progressive")]
    &Taught::<::progressive::ordinary::Position> {
        knowledge: progressive::knowledge,
        network: |_| None,
    },
    #[cfg(feature = "relay")]
    &Taught::<::relay::Position> {
        knowledge: Knowledge::handcrafted,
        network: |rules| Some(relay::network(*rules)),
    },
    #[cfg(feature = "oz-septimal")]
    &Taught::<oz_septimal::Position> {
        knowledge: Knowledge::handcrafted,
        network: |_| Some(&oz::NETWORK),
    },
];

fn taught<V: Variant>() -> Option<&'static Taught<V>> {
    TAUGHT.iter().find_map(|&game| (game as &dyn Any).downcast_ref())
}

fn shipped<V: Variant>(rules: &V::Rules) -> Option<&'static Shipped<V>> {
    (taught::<V>()?.network)(rules)
}

/// How the engine plays under these rules, unless it is given an evaluator.
pub(crate) fn knowledge<V: Variant>(rules: V::Rules) -> Knowledge<V> {
    let network = shipped::<V>(&rules).and_then(Shipped::get);
    let known = taught().map_or(Knowledge::derived as fn(_) -> _, |game| game.knowledge)(rules);
    network.into_iter().fold(known, Knowledge::with_network)
}

/// In a build without the feature `networks`: the file in the crate's `networks` folder that the
/// engine would judge these rules by, until it is [supplied](supply_network).
pub fn missing_network<V: Variant>(rules: &V::Rules) -> Option<&'static str> {
    shipped::<V>(rules).filter(|it| it.get().is_none()).map(|it| it.name)
}

/// Gives every engine the file that is [missing](missing_network) for these rules, so that a
/// browser can fetch it when it is first needed.
///
/// # Errors
///
/// If it is not a whole network of the game.
pub fn supply_network<V: Variant>(rules: &V::Rules, file: &[u8]) -> Result<(), NetworkError> {
    shipped::<V>(rules).map_or(Ok(()), |it| it.supply(file))
}
