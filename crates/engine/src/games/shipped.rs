//! What comes with the engine for a game. `cargo xtask networks` makes the networks' files.

#![cfg_attr(
    not(any(feature = "progressive", feature = "relay", feature = "oz-septimal")),
    allow(unused)
)]

use std::any::Any;
use std::sync::OnceLock;

use board_core::Variant;
use search::network::{Network, NetworkError};

use crate::knowledge::Knowledge;

/// What the engine was taught of a game, for any of its rules.
pub(super) struct Taught<V: Variant> {
    /// It is not generic, so the game's search is compiled in this crate, at its level of
    /// optimisation.
    pub(super) knowledge: fn(V::Rules) -> Knowledge<V>,
    pub(super) network: fn(&V::Rules) -> &'static Shipped<V>,
}

impl<V: Variant> Taught<V> {
    /// It, if it is of the game `W`.
    #[inline(always)]
    pub(super) fn of<W: Variant>(&self) -> Option<&Taught<W>> {
        (self as &dyn Any).downcast_ref()
    }
}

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
