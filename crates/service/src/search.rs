//! Questions for the engine and the series solver.

use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::Duration;

use any_game::engine::{Engine, Level, Limits, Mates, Stop};
use any_game::{AnyAnalysis, AnyGame, AnyProblem, MoveView};
use serde::{Deserialize, Serialize};

use crate::line::Line;
use crate::refusal::{Refusal, refusal};
use crate::{Analysis, Solution};

/// The longest that one request may think, in milliseconds.
const THINKING_LIMIT: u64 = 30_000;

/// The engine of the last search at full strength. The page asks about one position for longer and
/// longer, and each pass goes on from the table of the last.
static WARM_ENGINE: Mutex<Option<Engine>> = Mutex::new(None);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SearchQuestion", optional_fields))]
pub(crate) struct Question {
    #[serde(flatten)]
    line: Line,
    /// In milliseconds.
    movetime: u64,
    level: Option<u8>,
    lines: Option<usize>,
    /// WebAssembly has no randomness of its own.
    seed: Option<u64>,
}

impl Question {
    fn limits(&self, stop: &Stop) -> Result<Limits, Refusal> {
        if self.movetime > THINKING_LIMIT {
            return Err(refusal(format_args!("movetime may be at most {THINKING_LIMIT} ms")));
        }
        Ok(Limits::NONE.with_time(Duration::from_millis(self.movetime)).with_stop(stop.clone()))
    }

    fn engine(&self) -> Result<Engine, Refusal> {
        let level = self.level.map_or(Ok(Level::MAX), |number| number.to_string().parse());
        // With one seed, the lower levels would make the same mistakes in every game.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let lines = self.lines.unwrap_or(1);
        if !(1..=Engine::MAX_LINES).contains(&lines) {
            return Err(refusal(format_args!("lines may be from 1 to {}", Engine::MAX_LINES)));
        }
        let level = level.map_err(refusal)?;
        let warm = WARM_ENGINE.lock().ok().and_then(|mut it| it.take_if(|_| level == Level::MAX));
        Ok(warm.unwrap_or_default().with_level(level).with_seed(seed).with_lines(lines))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SearchResult {
    #[serde(flatten)]
    analysis: Analysis<MoveView>,
    /// Whether the engine would agree to a draw that the player to move offered.
    takes_draw: bool,
    claims_draw: Option<Claim>,
}

/// When the engine claims a draw.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Claim {
    /// Instead of moving.
    Now,
    /// With the move that brings the draw about, as the Laws of Chess allow. Its search counts on that.
    After,
}

pub(crate) fn think(question: &Question, stop: &Stop) -> Result<SearchResult, Refusal> {
    let (mut engine, limits) = (question.engine()?, question.limits(stop)?);
    let game = question.line.game()?;
    let analysis = game.analyse(&mut engine, &limits).map_err(refusal)?;
    if let (Ok(mut warm), Level::MAX) = (WARM_ENGINE.lock(), engine.level()) {
        *warm = Some(engine);
    }
    Ok(SearchResult {
        analysis: Analysis::new(&game, &analysis),
        takes_draw: analysis.accepts_draw(&game),
        claims_draw: claim(&analysis, game),
    })
}

fn claim(analysis: &AnyAnalysis, mut game: AnyGame) -> Option<Claim> {
    if analysis.claims_draw(&game) {
        return Some(Claim::Now);
    }
    analysis.best().iter().try_for_each(|mv| game.play(mv)).ok()?;
    analysis.claims_draw(&game).then_some(Claim::After)
}

pub(crate) fn solve(question: &Question, stop: &Stop) -> Result<Solution, Refusal> {
    let limits = question.limits(stop)?;
    let problem = AnyProblem::series(&question.line.game()?.position()).map_err(refusal)?;
    Ok(Solution::find(&problem.with_mates(Mates::One), 1, &limits, |_| {}))
}
