//! A match's PGN file: each game is added as it ends, and a later run resumes from them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use any_game::AnyRound;
use any_game::game_record::Reader;
use anyhow::{Context, Result, anyhow};

use super::terms::{Played, RESULTS, Terms};
use crate::locked_file::LockedFile;
use crate::output;

/// Far more than the text of one game.
const TAIL_LIMIT: u64 = 1 << 20;

pub(super) struct Journal<'a> {
    path: PathBuf,
    terms: Terms<'a>,
    sink: Sink,
    /// Each round's text, to put back if another program loses it.
    games: BTreeMap<u32, String>,
    /// Why the games are in another file than the one that was asked for, if they are.
    diverted: Option<anyhow::Error>,
}

enum Sink {
    /// An ordinary file, and its length after our last write.
    File(LockedFile, u64),
    /// A pipe or a terminal, which is only written to.
    Stream(Box<dyn Write + Send>),
}

impl<'a> Journal<'a> {
    /// Opens or creates the file, and gives `resume` each game in it.
    ///
    /// A file that holds anything but games of this match is refused, and left as it is.
    pub(super) fn open(path: &Path, terms: Terms<'a>, resume: impl FnMut(Played)) -> Result<Self> {
        let (sink, games) = (Sink::Stream(Box::new(io::sink())), BTreeMap::new());
        let mut journal = Self { path: path.into(), terms, sink, games, diverted: None };
        if path.exists() && !path.is_file() {
            let stream = File::options().append(true).open(path);
            let stream = stream.with_context(|| format!("cannot open {}", path.display()))?;
            journal.sink = Sink::Stream(Box::new(stream));
        } else {
            journal.take_up(resume)?;
        }
        Ok(journal)
    }

    pub(super) fn add(&mut self, round: &AnyRound) -> Result<()> {
        let text = self.terms.write(round)?;
        self.watch()?;
        self.append(&text)?;
        self.games.insert(round.number(), text);
        Ok(())
    }

    /// Makes sure that the file which was asked for holds every game.
    pub(super) fn close(mut self) -> Result<()> {
        self.watch()?;
        self.diverted.map_or(Ok(()), Err)
    }

    fn append(&mut self, text: &str) -> Result<()> {
        let written = match &mut self.sink {
            Sink::File(file, length) => {
                file.write_at(*length, text.as_bytes()).map(|()| *length += text.len() as u64)
            }
            Sink::Stream(stream) => stream.write_all(text.as_bytes()),
        };
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }

    /// If another program has changed, replaced or removed the file, takes it up again. If it has
    /// become unfit for that, goes on in a new file beside it.
    fn watch(&mut self) -> Result<()> {
        let Sink::File(file, length) = &self.sink else { return Ok(()) };
        if file.is_at(&self.path) && file.length()? == *length {
            return Ok(());
        }
        file.unlock()?;
        let name = self.path.display().to_string();
        let Err(error) = self.take_up(drop) else {
            output::warning(format_args!(
                "{name} was changed meanwhile; it holds every game again"
            ));
            return Ok(());
        };
        let numbered = |number: u32| self.path.with_extension(format!("{number}.pgn"));
        self.path = (1..).map(numbered).find(|path| !path.exists()).context("no name is free")?;
        let spare = self.path.display();
        let reason = anyhow!("{error:#}. It was changed meanwhile, so the games are in {spare}");
        output::warning(&reason);
        self.diverted = Some(reason);
        self.take_up(drop)
    }

    /// Locks and reads the file, and adds the games that it lacks.
    fn take_up(&mut self, resume: impl FnMut(Played)) -> Result<()> {
        let name = self.path.display().to_string();
        let file = LockedFile::create(&self.path).with_context(|| format!("cannot use {name}"))?;
        let held =
            self.read(&file, resume).with_context(|| format!("cannot resume from {name}"))?;
        let length = file.length()?;
        self.sink = Sink::File(file, length);
        let lacking = self.games.iter().filter(|(number, _)| !held.contains(number));
        self.append(&lacking.map(|(_, text)| text.as_str()).collect::<String>())
    }

    /// The numbers of the rounds in a file, which is then ready for the next.
    fn read(&mut self, file: &LockedFile, mut resume: impl FnMut(Played)) -> Result<BTreeSet<u32>> {
        let (length, tail, mut held) = (file.length()?, tail(file)?, BTreeSet::new());
        let is_torn = self.terms.is_torn_game(&String::from_utf8_lossy(&tail))?;
        let whole = length - if is_torn { tail.len() as u64 } else { 0 };
        if whole > 0 {
            for text in Reader::new(file.at(0)?.take(whole)) {
                let text = text?;
                let played = self.terms.read(&text)?;
                held.insert(played.round.number());
                self.games.insert(played.round.number(), format!("{}\n\n", text.as_str().trim()));
                resume(played);
            }
        }
        if is_torn {
            file.file().set_len(whole)?;
            output::warning("the file's last game was cut short, and is played again");
        } else if !tail.is_empty() {
            file.write_at(length, b"\n\n")?;
        }
        Ok(held)
    }
}

/// What follows the last game that ends as a match's games do.
fn tail(file: &LockedFile) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.at(file.length()?.saturating_sub(TAIL_LIMIT))?.read_to_end(&mut bytes)?;
    let is_end = |&length: &usize| {
        let game = bytes[..length].strip_suffix(b"\n\n");
        game.is_some_and(|game| RESULTS.iter().any(|result| game.ends_with(result.as_bytes())))
    };
    let whole = (0..=bytes.len()).rev().find(is_end).unwrap_or(0);
    Ok(bytes.split_off(whole))
}
