//! What the solver and the player ask of a game that is played in series.

use board_core::{ByColor, CastlingRights, Color, Role, Size, Variant};
use progressive::ordinary;

use super::solver::Report;
use crate::{Limits, Problem, Solution, Solver};

/// A game that the [`Solver`] knows: Progressive Orthodox, Scottish or Italian.
pub trait Solvable: sealed::Series {}

impl Solvable for progressive::Position {}
impl Solvable for ordinary::Position {}

pub(super) mod sealed {
    use super::*;

    pub trait Series: Variant<Size = Size<8>, Role = Role> {
        fn castling(&self) -> CastlingRights;

        /// Whether a series may not check before its last move, and so a move that would is no
        /// defence to a mate (S4).
        fn is_italian(&self) -> bool;

        /// A number for all but the units, the side and the counters that decides the moves to come.
        fn rights(&self) -> u64;

        /// It is not generic, so the solver is compiled once, at this crate's level of optimisation.
        fn solve(
            solver: &mut Solver,
            problem: &Problem<Self>,
            limits: &Limits,
            report: Report<'_, Self>,
        ) -> Solution<Self>;
    }
}

impl sealed::Series for progressive::Position {
    fn castling(&self) -> CastlingRights {
        self.state().castling()
    }

    fn is_italian(&self) -> bool {
        false
    }

    #[inline]
    fn rights(&self) -> u64 {
        let file = self.state().en_passant().map_or(0, |square| 1 << square.file().index());
        castling_bits(self.castling()) | file << 4
    }

    fn solve(
        solver: &mut Solver,
        problem: &Problem<Self>,
        limits: &Limits,
        report: Report<'_, Self>,
    ) -> Solution<Self> {
        solver.run(problem, limits, report)
    }
}

impl sealed::Series for ordinary::Position {
    fn castling(&self) -> CastlingRights {
        self.state().castling()
    }

    fn is_italian(&self) -> bool {
        self.rules() == ordinary::Rules::ITALIAN
    }

    /// The skipped squares are on the third and sixth ranks, which leaves the lowest bits free.
    #[inline]
    fn rights(&self) -> u64 {
        let game = 1 + u64::from(self.is_italian());
        castling_bits(self.castling()) | game << 12 | self.state().en_passant().bits()
    }

    fn solve(
        solver: &mut Solver,
        problem: &Problem<Self>,
        limits: &Limits,
        report: Report<'_, Self>,
    ) -> Solution<Self> {
        solver.run(problem, limits, report)
    }
}

#[inline]
fn castling_bits(rights: CastlingRights) -> u64 {
    rights.iter().map(|(side, wing)| 1 << (2 * side as u64 + wing as u64)).sum()
}

/// The colour that plays the last of `plies` plies.
pub(super) fn last_mover<V: Solvable>(position: &V, plies: u32) -> Color {
    let is_other = V::SIDES_ALTERNATE && plies.is_multiple_of(2);
    if is_other { !position.side() } else { position.side() }
}

/// How many of `plies` plies each colour plays, when `side` plays the first.
#[inline]
pub(super) fn shares<V: Solvable>(side: Color, plies: u32) -> ByColor<u8> {
    let others = if V::SIDES_ALTERNATE { plies / 2 } else { 0 };
    ByColor::from_fn(|color| if color == side { plies - others } else { others } as u8)
}

/// The lengths up to `plies` that a mate by `attacker` can have, shortest first.
pub(super) fn lengths<V: Solvable>(
    position: &V,
    attacker: Color,
    plies: u32,
) -> impl Iterator<Item = u32> + use<V> {
    let (position, fewest) =
        (*position, if position.is_italian() { position.plies_left() } else { 1 });
    (fewest..=plies).filter(move |&length| last_mover(&position, length) == attacker)
}
