//! The transposition table: what is known of the positions searched so far.

use std::fmt;

use board_core::{Key, cpu};

use super::value::{self, Value};

/// What a search's value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost = 1,
    AtLeast,
    Exact,
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The bits of the best move. They are only ever compared with those of legal moves.
    pub(super) best: Option<u32>,
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// The position's evaluation, which is dearer than a look-up.
    pub(super) evaluation: Value,
}

impl Entry {
    /// Whether the true value is known to be `value` or more.
    fn reaches(self, value: Value) -> bool {
        self.bound != Bound::AtMost && self.value >= value
    }

    /// Whether the true value is known to be `value` or less.
    fn stays_within(self, value: Value) -> bool {
        self.bound != Bound::AtLeast && self.value <= value
    }

    /// An estimate, corrected by whatever the search has shown it to miss short of a mate.
    pub(super) fn refine(self, estimate: Value) -> Value {
        let knows_better = self.reaches(estimate) || self.stays_within(estimate);
        if knows_better && !value::is_mate(self.value) { self.value } else { estimate }
    }

    /// Whether the entry answers a search of this depth and window.
    pub(super) fn settles(self, depth: i32, alpha: Value, beta: Value) -> bool {
        self.depth >= depth && (self.reaches(beta) || self.stays_within(alpha))
    }
}

/// An entry in 16 bytes: the key's low half, move, value, evaluation, depth, bound and search.
///
/// It is a tuple because a vector of zeroed tuples is allocated without being touched, so a short
/// search does not pay for a large table.
type Slot = (u32, u32, i16, i16, u8, u8, u8);
type Bucket = [Slot; 4];

const EMPTY: Slot = (0, 0, 0, 0, 0, 0, 0);
/// No move packs to this, since it would be a promotion to a kind that does not exist.
const NO_MOVE: u32 = u32::MAX;

/// A table of fixed size. When a bucket is full, old and shallow entries go first.
pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// Counts the searches, to tell an entry's age.
    search: u8,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        Self { buckets: vec![[EMPTY; 4]; (bytes / size_of::<Bucket>()).max(1)], search: 0 }
    }

    /// Makes every entry one search older.
    pub(super) fn age(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    /// The key's high half chooses the bucket, and its low half is kept to tell keys apart.
    fn locate(&self, key: Key) -> (usize, u32) {
        let index = ((key.to_bits() >> 32) * self.buckets.len() as u64) >> 32;
        (index as usize, key.to_bits() as u32)
    }

    /// Starts to fetch the key's bucket from memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        let [first, .., last] = &self.buckets[self.locate(key).0];
        // A bucket need not be aligned to a cache line.
        cpu::prefetch(first);
        cpu::prefetch(last);
    }

    /// What is known of a position that is `ply` plies from the root.
    #[inline]
    pub(super) fn get(&self, key: Key, ply: usize) -> Option<Entry> {
        let (index, check) = self.locate(key);
        let &(_, best, value, evaluation, depth, bound, _) =
            self.buckets[index].iter().find(|slot| slot.0 == check)?;
        let bound = match bound {
            0 => return None,
            1 => Bound::AtMost,
            2 => Bound::AtLeast,
            _ => Bound::Exact,
        };
        Some(Entry {
            best: (best != NO_MOVE).then_some(best),
            value: value::postponed(value.into(), ply as i32),
            bound,
            depth: depth.into(),
            evaluation: evaluation.into(),
        })
    }

    #[inline]
    pub(super) fn put(&mut self, key: Key, ply: usize, entry: Entry) {
        let (index, check) = self.locate(key);
        let (now, bucket) = (self.search, &mut self.buckets[index]);
        let merit = |&(held, _, _, _, depth, bound, search): &Slot| match bound {
            _ if held == check => i32::MIN,
            0 => i32::MIN + 1,
            _ => i32::from(depth) - 4 * i32::from(now.wrapping_sub(search)),
        };
        let Some(slot) = bucket.iter_mut().min_by_key(|slot| merit(slot)) else { return };

        let (held, held_best, _, _, held_depth, _, search) = *slot;
        let is_update = held == check;
        let is_much_shallower = entry.depth + 3 < held_depth.into();
        if is_update && is_much_shallower && search == now && entry.bound != Bound::Exact {
            return;
        }
        let best = entry.best.unwrap_or(if is_update { held_best } else { NO_MOVE });
        // A mate is stored as seen from its position, which another line may reach at another ply.
        let value = value::postponed(entry.value, -(ply as i32)) as i16;
        let Entry { evaluation, depth, bound, .. } = entry;
        *slot = (check, best, value, evaluation as i16, depth as u8, bound as u8, now);
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("buckets", &self.buckets.len()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u64) -> Key {
        Key::ZERO.with_value(number)
    }

    fn entry(depth: i32, value: Value) -> Entry {
        Entry { best: Some(7), value, bound: Bound::Exact, depth, evaluation: -12 }
    }

    #[test]
    fn a_mate_is_counted_from_where_it_is_looked_up() {
        let mut table = Table::new(1024);
        for sign in [1, -1] {
            table.put(key(1), 4, entry(3, sign * value::mated_at(7)));
            assert_eq!(table.get(key(1), 10), Some(entry(3, sign * value::mated_at(13))));
        }
        assert_eq!(table.get(key(2), 0), None);
    }

    #[test]
    fn a_full_bucket_drops_its_shallowest_entry() {
        let mut table = Table::new(0);
        for depth in [5, 2, 9, 7, 1] {
            table.put(key(depth as u64), 0, entry(depth, 0));
        }
        let kept = (0..10).filter(|&depth| table.get(key(depth), 0).is_some());
        assert_eq!(kept.collect::<Vec<_>>(), [1, 5, 7, 9]);
    }
}
