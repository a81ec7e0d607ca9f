//! One `go`: a search, or the next ply of a series that is already planned.

use std::any::Any;
use std::io;
use std::thread;
use std::time::{Duration, Instant};

use board_core::{Game, Move, Variant};
use engine::{Engine, Limits, Score, Stop};

use super::go::Go;
use super::{complain, say, shortlist};
use crate::forecast::Forecast;
use crate::games::Playable;
use crate::limit_args::LimitArgs;
use crate::movetext;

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
    /// A [`Plan`], of whichever game was last searched.
    plan: Option<Box<dyn Any>>,
}

impl Mind {
    pub(super) fn new(engine: Engine) -> Self {
        Self { engine, plan: None }
    }
}

/// The rest of a series.
struct Plan<V: Variant> {
    rest: Forecast<V>,
    /// The limits of the search that chose it, unless that was cut short.
    effort: Option<LimitArgs>,
}

impl<V: Variant> Plan<V> {
    /// Whether it answers this `go`. A client that asks for another kind of search gets one.
    fn serves(&self, position: &V, go: &Go) -> bool {
        let is_same_effort = self.effort == Some(go.fixed) && !go.is_infinite;
        self.rest.start == *position
            && go.shortlist.is_empty()
            && (is_same_effort || self.rest.mates_this_turn())
    }
}

/// A game of any variant.
pub(super) trait Subject: Send + Sync {
    /// Sends `info` lines, and returns what follows `bestmove` if there is a move.
    fn search(&self, mind: &mut Mind, order: &Order) -> io::Result<Option<String>>;
}

impl<V: Playable> Subject for Game<V> {
    fn search(&self, mind: &mut Mind, order: &Order) -> io::Result<Option<String>> {
        let (position, go) = (self.position(), &order.go);
        if let Some(outcome) = self.outcome().filter(|_| !position.has_moves()) {
            say(format_args!("info string the game is over: {outcome}"))?;
            let score = Forecast::ending(*position, &[], outcome).score;
            return say(format_args!("info depth 0 score {}", score_text(score))).map(|()| None);
        }
        let plan = mind.plan.take().and_then(|plan| plan.downcast::<Plan<V>>().ok());
        let (forecast, effort) = match plan.filter(|plan| plan.serves(position, go)) {
            Some(plan) => {
                inform(&plan.rest, 0, Duration::ZERO)?;
                (plan.rest, plan.effort)
            }
            None => {
                let forecast = think(&mut mind.engine, self, order)?;
                let is_whole = !go.is_infinite && go.shortlist.is_empty();
                (forecast, (is_whole && !order.stop.is_raised()).then_some(go.fixed))
            }
        };
        mind.plan = forecast.rest_of_turn().map(|rest| Box::new(Plan { rest, effort }) as _);

        // One ply of the opponent's series would be nothing to ponder on.
        let plies = if position.series_number().is_some() { 1 } else { forecast.line.len().min(2) };
        Ok(Some(movetext::coordinates(position, &forecast.line[..plies]).join(" ponder ")))
    }
}

fn think<V: Playable>(
    engine: &mut Engine,
    game: &Game<V>,
    order: &Order,
) -> io::Result<Forecast<V>> {
    let (position, go) = (game.position(), &order.go);
    let mut moves = Vec::new();
    for text in &go.shortlist {
        match position.parse_move(text).map(Move::from) {
            Ok(mv) if moves.contains(&mv) => {}
            Ok(mv) => moves.push(mv),
            Err(error) => complain(format_args!("searchmoves: {error}"))?,
        }
    }
    if go.is_infinite || go.is_ponder {
        let limits = go.fixed.given().filter(|_| go.is_infinite).unwrap_or_default();
        let forecast = search(engine, game, &moves, &limits, &order.release)?;
        while order.is_held() {
            thread::park();
        }
        if go.is_infinite || order.stop.is_raised() {
            return Ok(forecast);
        }
        // The clock starts at `ponderhit`, and the engine's tables hold what it has pondered.
    }
    search(engine, game, &moves, &go.limits(position, order.overhead), &order.stop)
}

/// Searches among `moves`, or among all if there are none. The last `info` is of what is returned.
fn search<V: Playable>(
    engine: &mut Engine,
    game: &Game<V>,
    moves: &[Move<V>],
    limits: &Limits,
    stop: &Stop,
) -> io::Result<Forecast<V>> {
    let (limits, started) = (limits.clone().with_stop(stop.clone()), Instant::now());
    let report = |forecast: &Forecast<V>, nodes| {
        // Nobody is listening. The error comes again with the last line.
        if inform(forecast, nodes, started.elapsed()).is_err() {
            stop.raise();
        }
    };
    let (forecast, nodes) =
        shortlist::search(engine, game, moves, &limits, report).unwrap_or_else(|| {
            let analysis = engine
                .analyse_reporting(game, &limits, |so_far| report(&so_far.into(), so_far.nodes()));
            let analysis = analysis.expect("the position has a move");
            ((&analysis).into(), analysis.nodes())
        });
    inform(&forecast, nodes, started.elapsed()).map(|()| forecast)
}

fn inform<V: Variant>(forecast: &Forecast<V>, nodes: u64, time: Duration) -> io::Result<()> {
    say(format_args!(
        "info depth {} score {} nodes {nodes} nps {} time {} pv {}",
        forecast.depth,
        score_text(forecast.score),
        u128::from(nodes) * 1_000_000 / time.as_micros().max(1),
        time.as_millis(),
        movetext::coordinates(&forecast.start, &forecast.line).join(" "),
    ))
}

/// The protocol counts a mate in moves, not plies.
fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(value) => format!("cp {value}"),
        Score::Mate(plies) => format!("mate {}", (plies + plies.signum()) / 2),
    }
}
