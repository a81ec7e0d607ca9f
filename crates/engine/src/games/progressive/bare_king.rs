//! Playing the endings against a bare King from the solver's exact tables.

use board_core::{Color, Move, OrthodoxMoves, Role, UnitKind};
use search::series::{LONGEST_TURN, after};
use search::{Budget, Line, Score};
use solver::{BareKing, Fate};

/// The series within which every win comes: with a Pawn, and with officers alone.
const PAWN_HORIZON: u32 = 14;
const HORIZON: u32 = 10;
/// The share of the budget that the tables may take. If that is too little, the search has the rest.
const PERCENT: u32 = 90;

/// What the tables say of a position.
pub(super) enum Verdict<V: OrthodoxMoves> {
    /// The best play, with its score.
    Line(Line<V>),
    /// The player cannot force mate, and has nothing to fear.
    Drawn,
}

/// The verdict, if the position is such an ending, and there are the `bytes` and the budget for it.
pub(super) fn verdict<V: OrthodoxMoves>(
    position: &V,
    bytes: usize,
    budget: &mut Budget,
) -> Option<Verdict<V>> {
    let has = |role: Role| Color::ALL.iter().any(|&it| position.squares_of(role.of(it)).any());
    if position.plies_left() > LONGEST_TURN
        || position.outcome().is_some()
        || budget.poll().is_err()
    {
        return None;
    }
    let ending = BareKing::within(position, bytes)?;
    let horizon = if has(Role::Pawn) { PAWN_HORIZON } else { HORIZON };
    // The tables count an ending as saved once a unit is lost, though the other may mate alone.
    let is_exact = position.occupied().len() == 3 || !(has(Role::Queen) || has(Role::Rook));
    match budget.lend(PERCENT, |budget| ending.solve(position, horizon, budget)).ok()? {
        Fate::Mate(line) => Some(Verdict::Line(mating(position, line))),
        Fate::Escape(line) if is_exact => Some(Verdict::Line(drawn(position, line))),
        Fate::NoMate if is_exact => Some(Verdict::Drawn),
        Fate::Escape(_) | Fate::NoMate => None,
    }
}

/// The line of a mate, which is only the best try if a draw can be claimed on the way.
fn mating<V: OrthodoxMoves>(start: &V, mut line: Vec<Move<V>>) -> Line<V> {
    let (is_defending, mut position) = (!start.occupied_by(start.side()).several(), *start);
    for index in 0..line.len() {
        position = after(&position, &line[index..=index]);
        let is_bare = !position.occupied_by(position.side()).several();
        if is_bare && position.claim(1).is_some() && position.outcome().is_none() {
            line.truncate(index + 1);
            return drawn(start, line);
        }
    }
    let plies = line.len() as i32;
    Line::new(start, line, Score::Mate(if is_defending { -plies } else { plies }), plies as u32)
}

fn drawn<V: OrthodoxMoves>(start: &V, line: Vec<Move<V>>) -> Line<V> {
    let plies = line.len() as u32;
    Line::new(start, line, Score::Centipawns(0), plies)
}
