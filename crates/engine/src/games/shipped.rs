//! The networks that come with the engine. `cargo xtask networks` makes their files.

use std::sync::OnceLock;

use board_core::{UnitKind, Variant};
use search::Endings;
use search::alpha_beta::Profile;
use search::network::{Network, NetworkError};

use crate::handcrafted::{Handcrafted, HandcraftedEvaluator};
use crate::knowledge::Knowledge;

/// A game's network, which is read when it is first needed.
pub(super) struct Shipped<V> {
    /// Its file, unless it is left out of this build.
    file: Option<&'static [u8]>,
    network: OnceLock<Network<V>>,
}

impl<V: Variant> Shipped<V> {
    pub(super) const fn new(file: &'static [u8]) -> Self {
        Self {
            file: if cfg!(feature = "networks") { Some(file) } else { None },
            network: OnceLock::new(),
        }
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

/// How a game is played by its handcrafted evaluation, and by a network that corrects it.
pub(super) fn handcrafted<V: Handcrafted>(
    rules: V::Rules,
    network: Option<&Network<V>>,
) -> Knowledge<V> {
    let endings = Endings::new(&rules, |role| (role != V::Role::PAWN).then(|| V::worth(role)));
    let profile = Profile::new(&rules, V::worth);
    let known = Knowledge::new(rules, profile, endings, HandcraftedEvaluator);
    network.into_iter().fold(known, Knowledge::with_network)
}
