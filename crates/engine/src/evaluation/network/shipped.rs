//! The networks that come with the engine. `cargo xtask networks` makes their files.

use std::sync::OnceLock;

use board_core::Variant;

use super::{Network, NetworkError};

/// A game that has a network.
pub(crate) trait Shipped: Variant {
    /// The network's file, unless it is left out of this build.
    const FILE: Option<&[u8]>;

    /// Where it is kept once it has been read.
    fn slot() -> &'static OnceLock<Network<Self>>;

    fn network() -> Option<&'static Network<Self>> {
        let read = |file| Network::from_bytes(file).expect("the shipped networks are whole");
        Self::slot()
            .get()
            .or_else(|| Self::FILE.map(|file| Self::slot().get_or_init(|| read(file))))
    }
}

macro_rules! ship {
    ($position:ty, $file:literal) => {
        impl Shipped for $position {
            #[cfg(feature = "networks")]
            const FILE: Option<&[u8]> = Some(include_bytes!(concat!("../../../networks/", $file)));
            #[cfg(not(feature = "networks"))]
            const FILE: Option<&[u8]> = None;

            fn slot() -> &'static OnceLock<Network<Self>> {
                static SLOT: OnceLock<Network<$position>> = OnceLock::new();
                &SLOT
            }
        }
    };
}

ship!(relay::Position, "relay.nn");
ship!(oz_septimal::Position, "oz.nn");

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
