//! The Progressive player, which chooses a whole series at once.
//!
//! Two searches take turns, for longer each time: one for a mate, and one for the best end position
//! from which the opponent has none. So the player need not know its budget, and has an answer
//! whenever it is stopped.

mod attack;
mod beam;
mod defence;
mod evaluation;
mod style;

use board_core::{Color, Role, UnitKind};
use progressive::{Move, Position};

use self::attack::Attack;
use self::beam::Fate;
use self::defence::{Defence, Plan, Progress};
use self::evaluation::Evaluation;
use self::style::Style;
use super::Problem;
use super::prover::Prover;
use crate::budget::{Budget, Spent};
use crate::knowledge::Task;
use crate::limits::RootMoves;
use crate::random::Seed;
use crate::{Analysis, Line, Score};

/// The nodes of each search's first turn.
const FIRST_TURN: u64 = 1000;

/// Where a series is planned from, and the moves that it may begin with.
#[derive(Clone, Copy)]
struct Root<'a> {
    position: &'a Position,
    moves: RootMoves<'a>,
}

/// Plans the rest of the series, from a position that has a legal move.
pub(crate) fn play(task: Task<'_, Position>) -> Analysis<Position> {
    let Task { game, root_moves, settings, seed, mut budget, report, .. } = task;
    let (start, style, memory) =
        (game.position(), Style::of(settings.level), settings.table_bytes());
    let (root, series) = (Root { position: start, moves: root_moves }, start.series());
    let plies = series.plies_left().min(Problem::MAX_PLIES);
    let depth = budget.depth().unwrap_or(u32::MAX);
    // Where the plan stops short of the series' end, the opponent does not move next.
    let answer = if plies == series.plies_left() { series.number() + 1 } else { 0 };
    let horizon =
        answer.min(Problem::MAX_PLIES).min(style.caution).min(depth.saturating_sub(plies));
    budget.cap_nodes(style.nodes);

    let (evaluation, most_noise) =
        (Evaluation::new(start), style.noise + u32::from(settings.variety));
    let judge = |position: &Position, left: u32| {
        evaluation.of(position, left > 0) + noise(seed, position, most_noise)
    };
    let (line, end) = beam::greedy(root, plies, &judge);
    let lucky = (Fate::of(&end, series.player()) == Fate::Won).then(|| line.clone());
    // Of the memory, the defence has a half, a hunt an eighth, and the prover the rest.
    let max_width = style.width.min(memory / 2 / beam::BYTES_PER_LINE);
    let first = Plan::new(line, end, i32::MIN);
    let mut defence = Defence::new(root, settings.lines, plies, horizon, judge, max_width, first);
    let sight = plies.min(style.sight).min(depth);
    let mut attack = Attack::new(root, sight, max_width / 4, seed);
    let mut prover = Prover::new(memory / 8 * 3);
    let analysis_of = |plans: &[&Plan], budget: &Budget| {
        Analysis::new(plans.iter().map(|plan| planned(start, plan, evaluation)).collect(), budget)
    };

    let mut reported = Vec::new();
    let mut take_turns = || -> Result<Option<Vec<Move>>, Spent> {
        let mut turn = FIRST_TURN;
        loop {
            let mate = attack.work(&mut prover, &mut budget, turn)?;
            if mate.is_some() || lucky.is_some() {
                return Ok(mate);
            }
            match defence.work(&mut prover, &mut budget, turn)? {
                Progress::Won(line) => return Ok(Some(line)),
                Progress::Finished if attack.is_hopeless() => return Ok(None),
                Progress::Finished | Progress::Unfinished => budget.poll()?,
            }
            let choices = defence.choices();
            let news: Vec<_> =
                choices.iter().map(|plan| (plan.line.clone(), plan.safe_for)).collect();
            if news != reported {
                report(&|| analysis_of(&choices, &budget));
                reported = news;
            }
            turn += turn / 2;
        }
    };
    let analysis = match take_turns().unwrap_or(None).or(lucky) {
        Some(mate) => {
            let mates = attack.mates_like(mate, settings.lines, &mut prover, &mut budget);
            Analysis::new(mates.into_iter().map(|mate| won(start, mate)).collect(), &budget)
        }
        None => analysis_of(&defence.choices(), &budget),
    };
    report(&|| analysis.clone());
    analysis
}

/// A random number below `bound`, which is the same by whatever line the position is reached.
fn noise(seed: Seed, position: &Position, bound: u32) -> i32 {
    let squares_of = |role: &Role| {
        Color::ALL.into_iter().map(|color| position.squares_of(role.of(color))).collect()
    };
    let board = Role::ALL.iter().map(squares_of).chain([position.occupied_by(Color::White)]);
    board.fold(seed, |seed, squares| seed.branch(squares.bits())).stream().below(bound) as i32
}

fn won(start: &Position, line: Vec<Move>) -> Line<Position> {
    let plies = line.len() as u32;
    Line::new(start, line, Score::Mate(plies as i32), plies)
}

fn planned(start: &Position, plan: &Plan, evaluation: Evaluation) -> Line<Position> {
    let line: Vec<_> = plan.line.iter().chain(plan.refutation.iter().flatten()).copied().collect();
    let score = match Fate::of(&plan.end, start.player()) {
        Fate::Drawn => Score::Centipawns(0),
        Fate::Open if plan.refutation.is_none() => {
            Score::Centipawns(evaluation.of(&plan.end, false))
        }
        _ => Score::Mate(-(line.len() as i32)),
    };
    Line::new(start, line, score, plan.line.len() as u32 + plan.safe_for)
}
