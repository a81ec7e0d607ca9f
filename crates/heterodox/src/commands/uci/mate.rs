//! `go mate`, which the solver answers.

use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use any_game::engine::{Limits, Mates, Solver};
use any_game::{AnyFinding, AnyMove, AnyPosition, AnyProblem, AnyVerdict, Defence, Stipulation};

use super::say;
use crate::output;

/// The longest mate that can be asked for, in moves. A longer one is looked for up to this length.
const MOST_MOVES: u32 = 128;

/// Proves the shortest mate in at most so many `moves` that begins with one of `first_moves`, or
/// with any if there are none. It sends the `info`, and returns the main line if there is a mate.
pub(super) fn prove(
    position: &AnyPosition,
    moves: u32,
    first_moves: &[AnyMove],
    mut solver: Solver,
    limits: &Limits,
) -> io::Result<Option<Vec<AnyMove>>> {
    let stipulation = Stipulation::mate_in(moves.min(MOST_MOVES));
    let Some(problem) = stipulation.and_then(|it| AnyProblem::new(position, it).ok()) else {
        return Ok(None);
    };
    let problem = problem.with_mates(if first_moves.is_empty() { Mates::One } else { Mates::All });
    let mut key = None;
    let solution = problem.solve_reporting(&mut solver, limits, |finding| {
        if let AnyFinding::Mate(mut line) = finding {
            key = line.pop().filter(|mv| first_moves.is_empty() || first_moves.contains(mv));
        }
        if key.is_some() { Break(()) } else { Continue(()) }
    });
    let Some(key) = key else {
        let is_proved = solution.is_exhaustive || solution.verdict == AnyVerdict::None;
        let text =
            if is_proved { "there is no" } else { "the solver was stopped before it found a" };
        return say(format_args!("info string {text} mate in {}", moves.min(MOST_MOVES)))
            .map(|()| None);
    };
    // A key that is chosen among some moves may be slower than the quickest.
    let quickest = solution.none_within / 2 + 1;
    let limits = limits
        .clone()
        .with_time(limits.time().map_or(Duration::MAX, |it| it.saturating_sub(solution.time)));
    let most = if first_moves.is_empty() { quickest } else { moves.min(MOST_MOVES) };
    let line = Defence::main_line(key, most, &mut solver, &limits);
    let is_whole = line.last().is_some_and(|mv| mv.play().outcome().is_some());
    let length = if is_whole { line.len().div_ceil(2) as u32 } else { most };
    say(format_args!(
        "info depth {} score mate {length} nodes {} time {} pv {}",
        2 * length - 1,
        solution.nodes,
        solution.time.as_millis(),
        output::coordinates(&line).join(" "),
    ))?;
    Ok(Some(line))
}
