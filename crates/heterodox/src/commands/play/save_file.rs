//! The file that a game is kept in. Whenever the process dies, it holds a whole game.

use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use any_game::game_record::{GAME_LIMIT, GameText, Reader};
use any_game::{AnyReading, AnyRecord, AnyRules};
use anyhow::{Context, Result, ensure};
use service::files::LockedFile;

/// The bytes that the system writes at one stroke, which no signal interrupts.
const PAGE: usize = 4096;

pub(super) struct SaveFile {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that a link is not itself replaced.
    path: PathBuf,
    /// None until the file exists.
    file: Option<LockedFile>,
    /// What it held when it was last read or written.
    contents: Vec<u8>,
}

impl SaveFile {
    /// Locks and reads the file, which need not exist.
    pub(super) fn open(name: &Path) -> Result<Self> {
        let (name, path) = (name.to_owned(), name.to_owned());
        let mut save = Self { name, path, file: None, contents: Vec::new() };
        save.load().with_context(|| save.refusal())?;
        Ok(save)
    }

    fn load(&mut self) -> Result<()> {
        if self.name.is_symlink() {
            self.path = self.name.canonicalize()?;
        }
        self.file = LockedFile::open(&self.path)?;
        self.contents = self.file.as_ref().map(read).transpose()?.unwrap_or_default();
        Ok(())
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

    /// The rules of the file's game, given those that the user has chosen.
    pub(super) fn variant(&self, choice: Option<&AnyRules>) -> Result<Option<AnyRules>> {
        Ok(self.text()?.map(|text| AnyRules::of_text(&text, choice)).transpose()?)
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

    /// Changes the contents, unless something else has.
    pub(super) fn write(&mut self, text: &str) -> Result<()> {
        let written = self.rewrite(text.as_bytes());
        written.with_context(|| format!("cannot save the game in {}", self.name()))?;
        self.contents = text.into();
        Ok(())
    }

    fn rewrite(&mut self, new: &[u8]) -> Result<()> {
        let file = match self.file.take().filter(|file| file.is_at(&self.path)) {
            Some(file) => self.file.insert(file),
            None => self.file.insert(LockedFile::create(&self.path)?),
        };
        let old = read(file)?;
        let is_ours = old.trim_ascii_end() == self.contents.trim_ascii_end();
        ensure!(is_ours || old.trim_ascii().is_empty(), "something else has changed it");
        ensure!(!file.file().metadata()?.permissions().readonly(), "it is read-only");

        // A new file in its place is always safe, but a kill would leave its draft behind. So a
        // change within one page, which is nearly every change, is made where it stands.
        let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        if kept / PAGE == old.len().max(new.len()) / PAGE {
            patch(file, old.len(), new, kept)?;
            return Ok(());
        }
        let permissions = file.file().metadata()?.permissions();
        self.replace(new, permissions)
    }

    /// Renames a locked draft over the file. The draft always has the same name, so that one which
    /// a kill has left does not outlast the next.
    fn replace(&mut self, new: &[u8], permissions: Permissions) -> Result<()> {
        let mut name = self.path.clone().into_os_string();
        name.push(".heterodox-draft");
        let name = tempfile::TempPath::try_from_path(name)?;
        let _ = fs::remove_file(&name);
        let draft = LockedFile::create_new(&name)?;
        draft.file().set_permissions(permissions)?;
        draft.write_at(0, new)?;
        draft.file().sync_all()?;
        if cfg!(windows) {
            // It renames no file that is open, and replaces none. So for a moment there is no lock,
            // and if another game takes it, the next save says so.
            drop((draft, self.file.take()));
            let renamed = name.persist(&self.path);
            self.file = LockedFile::open(&self.path).unwrap_or_default();
            renamed?;
        } else {
            name.persist(&self.path)?;
            self.file = Some(draft);
        }
        Ok(())
    }
}

fn read(file: &LockedFile) -> Result<Vec<u8>> {
    let (mut contents, mebibytes) = (Vec::new(), GAME_LIMIT >> 20);
    file.at(0)?.take(GAME_LIMIT as u64 + 1).read_to_end(&mut contents)?;
    ensure!(contents.len() <= GAME_LIMIT, "it is longer than a game's limit of {mebibytes} MiB");
    Ok(contents)
}

/// Writes `new` from `start` on. After each step, the file is the old game or the new one, with
/// at most some empty lines after it.
fn patch(file: &LockedFile, old_length: usize, new: &[u8], start: usize) -> io::Result<()> {
    let empty_lines = |count| vec![b'\n'; count];
    file.write_at(old_length as u64, &empty_lines(new.len().saturating_sub(old_length)))?;
    let padding = empty_lines(old_length.saturating_sub(new.len()));
    file.write_at(start as u64, &[&new[start..], &padding].concat())?;
    file.file().set_len(new.len() as u64)?;
    file.file().sync_data()
}
