//! Where the units stand, alone or in crowds (R1, R2).

use alloc::sync::Arc;
use alloc::vec::Vec;

use board_core::cpu::Cpu;
use board_core::{Bitboard, ByColor, Color, Geometry, Square};

use crate::BoardSize;
use crate::definition::limits::KINDS;
use crate::tables::{GROUP, KindTable, Reach, Slot, Slots, Tables};

/// A unit beyond the first of its kind on its square.
type Twin<G> = (Square<G>, Slot);

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Units<G: Geometry> {
    pub colors: ByColor<Bitboard<G>>,
    /// By slot, for both colours.
    pub kinds: [Bitboard<G>; KINDS],
    /// The squares that hold several units.
    pub crowds: Bitboard<G>,
    /// The squares of the Road, which change how a unit moves.
    pub road: Bitboard<G>,
    /// In order, and never empty. They are rare, and can be any number, so positions share the list.
    twins: Option<Arc<Vec<Twin<G>>>>,
}

impl<G: Geometry> Clone for Units<G> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { twins: self.twins.clone(), ..*self }
    }
}

impl<G: BoardSize> Units<G> {
    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard<G> {
        self.colors[Color::White] | self.colors[Color::Black]
    }

    /// The squares that hold a unit of one of these kinds, of either colour.
    #[inline(always)]
    pub(crate) fn of_kinds(&self, slots: Slots) -> Bitboard<G> {
        slots.map(|slot| self.kinds[slot]).collect()
    }

    /// The squares that hold a colour's unit of one of these kinds.
    #[inline(always)]
    pub(crate) fn of(&self, color: Color, slots: Slots) -> Bitboard<G> {
        self.of_kinds(slots) & self.colors[color]
    }

    #[inline(always)]
    pub(crate) fn kings(&self, game: &Tables<G>, color: Color) -> Bitboard<G> {
        self.kinds[0] & self.colors[color] & game.royalty
    }

    /// The number of a colour's units of these kinds.
    #[inline(always)]
    pub(crate) fn count(&self, color: Color, slots: Slots) -> usize {
        let ours = self.colors[color];
        let twins = self.twins().iter().filter(|&&(at, slot)| ours.contains(at) && slots.has(slot));
        slots.map(|slot| (self.kinds[slot] & ours).len()).sum::<usize>() + twins.count()
    }

    /// Whether that number is at most `most`. It stops counting as soon as it can.
    #[inline(always)]
    pub(crate) fn has_at_most(&self, color: Color, slots: Slots, most: usize) -> bool {
        let mut squares = Bitboard::EMPTY;
        for slot in slots {
            squares |= self.kinds[slot] & self.colors[color];
            if squares.len() > most {
                return false;
            }
        }
        self.count(color, slots) <= most
    }

    /// Those of the first `count` kinds that have a unit on a square.
    #[inline(always)]
    pub(crate) fn kinds_at(&self, square: Square<G>, count: usize) -> Slots {
        let mut present = 0;
        for (first, group) in (0..count).step_by(GROUP).zip(self.kinds.as_chunks::<GROUP>().0) {
            for (index, kind) in group.iter().enumerate() {
                present |= u32::from(kind.contains(square)) << (first + index);
            }
        }
        Slots::from_bits(present)
    }

    /// The slot of each unit on a square, among the first `count` kinds.
    #[inline(always)]
    pub(crate) fn slots_at(&self, square: Square<G>, count: usize) -> impl Iterator<Item = Slot> {
        let twins = if self.crowds.contains(square) { self.twins() } else { &[] };
        let copies = move |slot| 1 + twins.iter().filter(|&&twin| twin == (square, slot)).count();
        self.kinds_at(square, count).flat_map(move |slot| core::iter::repeat_n(slot, copies(slot)))
    }

    /// The first of these kinds to have a unit on a square.
    #[inline(always)]
    pub(crate) fn first_at(&self, square: Square<G>, mut slots: Slots) -> Option<Slot> {
        slots.find(|&slot| self.kinds[slot].contains(square))
    }

    /// Where a unit of this `kind` goes by its ordinary moves, among the `occupied` squares.
    #[inline(always)]
    pub(crate) fn reach(
        &self,
        cpu: impl Cpu,
        kind: &KindTable<G>,
        from: Square<G>,
        occupied: Bitboard<G>,
    ) -> Reach<G> {
        let shunned = self.of_kinds(kind.shuns) & occupied;
        kind.movement.reach(cpu, from, occupied, shunned).within(!shunned)
    }

    /// Adds a unit to a square that holds no enemy.
    #[inline(always)]
    pub(crate) fn put(&mut self, color: Color, slot: Slot, square: Square<G>) {
        if self.colors[color].contains(square) {
            self.crowds |= square;
            if self.kinds[slot].contains(square) {
                self.add_twin(slot, square);
            }
        }
        self.colors[color] |= square;
        self.kinds[slot] |= square;
    }

    /// Takes one unit off its square.
    #[inline(always)]
    pub(super) fn lift(&mut self, color: Color, slot: Slot, square: Square<G>) {
        if self.crowds.contains(square) {
            self.leave_crowd(slot, square);
        } else {
            self.colors[color] ^= square;
            self.kinds[slot] ^= square;
        }
    }

    /// Takes every unit off a square, in a game of `count` kinds.
    #[inline(always)]
    pub(super) fn clear(&mut self, color: Color, square: Square<G>, count: usize) {
        self.colors[color] ^= square;
        for group in self.kinds.as_chunks_mut::<GROUP>().0.iter_mut().take(count.div_ceil(GROUP)) {
            group.iter_mut().for_each(|kind| *kind = kind.without(square));
        }
        if self.crowds.contains(square) {
            self.crowds ^= square;
            self.edit_twins(|twins| twins.retain(|twin| twin.0 != square));
        }
    }

    #[inline(always)]
    fn twins(&self) -> &[Twin<G>] {
        self.twins.as_ref().map_or(&[], |twins| twins)
    }

    #[inline(never)]
    fn add_twin(&mut self, slot: Slot, square: Square<G>) {
        let twins = Arc::make_mut(self.twins.get_or_insert_default());
        twins.insert(twins.partition_point(|&twin| twin < (square, slot)), (square, slot));
    }

    #[inline(never)]
    fn leave_crowd(&mut self, slot: Slot, square: Square<G>) {
        match self.twins().iter().position(|&twin| twin == (square, slot)) {
            Some(index) => self.edit_twins(|twins| _ = twins.remove(index)),
            None => self.kinds[slot] ^= square,
        }
        let kinds = self.kinds.iter().filter(|kind| kind.contains(square)).count();
        if kinds == 1 && self.twins().iter().all(|twin| twin.0 != square) {
            self.crowds ^= square;
        }
    }

    #[inline(never)]
    fn edit_twins(&mut self, edit: impl FnOnce(&mut Vec<Twin<G>>)) {
        self.twins.iter_mut().map(Arc::make_mut).next().map(edit);
        self.twins.take_if(|twins| twins.is_empty());
    }
}
