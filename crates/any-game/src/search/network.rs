//! A network for any game.

use std::any::Any;
use std::sync::Arc;

use engine::{Engine, Network, NetworkError};

use crate::{AnyRules, Family};

/// An evaluation that was [learnt](engine::training) for one of the games.
#[derive(Clone, Debug)]
pub struct AnyNetwork {
    /// Some rules of its game.
    game: AnyRules,
    checksum: u32,
    network: Arc<dyn Any + Send + Sync>,
}

impl PartialEq for AnyNetwork {
    fn eq(&self, other: &Self) -> bool {
        with_game!(self.game, V, _ => self.downcast::<V>() == other.downcast())
    }
}

impl Eq for AnyNetwork {}

impl AnyNetwork {
    /// More bytes than the file of any network has.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// Reads a network's file, of whichever game it is.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network of one of the games.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let read = |game: AnyRules| {
            let (checksum, network): (_, Arc<dyn Any + Send + Sync>) = with_game!(game, V, _ => {
                let network = Network::<V>::from_bytes(bytes)?;
                (network.checksum(), Arc::new(network) as _)
            });
            Ok(Self { game, checksum, network })
        };
        let is_other_game = |reading: &_| matches!(reading, Err(NetworkError::OtherGame(_)));
        let found = AnyRules::defaults().map(read).find(|reading| !is_other_game(reading));
        found.unwrap_or_else(|| read(AnyRules::default()))
    }

    /// The network as the game `V` has it, if it is that game's.
    pub fn downcast<V: 'static>(&self) -> Option<&Network<V>> {
        self.network.downcast_ref()
    }

    /// The game that it judges, under any of its rule sets.
    pub fn family(&self) -> Family {
        self.game.family()
    }

    /// A number that tells it from other networks.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// `engine`, judging that game by this network.
    pub fn install(&self, engine: Engine) -> Engine {
        with_game!(self.game, V, _ => self.downcast::<V>().cloned().into_iter().fold(engine, Engine::with_network))
    }
}
