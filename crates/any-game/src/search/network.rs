//! A network for any game.

use engine::{Engine, Network, NetworkError};

use crate::games::{self, Listed};
use crate::{AnyRules, Family};

/// An evaluation that was [learnt](engine::training) for one of the games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyNetwork(one_of!(Network));

impl AnyNetwork {
    /// More bytes than the file of any network has.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Reads a network's file, of whichever game it is.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network of one of the games.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let read = |game: AnyRules| Ok(Self(map!(game.0, _ => Network::from_bytes(bytes)?)));
        let is_other_game = |reading: &_| matches!(reading, Err(NetworkError::OtherGame(_)));
        let found = games::defaults().map(read).find(|reading| !is_other_game(reading));
        found.unwrap_or_else(|| read(AnyRules::default()))
    }

    /// The network as the game `V` has it, if it is that game's.
    pub fn downcast<V: 'static>(&self) -> Option<&Network<V>> {
        self.0.downcast()
    }

    /// The game that it judges, under any of its rule sets.
    pub fn family(&self) -> Family {
        with!(&self.0, V, _ => V::any_rules(Default::default()).family())
    }

    /// A number that tells it from other networks.
    pub fn checksum(&self) -> u32 {
        with!(&self.0, network => network.checksum())
    }

    /// `engine`, judging that game by this network.
    pub fn install(&self, engine: Engine) -> Engine {
        with!(&self.0, network => engine.with_network(network.clone()))
    }
}
