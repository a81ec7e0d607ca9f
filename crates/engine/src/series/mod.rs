//! The player of the series games, which chooses a whole series at once.
//!
//! Two searches take turns, for longer each time: one for a mate, and one for the best end position
//! from which the opponent has none. So the player need not know its budget, and has an answer
//! whenever it is stopped.

mod attack;
mod beam;
mod defence;
mod evaluation;
mod style;

use board_core::{Color, Move, Role, UnitKind};

use self::attack::Attack;
use self::beam::Fate;
use self::defence::{Choice, Defence, Judges, Progress};
use self::evaluation::{Evaluation, Stance};
use self::style::Style;
use super::Problem;
use super::game::Solvable;
use super::prover::Prover;
use crate::budget::{Budget, Spent};
use crate::knowledge::Task;
use crate::limits::RootMoves;
use crate::random::Seed;
use crate::{Analysis, Line, Score};

/// The nodes of the defence's first turn.
const FIRST_TURN: u64 = 1000;
/// The attack has so many times more, since a mate settles all.
const ATTACK_SHARE: u64 = 2;
/// From this series of Progressive Orthodox on, a defence seldom holds, and the attack has nearly all.
const DECISIVE_SERIES: u32 = 8;
const DECISIVE_ATTACK_SHARE: u64 = 12;

/// Where a series is played from, and the moves that it may begin with.
#[derive(Clone, Copy)]
struct Root<'a, V> {
    position: &'a V,
    moves: RootMoves<'a>,
}

/// Plans the rest of the series, from a position that has a legal move.
pub(crate) fn play<V: Solvable>(task: Task<'_, V>) -> Analysis<V> {
    let Task { game, root_moves, settings, seed, mut budget, report, .. } = task;
    let (start, style, memory) =
        (game.position(), Style::of(settings.level), settings.table_bytes());
    let root = Root { position: start, moves: root_moves };
    let plies = start.plies_left().min(Problem::MAX_PLIES);
    let depth = budget.depth().unwrap_or(u32::MAX);
    // Where the plan stops short of the series' end, the opponent does not move next.
    let answer = start
        .series_number()
        .filter(|_| plies == start.plies_left())
        .map_or(0, |number| number + 1);
    let horizon =
        answer.min(Problem::MAX_PLIES).min(style.caution).min(depth.saturating_sub(plies));
    budget.cap_nodes(style.nodes);

    let (evaluation, most_noise) =
        (Evaluation::new(start), style.noise + u32::from(settings.variety));
    let judge = |stance| {
        move |position: &V, goes_on: bool| {
            evaluation.rate(position, goes_on, stance) + noise(seed, position, most_noise)
        }
    };
    let judges = Judges { usual: judge(Stance::of(start)), desperate: judge(Stance::Desperate) };
    let (line, end) = beam::greedy(root, plies, &judges.usual);
    let lucky = (Fate::of(&end, start.player()) == Fate::Won).then(|| line.clone());
    let sight = plies.min(style.sight).min(depth);
    // An Italian mate takes the whole series, so a level that sees less looks at the end of it.
    let blind = if start.is_italian() && sight > 0 && line.len() == plies as usize {
        plies - sight
    } else {
        0
    };
    let (opening, seen) = (&line[..blind as usize], beam::after(start, &line[..blind as usize]));
    let in_sight =
        if opening.is_empty() { root } else { Root { position: &seen, moves: RootMoves::ALL } };
    let mut attack = Attack::new(opening, in_sight, sight);
    // Of the memory, the defence has a half and the prover the rest.
    let max_width = style.width.min(memory / 2 / beam::BYTES_PER_LINE);
    let first = Choice::new(line, end, i32::MIN);
    let mut defence = Defence::new(root, settings.lines, plies, horizon, judges, max_width, first);
    let mut prover = Prover::new(memory / 2, 1);
    let analysis_of = |choices: &[&Choice<V>], budget: &Budget| {
        Analysis::new(
            choices.iter().map(|choice| line_of(start, choice, evaluation)).collect(),
            budget,
        )
    };

    let is_decisive = V::SIDES_ALTERNATE && start.series_number() >= Some(DECISIVE_SERIES);
    let attack_share = if is_decisive { DECISIVE_ATTACK_SHARE } else { ATTACK_SHARE };
    let mut reported = Vec::new();
    let mut take_turns = || -> Result<Option<Vec<Move<V>>>, Spent> {
        let mut turn = FIRST_TURN;
        loop {
            let mate = attack.work(&mut prover, &mut budget, attack_share * turn)?;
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
                choices.iter().map(|choice| (choice.line.clone(), choice.safe_for)).collect();
            if news != reported {
                report(&|| analysis_of(&choices, &budget));
                reported = news;
            }
            turn += turn / 2;
        }
    };
    let analysis = match take_turns().unwrap_or(None).or(lucky) {
        Some(mate) => {
            let mates = attack::mates_like(root, mate, settings.lines, &mut prover, &mut budget);
            Analysis::new(mates.into_iter().map(|mate| won(start, mate)).collect(), &budget)
        }
        None => analysis_of(&defence.choices(), &budget),
    };
    report(&|| analysis.clone());
    analysis
}

/// A random number below `bound`, which is the same by whatever line the position is reached.
fn noise(seed: Seed, position: &impl Solvable, bound: u32) -> i32 {
    let squares_of = |role: &Role| {
        Color::ALL.into_iter().map(|color| position.squares_of(role.of(color))).collect()
    };
    let board = Role::ALL.iter().map(squares_of).chain([position.occupied_by(Color::White)]);
    board.fold(seed, |seed, squares| seed.branch(squares.bits())).stream().below(bound) as i32
}

fn won<V: Solvable>(start: &V, line: Vec<Move<V>>) -> Line<V> {
    let plies = line.len() as u32;
    Line::new(start, line, Score::Mate(plies as i32), plies)
}

fn line_of<V: Solvable>(start: &V, choice: &Choice<V>, evaluation: Evaluation) -> Line<V> {
    let line: Vec<_> =
        choice.line.iter().chain(choice.refutation.iter().flatten()).copied().collect();
    let score = match Fate::of(&choice.end, start.player()) {
        Fate::Drawn => Score::Centipawns(0),
        Fate::Open if choice.refutation.is_none() => {
            Score::Centipawns(evaluation.of(&choice.end, false))
        }
        _ => Score::Mate(-(line.len() as i32)),
    };
    Line::new(start, line, score, choice.line.len() as u32 + choice.safe_for)
}
