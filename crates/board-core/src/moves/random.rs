//! One legal move at random, from the generator's sets and with no list.

use core::mem::MaybeUninit;
use core::ops::ControlFlow;

use crate::cpu::{Cpu, Job, Scratch, dispatch, nth_bit};
use crate::{Bitboard, Legal, Move, MoveSet, Sink, Variant};

/// The sets that are kept. A position that has more is rare, and gets a list after all.
const SETS: usize = 64;

/// See [`Variant::random_move`].
#[inline(always)]
pub fn random<V: Variant>(position: &V, bits: u64) -> Option<Legal<'_, V>> {
    dispatch(Pick { position, bits }).map(|mv| Legal::trusted(position, mv))
}

/// Which of `count` equal ranges of `u64` holds `bits`.
#[inline(always)]
fn scaled(bits: u64, count: usize) -> usize {
    ((u128::from(bits) * count as u128) >> u64::BITS) as usize
}

struct Pick<'p, V> {
    position: &'p V,
    bits: u64,
}

impl<V: Variant> Job for Pick<'_, V> {
    type Output = Option<Move<V>>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let (mut slots, mut firsts) = ([MaybeUninit::uninit(); SETS], [u16::MAX; SETS]);
        let mut sink = Recorder { sets: Scratch::new(&mut slots), firsts: &mut firsts, moves: 0 };
        let _ = self.position.generate(cpu, &mut sink);
        let Some(sets) = sink.sets.kept() else { return from_list(self.position, self.bits) };

        let index = scaled(self.bits, sink.moves) as u16;
        // Counting, unlike searching, takes no branch.
        let begun: u16 = sink.firsts.iter().map(|&first| u16::from(first <= index)).sum();
        let set = usize::from(begun.checked_sub(1)?) % SETS;
        let &(base, stride, targets) = sets.get(set)?;
        let target = nth_bit(cpu, targets.0, (index - sink.firsts[set]).into());
        Some(Move::from_packed(base.wrapping_add(stride * target)))
    }
}

#[cold]
fn from_list<V: Variant>(position: &V, bits: u64) -> Option<Move<V>> {
    let moves = position.legal_moves();
    moves.get(scaled(bits, moves.len())).map(Legal::to_move)
}

struct Recorder<'s, V: Variant> {
    /// The base and the stride of a set's packed moves, and its targets. None is empty.
    sets: Scratch<'s, (u32, u32, Bitboard<V::Size>), SETS>,
    /// For each set, the number of moves in all before it.
    firsts: &'s mut [u16; SETS],
    moves: usize,
}

impl<V: Variant> Sink<V> for Recorder<'_, V> {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        let set = self.sets.offer((moves.base(), moves.stride, moves.targets), moves.targets.any());
        self.firsts[set] = self.moves as u16;
        self.moves += moves.targets.len();
        ControlFlow::Continue(())
    }
}
