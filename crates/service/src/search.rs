//! Questions for the engine and the solver.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

use any_game::engine::{Engine, Level, Limits, Mates, Stop};
use any_game::{AnyAnalysis, AnyGame, AnyMove, AnyProblem, MoveView, Twin};
use serde::{Deserialize, Serialize};

use crate::line::Line;
use crate::refusal::{Refusal, refusal};
use crate::{Analysis, Review, Solution};

/// The longest that one request may think, in milliseconds.
const THINKING_LIMIT: u64 = 30_000;

/// The most solutions of a problem that are listed.
const MOST_SOLUTIONS: usize = 200;
/// One request reviews turns until it has done this many plies.
const REVIEWED_PLIES: usize = 6;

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

fn limits(movetime: u64, stop: &Stop) -> Result<Limits, Refusal> {
    if movetime > THINKING_LIMIT {
        return Err(refusal(format_args!("movetime may be at most {THINKING_LIMIT} ms")));
    }
    Ok(Limits::NONE.with_time(Duration::from_millis(movetime)).with_stop(stop.clone()))
}

impl Question {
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
    let (mut engine, limits) = (question.engine()?, limits(question.movetime, stop)?);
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
    let limits = limits(question.movetime, stop)?;
    let problem = AnyProblem::series(&question.line.game()?.position()).map_err(refusal)?;
    Ok(Solution::find(&problem.with_mates(Mates::One), 1, &limits, |_| {}))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProblemQuestion {
    variant: String,
    fen: String,
    stipulation: String,
    /// It is empty for the diagram itself.
    twin: String,
    /// In milliseconds.
    movetime: u64,
}

pub(crate) fn problem(question: &ProblemQuestion, stop: &Stop) -> Result<Solution, Refusal> {
    let ProblemQuestion { variant, fen, stipulation, twin, movetime } = question;
    let (rules, stipulation) =
        (variant.parse().map_err(refusal)?, stipulation.parse().map_err(refusal)?);
    let twin =
        if twin.trim().is_empty() { Twin::default() } else { twin.parse().map_err(refusal)? };
    let problem = AnyProblem::from_diagram(stipulation, &rules, fen, &twin).map_err(refusal)?;
    Ok(Solution::find(&problem, MOST_SOLUTIONS, &limits(*movetime, stop)?, |_| {}))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewQuestion {
    #[serde(flatten)]
    line: Line,
    /// The plies that have been reviewed.
    done: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewPart {
    #[serde(flatten)]
    review: Review<MoveView>,
    /// The plies that have been reviewed with this part.
    done: usize,
}

pub(crate) fn review(question: &ReviewQuestion, stop: &Stop) -> Result<ReviewPart, Refusal> {
    let (game, limits, mut plies) =
        (question.line.game()?, Limits::NONE.with_stop(stop.clone()), 0);
    let review = game.review(question.done, &Engine::new(), &limits, |turn| {
        plies += turn;
        if plies < REVIEWED_PLIES { Continue(()) } else { Break(()) }
    });
    Ok(ReviewPart {
        review: Review::new(&review, AnyMove::view),
        done: question.done.saturating_add(plies),
    })
}
