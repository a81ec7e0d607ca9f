//! Like units on one square, which a bit for each kind and square cannot count.

use crate::roster::Slot;
use crate::{Bitboard, Square};

/// Every unit beyond the first of its kind on its square. Moves never depend on how many there are.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Twins {
    squares: Bitboard,
    /// A square, a slot and a count in each, sorted downward with zeros last, so that equal boards
    /// are equal values. A side's fifteen units besides its King make at most seven pairs.
    entries: [u16; 14],
}

const COUNT: u16 = 0xf;

fn label(slot: Slot, square: Square) -> u16 {
    (square.index() as u16) << 8 | (slot as u16) << 4
}

impl Twins {
    /// The squares that hold like units.
    #[inline(always)]
    pub(crate) fn squares(&self) -> Bitboard {
        self.squares
    }

    /// How many units of a kind stand on `square`, beyond the first.
    #[inline(always)]
    pub(crate) fn count(&self, slot: Slot, square: Square) -> usize {
        if self.squares.contains(square) { self.count_of(label(slot, square)) } else { 0 }
    }

    #[inline(never)]
    fn count_of(&self, label: u16) -> usize {
        self.find(label).map_or(0, |index| (self.entries[index] & COUNT).into())
    }

    pub(crate) fn add(&mut self, slot: Slot, square: Square) {
        self.squares |= square;
        match self.find(label(slot, square)) {
            Ok(index) => self.entries[index] += 1,
            Err(index) => {
                let mut carried = label(slot, square) + 1;
                for entry in &mut self.entries[index..] {
                    carried = core::mem::replace(entry, carried);
                    if carried == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Takes one away, and says whether there was one.
    pub(crate) fn remove(&mut self, slot: Slot, square: Square) -> bool {
        let Ok(index) = self.find(label(slot, square)) else { return false };
        self.entries[index] -= 1;
        if self.entries[index] & COUNT == 0 {
            self.retain(|entry| entry & COUNT != 0);
        }
        true
    }

    /// Takes away all on `square`.
    pub(crate) fn clear(&mut self, square: Square) {
        self.retain(|entry| usize::from(entry >> 8) != square.index());
    }

    /// Where the entry with this label is, or else where it belongs.
    fn find(&self, label: u16) -> Result<usize, usize> {
        let index = self.entries.iter().take_while(|&&entry| entry > label | COUNT).count();
        if self.entries.get(index).is_some_and(|&entry| entry > label) {
            Ok(index)
        } else {
            Err(index)
        }
    }

    fn retain(&mut self, keep: impl Fn(u16) -> bool) {
        let old = core::mem::take(self).entries;
        let kept = old.into_iter().take_while(|&entry| entry != 0).filter(|&entry| keep(entry));
        for (place, entry) in self.entries.iter_mut().zip(kept) {
            *place = entry;
            self.squares |= Bitboard::from_bits(1 << (entry >> 8));
        }
    }
}
