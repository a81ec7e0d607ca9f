//! The networks that come with the engine. `cargo xtask networks` makes their files.

use std::sync::OnceLock;

use board_core::{Color, Variant};
use relay::Army;

use super::{Network, NetworkError};

/// A game that has a network.
pub(crate) trait Shipped: Variant {
    /// The network's file, unless it is left out of this build.
    const FILE: Option<&[u8]>;

    /// Where it is kept once it has been read.
    fn slot() -> &'static OnceLock<Network<Self>>;

    /// Whether it plays these rules better than the evaluation beneath does alone.
    fn suits(rules: Self::Rules) -> bool;

    fn network(rules: Self::Rules) -> Option<&'static Network<Self>> {
        if !Self::suits(rules) {
            return None;
        }
        let read = |file| Network::from_bytes(file).expect("the shipped networks are whole");
        Self::slot()
            .get()
            .or_else(|| Self::FILE.map(|file| Self::slot().get_or_init(|| read(file))))
    }
}

macro_rules! ship {
    ($position:ty, $file:literal, $suits:expr) => {
        impl Shipped for $position {
            #[cfg(feature = "networks")]
            const FILE: Option<&[u8]> = Some(include_bytes!(concat!("../../../networks/", $file)));
            #[cfg(not(feature = "networks"))]
            const FILE: Option<&[u8]> = None;

            fn slot() -> &'static OnceLock<Network<Self>> {
                static SLOT: OnceLock<Network<$position>> = OnceLock::new();
                &SLOT
            }

            fn suits(rules: Self::Rules) -> bool {
                $suits(rules)
            }
        }
    };
}

ship!(relay::Position, "relay.nn", has_orthodox_army);
ship!(oz_septimal::Position, "oz.nn", |_| true);

/// Few of the Relay network's games were between two of the other armies, and it misjudges those.
fn has_orthodox_army(rules: relay::Rules) -> bool {
    Color::ALL.iter().any(|&side| matches!(rules.army(side), Army::Fide | Army::Chancellor))
}

/// Gives a build without the feature `networks` the two files, as a browser fetches them apart.
///
/// # Errors
///
/// If either is not a whole network of its game.
pub fn supply_networks(relay: &[u8], oz: &[u8]) -> Result<(), NetworkError> {
    _ = relay::Position::slot().set(Network::from_bytes(relay)?);
    _ = oz_septimal::Position::slot().set(Network::from_bytes(oz)?);
    Ok(())
}

#[cfg(all(test, feature = "networks"))]
mod tests {
    use super::*;

    #[test]
    fn the_relay_network_is_left_out_between_two_other_armies() {
        let has_network = |armies| {
            relay::Position::network(format!("zero-relay{armies}").parse().unwrap()).is_some()
        };
        assert!(has_network("") && has_network("+white=rookies") && has_network("+black=rookies"));
        assert!(has_network("+white=chancellor+black=chancellor"));
        assert!(!has_network("+white=rookies+black=clobberers"));
    }
}
