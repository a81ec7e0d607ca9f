//! The best defence against a direct mate, and so the mate's main line.

use engine::{Limits, Solver, Stipulation};

use super::problem::{AnyProblem, AnyVerdict};
use crate::{AnyMove, AnyPosition};

/// What the defender has against a direct mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defence {
    /// The game is over, or a limit was reached.
    None,
    /// Every move loses. This one lasts longest, and the attacker goes on with these moves, if any.
    Longest(AnyMove, Option<AnyMove>),
    /// This move escapes.
    Refutation(AnyMove),
}

impl Defence {
    /// The best defence in a position, when the attacker has so many `moves` left after it.
    ///
    /// Of equal defences it takes the `preferred` one. `limits` hold for each that is tried.
    pub fn find(
        position: &AnyPosition,
        moves: u32,
        preferred: Option<&AnyMove>,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Self {
        let mut defences = position.legal_moves();
        defences.sort_by_key(|mv| Some(mv) != preferred);
        let (mut best, mut longest) = (Self::None, None);
        for defence in defences {
            let next = defence.play();
            let is_lost = next.outcome().is_some_and(|it| it.winner() == Some(next.side()));
            let problem =
                Stipulation::mate_in(moves).and_then(|it| AnyProblem::new(&next, it).ok());
            let solution = problem.filter(|_| !is_lost).map(|it| it.solve(solver, limits));
            let (plies, sequel) = match solution.map(|it| (it.verdict, it.none_within)) {
                None if is_lost => (0, None),
                None | Some((AnyVerdict::None, _)) => return Self::Refutation(defence),
                Some((AnyVerdict::Unknown, _)) => return Self::None,
                Some((AnyVerdict::Mate(key), none_within)) => {
                    (none_within + 1, key.first().cloned())
                }
            };
            if Some(plies) > longest {
                (best, longest) = (Self::Longest(defence, sequel), Some(plies));
            }
        }
        best
    }

    /// The main line of a key that mates in so many `moves`. It ends early if a limit is reached.
    pub fn main_line(
        key: AnyMove,
        moves: u32,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Vec<AnyMove> {
        let mut line = vec![key];
        for left in (1..moves).rev() {
            let position = line[line.len() - 1].play();
            let Self::Longest(defence, sequel) = Self::find(&position, left, None, solver, limits)
            else {
                break;
            };
            line.push(defence);
            let Some(sequel) = sequel else { break };
            line.push(sequel);
        }
        line
    }
}
