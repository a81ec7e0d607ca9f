//! A match's PGN file: each game is added as it ends, and a later run resumes from them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Result, Write};
use std::path::{Path, PathBuf};

use any_game::AnyRound;
use any_game::game_record::Reader;

use super::MatchTerms;
use super::rounds::{Played, RESULTS, Rounds};
use super::{LockedFile, explained, invalid};

/// Far more than the text of one game.
const TAIL_LIMIT: u64 = 1 << 20;

/// The PGN file of a match. It is locked for as long as this lives.
///
/// If another program changes, replaces or removes it, the games that it lacks are added again. If it
/// then holds something else, they go to a new file beside it.
pub(super) struct MatchFile {
    path: PathBuf,
    rounds: Rounds,
    /// None only while the file is being opened, or after that has failed.
    sink: Option<Sink>,
    /// Each round's text, to put back if another program loses it.
    games: BTreeMap<u32, String>,
    /// Why the games are in another file than the one that was asked for, if they are.
    diverted: Option<String>,
    warnings: Vec<String>,
}

enum Sink {
    /// An ordinary file, and its length after our last write.
    File(LockedFile, u64),
    /// A pipe or a terminal, which is only written to.
    Stream(File),
}

impl MatchFile {
    /// Opens or creates the file, and gives `resume` each game in it.
    /// One that is in use, or holds anything but games of this match, is refused and left as it is.
    pub(super) fn open(path: &Path, terms: MatchTerms, resume: impl FnMut(Played)) -> Result<Self> {
        let mut file = Self {
            path: path.into(),
            rounds: Rounds::new(terms),
            sink: None,
            games: BTreeMap::new(),
            diverted: None,
            warnings: Vec::new(),
        };
        if path.exists() && !path.is_file() {
            let stream = File::options().append(true).open(path);
            let stream = stream.map_err(|error| file.failure("open", &error))?;
            file.sink = Some(Sink::Stream(stream));
        } else {
            file.lock_and_read(resume)?;
        }
        Ok(file)
    }

    /// Adds a round, in one write.
    pub(super) fn add(&mut self, round: &AnyRound) -> Result<()> {
        let text = self.rounds.write(round);
        self.reopen_if_changed()?;
        self.append(&text)?;
        self.games.insert(round.number, text);
        Ok(())
    }

    /// Makes sure that the file which was asked for holds every game, and has not been given up.
    pub(super) fn finish(&mut self) -> Result<()> {
        self.reopen_if_changed()?;
        self.diverted.as_ref().map_or(Ok(()), |reason| Err(invalid(reason)))
    }

    /// What it has had to mend since it was last asked.
    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn failure(&self, verb: &str, error: &io::Error) -> io::Error {
        explained(format_args!("cannot {verb} {}", self.path.display()), error)
    }

    fn append(&mut self, text: &str) -> Result<()> {
        let written = match &mut self.sink {
            Some(Sink::File(file, length)) => {
                file.write_at(*length, text.as_bytes()).map(|()| *length += text.len() as u64)
            }
            Some(Sink::Stream(stream)) => stream.write_all(text.as_bytes()),
            None => Err(io::Error::other("it is not open")),
        };
        written.map_err(|error| self.failure("write to", &error))
    }

    /// If another program has changed, replaced or removed the file, opens it again. If it has
    /// become unfit for that, goes on in a new file beside it.
    fn reopen_if_changed(&mut self) -> Result<()> {
        let Some(Sink::File(file, length)) = &self.sink else { return Ok(()) };
        if file.is_at(&self.path) && file.length()? == *length {
            return Ok(());
        }
        self.sink = None;
        let name = self.path.display().to_string();
        let Err(error) = self.lock_and_read(drop) else {
            self.warnings.push(format!("{name} was changed meanwhile; it holds every game again"));
            return Ok(());
        };
        let numbered = |number: u32| self.path.with_extension(format!("{number}.pgn"));
        self.path = (1..).map(numbered).find(|path| !path.exists()).ok_or(error.kind())?;
        let spare = self.path.display();
        let reason = format!("{error}. It was changed meanwhile, so the games are in {spare}");
        self.warnings.push(reason.clone());
        self.diverted = Some(reason);
        self.lock_and_read(drop)
    }

    /// Locks and reads the file, and adds the games that it lacks.
    fn lock_and_read(&mut self, resume: impl FnMut(Played)) -> Result<()> {
        let file = LockedFile::create(&self.path).map_err(|error| self.failure("use", &error))?;
        let held = self.read(&file, resume).map_err(|error| self.failure("resume from", &error))?;
        let length = file.length()?;
        self.sink = Some(Sink::File(file, length));
        let lacking = self.games.iter().filter(|(number, _)| !held.contains(number));
        self.append(&lacking.map(|(_, text)| text.as_str()).collect::<String>())
    }

    /// The numbers of the rounds in a file, which is then ready for the next.
    fn read(&mut self, file: &LockedFile, mut resume: impl FnMut(Played)) -> Result<BTreeSet<u32>> {
        let (length, tail, mut held) = (file.length()?, tail(file)?, BTreeSet::new());
        let is_torn = self.rounds.is_torn_game(&String::from_utf8_lossy(&tail));
        let whole = length - if is_torn { tail.len() as u64 } else { 0 };
        if whole > 0 {
            for text in Reader::new(file.at(0)?.take(whole)) {
                let text = text.map_err(invalid)?;
                let played = self.rounds.read(&text)?;
                held.insert(played.round.number);
                self.games.insert(played.round.number, format!("{}\n\n", text.as_str().trim()));
                resume(played);
            }
        }
        if is_torn {
            file.file().set_len(whole)?;
            self.warnings.push("the file's last game was cut short, and is played again".into());
        } else if !tail.is_empty() {
            file.write_at(length, b"\n\n")?;
        }
        Ok(held)
    }
}

impl fmt::Debug for MatchFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MatchFile").field("path", &self.path).finish_non_exhaustive()
    }
}

/// What follows the last game that ends as a match's games do.
fn tail(file: &LockedFile) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.at(file.length()?.saturating_sub(TAIL_LIMIT))?.read_to_end(&mut bytes)?;
    let is_end = |&length: &usize| {
        let game = bytes[..length].strip_suffix(b"\n\n");
        game.is_some_and(|game| RESULTS.iter().any(|result| game.ends_with(result.as_bytes())))
    };
    let whole = (0..=bytes.len()).rev().find(is_end).unwrap_or(0);
    Ok(bytes.split_off(whole))
}
