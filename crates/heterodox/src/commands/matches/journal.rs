//! A match's PGN file: each game is added as it ends, and a later run resumes from them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use any_game::game_record::{GameText, Reader};
use any_game::{AnyGame, AnyMatch, AnyReading, AnyRound};
use anyhow::{Context, Result, bail};

use crate::output;

const EVENT: &str = "Heterodox match";
/// The tag by which a game is known to be this match's.
const TERMS: &str = "Terms";
/// Far more than the text of one game.
const TAIL_LIMIT: u64 = 1 << 20;

pub(super) struct Journal<'a> {
    path: &'a Path,
    file: File,
    terms: String,
}

impl<'a> Journal<'a> {
    /// Opens or creates the file, and gives `resume` each game in it.
    ///
    /// A file that holds anything but games of this match is refused, and left as it is.
    pub(super) fn open(
        path: &'a Path,
        contest: &AnyMatch,
        terms: &str,
        resume: impl FnMut(AnyRound),
    ) -> Result<Self> {
        // A pipe or a terminal is only written to.
        let is_file = path.metadata().map_or(true, |metadata| metadata.is_file());
        let file = File::options().read(is_file).append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        let (plies, version) = (contest.opening().plies(), env!("CARGO_PKG_VERSION"));
        let terms = format!("{terms}, from ply {}, version {version}", plies + 1);
        let mut journal = Self { path, file, terms };
        if is_file {
            let resumed = journal.resume(contest, resume);
            resumed.with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        Ok(journal)
    }

    /// Adds a game in one write, so that a signal does not come between its parts.
    pub(super) fn add(&mut self, round: &AnyRound) -> Result<()> {
        let written = self.file.write_all(self.text(round)?.as_bytes());
        written.with_context(|| format!("cannot write to {}", self.path.display()))
    }

    fn text(&self, round: &AnyRound) -> Result<String> {
        let mut record = round.record();
        record.set_tag("Event", EVENT)?;
        record.set_tag(TERMS, &self.terms)?;
        Ok(record.pgn())
    }

    fn resume(&mut self, contest: &AnyMatch, mut resume: impl FnMut(AnyRound)) -> Result<()> {
        let (length, tail) = (self.file.metadata()?.len(), self.tail()?);
        let is_torn = self.is_torn_game(contest, &tail)?;
        let whole = length - if is_torn { tail.len() as u64 } else { 0 };
        if whole > 0 {
            self.file.rewind()?;
            for text in Reader::new((&self.file).take(whole)) {
                resume(self.round(contest, &text?)?);
            }
        }
        if is_torn {
            File::options().write(true).open(self.path)?.set_len(whole)?;
            output::warning("the file's last game was cut short, and is played again");
        } else if !tail.is_empty() {
            self.file.write_all(b"\n\n")?;
        }
        Ok(())
    }

    fn round(&self, contest: &AnyMatch, text: &GameText) -> Result<AnyRound> {
        let line = text.place().line();
        let foreign = || format!("what starts at line {line} is not a game of this match");
        let reading = AnyReading::parse(text, contest.opening().rules());
        let record = reading.with_context(foreign)?.record;
        if let Some(terms) = record.tag(TERMS).filter(|&terms| terms != self.terms) {
            bail!("the game at line {line} has the terms \"{terms}\", not \"{}\"", self.terms);
        }
        let number = record.tag(TERMS).and(record.tag("Round")).and_then(|text| text.parse().ok());
        // The moves alone say how the game ended: an adjudication is no agreement.
        let mut game = AnyGame::from(record.start());
        record.mainline().try_for_each(|mv| game.play(mv)).with_context(foreign)?;
        number.and_then(|number| contest.resume(number, &game)).with_context(foreign)
    }

    /// What follows the last game that ends as this file's games do.
    fn tail(&mut self) -> io::Result<Vec<u8>> {
        let start = self.file.metadata()?.len().saturating_sub(TAIL_LIMIT);
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_to_end(&mut bytes)?;
        let ends = ["1-0\n\n", "0-1\n\n", "1/2-1/2\n\n"];
        let is_end =
            |&length: &usize| ends.iter().any(|end| bytes[..length].ends_with(end.as_bytes()));
        let whole = (0..=bytes.len()).rev().find(is_end).unwrap_or(0);
        Ok(bytes.split_off(whole))
    }

    /// Whether `tail` is what a full disk or a power cut left of one of this match's games.
    ///
    /// The game is played again to see, so nothing is ever cut off that cannot be had back.
    fn is_torn_game(&self, contest: &AnyMatch, tail: &[u8]) -> Result<bool> {
        let (tail, head) = (String::from_utf8_lossy(tail), format!("[Event \"{EVENT}\"]\n"));
        if tail.is_empty() || !(tail.starts_with(&head) || head.starts_with(&*tail)) {
            return Ok(false);
        }
        let number = tail.split_once("[Round \"").and_then(|(_, rest)| rest.split('"').next());
        let number = number.and_then(|digits| digits.parse().ok()).unwrap_or(1);
        Ok(self.text(&contest.play(number))?.starts_with(&*tail))
    }
}
