//! The flag that gives the engine a network, and the reading of its file.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use any_game::engine::Engine;
use any_game::{AnyNetwork, AnyRules};
use anyhow::{Context, Result};

#[derive(Debug, clap::Args)]
pub(crate) struct NetworkArg {
    /// Evaluate by this network, which `heterodox train` wrote
    #[arg(long, value_name = "FILE")]
    pub(crate) network: Option<PathBuf>,
}

impl NetworkArg {
    /// The network, if one is given. It must be one for the game of these rules.
    pub(crate) fn read(&self, rules: &AnyRules) -> Result<Option<AnyNetwork>> {
        self.network.as_deref().map(|path| read_for(path, rules)).transpose()
    }

    /// An engine for these rules, with the network if one is given.
    pub(crate) fn engine(&self, rules: &AnyRules) -> Result<Engine> {
        Ok(self.read(rules)?.map_or_else(Engine::new, |network| network.install(Engine::new())))
    }
}

pub(crate) fn read(path: &Path) -> Result<AnyNetwork> {
    let network = || -> Result<_> {
        let mut bytes = Vec::new();
        File::open(path)?.take(AnyNetwork::MAX_BYTES).read_to_end(&mut bytes)?;
        Ok(AnyNetwork::from_bytes(&bytes)?)
    };
    network().with_context(|| format!("cannot use {}", path.display()))
}

pub(crate) fn read_for(path: &Path, rules: &AnyRules) -> Result<AnyNetwork> {
    let network = read(path)?;
    network.check(rules).with_context(|| format!("cannot use {}", path.display()))?;
    Ok(network)
}
