//! A match in progress: which rounds are left, their file, and the sum so far.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use any_game::engine::matches::{Ending, Sprt, Tally};
use any_game::{AnyMatch, AnyRound};
use serde::Serialize;

use super::MatchTerms;
use super::VERSION;
use super::match_file::MatchFile;
use super::rounds::Played;

/// Hands out the numbers of the rounds to play, and takes the rounds back in any order. Where they
/// are played is the front end's choice.
#[derive(Debug)]
pub struct MatchRun {
    contest: AnyMatch,
    games: u32,
    counting: Counting,
    file: Option<MatchFile>,
    /// The last number that was handed out.
    started: u32,
    /// How many rounds have been handed out or resumed.
    begun: u32,
    finished: BTreeSet<u32>,
    /// The rounds that wait for an earlier one before they count.
    waiting: BTreeMap<u32, Played>,
    results: Results,
}

/// When a finished round counts.
#[derive(Clone, Copy, Debug)]
pub enum Counting {
    /// As soon as it ends.
    AtOnce,
    /// Once all before it do. Short games end sooner than long ones, so a match that is cut off
    /// would otherwise have too many of them.
    InOrder,
    /// In order, until this test has its verdict.
    Until(Sprt),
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

/// The lengths of some games, in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Lengths {
    /// That of the shortest.
    pub shortest: usize,
    /// Half of the games are no longer than this.
    pub median: usize,
    /// That of the longest.
    pub longest: usize,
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
    /// A match of at most so many games. With a `path`, that file is locked and gets each round.
    /// `counted` is shown the rounds that it holds already, as they count.
    ///
    /// # Errors
    ///
    /// If there is nothing to play, or the file cannot be used.
    pub fn start(
        terms: &MatchTerms,
        games: u32,
        counting: Counting,
        path: Option<&Path>,
        mut counted: impl FnMut(&AnyRound),
    ) -> Result<Self, StartError> {
        let contest = Self::playable(terms)?;
        let (file, started, begun, finished, waiting, results) = Default::default();
        let mut run =
            Self { contest, games, counting, file, started, begun, finished, waiting, results };
        let resume = |played: Played| {
            if run.finished.insert(played.round.number) {
                run.count(played, &mut counted);
            }
        };
        run.file = path.map(|path| MatchFile::open(path, terms.clone(), resume)).transpose()?;
        run.begun = run.finished.range(..=games).filter(|&&number| number > 0).count() as u32;
        Ok(run)
    }

    /// The match on these terms, if there is something to play.
    pub(crate) fn playable(terms: &MatchTerms) -> Result<AnyMatch, StartError> {
        let contest = terms.contest();
        let ended = contest.resume(1, &terms.opening);
        ended.map_or(Ok(contest), |round| Err(StartError::GameOver(round.ending)))
    }

    /// What plays its rounds.
    pub fn contest(&self) -> &AnyMatch {
        &self.contest
    }

    /// The most rounds that it has.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// How many of them have been handed out, or were in the file.
    pub fn begun(&self) -> u32 {
        self.begun
    }

    /// The next round to play, unless all have been handed out or the SPRT has its verdict.
    pub fn next_round(&mut self) -> Option<u32> {
        let mut left = (self.started..self.games).map(|before| before + 1);
        self.started =
            left.find(|it| !self.finished.contains(it)).filter(|_| !self.is_decided())?;
        self.begun += 1;
        Some(self.started)
    }

    /// Adds a round to the file, unless there is one of that number already. `counted` is shown the
    /// rounds that now count.
    ///
    /// # Errors
    ///
    /// If it cannot be written. It still counts.
    pub fn add(&mut self, round: AnyRound, counted: impl FnMut(&AnyRound)) -> io::Result<()> {
        if !self.finished.insert(round.number) {
            return Ok(());
        }
        let written = self.file.as_mut().map_or(Ok(()), |file| file.add(&round));
        self.count(Played { round, version: VERSION.into() }, counted);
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

    /// The sum so far.
    pub fn results(&self) -> &Results {
        &self.results
    }

    fn count(&mut self, played: Played, mut counted: impl FnMut(&AnyRound)) {
        let number = played.round.number;
        if (1..=self.games).contains(&number) {
            self.waiting.insert(number, played);
        }
        let next = |run: &Self| match run.counting {
            Counting::AtOnce => number,
            _ => run.results.tally.games() + 1,
        };
        while !self.is_decided()
            && let Some(played) = self.waiting.remove(&next(self))
        {
            counted(&played.round);
            self.results.add(played);
        }
    }

    /// A verdict comes only at the end of a pair.
    fn is_decided(&self) -> bool {
        let (Counting::Until(sprt), tally) = (self.counting, &self.results.tally) else {
            return false;
        };
        tally.games().is_multiple_of(2) && sprt.verdict(tally).is_some()
    }
}

impl Results {
    /// How long the games were.
    pub fn lengths(&self) -> Lengths {
        let last = (self.tally.games() as usize).saturating_sub(1);
        let [shortest, median, longest] =
            [0, last / 2, last].map(|index| self.tally.lengths().nth(index).unwrap_or(0));
        Lengths { shortest, median, longest }
    }

    fn add(&mut self, Played { round, version }: Played) {
        *self.versions.entry(version).or_default() += 1;
        round.add_to(&mut self.tally);
        if let Some(series) = round.game.last_move().and_then(|mv| mv.position().series()) {
            *self.last_series.entry(series.number).or_default() += 1;
        }
    }
}
