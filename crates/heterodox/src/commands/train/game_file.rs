//! A file of self-play games, which grows a game at a time.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use any_game::engine::Searchable;
use any_game::engine::training::{GameReader, ScoredGame, SelfPlay};
use any_game::files::LockedFile;
use anyhow::{Context, Result, ensure};

/// It holds the games from number 0 up, in order. No other process can write to it meanwhile.
pub(super) struct GameFile<'a> {
    path: &'a Path,
    file: LockedFile,
    pub(super) games: u64,
    pub(super) positions: u64,
}

impl<'a> GameFile<'a> {
    /// Opens or creates the file. One that holds anything but games on these terms is refused, and
    /// left as it is.
    pub(super) fn open<V: Searchable>(path: &'a Path, self_play: &SelfPlay<V>) -> Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        let refusal = || format!("cannot add to {}", path.display());
        let file = LockedFile::lock(file).with_context(refusal)?;
        let mut games = Self { path, file, games: 0, positions: 0 };
        games.resume(self_play).with_context(refusal)?;
        Ok(games)
    }

    fn resume<V: Searchable>(&mut self, self_play: &SelfPlay<V>) -> Result<()> {
        ensure!(self.file.file().metadata()?.is_file(), "it is not a file");
        let bytes = self.bytes()?;
        if bytes.is_empty() {
            return Ok(self.file.file().write_all(&self_play.header())?);
        }
        let mut reader = GameReader::<V>::new(&bytes)?;
        let terms = reader.terms();
        ensure!(terms == self_play.to_string(), "its games are of {terms}, not of {self_play}");
        for game in &mut reader {
            self.count(&game?);
        }
        let tail = &bytes[reader.offset()..];
        if !tail.is_empty() {
            // Damage to a game's length looks like a torn end, but must not cost the games after it.
            let (game, mut next) = (self_play.play(self.games), Vec::new());
            game.write(&mut next);
            ensure!(next.starts_with(tail), "it is damaged from byte {}", reader.offset());
            self.file.file().write_all(&next[tail.len()..])?;
            self.count(&game);
        }
        Ok(())
    }

    /// Gives `each` every game.
    pub(super) fn read<V: Searchable>(
        &mut self,
        mut each: impl FnMut(&ScoredGame<V>),
    ) -> Result<()> {
        let bytes = self.bytes().with_context(|| format!("cannot read {}", self.path.display()))?;
        Ok(GameReader::new(&bytes)?.try_for_each(|game| game.map(|game| each(&game)))?)
    }

    fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.at(0)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Adds the next game, in one write.
    pub(super) fn add<V: Searchable>(&mut self, game: &ScoredGame<V>) -> Result<()> {
        let mut bytes = Vec::new();
        game.write(&mut bytes);
        let written = self.file.file().write_all(&bytes);
        written.with_context(|| format!("cannot write to {}", self.path.display()))?;
        self.count(game);
        Ok(())
    }

    fn count<V: Searchable>(&mut self, game: &ScoredGame<V>) {
        self.games += 1;
        self.positions += game.plies().len() as u64;
    }
}
