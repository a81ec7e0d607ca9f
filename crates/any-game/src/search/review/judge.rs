//! Judging a game turn by turn. A turn is one move, or one series.

use std::ops::ControlFlow;

use board_core::{Color, Outcome, Win};
use engine::{Engine, Limits, Score, Solver};
use game_record::Nag;

use super::mark::{Mark, MarkKind, Review};
use crate::{
    AnyAnalysis, AnyGame, AnyMove, AnyPosition, AnyProblem, AnySolution, AnyVerdict, numbered,
};

/// The nodes of each search when no limit is given: of a move, of a series, and of the solver.
const MOVE_NODES: u64 = 50_000;
const SERIES_NODES: u64 = 1_000_000;
const SOLVER_NODES: u64 = 10_000_000;

/// The fall in expected score, out of 1, that makes a blunder. From level, it is a Pawn and a half.
const BLUNDER: f64 = 0.2;
/// The most plies of a line that are shown beyond the turn itself, unless it ends in mate.
const SEQUEL: usize = 5;

pub(super) struct Judge {
    engine: Engine,
    solver: Solver,
    searching: Limits,
    solving: Limits,
}

/// The moves of a turn, and how many plies come before them.
#[derive(Clone, Copy)]
struct Turn<'a> {
    first: usize,
    moves: &'a [AnyMove],
}

/// What is known of a position in which the game goes on.
struct Assessment {
    forecast: AnyAnalysis,
    /// If the solver was stopped, the plies within which it had ruled out a mate.
    unsettled: Option<u32>,
}

impl Assessment {
    /// Says so where the absence of a mark does not mean that there was no mate.
    fn doubt(&self) -> Option<String> {
        Some(match self.unsettled.filter(|_| !self.forecast.mates_this_turn())? {
            0 => "Not solved: this series may hold a mate".to_owned(),
            plies => {
                format!("Not solved: this series may hold a mate of {} plies or more", plies + 1)
            }
        })
    }

    /// What to say where a record ends.
    fn outlook(&self, ply: usize) -> Option<Mark> {
        let (forecast, player) = (&self.forecast, self.forecast.position().player());
        match forecast.score() {
            score @ Score::Mate(1..) => {
                let comment = format!("{player} has {score}: {}", numbered(forecast.line()));
                Some(Mark::new(ply, MarkKind::HasMate, comment))
            }
            _ => self.doubt().map(|_| {
                let comment = format!("Not solved: {player} may have a mate from here");
                Mark::new(ply, MarkKind::Unsolved, comment)
            }),
        }
    }
}

impl Judge {
    pub(super) fn new(engine: &Engine, start: &AnyPosition, limits: &Limits) -> Self {
        let nodes = if start.series().is_some() { SERIES_NODES } else { MOVE_NODES };
        let [searching, solving] = [nodes, SOLVER_NODES].map(|nodes| {
            if limits.is_open() { limits.clone().with_nodes(nodes) } else { limits.clone() }
        });
        Self { engine: engine.clone(), solver: Solver::new(), searching, solving }
    }

    /// Reviews the turns after the `first` plies, until `advance` breaks.
    pub(super) fn review(
        mut self,
        start: AnyPosition,
        moves: &[AnyMove],
        mut first: usize,
        advance: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Review {
        let (mut game, mut review) = (AnyGame::from(start), Review::default());
        first = first.min(moves.len());
        moves[..first].iter().for_each(|mv| _ = game.play_on(&mv.uci()));
        let mut known = self.assess(&game);
        let for_white = |it: &AnyAnalysis| it.score_for(Color::White);
        review
            .scores
            .extend(known.as_ref().filter(|_| first == 0).map(|it| (0, for_white(&it.forecast))));
        for moves in moves[first..].chunk_by(|mv, _| !mv.ends_turn()) {
            let turn = Turn { first, moves };
            first += moves.len();
            // A record may go on after an automatic draw.
            if known.is_none() {
                game = moves[0].position().into();
                known = self.assess(&game);
            }
            if let Some(before) = known {
                let (played, after) = self.attempt(&mut game, moves);
                let is_cut_off = after.is_some() && !moves.iter().any(AnyMove::ends_turn);
                let doubt = before.doubt().filter(|_| !played.mates_this_turn());
                review
                    .marks
                    .extend(doubt.map(|it| Mark::new(turn.first + 1, MarkKind::Unsolved, it)));
                let fault = if !is_cut_off {
                    self.judge(&mut game, turn, &before.forecast, &played)
                } else if before.forecast.mates_this_turn() {
                    self.missed_in_turn(turn, &before.forecast)
                } else {
                    None
                };
                let scores = Some([&before.forecast, &played].map(for_white));
                review.marks.extend(fault.map(|mark| Mark { scores, ..mark }));
                review
                    .scores
                    .push((first, for_white(after.as_ref().map_or(&played, |it| &it.forecast))));
                play(&mut game, moves);
                known = after;
            }
            if self.searching.is_stopped() {
                return Review::default();
            } else if advance(moves.len()).is_break() {
                break;
            }
        }
        review
            .marks
            .extend(known.filter(|_| first == moves.len()).and_then(|it| it.outlook(first)));
        review
    }

    /// Nothing is known of a game that is over.
    fn assess(&mut self, game: &AnyGame) -> Option<Assessment> {
        let start = game.outcome().is_none().then(|| game.position())?;
        let unsettled = match self.solve(&start) {
            Some(AnySolution { verdict: AnyVerdict::Mate(line), .. }) => {
                let mate = Outcome::Win(start.player(), Win::Checkmate);
                let forecast = AnyAnalysis::of_ending(start, &line, mate);
                return Some(Assessment { forecast, unsettled: None });
            }
            Some(AnySolution { verdict: AnyVerdict::Unknown, none_within, .. }) => {
                Some(none_within)
            }
            _ => None,
        };
        Some(Assessment {
            forecast: game.analyse(&mut self.engine, &self.searching).ok()?,
            unsettled,
        })
    }

    /// Whether the player can mate in what is left of the series. Without the planner the solver
    /// settles few series, so a defined game is left to the engine's search.
    fn solve(&mut self, position: &AnyPosition) -> Option<AnySolution> {
        position.rules().definition().is_none().then_some(())?;
        Some(AnyProblem::series(position).ok()?.solve(&mut self.solver, &self.solving))
    }

    /// What comes of `moves`, and what is known after them. The game is left as it was.
    fn attempt(
        &mut self,
        game: &mut AnyGame,
        moves: &[AnyMove],
    ) -> (AnyAnalysis, Option<Assessment>) {
        let start = game.position();
        play(game, moves);
        let after = self.assess(game);
        let forecast = match (&after, game.outcome()) {
            (Some(after), _) => after.forecast.seen_from(&start, moves),
            (None, outcome) => {
                AnyAnalysis::of_ending(start, moves, outcome.expect("the game is over"))
            }
        };
        moves.iter().for_each(|_| _ = game.undo());
        (forecast, after)
    }

    fn judge(
        &mut self,
        game: &mut AnyGame,
        turn: Turn<'_>,
        best: &AnyAnalysis,
        played: &AnyAnalysis,
    ) -> Option<Mark> {
        if played.mates_this_turn() {
            return None;
        } else if best.mates_this_turn() {
            return self.missed_in_turn(turn, best);
        }
        let (last, is_series) = (turn.first + turn.moves.len(), best.position().series().is_some());
        // Where the line to recommend leaves the game's.
        let fork = turn.moves.iter().zip(best.best()).position(|(played, mv)| played != mv);
        let faulted = |kind, comment: String, better: &AnyAnalysis, is_grave: bool| {
            let nag = if is_grave { Nag::BLUNDER } else { Nag::MISTAKE };
            let shown = match better.score() {
                Score::Mate(1..) if !is_series => better.line().len(),
                _ if is_series => better.best().len(),
                _ => better.line().len().min(1 + SEQUEL),
            };
            let mark = Mark::new(last, kind, comment).with_nag(nag);
            fork.map(|fork| mark.with_better(turn.first + fork, &better.line()[fork..shown]))
        };
        let is_blunder =
            |better: &AnyAnalysis| share(better.score()) - share(played.score()) >= BLUNDER;
        if let (Score::Mate(1..), Score::Centipawns(_) | Score::Mate(..0)) =
            (best.score(), played.score())
        {
            let comment = format!("Missed {}", best.score());
            return faulted(MarkKind::MissedMate, comment, best, is_blunder(best));
        }

        // The search after the turn saw further than the one before it. So the turn is faulted
        // only if the alternative still looks better when it is searched in the same way.
        let allowed = allowed_mate(played, turn.moves.len());
        if allowed.is_none() && !is_blunder(best) {
            return None;
        }
        let better = fork.map(|_| self.attempt(game, best.best()).0);
        match (allowed, better.filter(|better| !matches!(better.score(), Score::Mate(..0)))) {
            (Some(comment), Some(safe)) => {
                faulted(MarkKind::AllowsMate, comment, &safe, is_series || is_blunder(&safe))
            }
            (Some(comment), None) if is_series => {
                let comment = format!("{comment}; no safe series was found");
                Some(Mark::new(last, MarkKind::AllowsMate, comment))
            }
            (None, Some(better)) if is_blunder(&better) => {
                let (player, score, instead) =
                    (best.position().player(), played.score(), better.score());
                let comment = format!("Blunder: {score} for {player}, instead of {instead}");
                faulted(MarkKind::Blunder, comment, &better, true)
            }
            _ => None,
        }
    }

    /// Marks the ply that gives up the last mate of the turn, and shows the shortest from there.
    fn missed_in_turn(&mut self, turn: Turn<'_>, best: &AnyAnalysis) -> Option<Mark> {
        let mut mate = best.line().to_vec();
        for (before, mv) in (turn.first..).zip(turn.moves) {
            if mate.first() == Some(mv) {
                mate.remove(0);
                continue;
            }
            let goes_on = !mv.ends_turn();
            match goes_on.then(|| Some(self.solve(&mv.play())?.verdict)).flatten() {
                Some(AnyVerdict::Mate(other)) => mate = other,
                // The series is not over, and may yet mate.
                Some(AnyVerdict::Unknown) if !turn.moves.last()?.ends_turn() => {
                    let comment =
                        format!("Not solved: this may give up {}", Score::Mate(mate.len() as i32));
                    let mark = Mark::new(before + 1, MarkKind::Unsolved, comment);
                    return Some(mark.with_better(before, &mate));
                }
                _ => {
                    let comment = format!("Missed {}", Score::Mate(mate.len() as i32));
                    let mark = Mark::new(before + 1, MarkKind::MissedMate, comment);
                    return Some(mark.with_nag(Nag::BLUNDER).with_better(before, &mate));
                }
            }
        }
        None
    }
}

fn play(game: &mut AnyGame, moves: &[AnyMove]) {
    for mv in moves {
        game.play(mv).expect("a turn is legal, and only its last ply can end the game");
    }
}

/// The comment on a turn of this many plies, if the player is mated by it or after it.
fn allowed_mate(played: &AnyAnalysis, plies: usize) -> Option<String> {
    let Score::Mate(distance @ ..0) = played.score() else { return None };
    Some(match -distance - plies as i32 {
        0 => "Mates the player's own King".to_owned(),
        left => format!("Allows {}", Score::Mate(left)),
    })
}

/// The share of the game's point that a score promises. Four Pawns are odds of ten to one.
fn share(score: Score) -> f64 {
    match score {
        Score::Centipawns(value) => 1.0 / (1.0 + 10_f64.powf(-f64::from(value) / 400.0)),
        Score::Mate(plies) => f64::from(plies > 0),
    }
}
