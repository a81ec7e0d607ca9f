//! The networks that come with the engine. `cargo xtask networks` makes their files.

#![cfg_attr(
    not(any(feature = "progressive", feature = "relay", feature = "oz-septimal")),
    allow(unused)
)]

use std::sync::OnceLock;

use board_core::Variant;
use search::network::{Network, NetworkError};

/// A network, which is read when it is first needed.
pub(super) struct Shipped<V> {
    /// That of its file in the crate's `networks` folder.
    pub(super) name: &'static str,
    /// The file, unless it is left out of this build.
    file: Option<&'static [u8]>,
    network: OnceLock<Network<V>>,
}

/// The network in the file of this name.
macro_rules! shipped {
    ($name:literal) => {
        Shipped::new(
            $name,
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/networks/", $name)),
        )
    };
}
pub(super) use shipped;

impl<V: Variant> Shipped<V> {
    pub(super) const fn new(name: &'static str, file: &'static [u8]) -> Self {
        let file = if cfg!(feature = "networks") { Some(file) } else { None };
        Self { name, file, network: OnceLock::new() }
    }

    pub(super) fn get(&self) -> Option<&Network<V>> {
        let read = |file| Network::from_bytes(file).expect("the shipped networks are whole");
        self.network.get().or_else(|| self.file.map(|file| self.network.get_or_init(|| read(file))))
    }

    pub(super) fn supply(&self, file: &[u8]) -> Result<(), NetworkError> {
        _ = self.network.set(Network::from_bytes(file)?);
        Ok(())
    }
}
