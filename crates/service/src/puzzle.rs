//! A puzzle as JSON has it, and the judging of a try at one.

use any_game::engine::{Engine, Limits, Solver, Stop};
use any_game::{AnyMove, Color, Defence, MoveView, OwnRule};
use serde::{Deserialize, Serialize};

use crate::line::Line;
use crate::refusal::{Refusal, refusal};

/// The nodes of the engine's reply, and of the proof for each defence.
const REPLY_NODES: u64 = 50_000;
const PROOF_NODES: u64 = 2_000_000;

/// A position in which one turn alone forces the quickest mate.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Puzzle {
    /// The variant string.
    pub variant: String,
    /// Where it starts.
    pub fen: String,
    /// The player who is to win.
    #[cfg_attr(test, ts(type = "Color"))]
    pub player: Color,
    /// That player's turns until the mate.
    pub turns: u32,
    /// The winning turn, in coordinates.
    pub solution: Vec<String>,
    /// That turn, and what follows it against the longest defence.
    pub line: Vec<String>,
    /// The lowest level of the engine that finds it, if any does.
    pub level: Option<u8>,
    /// The game's own rules that the winner uses.
    pub ideas: Vec<OwnRule>,
}

impl Puzzle {
    /// The puzzle with its level, which takes some searches to find.
    pub fn graded(puzzle: &any_game::Puzzle) -> Self {
        let line = Vec::from_iter(puzzle.line.iter().map(AnyMove::uci));
        Self {
            variant: puzzle.position.rules().to_string(),
            fen: puzzle.position.fen(),
            player: puzzle.position.player(),
            turns: puzzle.turns,
            solution: line[..if puzzle.turns == 1 { line.len() } else { 1 }].to_vec(),
            line,
            level: puzzle.level().map(|level| level.number()),
            ideas: puzzle.ideas.iter().copied().collect(),
        }
    }
}

/// The moves so far from a puzzle's start, of which the last is the player's.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Attempt {
    #[serde(flatten)]
    line: Line,
    /// As the puzzle has it.
    turns: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Judgement {
    verdict: Progress,
    /// The opponent's turn: the longest defence, or what refutes the try.
    reply: Vec<MoveView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Progress {
    /// It is mate, or it is after the reply.
    Solved,
    /// The player is to go on, after any reply.
    Open,
    /// There is no mate in time.
    Wrong,
}

pub(crate) fn judge(Attempt { line, turns }: &Attempt, stop: &Stop) -> Result<Judgement, Refusal> {
    let game = line.game()?;
    let (player, position) = (game.start().player(), game.position());
    let judgement = |verdict, reply: &[AnyMove]| Judgement {
        verdict,
        reply: reply.iter().map(AnyMove::view).collect(),
    };
    if let Some(outcome) = game.outcome() {
        let is_won = outcome.winner() == Some(player);
        return Ok(judgement(if is_won { Progress::Solved } else { Progress::Wrong }, &[]));
    } else if position.player() == player {
        return Ok(judgement(Progress::Open, &[]));
    }
    let limits = |nodes| Limits::NONE.with_nodes(nodes).with_stop(stop.clone());
    let analysis = game.analyse(&mut Engine::new(), &limits(REPLY_NODES)).map_err(refusal)?;
    if position.series().is_some() {
        return Ok(judgement(Progress::Wrong, analysis.best()));
    }
    let left = turns.saturating_sub(game.plies().div_ceil(2) as u32);
    match Defence::find(
        &position,
        left,
        analysis.best().first(),
        &mut Solver::new(),
        &limits(PROOF_NODES),
    ) {
        Defence::Refutation(mv) => Ok(judgement(Progress::Wrong, &[mv])),
        Defence::Longest(mv, Some(_)) => Ok(judgement(Progress::Open, &[mv])),
        Defence::Longest(mv, None) => Ok(judgement(Progress::Solved, &[mv])),
        Defence::None => Err(refusal("the solver could not settle this try")),
    }
}
