//! A match whose rounds count in the order of their numbers.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use any_game::{AnyGame, AnyMatch, AnyRound};

use crate::files::{MatchRun, MatchTerms, StartError};

/// A round counts only once all before it do. Short games end sooner than long ones, so a report
/// that is cut off by the clock would otherwise have too many of them.
#[derive(Debug)]
pub(super) struct OrderedMatch {
    pub(super) contest: AnyMatch,
    pub(super) run: MatchRun,
    pub(super) nodes: u64,
    /// The most rounds that it has.
    pub(super) limit: u32,
    /// The rounds that have been handed out or resumed.
    pub(super) begun: u32,
    pub(super) counted: u32,
    waiting: BTreeMap<u32, AnyRound>,
}

impl OrderedMatch {
    /// Begins or resumes it, and gives `count` the rounds of the file that count.
    pub(super) fn start(
        terms: &MatchTerms,
        limit: u32,
        path: Option<&Path>,
        mut count: impl FnMut(AnyRound),
    ) -> Result<Self, StartError> {
        let (mut waiting, mut counted) = (BTreeMap::new(), 0);
        let run = MatchRun::start(terms, limit, None, path, |round| {
            if round.number <= limit {
                waiting.insert(round.number, round.clone());
                count_next(&mut waiting, &mut counted, &mut count);
            }
        })?;
        let (contest, begun) = (terms.contest(), run.finished() as u32);
        Ok(Self { contest, run, nodes: terms.nodes, limit, begun, counted, waiting })
    }

    pub(super) fn has_rounds_left(&self) -> bool {
        self.begun < self.limit
    }

    pub(super) fn next_round(&mut self) -> Option<u32> {
        self.begun += 1;
        self.run.next_round()
    }

    /// Saves a game, and gives `count` the rounds that now count.
    pub(super) fn add(
        &mut self,
        number: u32,
        game: &AnyGame,
        mut count: impl FnMut(AnyRound),
    ) -> io::Result<()> {
        let foreign =
            || io::Error::other(format!("game {number} is not a whole game of this report"));
        let round = self.contest.resume(number, game).ok_or_else(foreign)?;
        self.waiting.insert(number, round.clone());
        count_next(&mut self.waiting, &mut self.counted, &mut count);
        self.run.add(round)
    }
}

fn count_next(
    waiting: &mut BTreeMap<u32, AnyRound>,
    counted: &mut u32,
    count: &mut impl FnMut(AnyRound),
) {
    while let Some(round) = waiting.remove(&(*counted + 1)) {
        *counted += 1;
        count(round);
    }
}
