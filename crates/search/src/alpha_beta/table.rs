//! The transposition table: what is known of the positions searched so far. Threads share it.

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use board_core::{Key, cpu};
use bytemuck::{Pod, Zeroable};

use super::params::*;
use super::value::{self, Value, Window};
use crate::Bound;

/// A position, as the table looks it up.
#[derive(Clone, Copy)]
pub(super) struct Address {
    key: Key,
    /// Its distance from the root.
    ply: i32,
    /// Its fifty-move clock, by which evaluations fade.
    clock: u8,
}

impl Address {
    /// Once the draw at the clock's `limit` is in sight, each count has entries of its own.
    #[inline(always)]
    pub(super) fn new(key: Key, ply: usize, clock: u32, limit: u32) -> Self {
        let is_in_sight = clock >= limit.saturating_sub(TT_CLOCK_IN_SIGHT);
        let key = if is_in_sight { key.with_value(clock.into()) } else { key };
        Self { key, ply: ply as i32, clock: clock.min(u8::MAX.into()) as u8 }
    }
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The bits of the best move. They may be another position's, whose key is the same.
    pub(super) best: Option<u32>,
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// The position's evaluation, which is dearer than a look-up.
    pub(super) static_eval: Option<Value>,
    /// Whether the position has been on the principal variation.
    pub(super) was_pv: bool,
}

impl Entry {
    /// An entry with no move.
    #[inline(always)]
    pub(super) fn new(value: Value, bound: Bound, depth: i32, static_eval: Value) -> Self {
        Self { best: None, value, bound, depth, static_eval: Some(static_eval), was_pv: false }
    }

    /// Whether the true value is known to be `value` or more.
    #[inline(always)]
    fn is_at_least(self, value: Value) -> bool {
        self.bound != Bound::Upper && self.value >= value
    }

    /// Whether the true value is known to be `value` or less.
    #[inline(always)]
    fn is_at_most(self, value: Value) -> bool {
        self.bound != Bound::Lower && self.value <= value
    }

    /// An evaluation, corrected by whatever the search has shown it to miss short of a mate.
    #[inline(always)]
    pub(super) fn refine(self, eval: Value) -> Value {
        let knows_better = self.is_at_least(eval) || self.is_at_most(eval);
        if knows_better && !value::is_mate(self.value) { self.value } else { eval }
    }

    /// Whether the entry answers a search of this depth and window.
    #[inline(always)]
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
    /// A place in [`BOUNDS`], plus [`WAS_PV`].
    flags: u8,
    /// The search that stored it.
    generation: u8,
    clock: u8,
}

const BOUNDS: [Option<Bound>; 4] =
    [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)];
const WAS_PV: u8 = 4;
/// No move packs to this, since it would be a promotion to a kind that does not exist.
const NO_MOVE: u32 = u32::MAX;

/// A [`PackedEntry`] in two words. The first is XORed with the second, so that the halves of two
/// threads' writes do not pass for an entry.
#[derive(Zeroable)]
struct Slot([AtomicU64; 2]);

const BUCKET: usize = 4;
const CACHE_LINE: usize = 64;
/// The most of a table that is kept in huge pages. The first use of one clears all of it, so more
/// would make the first search late.
const HUGE_PAGE_BYTES: usize = 64 << 20;

const _: () = assert!(size_of::<PackedEntry>() == 16 && size_of::<[Slot; BUCKET]>() == CACHE_LINE);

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
    slots: Box<[Slot]>,
    /// The slots before the first bucket, which begins a cache line.
    skipped: usize,
    buckets: u64,
    /// Counts the searches, to tell an entry's age.
    generation: u8,
}

impl Table {
    /// A table of this size, if there is the memory. It is allocated without being touched, so a
    /// short search does not pay for a large table. An allocator that was asked for the alignment
    /// would touch it.
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let buckets = (bytes / CACHE_LINE).max(2) - 1;
        let slots: Box<[Slot]> = bytemuck::try_zeroed_slice_box((buckets + 1) * BUCKET).ok()?;
        let skipped = slots.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Slot>();
        cpu::prefer_huge_pages(&slots[..slots.len().min(HUGE_PAGE_BYTES / size_of::<Slot>())]);
        Some(Self { slots, skipped, buckets: buckets as u64, generation: 0 })
    }

    /// Makes every entry one search older.
    pub(super) fn age(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Of a thousand slots, how many this search has filled.
    pub(super) fn permille_full(&self) -> u16 {
        let sample = self.slots[self.skipped..].iter().take(1000).map(Slot::load);
        sample.filter(|entry| entry.flags != 0 && entry.generation == self.generation).count()
            as u16
    }

    /// The key's high half chooses the bucket, and its low half is kept to tell keys apart.
    #[inline(always)]
    fn locate(&self, key: Key) -> (&[Slot], u32) {
        let index = ((key.to_bits() >> 32) * self.buckets) >> 32;
        (&self.slots[self.skipped + index as usize * BUCKET..][..BUCKET], key.to_bits() as u32)
    }

    /// Starts to fetch the position's bucket from memory.
    #[inline(always)]
    pub(super) fn prefetch(&self, address: Address) {
        cpu::prefetch(&self.locate(address.key).0[0]);
    }

    /// What is known of a position. An evaluation fades with the clock, so it holds only at the
    /// same count, and a search's value only at one that is near.
    #[inline(always)]
    pub(super) fn probe(&self, Address { key, ply, clock }: Address) -> Option<Entry> {
        let (bucket, check) = self.locate(key);
        let held = bucket.iter().map(Slot::load).find(|held| held.check == check)?;
        let entry = Entry {
            best: (held.best != NO_MOVE).then_some(held.best),
            value: value::postponed(held.value.into(), ply),
            bound: BOUNDS[usize::from(held.flags % WAS_PV)]?,
            depth: held.depth.into(),
            static_eval: (held.clock == clock).then_some(held.static_eval.into()),
            was_pv: held.flags >= WAS_PV,
        };
        let is_near = i32::from(held.clock.abs_diff(clock)) < TT_CLOCK_SLACK;
        // Only the move is of use: all that is known of the value is that it is some value.
        let unknown = Entry { value: value::INFINITE, bound: Bound::Upper, depth: 0, ..entry };
        Some(if is_near { entry } else { unknown })
    }

    #[inline(always)]
    pub(super) fn store(&self, Address { key, ply, clock }: Address, entry: Entry) {
        let ((bucket, check), generation) = (self.locate(key), self.generation);
        let (mut slot, mut least_worth, mut old_best) = (&bucket[0], i32::MAX, NO_MOVE);
        for other in bucket {
            let held = other.load();
            let age = i32::from(generation.wrapping_sub(held.generation));
            if held.check == check || held.flags == 0 {
                let is_much_shallower = entry.depth + TT_REPLACEMENT_SLACK < held.depth.into();
                if is_much_shallower && age == 0 && entry.bound != Bound::Exact {
                    return;
                }
                (slot, old_best) = (other, if held.flags == 0 { NO_MOVE } else { held.best });
                break;
            }
            let worth = i32::from(held.depth) - TT_AGE_PENALTY * age;
            if worth < least_worth {
                (slot, least_worth) = (other, worth);
            }
        }
        slot.store(PackedEntry {
            check,
            best: entry.best.unwrap_or(old_best),
            value: value::postponed(entry.value, -ply) as i16,
            static_eval: entry.static_eval.unwrap_or_default() as i16,
            depth: entry.depth as u8,
            flags: 1 + entry.bound as u8 + WAS_PV * u8::from(entry.was_pv),
            generation,
            clock,
        });
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("buckets", &self.buckets).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(number: u64, ply: usize) -> Address {
        Address::new(Key::ZERO.with_value(number), ply, 0, 100)
    }

    fn entry(depth: i32, value: Value) -> Entry {
        Entry { best: Some(7), was_pv: true, ..Entry::new(value, Bound::Exact, depth, -12) }
    }

    #[test]
    fn a_mate_is_counted_from_where_it_is_looked_up() {
        let table = Table::new(1024).unwrap();
        for sign in [1, -1] {
            table.store(at(1, 4), entry(3, sign * value::mated_at(7)));
            assert_eq!(table.probe(at(1, 10)), Some(entry(3, sign * value::mated_at(13))));
        }
        assert_eq!(table.probe(at(2, 0)), None);
    }

    #[test]
    fn each_bound_comes_back() {
        let table = Table::new(1024).unwrap();
        for bound in BOUNDS.into_iter().flatten() {
            table.store(at(1, 0), Entry { bound, ..entry(3, 0) });
            assert_eq!(table.probe(at(1, 0)).unwrap().bound, bound);
        }
    }

    #[test]
    fn what_has_faded_is_not_given_at_another_clock() {
        let (table, at) = (Table::new(1024).unwrap(), |clock| Address { clock, ..at(1, 0) });
        table.store(at(60), entry(3, 200));
        assert_eq!(table.probe(at(60)), Some(entry(3, 200)));
        assert_eq!(table.probe(at(58)), Some(Entry { static_eval: None, ..entry(3, 200) }));

        let far = table.probe(at(0)).unwrap();
        assert_eq!((far.best, far.static_eval, far.refine(300)), (Some(7), None, 300));
        assert!(!far.cuts_off(0, Window::above(100)) && !far.cuts_off(0, Window::above(300)));
    }

    #[test]
    fn a_full_bucket_drops_its_shallowest_entry() {
        let table = Table::new(0).unwrap();
        for depth in [5, 2, 9, 7, 1] {
            table.store(at(depth as u64, 0), entry(depth, 0));
        }
        let kept = (0..10).filter(|&depth| table.probe(at(depth, 0)).is_some());
        assert_eq!(kept.collect::<Vec<_>>(), [1, 5, 7, 9]);
    }

    #[test]
    fn a_table_too_large_to_allocate_is_none() {
        assert!(Table::new(isize::MAX as usize).is_none());
    }
}
