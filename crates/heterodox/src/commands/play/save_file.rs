//! The file that a game is kept in. It is replaced whole, and only while it holds what is expected.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use any_game::game_record::{GAME_LIMIT, GameText, Reader};
use any_game::{AnyReading, AnyRecord, AnyRules};
use anyhow::{Context, Result, bail, ensure};

pub(super) struct SaveFile {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that a link is not itself replaced.
    path: PathBuf,
    /// What it held when it was last read or written.
    contents: Vec<u8>,
}

impl SaveFile {
    /// Reads the file, which need not exist.
    pub(super) fn open(name: &Path) -> Result<Self> {
        let mut file = Self { name: name.into(), path: name.into(), contents: Vec::new() };
        if name.is_symlink() {
            file.path = name.canonicalize().with_context(|| file.refusal())?;
        }
        file.contents = file.read().with_context(|| file.refusal())?.unwrap_or_default();
        Ok(file)
    }

    pub(super) fn name(&self) -> impl std::fmt::Display {
        self.name.display()
    }

    /// How every message about an unsuitable file starts.
    pub(super) fn refusal(&self) -> String {
        format!("{} cannot be used, and is left as it is", self.name())
    }

    pub(super) fn is_blank(&self) -> bool {
        self.contents.trim_ascii().is_empty()
    }

    /// The variant that the file's game names.
    pub(super) fn variant(&self) -> Result<Option<AnyRules>> {
        Ok(self.text()?.as_ref().and_then(GameText::variant).map(str::parse).transpose()?)
    }

    /// The file's game, unless it is blank.
    pub(super) fn record(&self, rules: AnyRules) -> Result<Option<AnyRecord>> {
        let Some(text) = self.text()? else { return Ok(None) };
        let reading = AnyReading::parse(&text, rules);
        Ok(Some(reading.context("it holds something other than a saved game")?.record))
    }

    fn text(&self) -> Result<Option<GameText>> {
        if self.is_blank() {
            return Ok(None);
        }
        let mut games = Reader::new(&self.contents[..]);
        let first = games.next().transpose()?;
        ensure!(games.next().is_none(), "it holds more than one game");
        Ok(first)
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            metadata => ensure!(metadata?.is_file(), "it is not an ordinary file"),
        }
        let mut contents = Vec::new();
        File::open(&self.path)?.take(GAME_LIMIT as u64 + 1).read_to_end(&mut contents)?;
        let mebibytes = GAME_LIMIT >> 20;
        ensure!(
            contents.len() <= GAME_LIMIT,
            "it is longer than a game's limit of {mebibytes} MiB"
        );
        Ok(Some(contents))
    }

    /// Replaces the contents. Whenever the process dies, the file holds the old or the new.
    pub(super) fn write(&mut self, text: &str) -> Result<()> {
        self.replace(text).with_context(|| format!("cannot save the game in {}", self.name()))?;
        self.contents = text.into();
        Ok(())
    }

    fn replace(&self, text: &str) -> Result<()> {
        let permissions = match self.read()? {
            Some(found) if found == self.contents => Some(fs::metadata(&self.path)?.permissions()),
            Some(_) => bail!("something else has changed it"),
            None => None,
        };
        // A rename would pass over the file's own protection.
        ensure!(!permissions.as_ref().is_some_and(fs::Permissions::readonly), "it is read-only");

        let folder = self.path.parent().filter(|folder| *folder != Path::new(""));
        // Not the library's private mode, but the one that any new file gets.
        let mut draft = tempfile::Builder::new()
            .prefix(".heterodox-")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        if let Some(permissions) = permissions.clone() {
            draft.as_file().set_permissions(permissions)?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        let placed = match permissions {
            Some(_) => draft.persist(&self.path),
            None => draft.persist_noclobber(&self.path),
        };
        Ok(placed.map(drop).map_err(|failure| failure.error)?)
    }
}
