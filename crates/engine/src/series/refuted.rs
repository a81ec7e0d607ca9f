//! The positions that are known to hold no mate.

use board_core::Key;

/// The low bits of a slot hold the plies, and the rest are the key's.
const PLIES: u64 = 0x3f;
const FIRST_SIZE: usize = 1 << 8;

type Bucket = [u64; 4];

/// For some positions, a number of plies within which there is no mate.
///
/// It starts small and doubles, so that a short search touches little memory. At its largest, or
/// when the system refuses it more, it
/// forgets the shallowest results first. A position is told by 58 bits of its key.
pub(super) struct Refuted {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    filled: usize,
}

impl Refuted {
    /// A table that never takes more than `bytes`, even while it doubles.
    pub(super) fn new(bytes: usize) -> Self {
        let fitting = (bytes / 3 * 2 / size_of::<Bucket>()).max(FIRST_SIZE);
        let buckets = vec![Bucket::default(); FIRST_SIZE];
        Self { buckets, max_buckets: 1 << fitting.ilog2(), filled: 0 }
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: Key, plies: u32) -> bool {
        let wanted = slot(key, plies);
        let is_proof = |&slot: &u64| slot ^ wanted <= PLIES && slot >= wanted;
        self.buckets[self.index(wanted)].iter().any(is_proof)
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, key: Key, plies: u32) {
        if self.filled >= 2 * self.buckets.len() && self.buckets.len() < self.max_buckets {
            self.double();
        }
        self.store(slot(key, plies));
    }

    #[inline(always)]
    fn index(&self, slot: u64) -> usize {
        (slot >> PLIES.count_ones()) as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn store(&mut self, new: u64) {
        let index = self.index(new);
        let worth = |slot: &&mut u64| (**slot ^ new > PLIES, **slot & PLIES);
        if let Some(slot) = self.buckets[index].iter_mut().min_by_key(worth) {
            self.filled += usize::from(*slot == 0);
            *slot = new;
        }
    }

    #[cold]
    fn double(&mut self) {
        let Ok(larger) = bytemuck::try_zeroed_vec(2 * self.buckets.len()) else {
            self.max_buckets = self.buckets.len();
            return;
        };
        let old = std::mem::replace(&mut self.buckets, larger);
        self.filled = 0;
        old.as_flattened().iter().filter(|&&slot| slot != 0).for_each(|&slot| self.store(slot));
    }
}

#[inline(always)]
fn slot(key: Key, plies: u32) -> u64 {
    (key.to_bits() & !PLIES) | u64::from(plies)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(index: u64) -> Key {
        Key::ZERO.with_value(index)
    }

    #[test]
    fn a_proof_holds_for_fewer_plies_only() {
        let mut table = Refuted::new(1 << 20);
        table.insert(key(1), 4);
        assert!(table.contains(key(1), 2) && table.contains(key(1), 4));
        assert!(!table.contains(key(1), 6) && !table.contains(key(2), 2));
    }

    #[test]
    fn it_grows_to_its_limit_and_keeps_deep_proofs() {
        let bytes = 1 << 18;
        let mut table = Refuted::new(bytes);
        table.insert(key(0), 32);
        (1..100_000).for_each(|index| table.insert(key(index), 2));
        assert_eq!(size_of_val(table.buckets.as_slice()), bytes / 2);
        assert!(table.contains(key(0), 32) && table.contains(key(99_999), 2));
    }
}
