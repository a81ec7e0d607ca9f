//! The transposition table: what is known of the positions searched so far. Threads share it.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use board_core::{Key, cpu};
use bytemuck::{Pod, Zeroable};

use super::params::{TT_AGE_PENALTY, TT_REPLACEMENT_SLACK};
use super::value::{self, Value, Window};
use crate::Bound;

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The bits of the best move. They are only ever compared with those of legal moves.
    pub(super) best: Option<u32>,
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// The position's evaluation, which is dearer than a look-up.
    pub(super) static_eval: Value,
}

impl Entry {
    /// Whether the true value is known to be `value` or more.
    fn is_at_least(self, value: Value) -> bool {
        self.bound != Bound::Upper && self.value >= value
    }

    /// Whether the true value is known to be `value` or less.
    fn is_at_most(self, value: Value) -> bool {
        self.bound != Bound::Lower && self.value <= value
    }

    /// An evaluation, corrected by whatever the search has shown it to miss short of a mate.
    #[inline]
    pub(super) fn refine(self, eval: Value) -> Value {
        let knows_better = self.is_at_least(eval) || self.is_at_most(eval);
        if knows_better && !value::is_mate(self.value) { self.value } else { eval }
    }

    /// Whether the entry answers a search of this depth and window.
    #[inline]
    pub(super) fn cuts_off(self, depth: i32, window: Window) -> bool {
        self.depth >= depth && (self.is_at_least(window.beta) || self.is_at_most(window.alpha))
    }
}

/// An [`Entry`] as the table holds it. All zeros is no entry.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackedEntry {
    /// The low half of the key.
    check: u32,
    best: u32,
    /// A mate is counted from this position, which another line may reach at another ply.
    value: i16,
    static_eval: i16,
    depth: u8,
    /// A place in [`BOUNDS`].
    bound: u8,
    /// The search that stored it.
    generation: u8,
    padding: u8,
}

const BOUNDS: [Option<Bound>; 4] =
    [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)];
/// No move packs to this, since it would be a promotion to a kind that does not exist.
const NO_MOVE: u32 = u32::MAX;

/// A [`PackedEntry`] in two words. The first is XORed with the second, so that the halves of two
/// threads' writes do not pass for an entry.
#[derive(Zeroable)]
struct Slot([AtomicU64; 2]);

type Bucket = [Slot; 4];

const _: () = assert!(size_of::<PackedEntry>() == 16 && size_of::<Bucket>() == 64);

impl Slot {
    #[inline(always)]
    fn load(&self) -> PackedEntry {
        let (first, second) = (self.0[0].load(Relaxed), self.0[1].load(Relaxed));
        bytemuck::cast([first ^ second, second])
    }

    #[inline(always)]
    fn store(&self, entry: PackedEntry) {
        let [first, second]: [u64; 2] = bytemuck::cast(entry);
        self.0[0].store(first ^ second, Relaxed);
        self.0[1].store(second, Relaxed);
    }
}

/// A table of fixed size. When a bucket is full, old and shallow entries go first.
pub(super) struct Table {
    buckets: Box<[Bucket]>,
    /// Counts the searches, to tell an entry's age.
    generation: u8,
}

impl Table {
    /// A table of this size, if there is the memory. It is allocated without being touched, so a
    /// short search does not pay for a large table.
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let buckets = bytemuck::try_zeroed_slice_box((bytes / size_of::<Bucket>()).max(1)).ok()?;
        Some(Self { buckets, generation: 0 })
    }

    /// Makes every entry one search older.
    pub(super) fn age(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Of a thousand slots, how many this search has filled.
    pub(super) fn permille_full(&self) -> u16 {
        let sample = self.buckets.as_flattened().iter().take(1000).map(Slot::load);
        sample.filter(|entry| entry.bound != 0 && entry.generation == self.generation).count()
            as u16
    }

    /// The key's high half chooses the bucket, and its low half is kept to tell keys apart.
    #[inline(always)]
    fn locate(&self, key: Key) -> (&Bucket, u32) {
        let index = ((key.to_bits() >> 32) * self.buckets.len() as u64) >> 32;
        (&self.buckets[index as usize], key.to_bits() as u32)
    }

    /// Starts to fetch the key's bucket from memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        let [first, .., last] = self.locate(key).0;
        // A bucket need not be aligned to a cache line.
        cpu::prefetch(first);
        cpu::prefetch(last);
    }

    /// What is known of a position that is `ply` plies from the root.
    #[inline]
    pub(super) fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let (bucket, check) = self.locate(key);
        let held = bucket.iter().map(Slot::load).find(|held| held.check == check)?;
        Some(Entry {
            best: (held.best != NO_MOVE).then_some(held.best),
            value: value::postponed(held.value.into(), ply as i32),
            bound: BOUNDS[usize::from(held.bound) % BOUNDS.len()]?,
            depth: held.depth.into(),
            static_eval: held.static_eval.into(),
        })
    }

    #[inline]
    pub(super) fn store(&self, key: Key, ply: usize, entry: Entry) {
        let ((bucket, check), generation) = (self.locate(key), self.generation);
        let priority = |slot: &&Slot| match slot.load() {
            held if held.check == check => i32::MIN,
            held if held.bound == 0 => i32::MIN + 1,
            held => {
                i32::from(held.depth)
                    - TT_AGE_PENALTY * i32::from(generation.wrapping_sub(held.generation))
            }
        };
        let Some(slot) = bucket.iter().min_by_key(priority) else { return };

        let held = slot.load();
        let is_update = held.check == check;
        let is_much_shallower = entry.depth + TT_REPLACEMENT_SLACK < held.depth.into();
        if is_update
            && is_much_shallower
            && held.generation == generation
            && entry.bound != Bound::Exact
        {
            return;
        }
        slot.store(PackedEntry {
            check,
            best: entry.best.unwrap_or(if is_update { held.best } else { NO_MOVE }),
            value: value::postponed(entry.value, -(ply as i32)) as i16,
            static_eval: entry.static_eval as i16,
            depth: entry.depth as u8,
            bound: 1 + entry.bound as u8,
            generation,
            padding: 0,
        });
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
        Entry { best: Some(7), value, bound: Bound::Exact, depth, static_eval: -12 }
    }

    #[test]
    fn a_mate_is_counted_from_where_it_is_looked_up() {
        let table = Table::new(1024).unwrap();
        for sign in [1, -1] {
            table.store(key(1), 4, entry(3, sign * value::mated_at(7)));
            assert_eq!(table.probe(key(1), 10), Some(entry(3, sign * value::mated_at(13))));
        }
        assert_eq!(table.probe(key(2), 0), None);
    }

    #[test]
    fn each_bound_comes_back() {
        let table = Table::new(1024).unwrap();
        for bound in BOUNDS.into_iter().flatten() {
            table.store(key(1), 0, Entry { bound, ..entry(3, 0) });
            assert_eq!(table.probe(key(1), 0).unwrap().bound, bound);
        }
    }

    #[test]
    fn a_full_bucket_drops_its_shallowest_entry() {
        let table = Table::new(0).unwrap();
        for depth in [5, 2, 9, 7, 1] {
            table.store(key(depth as u64), 0, entry(depth, 0));
        }
        let kept = (0..10).filter(|&depth| table.probe(key(depth), 0).is_some());
        assert_eq!(kept.collect::<Vec<_>>(), [1, 5, 7, 9]);
    }

    #[test]
    fn a_table_too_large_to_allocate_is_none() {
        assert!(Table::new(isize::MAX as usize).is_none());
    }
}
