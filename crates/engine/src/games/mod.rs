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

use board_core::Variant;
use search::network::NetworkError;

use self::shipped::{Shipped, Taught};
use crate::knowledge::Knowledge;

/// The compiler can tell the answer, so a game that was taught carries no code for being learnt.
#[inline(always)]
fn taught<V: Variant>() -> Option<&'static Taught<V>> {
    let found = None;
    #[cfg(feature = "progressive")]
    let found = found.or(progressive::ORTHODOX.of()).or(progressive::ORDINARY.of());
    #[cfg(feature = "relay")]
    let found = found.or(relay::TAUGHT.of());
    #[cfg(feature = "oz-septimal")]
    let found = found.or(oz::TAUGHT.of());
    found
}

fn shipped<V: Variant>(rules: &V::Rules) -> Option<&'static Shipped<V>> {
    taught::<V>().map(|game| (game.network)(rules))
}

/// How the engine plays under these rules, unless it is given an evaluator.
pub(crate) fn knowledge<V: Variant>(rules: V::Rules) -> Knowledge<V> {
    let network = shipped::<V>(&rules).and_then(Shipped::get);
    let known = match taught() {
        Some(game) => (game.knowledge)(rules),
        None => Knowledge::derived(rules),
    };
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
