//! What the engine has found, as JSON has it.

use any_game::{AnyAnalysis, AnyGame, AnyMove, Color, MoveView, engine};
use serde::{Deserialize, Serialize};

/// What the engine has found. `M` is what is said of each move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = MoveView)))]
#[non_exhaustive]
pub struct Analysis<M> {
    /// The best line.
    #[serde(flatten)]
    pub first: AnalysisLine<M>,
    /// The player whose turn it is.
    #[cfg_attr(test, ts(type = "Color"))]
    pub player: Color,
    /// How many positions the search has visited.
    pub nodes: u64,
    /// How long it has run, in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "number"))]
    pub time: Option<u64>,
    /// The game's result so far, as PGN writes it.
    pub result: &'static str,
    /// The best line, and then the others that were asked for.
    pub lines: Vec<AnalysisLine<M>>,
}

/// The play that the engine expects.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(M = MoveView)))]
#[non_exhaustive]
pub struct AnalysisLine<M> {
    /// What to play: one move, or the rest of a series.
    pub best: Vec<M>,
    /// What that is worth to the player whose turn it is.
    pub score: Score,
    /// Whether the score is exact, or the search ended while it was changing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = r#""exact" | "lower" | "upper""#))]
    pub bound: Option<&'static str>,
    /// The whole line, from the best moves on.
    pub line: Vec<M>,
    /// How many plies ahead the search has looked.
    pub depth: u32,
}

/// What a position is worth to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(type = "{ cp: number, mate?: undefined } | { mate: number, cp?: undefined }"))]
pub enum Score {
    /// In centipawns.
    #[serde(rename = "cp")]
    Centipawns(i32),
    /// The plies to a mate, negative if the player is mated.
    #[serde(rename = "mate")]
    Mate(i32),
}

impl From<engine::Score> for Score {
    fn from(score: engine::Score) -> Self {
        match score {
            engine::Score::Centipawns(value) => Self::Centipawns(value),
            engine::Score::Mate(plies) => Self::Mate(plies),
        }
    }
}

impl Analysis<MoveView> {
    /// An analysis of this game, with all that a board needs of each move.
    pub fn new(game: &AnyGame, analysis: &AnyAnalysis) -> Self {
        let time = Some(analysis.time().as_millis() as u64);
        Self { time, ..Self::with(game, analysis, |line| AnalysisLine::new(line, AnyMove::view)) }
    }
}

impl Analysis<String> {
    /// The same with moves in coordinates, a bound only where a score is not exact, and no time. So
    /// a search that is repeated gives the same text.
    pub fn brief(game: &AnyGame, analysis: &AnyAnalysis) -> Self {
        Self::with(game, analysis, |line| {
            let line = AnalysisLine::new(line, AnyMove::uci);
            AnalysisLine { bound: line.bound.filter(|&bound| bound != "exact"), ..line }
        })
    }
}

impl<M> Analysis<M> {
    fn with(
        game: &AnyGame,
        analysis: &AnyAnalysis,
        say: fn(&AnyAnalysis) -> AnalysisLine<M>,
    ) -> Self {
        Self {
            first: say(analysis),
            player: analysis.position().player(),
            nodes: analysis.nodes(),
            time: None,
            result: game.result().as_str(),
            lines: analysis.lines().filter(|it| !it.line().is_empty()).map(say).collect(),
        }
    }
}

impl<M> AnalysisLine<M> {
    fn new(analysis: &AnyAnalysis, say: fn(&AnyMove) -> M) -> Self {
        Self {
            best: analysis.best().iter().map(say).collect(),
            score: analysis.score().into(),
            bound: Some(analysis.bound_name()),
            line: analysis.line().iter().map(say).collect(),
            depth: analysis.depth(),
        }
    }
}
