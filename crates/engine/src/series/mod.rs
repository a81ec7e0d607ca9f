//! The player of the series games, which chooses a whole series at once.
//!
//! Two searches take turns, for longer each time: one for a mate, and one for the best end position
//! from which the opponent has none. So the player need not know its budget, and has an answer
//! whenever it is stopped.

mod attack;
mod beam;
mod defence;
mod evaluation;
mod levels;

use std::sync::Arc;

use board_core::{Color, Move, OrthodoxMoves, Role, UnitKind};
use search::alpha_beta::Profile;
use search::{
    Analysis, Budget, DerivedEvaluator, Endings, Line, NewEvaluator, OutOfBudget, Request,
    RootMoves, Score, Seed,
};
use solver::{MAX_PLIES, Prover};

use self::attack::Attack;
use self::beam::{Root, Status};
use self::defence::{Choice, Defence, Progress, Raters};
use self::evaluation::{Aim, Evaluation};
use self::levels::Handicap;
use crate::knowledge::Knowledge;
use crate::task::Task;

/// The nodes of the defence's first turn.
const FIRST_TURN: u64 = 1000;
/// The attack has so many times more, since a mate settles all.
const ATTACK_SHARE: u64 = 2;
/// From this series of Progressive Orthodox on, a defence seldom holds, and the attack has nearly all.
const DECISIVE_SERIES: u32 = 8;
const DECISIVE_ATTACK_SHARE: u64 = 12;

/// How the engine plays a series game. The evaluator only serves as the base of a network.
pub(crate) fn knowledge<V: OrthodoxMoves>(rules: V::Rules) -> Knowledge<V> {
    let of_rules = rules.clone();
    let base: NewEvaluator<V> = Arc::new(move || Box::new(DerivedEvaluator::new(of_rules.clone())));
    Knowledge {
        search: |_, task| play(task),
        evaluator: base.clone(),
        network: None,
        unaided: base.clone(),
        base,
        profile: Profile::new(&rules, |_| 0),
        endings: Endings::new(&rules, |_| None),
        rules,
    }
}

/// Plans the rest of the series, from a position that has a legal move.
fn play<V: OrthodoxMoves>(task: Task<'_, V>) -> Analysis<V> {
    let Task { request, level, variety, table_bytes: memory, .. } = task;
    let Request { game, root_moves, seed, mut budget, lines, report, .. } = request;
    let (start, handicap) = (game.position(), Handicap::of(level));
    let root = Root { position: start, moves: root_moves };
    let plies = start.plies_left().min(MAX_PLIES);
    let depth = budget.depth().unwrap_or(u32::MAX);
    // Where the plan stops short of the series' end, the opponent does not move next.
    let answer = start
        .series_number()
        .filter(|_| plies == start.plies_left())
        .map_or(0, |number| number + 1);
    let horizon =
        answer.min(MAX_PLIES).min(handicap.defence_plies).min(depth.saturating_sub(plies));
    budget.cap_nodes(handicap.nodes);

    let (evaluation, most_noise) = (Evaluation::new(start), handicap.noise + u32::from(variety));
    let rater = |aim| {
        move |position: &V, goes_on: bool| {
            evaluation.rate(position, goes_on, aim) + noise(seed, position, most_noise)
        }
    };
    let raters = Raters { usual: rater(Aim::of(start)), desperate: rater(Aim::Desperate) };
    let (line, end) = beam::greedy(root, plies, &raters.usual);
    let greedy_mate = (Status::of(&end, start.player()) == Status::Won).then(|| line.clone());
    let attack_plies = plies.min(handicap.attack_plies).min(depth);
    // An Italian mate takes the whole series, so a level that sees less looks at the end of it.
    let unsearched = if start.is_italian() && attack_plies > 0 && line.len() == plies as usize {
        plies - attack_plies
    } else {
        0
    };
    let (opening, seen) =
        (&line[..unsearched as usize], beam::after(start, &line[..unsearched as usize]));
    let attack_root =
        if opening.is_empty() { root } else { Root { position: &seen, moves: RootMoves::ALL } };
    let mut attack = Attack::new(opening, attack_root, attack_plies);
    // Of the memory, the defence has a half and the prover the rest.
    let max_width = handicap.width.min(memory / 2 / beam::BYTES_PER_LINE);
    let first = Choice::new(line, end, i32::MIN);
    let mut defence = Defence::new(root, lines, plies, horizon, raters, max_width, first);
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
    let mut take_turns = || -> Result<Option<Vec<Move<V>>>, OutOfBudget> {
        let mut turn = FIRST_TURN;
        loop {
            let mate = attack.work(&mut prover, &mut budget, attack_share * turn)?;
            if mate.is_some() || greedy_mate.is_some() {
                return Ok(mate);
            }
            match defence.work(&mut prover, &mut budget, turn)? {
                Progress::Won(line) => return Ok(Some(line)),
                Progress::Finished if attack.has_no_mate() => return Ok(None),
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
    let analysis = match take_turns().unwrap_or(None).or(greedy_mate) {
        Some(mate) => {
            let mates = attack::mates_like(root, mate, lines, &mut prover, &mut budget);
            Analysis::new(mates.into_iter().map(|mate| won(start, mate)).collect(), &budget)
        }
        None => analysis_of(&defence.choices(), &budget),
    };
    report(&|| analysis.clone());
    analysis
}

/// A random number below `bound`, which is the same by whatever line the position is reached.
fn noise(seed: Seed, position: &impl OrthodoxMoves, bound: u32) -> i32 {
    let squares_of = |role: &Role| {
        Color::ALL.into_iter().map(|color| position.squares_of(role.of(color))).collect()
    };
    let board = Role::ALL.iter().map(squares_of).chain([position.occupied_by(Color::White)]);
    board.fold(seed, |seed, squares| seed.branch(squares.bits())).stream().below(bound) as i32
}

fn won<V: OrthodoxMoves>(start: &V, line: Vec<Move<V>>) -> Line<V> {
    let plies = line.len() as u32;
    Line::new(start, line, Score::Mate(plies as i32), plies)
}

fn line_of<V: OrthodoxMoves>(start: &V, choice: &Choice<V>, evaluation: Evaluation) -> Line<V> {
    let line: Vec<_> =
        choice.line.iter().chain(choice.refutation.iter().flatten()).copied().collect();
    let score = match Status::of(&choice.end, start.player()) {
        Status::Drawn => Score::Centipawns(0),
        Status::Open if choice.refutation.is_none() => {
            Score::Centipawns(evaluation.of(&choice.end, false))
        }
        _ => Score::Mate(-(line.len() as i32)),
    };
    Line::new(start, line, score, choice.line.len() as u32 + choice.safe_for)
}
