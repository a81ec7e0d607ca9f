//! Moves as a generator hands them out: a set of targets at a time.

use core::ops::ControlFlow;

use super::{Move, MoveKind};
use crate::{Bitboard, Square, Step, Variant};

/// Moves that differ only in their squares: one for each target.
#[derive(Clone, Debug)]
pub struct MoveSet<V: Variant> {
    /// The move to square `t` packs as `what + squares + stride * t`.
    what: u32,
    squares: u32,
    pub(crate) stride: u32,
    pub(crate) targets: Bitboard<V::Size>,
}

impl<V: Variant> Copy for MoveSet<V> {}

impl<V: Variant> MoveSet<V> {
    /// The moves of the unit on `origin` to each of `targets`.
    #[inline(always)]
    pub fn from_square(role: V::Role, origin: Square<V::Size>, targets: Bitboard<V::Size>) -> Self {
        let what = Move::<V>::pack(Some(role), MoveKind::Plain);
        Self { what, squares: (origin.index() as u32) << 8, stride: 1, targets }
    }

    /// The moves by one `step` of each of `origins`, where that ends within `allowed`.
    #[inline(always)]
    pub fn by_step(
        role: V::Role,
        origins: Bitboard<V::Size>,
        step: Step,
        allowed: Bitboard<V::Size>,
    ) -> Self {
        let what = Move::<V>::pack(Some(role), MoveKind::Plain);
        // The target is added to both square bytes, and the step comes off the origin's.
        let squares = (-step.offset::<V::Size>() << 8) as u32;
        Self { what, squares, stride: 0x101, targets: origins.shift(step) & allowed }
    }

    /// The moves by one `step` onto each of `targets`. Each must have its origin on the board.
    #[inline(always)]
    pub fn arriving(role: V::Role, step: Step, targets: Bitboard<V::Size>) -> Self {
        Self { targets, ..Self::by_step(role, Bitboard::EMPTY, step, Bitboard::EMPTY) }
    }

    /// The moves of a feature of the board from `origin` to each of `targets`.
    #[inline(always)]
    pub fn terrain(origin: Square<V::Size>, targets: Bitboard<V::Size>) -> Self {
        let what = Move::<V>::pack(None, MoveKind::Terrain);
        Self { what, squares: (origin.index() as u32) << 8, stride: 1, targets }
    }

    /// The same moves, as another kind than [`MoveKind::Plain`].
    #[must_use]
    #[inline(always)]
    pub fn of_kind(self, kind: MoveKind<V::Role>) -> Self {
        Self { what: Move::<V>::pack(self.role(), kind), ..self }
    }

    /// Those of the moves that end within `allowed`.
    #[must_use]
    #[inline(always)]
    pub fn within(self, allowed: Bitboard<V::Size>) -> Self {
        Self { targets: self.targets & allowed, ..self }
    }

    /// The kind of unit that makes the moves. Only [`MoveKind::Terrain`] moves have none.
    #[inline(always)]
    pub fn role(self) -> Option<V::Role> {
        Move::<V>::from_packed(self.what).role()
    }

    /// What else the moves do.
    #[inline(always)]
    pub fn kind(self) -> MoveKind<V::Role> {
        Move::<V>::from_packed(self.what).kind()
    }

    /// Where the moves end.
    #[inline(always)]
    pub fn targets(self) -> Bitboard<V::Size> {
        self.targets
    }

    /// Where those of the moves end that start on `origin`.
    #[inline(always)]
    pub fn targets_from(self, origin: Square<V::Size>) -> Bitboard<V::Size> {
        // The origin's byte holds the one origin of all the moves, or else their step backwards.
        let rest = (origin.index() as u8).wrapping_sub((self.squares >> 8) as u8);
        if self.stride == 1 {
            self.targets.only_if(rest == 0)
        } else {
            self.targets & Square::from_index(rest.into())
        }
    }

    /// The moves one by one.
    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = Move<V>> {
        self.targets.into_iter().map(move |target| self.to(target))
    }

    #[inline(always)]
    pub(crate) fn to(self, target: Square<V::Size>) -> Move<V> {
        Move::from_packed(self.base().wrapping_add(self.stride * target.index() as u32))
    }

    #[inline(always)]
    pub(crate) fn base(self) -> u32 {
        self.what.wrapping_add(self.squares)
    }
}

/// What a generator gives its moves to. Listing, counting and "is there any" are each a sink.
pub trait Sink<V: Variant> {
    /// Takes some moves, or an empty set. `Break` tells the generator to stop.
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()>;

    /// The targets that it has a use for. A generator may skip the work for any others.
    #[inline(always)]
    fn wanted(&self) -> Bitboard<V::Size> {
        Bitboard::FULL
    }

    /// The origins that it has a use for. A generator may skip the work for any others.
    #[inline(always)]
    fn wanted_origins(&self) -> Bitboard<V::Size> {
        Bitboard::FULL
    }

    /// The one kind of unit and the one target that it has a use for, if it wants no more.
    #[inline(always)]
    fn sought(&self) -> Option<(V::Role, Square<V::Size>)> {
        None
    }

    /// Whether it asks [`Variant::is_legal_candidate`] of a move before it uses it. A generator may
    /// then give it illegal moves too, where that saves work.
    #[inline(always)]
    fn takes_candidates(&self) -> bool {
        false
    }

    /// Takes Pawn moves. One that ends on `last_rank` becomes a promotion to each of `choices`.
    #[inline(always)]
    fn take_promoting<const SETS: usize>(
        &mut self,
        sets: [MoveSet<V>; SETS],
        last_rank: Bitboard<V::Size>,
        choices: &[V::Role],
    ) -> ControlFlow<()> {
        let mut reached = Bitboard::EMPTY;
        for moves in sets {
            reached |= moves.targets;
            self.take(moves.within(!last_rank))?;
        }
        if (reached & last_rank).any() {
            for moves in sets {
                for &role in choices {
                    self.take(moves.within(last_rank).of_kind(MoveKind::Promotion(role)))?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
