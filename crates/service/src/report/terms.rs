//! What a report is about, and how much work goes into it.

use std::time::Duration;

use any_game::{AnyGame, AnyNetwork};

use super::values;
use crate::files::MatchTerms;

/// All that decides what each job of a report finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReportTerms {
    /// The game that is asked about: at its start, or after some moves.
    pub opening: AnyGame,
    /// The engine's network, where it has another than its own.
    pub network: Option<AnyNetwork>,
    /// The strengths to play at, as nodes for a turn. With none, it begins with two, and goes on to
    /// ten times the stronger whenever the weaker has enough games.
    pub nodes: Vec<u64>,
    /// What varies the games.
    pub seed: u64,
    /// How much worse than the best a game's first ten plies may be, in centipawns.
    pub variety: u16,
}

/// When a report is finished. Work that an earlier run saved counts towards it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReportBudget {
    /// The time for all of it. With no `games`, the default is [`DEFAULT_TIME`](Self::DEFAULT_TIME).
    pub time: Option<Duration>,
    /// The games at each strength. With no `time`, the report is then the same on any machine.
    pub games: Option<u32>,
    /// The most games that measure the pieces. With `games`, the default is ten times as many.
    pub value_games: Option<u32>,
}

impl ReportTerms {
    /// Wider than a match's, so that an interval covers more than the engine's favourite openings.
    pub const DEFAULT_VARIETY: u16 = 100;
    /// The most strengths of one report.
    pub const MAX_STRENGTHS: usize = 6;

    /// The usual terms, with seed 0.
    pub fn new(opening: AnyGame) -> Self {
        Self { opening, network: None, nodes: Vec::new(), seed: 0, variety: Self::DEFAULT_VARIETY }
    }

    /// About how many turns a game has. It only shares the work out among a report's parts.
    pub(super) fn usual_turns(&self) -> u64 {
        if self.opening.position().series().is_some() { 10 } else { 100 }
    }

    /// The nodes for a turn at the first of the default strengths.
    pub(super) fn weakest(&self) -> u64 {
        const NODES_FOR_A_GAME: u64 = 100_000;
        NODES_FOR_A_GAME / self.usual_turns()
    }

    /// The match of the engine against itself at one strength.
    pub(super) fn balance_match(&self, nodes: u64) -> MatchTerms {
        let mut terms = MatchTerms::new(self.opening.clone());
        terms.networks = [self.network.clone(), self.network.clone()];
        (terms.nodes, terms.seed, terms.variety) = (nodes, self.seed, Some(self.variety));
        terms
    }

    /// The match that measures the pieces. It has no starts if the game allows none.
    pub(super) fn value_match(&self) -> MatchTerms {
        let mut terms = self.balance_match(self.weakest());
        (terms.starts, terms.variety) = (values::starts(&self.opening.position(), self.seed), None);
        terms
    }

    /// A number that tells these terms from others, and this release's engine from another's.
    pub(super) fn checksum(&self) -> u32 {
        let Self { opening, network, nodes, seed, variety } = self;
        let moves = Vec::from_iter(opening.moves().iter().map(|mv| mv.uci()));
        let game = (opening.rules().to_string(), opening.start().fen(), moves);
        let engine = (env!("CARGO_PKG_VERSION"), network.as_ref().map(AnyNetwork::checksum));
        let all = serde_json::json!([game, engine, nodes, seed, variety]);
        crc32fast::hash(all.to_string().as_bytes())
    }
}

impl ReportBudget {
    /// Ten minutes.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(600);

    pub(super) fn time(self) -> Duration {
        self.time.unwrap_or(if self.games.is_some() { Duration::MAX } else { Self::DEFAULT_TIME })
    }

    pub(super) fn value_games(self) -> u32 {
        let usual = self.games.map_or(values::ENOUGH_GAMES, |games| games.saturating_mul(10));
        self.value_games.unwrap_or(usual)
    }
}
