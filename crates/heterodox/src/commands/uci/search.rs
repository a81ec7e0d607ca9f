//! One `go`: a search, or the next ply of a series that is already planned.

use std::io;
use std::thread;
use std::time::Duration;

use any_game::engine::{Engine, Limits, Score, Stop};
use any_game::{AnyAnalysis, AnyGame, AnyMove, AnyPosition};

use super::go::Go;
use super::{complain, say};
use crate::limit_args::LimitArgs;
use crate::output;

/// A `go`, with all that steers it.
pub(super) struct Order {
    pub go: Go,
    pub overhead: Duration,
    /// Ends a search that has limits.
    pub stop: Stop,
    /// Ends a search that waits to be told: an infinite one, or pondering.
    pub release: Stop,
}

impl Order {
    /// Whether `bestmove` has to wait, though the search may have nothing left to do.
    pub(super) fn is_held(&self) -> bool {
        (self.go.is_infinite || self.go.is_ponder) && !self.release.is_raised()
    }
}

/// What one search leaves to the next.
pub(super) struct Mind {
    engine: Engine,
    plan: Option<Plan>,
}

/// The rest of a series.
struct Plan {
    rest: AnyAnalysis,
    /// The limits of the search that chose it, unless that was cut short.
    effort: Option<LimitArgs>,
}

impl Plan {
    /// Whether it answers this `go`. A client that asks for another kind of search gets one.
    fn serves(&self, position: &AnyPosition, go: &Go) -> bool {
        let is_same_effort = self.effort == Some(go.fixed) && !go.is_infinite;
        self.rest.position() == *position
            && go.shortlist.is_empty()
            && (is_same_effort || self.rest.mates_this_turn())
    }
}

impl Mind {
    pub(super) fn new(engine: Engine) -> Self {
        Self { engine, plan: None }
    }

    /// Sends `info` lines, and returns what follows `bestmove` if there is a move.
    pub(super) fn search(&mut self, game: &AnyGame, order: &Order) -> io::Result<Option<String>> {
        let (position, go) = (game.position(), &order.go);
        if let Some(outcome) = game.outcome().filter(|_| !position.has_moves()) {
            say(format_args!("info string the game is over: {outcome}"))?;
            let score = AnyAnalysis::of_ending(position, &[], outcome).score();
            return say(format_args!("info depth 0 score {}", score_text(score))).map(|()| None);
        }
        let (analysis, effort) = match self.plan.take().filter(|plan| plan.serves(&position, go)) {
            Some(plan) => {
                inform(&plan.rest)?;
                (plan.rest, plan.effort)
            }
            None => {
                let analysis = think(&mut self.engine, game, order)?;
                let is_whole = !go.is_infinite && go.shortlist.is_empty();
                (analysis, (is_whole && !order.stop.is_raised()).then_some(go.fixed))
            }
        };
        self.plan = analysis.rest_of_turn().map(|rest| Plan { rest, effort });
        let ponder = analysis.ponder().map(|reply| format!(" ponder {}", reply.uci()));
        Ok(analysis.best().first().map(|best| best.uci() + &ponder.unwrap_or_default()))
    }
}

fn think(engine: &mut Engine, game: &AnyGame, order: &Order) -> io::Result<AnyAnalysis> {
    let (position, go) = (game.position(), &order.go);
    let mut moves = Vec::new();
    for text in &go.shortlist {
        match position.parse_move(text) {
            Ok(mv) if moves.contains(&mv) => {}
            Ok(mv) => moves.push(mv),
            Err(error) => complain(format_args!("searchmoves: {error}"))?,
        }
    }
    if go.is_infinite || go.is_ponder {
        let limits = go.fixed.given().filter(|_| go.is_infinite).unwrap_or_default();
        let analysis = search(engine, game, &moves, &limits, &order.release)?;
        while order.is_held() {
            thread::park();
        }
        if go.is_infinite || order.stop.is_raised() {
            return Ok(analysis);
        }
        // The clock starts at `ponderhit`, and the engine's tables hold what it has pondered.
    }
    search(engine, game, &moves, &go.limits(&position, order.overhead), &order.stop)
}

/// Searches among `moves`, or among all if there are none. The last `info` is of what is returned.
fn search(
    engine: &mut Engine,
    game: &AnyGame,
    moves: &[AnyMove],
    limits: &Limits,
    stop: &Stop,
) -> io::Result<AnyAnalysis> {
    let limits = limits.clone().with_stop(stop.clone());
    let report = |so_far: &AnyAnalysis| {
        // Nobody is listening. The error comes again with the last line.
        if inform(so_far).is_err() {
            stop.raise();
        }
    };
    let analysis = game.analyse_among(moves, engine, &limits, report).unwrap_or_else(|| {
        game.analyse_reporting(engine, &limits, report).expect("the position has a move")
    });
    inform(&analysis).map(|()| analysis)
}

fn inform(analysis: &AnyAnalysis) -> io::Result<()> {
    let (nodes, time) = (analysis.nodes(), analysis.time());
    say(format_args!(
        "info depth {} score {} nodes {nodes} nps {} time {} pv {}",
        analysis.depth(),
        score_text(analysis.score()),
        u128::from(nodes) * 1_000_000 / time.as_micros().max(1),
        time.as_millis(),
        output::coordinates(analysis.line()).join(" "),
    ))
}

/// The protocol counts a mate in moves, not plies.
fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(value) => format!("cp {value}"),
        Score::Mate(plies) => format!("mate {}", (plies + plies.signum()) / 2),
    }
}
