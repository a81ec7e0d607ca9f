//! Where the units stand, seen from the side to move.

use core::ops::{Index, IndexMut};

use crate::officers::Officers;
use crate::roster::Slot;
use crate::twins::Twins;
use crate::{Bitboard, Square};

/// The units, as "ours" and "theirs". A square has one colour, and any number of kinds.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub ours: Bitboard,
    pub theirs: Bitboard,
    /// The squares of each kind, for both colours.
    pub kinds: Kinds,
    pub twins: Twins,
}

/// A set of squares for each kind in play.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kinds([Bitboard; Slot::COUNT]);

impl Index<Slot> for Kinds {
    type Output = Bitboard;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Bitboard {
        &self.0[slot as usize]
    }
}

impl IndexMut<Slot> for Kinds {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Bitboard {
        &mut self.0[slot as usize]
    }
}

impl Kinds {
    /// For each slot, a board full of it. Masking one moves a unit without indexing by its kind.
    const FILLED: [Self; Slot::COUNT] = {
        let mut filled = [Self([Bitboard::EMPTY; Slot::COUNT]); Slot::COUNT];
        let mut slot = 0;
        while slot < Slot::COUNT {
            filled[slot].0[slot] = Bitboard::FULL;
            slot += 1;
        }
        filled
    };

    /// Every square for one kind, and none for the others.
    #[inline(always)]
    pub(crate) fn only(slot: Slot) -> &'static Self {
        &Self::FILLED[slot as usize]
    }

    /// The King among the squares of one colour.
    #[inline(always)]
    pub(crate) fn king(&self, units: Bitboard) -> Square {
        (self[Slot::King] & units).first().unwrap_or(Square::A1)
    }

    #[inline(always)]
    fn union(&self) -> Bitboard {
        self.0.into_iter().collect()
    }
}

/// Which squares hold what, for both colours.
#[derive(Clone, Copy)]
pub(crate) struct Census {
    /// The squares with an officer.
    pub officers: Bitboard,
    /// The squares with two kinds besides a King, where square-mates have something to lend.
    pub mixed: Bitboard,
    /// The squares with several units.
    pub crowds: Bitboard,
}

impl Board {
    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.ours | self.theirs
    }

    #[inline(always)]
    pub(crate) fn census(&self, officers: impl Officers) -> Census {
        let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        officers.each(
            #[inline(always)]
            |slot| {
                twice |= once & self.kinds[slot];
                once |= self.kinds[slot];
            },
        );
        let (kings, pawns) = (self.kinds[Slot::King], self.kinds[Slot::Pawn]);
        let mixed = twice | (once & pawns);
        let crowds = mixed | (kings & (once | pawns)) | self.twins.squares();
        Census { officers: once, mixed, crowds }
    }

    /// A bit for each slot that has a unit on `square`.
    #[inline(always)]
    fn slots_at(&self, square: Square) -> u64 {
        let bit =
            |(slot, squares): (usize, &Bitboard)| (squares.bits() >> square.index() & 1) << slot;
        self.kinds.0.iter().enumerate().map(bit).fold(0, |slots, bit| slots | bit)
    }

    /// The slot of the unit on `square`, if there is exactly one.
    #[inline(always)]
    pub(crate) fn lone_slot_at(&self, square: Square) -> Option<Slot> {
        let slots = self.slots_at(square);
        let is_lone = slots.is_power_of_two() && !self.twins.squares().contains(square);
        Slot::ALL.get(slots.trailing_zeros() as usize).copied().filter(|_| is_lone)
    }

    /// The slot of each unit on `square`, in order.
    #[inline(always)]
    pub(crate) fn units_at(&self, square: Square) -> impl Iterator<Item = Slot> {
        let mut slots = self.slots_at(square);
        let mut given = 0;
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let slot = *Slot::ALL.get(slots.trailing_zeros() as usize)?;
                given += 1;
                if given > self.twins.count(slot, square) {
                    (slots, given) = (slots & (slots - 1), 0);
                }
                Some(slot)
            },
        )
    }

    /// Adds a unit of ours. Whatever of theirs stands on the square is captured (R2).
    pub(crate) fn put(&mut self, slot: Slot, square: Square) {
        if self.theirs.contains(square) {
            self.theirs ^= square;
            self.kinds = Kinds(self.kinds.0.map(|squares| squares.without(square)));
            if self.twins.squares().contains(square) {
                self.twins.clear(square);
            }
        } else if self.kinds[slot].contains(square) {
            self.twins.add(slot, square);
        }
        self.kinds[slot] |= square;
        self.ours |= square;
    }

    /// Takes one unit, of either colour, off its square. The rest of its crowd stays (R1).
    pub(crate) fn lift(&mut self, slot: Slot, square: Square) {
        if !(self.twins.squares().contains(square) && self.twins.remove(slot, square)) {
            self.kinds[slot] ^= square;
            let occupied = self.kinds.union();
            self.ours &= occupied;
            self.theirs &= occupied;
        }
    }

    /// Whether a move of ours might make, part or capture like units.
    #[inline(always)]
    pub(crate) fn involves_twins(&self, slot: Slot, origin: Square, target: Square) -> bool {
        let touched = Bitboard::from(origin) | target;
        ((self.twins.squares() & touched) | (self.kinds[slot] & self.ours & target)).any()
    }

    /// A [`lift`](Self::lift) and a [`put`](Self::put) without a branch, if no twins are involved.
    #[inline(always)]
    pub(crate) fn moved(&self, slot: Slot, origin: Square, target: Square) -> Self {
        let (captured, touched) = (self.theirs & target, Bitboard::from(origin) | target);
        let mover = Kinds::only(slot);
        let kinds = Kinds(core::array::from_fn(
            #[inline(always)]
            |slot| self.kinds.0[slot].without(captured) ^ (mover.0[slot] & touched),
        ));
        let theirs = self.theirs ^ captured;
        Self { ours: kinds.union() ^ theirs, theirs, kinds, twins: self.twins }
    }

    /// The board as the other side sees it.
    #[inline(always)]
    pub(crate) fn turned(self) -> Self {
        Self { ours: self.theirs, theirs: self.ours, ..self }
    }
}
