//! A match in progress: which rounds are left, their file, and the sum so far.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use any_game::AnyRound;
use any_game::engine::matches::{Ending, Sprt, Tally};

use super::MatchTerms;
use super::VERSION;
use super::match_file::MatchFile;
use super::rounds::Played;

/// Hands out the numbers of the rounds to play, and takes the rounds back in any order. Where they
/// are played is the front end's choice.
#[derive(Debug)]
pub struct MatchRun {
    games: u32,
    sprt: Option<Sprt>,
    file: Option<MatchFile>,
    /// The last number that was handed out.
    started: u32,
    finished: BTreeSet<u32>,
    /// The rounds that the SPRT has not come to yet.
    waiting: BTreeMap<u32, Played>,
    results: Results,
}

/// The sum of the rounds that count.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// Their scores, endings and lengths.
    pub tally: Tally,
    /// Where there are series, how many games ended in each.
    pub last_series: BTreeMap<u32, u32>,
    /// How many games each version of the engine played.
    pub versions: BTreeMap<String, u32>,
}

/// Why a match cannot begin.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// Its opening is a finished game.
    #[error("the game is over before the match begins: {0}")]
    GameOver(Ending),
    /// Its file is in use, or holds something else. It is left as it is.
    #[error(transparent)]
    File(#[from] io::Error),
}

impl MatchRun {
    /// A match of so many games, or fewer if the SPRT ends it. With a `path`, that file is locked
    /// and gets each round. The rounds that it holds already count, and are shown to `resumed`.
    ///
    /// # Errors
    ///
    /// If there is nothing to play, or the file cannot be used.
    pub fn start(
        terms: &MatchTerms,
        games: u32,
        sprt: Option<Sprt>,
        path: Option<&Path>,
        mut resumed: impl FnMut(&AnyRound),
    ) -> Result<Self, StartError> {
        Self::check(terms)?;
        let (finished, waiting, results) = Default::default();
        let mut run = Self { games, sprt, file: None, started: 0, finished, waiting, results };
        let resume = |played: Played| {
            if run.finished.insert(played.round.number) {
                resumed(&played.round);
                run.count(played);
            }
        };
        run.file = path.map(|path| MatchFile::open(path, terms.clone(), resume)).transpose()?;
        Ok(run)
    }

    /// Checks that there is something to play.
    pub(crate) fn check(terms: &MatchTerms) -> Result<(), StartError> {
        let ended = terms.contest().resume(1, &terms.opening);
        ended.map_or(Ok(()), |round| Err(StartError::GameOver(round.ending)))
    }

    /// The next round to play, unless all have been handed out or the SPRT has its verdict.
    pub fn next_round(&mut self) -> Option<u32> {
        let mut left = (self.started..self.games).map(|before| before + 1);
        self.started = left.find(|number| !self.finished.contains(number))?;
        (!self.is_decided()).then_some(self.started)
    }

    /// Counts a round and adds it to the file, unless there is one of that number already.
    ///
    /// # Errors
    ///
    /// If it cannot be written. It still counts.
    pub fn add(&mut self, round: AnyRound) -> io::Result<()> {
        if !self.finished.insert(round.number) {
            return Ok(());
        }
        let written = self.file.as_mut().map_or(Ok(()), |file| file.add(&round));
        self.count(Played { round, version: VERSION.into() });
        written
    }

    /// Makes sure that the file holds every round.
    ///
    /// # Errors
    ///
    /// If they had to go to another.
    pub fn finish(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), MatchFile::finish)
    }

    /// Lets go of the file, and writes nothing more.
    pub fn close(&mut self) {
        self.file = None;
    }

    /// What it has had to mend in the file since it was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.file.as_mut().map(MatchFile::take_warnings).unwrap_or_default()
    }

    /// How many of the match's rounds are finished.
    pub fn finished(&self) -> usize {
        self.finished.range(..=self.games).filter(|&&number| number > 0).count()
    }

    /// The sum so far.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// An SPRT takes the rounds in order, and none after its verdict. Short games would otherwise
    /// count sooner than long ones, and the verdict would depend on the threads.
    fn count(&mut self, played: Played) {
        if !(1..=self.games).contains(&played.round.number) {
            return;
        } else if self.sprt.is_none() {
            return self.results.add(played);
        }
        self.waiting.insert(played.round.number, played);
        while !self.is_decided()
            && let Some(next) = self.waiting.remove(&(self.results.tally.games() + 1))
        {
            self.results.add(next);
        }
    }

    /// A verdict comes only at the end of a pair.
    fn is_decided(&self) -> bool {
        let tally = &self.results.tally;
        tally.games().is_multiple_of(2)
            && self.sprt.is_some_and(|sprt| sprt.verdict(tally).is_some())
    }
}

impl Results {
    /// The shortest, the median and the longest game, in plies.
    pub fn lengths(&self) -> [usize; 3] {
        let last = (self.tally.games() as usize).saturating_sub(1);
        [0, last / 2, last].map(|index| self.tally.lengths().nth(index).unwrap_or(0))
    }

    fn add(&mut self, Played { round, version }: Played) {
        *self.versions.entry(version).or_default() += 1;
        self.add_round(&round);
    }

    pub(crate) fn add_round(&mut self, round: &AnyRound) {
        round.add_to(&mut self.tally);
        if let Some(series) = round.game.last_move().and_then(|mv| mv.position().series()) {
            *self.last_series.entry(series.number).or_default() += 1;
        }
    }
}
