//! The entry points that are compiled in this crate, once for each size.
//!
//! Generic code is otherwise compiled again by each crate that uses it, at that crate's level of
//! optimisation.

use core::ops::ControlFlow::{self, Break, Continue};

use board_core::cpu::{Cpu, Job, Portable, dispatch};
use board_core::{
    Bitboard, Geometry, Legal, LegalMoves, MoveSet, PositionError, Setup, Sink, Variant,
};

use super::attack::is_in_check;
use super::board::Board;
use super::{generator, validation};
use crate::size::Bits;
use crate::tables::Tables;
use crate::{Large, Position, Small};

/// A size that the generator is compiled for: [`Small`] or [`Large`]. Sealed.
///
/// A game's own board is a corner of it.
pub trait BoardSize: Compiled {}

/// It also seals [`BoardSize`].
pub trait Compiled: Bits {
    fn validate(
        setup: &Setup<Position<Self>>,
    ) -> Result<Position<Self>, PositionError<Position<Self>>>
    where
        Self: BoardSize;
    fn is_check(position: &Position<Self>) -> bool;
    fn after(mv: Legal<'_, Position<Self>>) -> Position<Self>;
    fn list(position: &Position<Self>, targets: Bitboard<Self>) -> LegalMoves<'_, Position<Self>>;
    fn count(position: &Position<Self>) -> usize;
    fn count_replies(position: &Position<Self>) -> u64;
    fn has_moves(position: &Position<Self>) -> bool;
}

macro_rules! compile_for {
    ($($size:ty),*) => {$(
        impl BoardSize for $size {}

        impl Compiled for $size {
            fn validate(setup: &Setup<Position<Self>>) -> Result<Position<Self>, PositionError<Position<Self>>> {
                validation::validate(setup)
            }

            fn is_check(position: &Position<Self>) -> bool {
                is_in_check(position.game(), &position.board.units, position.board.side)
            }

            fn after(mv: Legal<'_, Position<Self>>) -> Position<Self> {
                let (before, mut next) = (mv.position(), mv.position().clone());
                before.board.play(Portable, before.game(), *mv, &mut next.board);
                next
            }

            fn list(position: &Position<Self>, targets: Bitboard<Self>) -> LegalMoves<'_, Position<Self>> {
                board_core::__private::list(position, targets)
            }

            fn count(position: &Position<Self>) -> usize {
                dispatch(Counting(position))
            }

            fn count_replies(position: &Position<Self>) -> u64 {
                dispatch(Replies(position))
            }

            fn has_moves(position: &Position<Self>) -> bool {
                generator::visit(position.game(), &position.board, &mut |_| Break(())).is_break()
            }
        }
    )*};
}
compile_for!(Small, Large);

struct Counting<'p, G: Geometry>(&'p Position<G>);

impl<G: BoardSize> Job for Counting<'_, G> {
    type Output = usize;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> usize {
        count(cpu, self.0.game(), &self.0.board)
    }
}

/// Perft at depth 2. It plays each move on a bare board, which counts no reference to the rules.
struct Replies<'p, G: Geometry>(&'p Position<G>);

impl<G: BoardSize> Job for Replies<'_, G> {
    type Output = u64;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> u64 {
        let (game, board, mut replies) = (self.0.game(), &self.0.board, 0);
        for mv in self.0.legal_moves().iter() {
            let mut next = board.clone();
            board.play(cpu, game, *mv, &mut next);
            replies += count(cpu, game, &next) as u64;
        }
        replies
    }
}

#[inline(always)]
fn count<G: BoardSize>(cpu: impl Cpu, game: &Tables<G>, board: &Board<G>) -> usize {
    cpu.outline(
        #[inline(always)]
        move || {
            let mut count = Count(0);
            let _ = generator::generate(game, board, cpu, &mut count);
            count.0
        },
    )
}

struct Count(usize);

impl<V: Variant> Sink<V> for Count {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        self.0 += moves.targets().len();
        Continue(())
    }
}
