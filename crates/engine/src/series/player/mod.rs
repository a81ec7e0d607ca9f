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
use crate::engine::{Search, Task};
use crate::random::Seed;
use crate::{Analysis, Score, Searchable};

/// The nodes of each search's first turn.
const FIRST_TURN: u64 = 1000;

impl Searchable for Position {}

impl Search for Position {
    fn search(task: Task<'_, Self>) -> Analysis<Self> {
        let Task { game, level, variety, seed, mut budget, memory, report, .. } = task;
        let (start, style) = (game.position(), Style::of(level));
        let series = start.series();
        let plies = series.plies_left().min(Problem::MAX_PLIES);
        let depth = budget.depth().unwrap_or(u32::MAX);
        // Where the plan stops short of the series' end, the opponent does not move next.
        let answer = if plies == series.plies_left() { series.number() + 1 } else { 0 };
        let horizon =
            answer.min(Problem::MAX_PLIES).min(style.caution).min(depth.saturating_sub(plies));
        budget.cap_nodes(style.nodes);

        let evaluation = Evaluation::new(start);
        let judge = |position: &Position, left: u32| {
            let error = noise(seed, position, style.noise + variety);
            evaluation.of(position, left > 0) + error
        };
        let (line, end) = beam::greedy(start, plies, &judge);
        let lucky = (Fate::of(&end, series.player()) == Fate::Won).then(|| line.clone());
        // Of the memory, the defence has a half, a hunt an eighth, and the prover the rest.
        let max_width = style.width.min(memory / 2 / beam::BYTES_PER_LINE);
        let first = Plan::new(line, end, i32::MIN);
        let mut defence = Defence::new(start, plies, horizon, judge, max_width, first);
        let sight = plies.min(style.sight).min(depth);
        let mut attack = Attack::new(start, sight, max_width / 4, seed);
        let mut prover = Prover::new(memory / 8 * 3);

        let mut reported = None;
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
                let choice = defence.choice();
                let news = Some((choice.line.clone(), choice.safe_for));
                if news != reported {
                    report(&planned(start, choice, evaluation, &budget));
                    reported = news;
                }
                turn += turn / 2;
            }
        };
        let analysis = match take_turns().unwrap_or(None).or(lucky) {
            Some(line) => won(start, line, &budget),
            None => planned(start, defence.choice(), evaluation, &budget),
        };
        report(&analysis);
        analysis
    }
}

/// A random number below `bound`, which is the same by whatever line the position is reached.
fn noise(seed: Seed, position: &Position, bound: u32) -> i32 {
    let squares_of = |role: &Role| {
        Color::ALL.into_iter().map(|color| position.squares_of(role.of(color))).collect()
    };
    let board = Role::ALL.iter().map(squares_of).chain([position.occupied_by(Color::White)]);
    board.fold(seed, |seed, squares| seed.branch(squares.bits())).stream().below(bound) as i32
}

fn won(start: &Position, line: Vec<Move>, budget: &Budget) -> Analysis<Position> {
    let plies = line.len() as u32;
    Analysis::new(start, line, Score::Mate(plies as i32), plies, budget)
}

fn planned(
    start: &Position,
    plan: &Plan,
    evaluation: Evaluation,
    budget: &Budget,
) -> Analysis<Position> {
    let line: Vec<_> = plan.line.iter().chain(plan.refutation.iter().flatten()).copied().collect();
    let score = match Fate::of(&plan.end, start.player()) {
        Fate::Drawn => Score::Centipawns(0),
        Fate::Open if plan.refutation.is_none() => {
            Score::Centipawns(evaluation.of(&plan.end, false))
        }
        _ => Score::Mate(-(line.len() as i32)),
    };
    Analysis::new(start, line, score, plan.line.len() as u32 + plan.safe_for, budget)
}
