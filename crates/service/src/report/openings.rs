//! The best first moves, by one deep search.

use std::cmp::Reverse;

use any_game::engine::{self, Engine, Limits, Stop};
use any_game::{AnyAnalysis, AnyMove, Color, numbered};
use serde::{Deserialize, Serialize};

use super::ReportTerms;
use crate::Score;

const LINES: usize = 6;
/// A line is cut after so many plies, unless it is a win. The end of a long one is mostly guesses.
const SHOWN_PLIES: usize = 12;
const MEBIBYTES: usize = 128;

/// One of the best ways to begin.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opening {
    /// The first turn, in SAN: a move, or the moves of a series.
    #[serde(rename = "move")]
    pub turn: String,
    /// What it is worth to the White player.
    pub score: Score,
    /// The play that the engine expects, in SAN with move numbers.
    pub line: String,
    /// How many plies ahead the search has looked.
    pub depth: u32,
}

/// A win that the search has proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ForcedWin {
    /// The player who has it.
    pub winner: Color,
    /// The most plies that it takes.
    pub plies: u32,
}

/// A finished search of the opening. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Search {
    /// Its limit.
    pub(super) nodes: u64,
    /// The best first.
    pub(super) openings: Vec<Opening>,
    /// Whether the best one's score is no mere bound.
    is_exact: bool,
}

impl Search {
    /// Searches for so many nodes, unless `stop` is raised first.
    pub(super) fn run(terms: &ReportTerms, nodes: u64, stop: &Stop) -> Option<Self> {
        let engine = Engine::new().with_lines(LINES).with_memory(MEBIBYTES);
        let mut engine = terms.network.iter().fold(engine, |engine, it| it.install(engine));
        let limits = Limits::NONE.with_nodes(nodes).with_stop(stop.clone());
        let analysis = terms.opening.analyse(&mut engine, &limits).ok()?;
        // A search that ends in the middle of a depth keeps its choice first, whatever it scores.
        let mut lines = Vec::from_iter(analysis.lines());
        lines.sort_by_key(|line| Reverse(line.score()));
        let best = *lines.first()?;
        // A series search may give "mated, or better" while it has not tried every series.
        let is_exact = best.score() > engine::Score::Centipawns(0)
            || best.bound_for(best.position().player()) != engine::Bound::Lower;
        let openings = lines.into_iter().map(Opening::new).collect();
        (!stop.is_raised()).then_some(Self { nodes, openings, is_exact })
    }

    pub(super) fn forced_win(&self) -> Option<ForcedWin> {
        let Score::Mate(plies) = self.openings.first()?.score else { return None };
        self.is_exact.then(|| ForcedWin::of_mate(plies))
    }
}

impl ForcedWin {
    /// That of a mate in so many plies, which are negative if Black gives it.
    fn of_mate(plies: i32) -> Self {
        let winner = if plies > 0 { Color::White } else { Color::Black };
        Self { winner, plies: plies.unsigned_abs() }
    }
}

impl Opening {
    fn new(analysis: &AnyAnalysis) -> Self {
        let (score, line) = (analysis.score_for(Color::White).into(), analysis.line());
        let shown = match score {
            Score::Mate(_) => line.len(),
            Score::Centipawns(_) => line.len().min(SHOWN_PLIES.max(analysis.best().len())),
        };
        Self {
            turn: Vec::from_iter(analysis.best().iter().map(AnyMove::san)).join(" "),
            score,
            line: numbered(&line[..shown]),
            depth: analysis.depth(),
        }
    }

    /// Its score in words: `+0.35`, or `Black wins in 6 plies`.
    pub(super) fn score_in_words(&self) -> String {
        match self.score {
            Score::Centipawns(value) => engine::Score::Centipawns(value).to_string(),
            Score::Mate(plies) => {
                let ForcedWin { winner, plies } = ForcedWin::of_mate(plies);
                format!("{winner} wins in {}", crate::words::plies(plies))
            }
        }
    }
}
