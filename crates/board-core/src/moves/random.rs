//! One legal move at random, from the generator's sets and with no list.
//!
//! The pick is among candidates, of which a few may be illegal. A uniform pick that is made again
//! whenever it is illegal is uniform among the legal moves.

use core::mem::MaybeUninit;
use core::ops::ControlFlow;

use crate::cpu::{Cpu, Job, Scratch, dispatch, nth_bit};
use crate::{Bitboard, Legal, Move, MoveSet, Sink, Variant};

/// The sets and the moves that are kept. A position that has more is rare, and gets a list.
const SETS: usize = 64;
const MOVES: usize = 256;
/// The tickets that one store writes.
const RUN: usize = 32;
/// After so many illegal picks the King is likely in check, and a list is sooner made.
const PICKS: usize = 3;

/// See [`Variant::random_move`].
#[inline(always)]
pub fn random<V: Variant>(position: &V, bits: u64) -> Option<Legal<'_, V>> {
    dispatch(Pick { position, bits }).map(|mv| Legal::trusted(position, mv))
}

/// Which of `count` equal ranges of `u64` holds `bits`. Their place within that range is uniform
/// too, and becomes the bits of the next draw.
#[inline(always)]
fn draw(bits: &mut u64, count: usize) -> usize {
    let product = u128::from(*bits) * count as u128;
    *bits = product as u64;
    (product >> u64::BITS) as usize
}

struct Pick<'p, V> {
    position: &'p V,
    bits: u64,
}

impl<V: Variant> Job for Pick<'_, V> {
    type Output = Option<Move<V>>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { position, mut bits } = self;
        let (mut slots, mut tickets) = ([MaybeUninit::uninit(); SETS], [0; MOVES + RUN]);
        let mut sink = Recorder { sets: Scratch::new(&mut slots), tickets: &mut tickets, moves: 0 };
        let _ = position.generate(cpu, &mut sink);
        if let Some(sets) = sink.sets.kept().filter(|_| sink.moves < MOVES) {
            for _ in 0..PICKS {
                let index = draw(&mut bits, sink.moves);
                let set = sets.get(usize::from(sink.tickets[index]))?;
                let target = nth_bit(cpu, set.targets.0, index as u32 - set.first);
                let mv = Move::from_packed(set.base.wrapping_add(set.stride * target));
                if position.is_legal_candidate(cpu, mv) {
                    return Some(mv);
                }
            }
        }
        from_list(position, bits)
    }
}

#[cold]
fn from_list<V: Variant>(position: &V, mut bits: u64) -> Option<Move<V>> {
    let moves = position.legal_moves();
    moves.get(draw(&mut bits, moves.len())).map(Legal::to_move)
}

/// A set of packed moves that is not empty.
#[derive(Clone, Copy)]
struct Recorded<B> {
    targets: B,
    base: u32,
    stride: u32,
    /// The number of moves in all the sets before it.
    first: u32,
}

struct Recorder<'s, V: Variant> {
    sets: Scratch<'s, Recorded<Bitboard<V::Size>>, SETS>,
    /// For each move, the index of its set.
    tickets: &'s mut [u8; MOVES + RUN],
    moves: usize,
}

impl<V: Variant> Sink<V> for Recorder<'_, V> {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        let (targets, first) = (moves.targets, self.moves);
        let set =
            Recorded { targets, base: moves.base(), stride: moves.stride, first: first as u32 };
        let ticket = self.sets.offer(set, targets.any()) as u8;
        self.moves += targets.len();
        // The next set overwrites the tickets that are too many.
        self.tickets[first % MOVES..][..RUN].fill(ticket);
        if targets.len() > RUN {
            write_all(self.tickets, first..self.moves, ticket);
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn takes_candidates(&self) -> bool {
        true
    }
}

#[cold]
fn write_all(tickets: &mut [u8], moves: core::ops::Range<usize>, ticket: u8) {
    tickets.get_mut(moves).unwrap_or_default().fill(ticket);
}
