//! What is known of the positions that have been searched.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use board_core::{Color, Key, OrthodoxMoves, Role, UnitKind, Variant};

use crate::order::Task;

/// The low bits of a slot hold the [`Bounds`], and the other 112 are a hash.
const BOUNDS: u128 = 0xffff;
/// The parts that are locked one by one, so that threads seldom wait for each other.
const SHARDS: usize = 64;
const FIRST_SIZE: usize = 4;

type Bucket = [u128; 4];

/// A hash of a position, and of what was asked of it.
///
/// Two that differ are alike with a chance of 1 in 2^112. A look-up meets four that share at most 24
/// of those bits, so in 10^15 look-ups the chance of any false hit is under 1 in 10^10.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TableKey(u128);

impl TableKey {
    /// The key of the mates on the last of `plies` plies. A `list_id` other than 0 stands for only
    /// those mates that one list of plans covers.
    #[inline]
    pub(crate) fn new(position: &impl OrthodoxMoves, task: Task, plies: u32, list_id: u64) -> Self {
        let squares =
            |role: Role| Color::ALL.map(|color| position.squares_of(role.of(color)).bits());
        let [pawns, knights, bishops, rooks, queens, kings] =
            [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King]
                .map(squares)
                .map(|[white, black]| white | black);
        let words = [
            position.occupied_by(Color::White).bits(),
            pawns | bishops | queens,
            knights | bishops | kings,
            rooks | queens | kings,
            rights(position)
                | (position.side() as u64) << 15
                | (task.order as u64) << 48
                | (task.aim as u64) << 50
                | u64::from(plies) << 56,
            list_id,
        ];
        let half = |seeds: [Key; 6]| {
            let terms = seeds.into_iter().zip(words).map(|(seed, word)| seed.with_value(word));
            u128::from(terms.sum::<Key>().to_bits())
        };
        Self((half(const { seeds(0) }) << 64 | half(const { seeds(6) })) & !BOUNDS)
    }

    /// The key of a position of any game, in the search that has this number. Half of it is the
    /// game's own key, and half tells apart positions whose colours hold different squares.
    pub(crate) fn of_any_game<V: Variant>(position: &V, search: u64) -> Self {
        let (own, mut squares) = (position.search_key(), Mixer(Key::ZERO.with_value(search)));
        Color::ALL.map(|color| position.occupied_by(color)).hash(&mut squares);
        let high = own.with_value(search).to_bits();
        Self((u128::from(high) << 64 | u128::from(squares.finish())) & !BOUNDS)
    }

    /// Another key, for what is known of exactly so many plies.
    pub(crate) fn for_plies(self, plies: u32) -> Self {
        Self(self.0 ^ u128::from(Key::ZERO.with_value(plies.into()).to_bits()) << 64)
    }
}

/// Hashes sets of squares, whose words differ in width from board to board.
struct Mixer(Key);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = self.0.with_value(u64::from_le_bytes(word));
        }
    }

    fn finish(&self) -> u64 {
        self.0.to_bits()
    }
}

/// In how many plies a position has no solution, and in how many it has one. Each is 0 if unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub refuted: u8,
    pub proved: u8,
}

impl Bounds {
    #[inline]
    fn of(slot: u128) -> Self {
        Self { refuted: slot as u8, proved: (slot >> 8) as u8 }
    }
}

/// The castling rights, the skipped squares and the order of turns, as a number. The skipped squares
/// are on the third and sixth ranks, which leaves the lowest bits free.
#[inline]
fn rights<V: OrthodoxMoves>(position: &V) -> u64 {
    let castling =
        position.castling().iter().map(|(side, wing)| 1 << (2 * side as u64 + wing as u64));
    let game = u64::from(!V::SIDES_ALTERNATE) + u64::from(position.is_italian());
    let skipped = position.skipped_squares();
    // Where the sides alternate there is at most one such square, and its file tells which.
    let file = || skipped.first().map_or(0, |square| 1 << (4 + square.file().index()));
    castling.sum::<u64>() | game << 12 | if V::SIDES_ALTERNATE { file() } else { skipped.bits() }
}

const fn seeds(first: u64) -> [Key; 6] {
    let (mut seeds, mut index) = ([Key::ZERO; 6], 0);
    while index < seeds.len() {
        seeds[index] = Key::feature("question").with_value(first + index as u64);
        index += 1;
    }
    seeds
}

/// The bounds of each key. Threads may share it.
///
/// It starts small and doubles, so that a short search touches little memory. At its largest, or
/// when the system refuses it more, it forgets the shallowest first.
pub(crate) struct Table {
    shards: [Mutex<Shard>; SHARDS],
}

struct Shard {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    filled: usize,
}

impl Table {
    /// A table that takes no more than `bytes`, but for the old half of a shard that doubles.
    pub(crate) fn new(bytes: usize) -> Self {
        let max_buckets = 1 << (bytes / SHARDS / size_of::<Bucket>()).max(FIRST_SIZE).ilog2();
        Self {
            shards: std::array::from_fn(|_| {
                Mutex::new(Shard { buckets: Vec::new(), max_buckets, filled: 0 })
            }),
        }
    }

    #[inline]
    pub(crate) fn get(&self, TableKey(hash): TableKey) -> Bounds {
        let shard = self.shard(hash);
        let mut bucket = shard.buckets.get(shard.index(hash)).into_iter().flatten();
        bucket
            .find(|&slot| slot & !BOUNDS == hash)
            .map_or_else(Bounds::default, |&it| Bounds::of(it))
    }

    /// Whether a key that names its own plies has been refuted.
    #[inline]
    pub(crate) fn is_refuted(&self, key: TableKey) -> bool {
        self.get(key).refuted > 0
    }

    #[inline]
    pub(crate) fn refute(&self, key: TableKey, plies: u32) {
        self.insert(key, Bounds { refuted: plies as u8, proved: 0 });
    }

    #[inline]
    pub(crate) fn insert(&self, TableKey(hash): TableKey, Bounds { refuted, proved }: Bounds) {
        let slot = hash | u128::from(proved) << 8 | u128::from(refuted);
        let mut shard = self.shard(slot);
        if shard.filled >= 2 * shard.buckets.len() && shard.buckets.len() < shard.max_buckets {
            shard.double();
        }
        shard.store(slot);
    }

    /// A shard is whole after every step, so one that a panic has left is as good as any.
    #[inline]
    fn shard(&self, slot: u128) -> MutexGuard<'_, Shard> {
        self.shards[(slot >> 120) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shard {
    #[inline]
    fn index(&self, slot: u128) -> usize {
        (slot >> 64) as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline]
    fn store(&mut self, new: u128) {
        let index = self.index(new);
        let bucket = self.buckets.get_mut(index).into_iter().flatten();
        let depth = |Bounds { refuted, proved }| refuted.max(proved);
        let worth = |slot: u128| ((slot ^ new) & !BOUNDS != 0, depth(Bounds::of(slot)));
        if let Some(slot) = bucket.min_by_key(|slot| worth(**slot)) {
            self.filled += usize::from(*slot == 0);
            *slot = new;
        }
    }

    #[cold]
    fn double(&mut self) {
        let Ok(larger) = bytemuck::try_zeroed_vec(FIRST_SIZE.max(2 * self.buckets.len())) else {
            self.max_buckets = self.buckets.len();
            return;
        };
        let old = std::mem::replace(&mut self.buckets, larger);
        self.filled = 0;
        old.as_flattened().iter().filter(|&&slot| slot != 0).for_each(|&slot| self.store(slot));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(plies: u32, list_id: u64) -> TableKey {
        TableKey::new(&progressive::Position::default(), Task::MATE, plies, list_id)
    }

    #[test]
    fn a_proof_holds_for_its_own_key_only() {
        let table = Table::new(1 << 20);
        table.refute(key(4, 0), 4);
        assert!(table.is_refuted(key(4, 0)));
        assert!(!table.is_refuted(key(2, 0)) && !table.is_refuted(key(4, 1)));
        let scottish = progressive::ordinary::Position::default();
        assert!(!table.is_refuted(TableKey::new(&scottish, Task::MATE, 4, 0)));
    }

    #[test]
    fn it_grows_to_its_limit_and_keeps_deep_proofs() {
        let bytes = 1 << 18;
        let table = Table::new(bytes);
        table.refute(key(32, 0), 32);
        (1..100_000).for_each(|list_id| table.refute(key(2, list_id), 2));
        let size = |shard: &Mutex<Shard>| size_of_val(shard.lock().unwrap().buckets.as_slice());
        assert_eq!(table.shards.iter().map(size).sum::<usize>(), bytes);
        assert!(table.is_refuted(key(32, 0)) && table.is_refuted(key(2, 99_999)));
    }
}
