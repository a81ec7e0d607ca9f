//! A file of self-play games, which grows a game at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use any_game::board_core::Variant;
use any_game::engine::training::{GameReader, ScoredGame, SelfPlay, is_header_cut_short};
use anyhow::{Context, Result, ensure};
use service::files::LockedFile;

use crate::output;

/// It holds the games from number 0 up, in order. No other process can write to it meanwhile.
pub(super) struct GameFile<'a> {
    path: &'a Path,
    file: LockedFile,
    pub(super) games: u64,
    pub(super) positions: u64,
}

impl<'a> GameFile<'a> {
    /// Opens or creates the file. One that holds anything but games on these terms is refused, and
    /// left as it is. A header or a last game that was cut short is written again.
    /// `each` is given the games that it holds.
    pub(super) fn open<V: Variant>(
        path: &'a Path,
        self_play: &SelfPlay<V>,
        each: impl FnMut(ScoredGame<V>),
    ) -> Result<Self> {
        let refusal = || format!("cannot add to {}", path.display());
        let file = LockedFile::create(path).with_context(refusal)?;
        let mut games = Self { path, file, games: 0, positions: 0 };
        games.resume(self_play, each).with_context(refusal)?;
        if games.games > 0 {
            output::note(format_args!("resuming after {} positions", games.positions));
        }
        Ok(games)
    }

    fn resume<V: Variant>(
        &mut self,
        self_play: &SelfPlay<V>,
        mut each: impl FnMut(ScoredGame<V>),
    ) -> Result<()> {
        ensure!(self.file.file().metadata()?.is_file(), "it is not a file");
        let mut bytes = Vec::new();
        self.file.at(0)?.read_to_end(&mut bytes)?;
        if is_header_cut_short(&bytes) {
            self.file.file().set_len(0)?;
            return Ok(self.file.write_at(0, &self_play.header())?);
        }
        let mut reader = GameReader::<V>::new(&bytes)?;
        let terms = reader.terms();
        ensure!(terms == self_play.to_string(), "its games are of {terms}, not of {self_play}");
        for game in &mut reader {
            each(game.inspect(|game| self.count(game))?);
        }
        if reader.offset() < bytes.len() {
            ensure!(reader.is_cut_short(), "it is damaged from byte {}", reader.offset());
            self.file.file().set_len(reader.offset() as u64)?;
        }
        Ok(())
    }

    /// Adds the next game, in one write.
    pub(super) fn add<V: Variant>(&mut self, game: &ScoredGame<V>) -> Result<()> {
        let mut bytes = Vec::new();
        game.write(&mut bytes);
        let written = self.file.length().and_then(|end| self.file.write_at(end, &bytes));
        written.with_context(|| format!("cannot write to {}", self.path.display()))?;
        self.count(game);
        Ok(())
    }

    fn count<V: Variant>(&mut self, game: &ScoredGame<V>) {
        self.games += 1;
        self.positions += game.plies().len() as u64;
    }
}

/// The nodes for each move of the games at `path`, if there are any.
pub(super) fn nodes_in(path: &Path) -> Option<u64> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let terms = BufReader::new(file).lines().nth(1)?.ok()?;
    terms.rsplit_once(" nodes a move")?.0.rsplit(' ').next()?.parse().ok()
}
