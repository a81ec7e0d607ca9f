//! The games that the engine was taught. It learns any other from its generator.

#[cfg(feature = "oz-septimal")]
mod oz;
#[cfg(feature = "relay")]
mod relay;
#[cfg(any(feature = "relay", feature = "oz-septimal"))]
mod shipped;
#[cfg(test)]
mod tests;

use std::any::Any;

use board_core::Variant;
use search::network::NetworkError;

use crate::knowledge::Knowledge;

type Recipe<V> = fn(<V as Variant>::Rules) -> Knowledge<V>;

/// The recipes are not generic, so these games' searches are compiled in this crate, at its level
/// of optimisation.
static TAUGHT: &[&(dyn Any + Sync)] = &[
    #[cfg(feature = "progressive")]
    &(crate::series::knowledge as Recipe<progressive::Position>),
    #[cfg(feature = "progressive")]
    &(crate::series::knowledge as Recipe<progressive::ordinary::Position>),
    #[cfg(feature = "relay")]
    &(relay::knowledge as Recipe<::relay::Position>),
    #[cfg(feature = "oz-septimal")]
    &(oz::knowledge as Recipe<oz_septimal::Position>),
];

/// How the engine plays under these rules, unless it is given an evaluator.
pub(crate) fn knowledge<V: Variant>(rules: V::Rules) -> Knowledge<V> {
    let taught = TAUGHT.iter().find_map(|&recipe| (recipe as &dyn Any).downcast_ref::<Recipe<V>>());
    taught.copied().unwrap_or(Knowledge::derived)(rules)
}

/// Gives a build without the feature `networks` one of the files in the crate's `networks` folder,
/// so that a browser can fetch it when it is first needed. Every engine then uses it.
///
/// # Errors
///
/// If it is not a whole network of a game that the engine was taught.
pub fn supply_network(file: &[u8]) -> Result<(), NetworkError> {
    type Supply = fn(&[u8]) -> Result<(), NetworkError>;
    let games: &[Supply] = &[
        #[cfg(feature = "relay")]
        |file| relay::NETWORK.supply(file),
        #[cfg(feature = "oz-septimal")]
        |file| oz::NETWORK.supply(file),
    ];
    let mut read = Err(NetworkError::NotANetwork);
    for supply in games {
        read = read.or_else(|_| supply(file));
    }
    read
}
