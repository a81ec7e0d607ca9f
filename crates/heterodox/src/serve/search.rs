//! Questions for the engine and the series solver.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use board_core::Game;
use engine::{Engine, Level, Limits, Searchable, Stop};
use serde::{Deserialize, Serialize};

use super::guide::Taught;
use super::line::{Line, Move};
use crate::draw_offer;
use crate::games::{SeriesMate, with_game};
use crate::output::JsonScore;

/// The longest that one request may think, in milliseconds.
const THINKING_LIMIT: u64 = 30_000;

#[derive(Deserialize)]
pub(super) struct Question {
    #[serde(flatten)]
    line: Line,
    /// In milliseconds.
    movetime: u64,
    level: Option<u8>,
}

impl Question {
    fn limits(&self, stop: &Stop) -> Result<Limits> {
        ensure!(self.movetime <= THINKING_LIMIT, "movetime may be at most {THINKING_LIMIT} ms");
        Ok(Limits::NONE.with_time(Duration::from_millis(self.movetime)).with_stop(stop.clone()))
    }

    fn engine(&self) -> Result<Engine> {
        let level = self.level.map_or(Ok(Level::MAX), |number| number.to_string().parse())?;
        // With one seed, the lower levels would make the same mistakes in every game.
        Ok(Engine::new().with_level(level).with_seed(RandomState::new().hash_one(())))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Thought {
    best: Vec<Move>,
    line: Vec<Move>,
    /// From the White player's view, as a board's gauge shows it.
    score: JsonScore,
    depth: u32,
    /// Whether the engine would agree to a draw that the player to move offered.
    takes_draw: bool,
}

#[derive(Serialize)]
pub(super) struct Solution {
    status: &'static str,
    line: Vec<Move>,
}

pub(super) fn think(question: &Question, stop: &Stop) -> Result<Thought> {
    let (engine, limits) = (question.engine()?, question.limits(stop)?);
    with_game!(question.line.rules()?, V, rules => {
        analyse(engine, &question.line.game::<V>(rules)?, &limits)
    })
}

fn analyse<V: Taught + Searchable>(
    mut engine: Engine,
    game: &Game<V>,
    limits: &Limits,
) -> Result<Thought> {
    let analysis = engine.analyse(game, limits)?;
    let score = game.position().player().pick(analysis.score(), -analysis.score()).into();
    Ok(Thought {
        best: analysis.line().take(analysis.best().len()).map(Move::new).collect(),
        line: analysis.line().map(Move::new).collect(),
        score,
        depth: analysis.depth(),
        takes_draw: draw_offer::is_taken(game, analysis.score()),
    })
}

pub(super) fn solve(question: &Question, stop: &Stop) -> Result<Solution> {
    let limits = question.limits(stop)?;
    with_game!(question.line.rules()?, V, rules => {
        series_mate(*question.line.game::<V>(rules)?.position(), &limits)
    })
}

fn series_mate<V: Taught>(mut position: V, limits: &Limits) -> Result<Solution> {
    let found = position.series_mate(limits).context("only progressive has series to solve")?;
    let (status, moves) = match found {
        SeriesMate::Found(moves) => ("mate", moves),
        SeriesMate::None => ("none", Vec::new()),
        SeriesMate::Unknown { .. } => ("unknown", Vec::new()),
    };
    let mut line = Vec::new();
    for mv in moves {
        let mv = position.legal(mv)?;
        line.push(Move::new(mv));
        position = mv.play();
    }
    Ok(Solution { status, line })
}
