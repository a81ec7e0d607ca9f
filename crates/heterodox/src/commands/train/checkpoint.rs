//! How far a run has got, in the file from which it is taken up again.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use any_game::board_core::Variant;
use any_game::engine::Network;
use any_game::engine::training::CHECKPOINT_MAGIC;
use anyhow::{Context, Result, ensure};

/// The state between two generations, or within one.
#[derive(Clone)]
pub(super) struct Checkpoint<V> {
    /// The positions of the run's own games that the generations so far have learnt from.
    pub(super) learnt: u64,
    /// The last of their networks.
    pub(super) network: Option<Network<V>>,
    /// The trainer's own checkpoint, if it has begun on the next.
    pub(super) fit: Vec<u8>,
}

impl<V: Variant> Checkpoint<V> {
    pub(super) const START: Self = Self { learnt: 0, network: None, fit: Vec::new() };

    /// The checkpoint at `path`, if there is one. Any other file there is refused. One of another
    /// release or game, or that is damaged, stands for the start, since the games give it again.
    pub(super) fn read(path: &Path) -> Result<Option<Self>> {
        let read = || -> Result<_> {
            match path.metadata() {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                metadata => ensure!(metadata?.is_file(), "it is not a file"),
            }
            let (mut file, mut magic, mut rest) = (File::open(path)?, Vec::new(), Vec::new());
            Read::by_ref(&mut file).take(CHECKPOINT_MAGIC.len() as u64).read_to_end(&mut magic)?;
            ensure!(
                magic.is_empty() || magic == CHECKPOINT_MAGIC.as_bytes(),
                "it holds something else"
            );
            file.read_to_end(&mut rest)?;
            Ok((!magic.is_empty()).then(|| Self::parse(&rest).unwrap_or(Self::START)))
        };
        read().with_context(|| format!("cannot keep checkpoints in {}", path.display()))
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let (&learnt, rest) = bytes.split_first_chunk()?;
        let (&length, rest) = rest.split_first_chunk()?;
        let (network, fit) = rest.split_at_checked(u64::from_le_bytes(length).try_into().ok()?)?;
        let network =
            if network.is_empty() { None } else { Some(Network::from_bytes(network).ok()?) };
        Some(Self { learnt: u64::from_le_bytes(learnt), network, fit: fit.to_vec() })
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let network = self.network.as_ref().map(Network::to_bytes).unwrap_or_default();
        let numbers = [self.learnt, network.len() as u64].map(u64::to_le_bytes);
        replace(
            path,
            &[CHECKPOINT_MAGIC.as_bytes(), numbers.as_flattened(), &network, &self.fit].concat(),
        )
    }
}

/// Writes a whole file, or leaves the old one as it is.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        // Windows renames no file that is open.
        Ok(file.into_temp_path().persist(path)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
