//! The positions that are known to hold no mate.

use std::sync::{Mutex, MutexGuard, PoisonError};

use board_core::{Color, Key, OrthodoxMoves, Role, UnitKind};

/// The low bits of a slot hold the plies, and the other 122 are a hash.
const PLIES: u128 = 0x3f;
/// The parts that are locked one by one, so that threads seldom wait for each other.
const SHARDS: usize = 64;
const FIRST_SIZE: usize = 4;

type Bucket = [u128; 4];

/// A hash of a position, the plies that are left, and the list of plans that was searched.
///
/// Two that differ are alike with a chance of 1 in 2^122. A look-up meets four that share at most 24
/// of those bits, so in 10^15 look-ups the chance of any false hit is under 1 in 10^13.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TableKey(u128);

impl TableKey {
    /// The key of the mates on the last of `plies` plies. A `list_id` other than 0 stands for only
    /// those mates that one list of plans covers.
    #[inline]
    pub(crate) fn new(position: &impl OrthodoxMoves, plies: u32, list_id: u64) -> Self {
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
            rights(position) | (position.side() as u64) << 15 | u64::from(plies) << 56,
            list_id,
        ];
        let half = |seeds: [Key; 6]| {
            let terms = seeds.into_iter().zip(words).map(|(seed, word)| seed.with_value(word));
            u128::from(terms.sum::<Key>().to_bits())
        };
        Self(
            (half(const { seeds(0) }) << 64 | half(const { seeds(6) })) & !PLIES
                | u128::from(plies),
        )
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

/// The keys that are known to have no mate. Threads may share it.
///
/// It starts small and doubles, so that a short search touches little memory. At its largest, or
/// when the system refuses it more, it forgets the shallowest first.
pub(crate) struct Refutations {
    shards: [Mutex<Shard>; SHARDS],
}

struct Shard {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    filled: usize,
}

impl Refutations {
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
    pub(crate) fn contains(&self, TableKey(slot): TableKey) -> bool {
        let shard = self.shard(slot);
        shard.buckets.get(shard.index(slot)).is_some_and(|bucket| bucket.contains(&slot))
    }

    #[inline]
    pub(crate) fn insert(&self, TableKey(slot): TableKey) {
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
        if let Some(slot) = bucket.min_by_key(|slot| (**slot != new, **slot & PLIES)) {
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
        TableKey::new(&progressive::Position::default(), plies, list_id)
    }

    #[test]
    fn a_proof_holds_for_its_own_key_only() {
        let table = Refutations::new(1 << 20);
        table.insert(key(4, 0));
        assert!(table.contains(key(4, 0)));
        assert!(!table.contains(key(2, 0)) && !table.contains(key(4, 1)));
        let scottish = progressive::ordinary::Position::default();
        assert!(!table.contains(TableKey::new(&scottish, 4, 0)));
    }

    #[test]
    fn it_grows_to_its_limit_and_keeps_deep_proofs() {
        let bytes = 1 << 18;
        let table = Refutations::new(bytes);
        table.insert(key(32, 0));
        (1..100_000).for_each(|list_id| table.insert(key(2, list_id)));
        let size = |shard: &Mutex<Shard>| size_of_val(shard.lock().unwrap().buckets.as_slice());
        assert_eq!(table.shards.iter().map(size).sum::<usize>(), bytes);
        assert!(table.contains(key(32, 0)) && table.contains(key(2, 99_999)));
    }
}
