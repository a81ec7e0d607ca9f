//! A network for any game.

use std::any::Any;
use std::sync::Arc;

use board_core::excerpt;
use engine::{Engine, Network, NetworkError, network_variant};

use crate::{AnyRules, Family};

/// An evaluation that was [learnt](engine::training) for one of the games.
#[derive(Clone, Debug)]
pub struct AnyNetwork {
    /// Some rules of its game.
    game: AnyRules,
    checksum: u32,
    network: Arc<dyn Any + Send + Sync>,
}

/// A network does not judge the rules that are to be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is a network for {learnt}, not for {asked}")]
pub struct OtherRules {
    learnt: String,
    asked: String,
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
        let variant = network_variant(bytes)?;
        let game: AnyRules =
            variant.parse().map_err(|_| NetworkError::OtherGame(excerpt(&variant)))?;
        let (checksum, network): (_, Arc<dyn Any + Send + Sync>) = with_game!(game, V, _ => {
            let network = Network::<V>::from_bytes(bytes)?;
            (network.checksum(), Arc::new(network) as _)
        });
        Ok(Self { game, checksum, network })
    }

    /// The network as the game `V` has it, if it is that game's.
    pub fn downcast<V: 'static>(&self) -> Option<&Network<V>> {
        self.network.downcast_ref()
    }

    /// The game that it judges.
    pub fn family(&self) -> Family {
        self.game.family()
    }

    /// Rules that it was learnt for.
    pub fn rules(&self) -> AnyRules {
        self.game.clone()
    }

    /// Checks that it judges these rules: any of its game, or the definition that it was learnt for.
    ///
    /// # Errors
    ///
    /// If it does not.
    pub fn check(&self, rules: &AnyRules) -> Result<(), OtherRules> {
        if with_game!(rules, V, own => self.downcast::<V>().is_some_and(|it| it.judges(&own))) {
            return Ok(());
        }
        let learnt = match self.game.definition() {
            Some(own) if own.name() == rules.name() => "another definition of that name".into(),
            Some(own) => own.name().into(),
            None => self.family().title().into(),
        };
        Err(OtherRules { learnt, asked: rules.name() })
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
