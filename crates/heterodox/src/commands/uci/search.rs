//! One `go`: a search, or the next ply of a series that is already planned.

use std::io;
use std::thread;

use any_game::engine::{Engine, Limits, Score, Stop};
use any_game::{AnyAnalysis, AnyGame, AnyMove, AnyPosition, with_root_moves};

use super::go::Go;
use super::options::Settings;
use super::{complain, mate, say};
use crate::commands::analyse::named_bound;
use crate::limit_args::LimitArgs;
use crate::output;

/// A `go`, with its settings and the flags that end it.
pub(super) struct Request {
    pub go: Go,
    pub settings: Settings,
    /// Ends a search that has limits.
    pub stop: Stop,
    /// Ends a search that waits to be told: an infinite one, or pondering.
    pub release: Stop,
}

impl Request {
    /// Whether `bestmove` has to wait, though the search may have nothing left to do.
    pub(super) fn is_held(&self) -> bool {
        (self.go.is_infinite || self.go.is_ponder) && !self.release.is_raised()
    }

    /// The mate of `go mate`, if the solver proves one. In series the player's search asks the solver itself.
    fn mate(
        &self,
        position: &AnyPosition,
        first_moves: &[AnyMove],
    ) -> io::Result<Option<Vec<AnyMove>>> {
        let Some(moves) = self.go.mate.filter(|_| position.series().is_none()) else {
            return Ok(None);
        };
        let whole = self.go.limits(position, self.settings.overhead);
        // A tenth is left for the search that gives a move if there is no mate.
        let limits =
            whole.time().into_iter().fold(Limits::NONE, |it, time| it.with_time(time / 10 * 9));
        let limits =
            whole.nodes().into_iter().fold(limits, Limits::with_nodes).with_stop(self.stop.clone());
        mate::prove(position, moves, first_moves, self.settings.solver(), &limits)
    }
}

/// What one search leaves to the next.
pub(super) struct SearchState {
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
            && go.root_moves.is_empty()
            && (is_same_effort || self.rest.mates_this_turn())
    }
}

impl SearchState {
    pub(super) fn new(engine: Engine) -> Self {
        Self { engine, plan: None }
    }

    /// Sends `info` lines, and returns what follows `bestmove` if there is a move.
    pub(super) fn search(
        &mut self,
        game: &AnyGame,
        request: &Request,
    ) -> io::Result<Option<String>> {
        let (position, go) = (game.position(), &request.go);
        if let Some(outcome) = game.outcome().filter(|_| !position.has_moves()) {
            say(format_args!("info string the game is over: {outcome}"))?;
            let score = AnyAnalysis::of_ending(position, &[], outcome).score();
            return say(format_args!("info depth 0 score {}", score_text(score))).map(|()| None);
        }
        let first_moves = first_moves(&position, go)?;
        if let Some(line) = request.mate(&position, &first_moves)? {
            let ponder = line.get(1).map(|reply| format!(" ponder {}", reply.uci()));
            return Ok(Some(line[0].uci() + &ponder.unwrap_or_default()));
        }
        let (analysis, effort) = match self.plan.take().filter(|plan| plan.serves(&position, go)) {
            Some(plan) => {
                inform(&plan.rest, &request.settings)?;
                (plan.rest, plan.effort)
            }
            None => {
                let analysis = think(&mut self.engine, game, &first_moves, request)?;
                let is_whole = !go.is_infinite && go.root_moves.is_empty();
                (analysis, (is_whole && !request.stop.is_raised()).then_some(go.fixed))
            }
        };
        // A plan is one line, so it would not answer a client that wants several.
        let rest = analysis.rest_of_turn().filter(|_| request.settings.lines == 1);
        self.plan = rest.map(|rest| Plan { rest, effort });
        let ponder = analysis.ponder().map(|reply| format!(" ponder {}", reply.uci()));
        Ok(analysis.best().first().map(|best| best.uci() + &ponder.unwrap_or_default()))
    }
}

fn first_moves(position: &AnyPosition, go: &Go) -> io::Result<Vec<AnyMove>> {
    let mut moves = Vec::new();
    for text in &go.root_moves {
        match position.parse_move(text) {
            Ok(mv) => moves.push(mv),
            Err(error) => complain(format_args!("searchmoves: {error}"))?,
        }
    }
    Ok(moves)
}

fn think(
    engine: &mut Engine,
    game: &AnyGame,
    moves: &[AnyMove],
    request: &Request,
) -> io::Result<AnyAnalysis> {
    let (position, go) = (game.position(), &request.go);
    let mut search = |limits, stop| {
        search(engine, game, with_root_moves(limits, moves), stop, &request.settings)
    };
    if go.is_infinite || go.is_ponder {
        let limits = go.fixed.given().filter(|_| go.is_infinite).unwrap_or_default();
        let analysis = search(limits, &request.release)?;
        while request.is_held() {
            thread::park();
        }
        if go.is_infinite || request.stop.is_raised() {
            return Ok(analysis);
        }
        // The clock starts at `ponderhit`, and the engine's tables hold what it has pondered.
    }
    let mut limits = go.limits(&position, request.settings.overhead);
    if let Some(time) = limits.time().filter(|_| go.mate.is_some() && position.series().is_none()) {
        limits = limits.with_time(time / 10);
    }
    search(limits, &request.stop)
}

/// The last `info` is of what is returned.
fn search(
    engine: &mut Engine,
    game: &AnyGame,
    limits: Limits,
    stop: &Stop,
    settings: &Settings,
) -> io::Result<AnyAnalysis> {
    let report = |so_far: &AnyAnalysis| {
        // Nobody is listening. The error comes again with the last line.
        if inform(so_far, settings).is_err() {
            stop.raise();
        }
    };
    let analysis = game.analyse_reporting(engine, &limits.with_stop(stop.clone()), report);
    let analysis = analysis.expect("the position has a move");
    inform(&analysis, settings).map(|()| analysis)
}

fn inform(analysis: &AnyAnalysis, settings: &Settings) -> io::Result<()> {
    let (position, nodes, time) = (analysis.position(), analysis.nodes(), analysis.time());
    let viewer = if settings.scores_for_side { position.side() } else { position.player() };
    (1..).zip(analysis.lines()).try_for_each(|(number, line)| {
        say(format_args!(
            "info depth {}{} score {}{} nodes {nodes} nps {} time {} seldepth {} hashfull {} pv {}",
            line.depth(),
            if settings.lines > 1 { format!(" multipv {number}") } else { String::new() },
            score_text(line.score_for(viewer)),
            named_bound(line, viewer, [" lowerbound", " upperbound"]).unwrap_or_default(),
            u128::from(nodes) * 1_000_000 / time.as_micros().max(1),
            time.as_millis(),
            line.selective_depth(),
            line.table_permille(),
            output::coordinates(line.line()).join(" "),
        ))
    })
}

/// The protocol counts a mate in moves, not plies.
fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(value) => format!("cp {value}"),
        Score::Mate(plies) => format!("mate {}", (plies + plies.signum()) / 2),
    }
}
