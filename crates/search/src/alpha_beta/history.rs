//! Butterfly, continuation and capture history: which moves have refuted others before.

use std::fmt;

use board_core::{Color, Geometry, Move, Variant};

use super::params::HISTORY_LIMIT;
use super::value::Value;

const SLOTS: usize = 1 << 17;

/// What a quiet move is remembered in answer to: the last move of each side.
#[derive(Clone, Copy)]
pub(super) struct Context {
    side: Color,
    /// A number for each of those moves, the later first. It is 0 where there is none.
    arrivals: [u32; 2],
}

impl Context {
    pub(super) fn at_root(side: Color) -> Self {
        Self { side, arrivals: [0; 2] }
    }

    /// The context one ply on, in which `side` is to move.
    #[inline(always)]
    pub(super) fn after<V: Variant>(self, mv: Option<Move<V>>, side: Color) -> Self {
        Self { side, arrivals: [mv.map_or(0, |mv| 1 + arrival(mv)), self.arrivals[0]] }
    }

    /// The replies to one move have their scores side by side, so they share lines of the cache.
    #[inline(always)]
    fn slots<V: Variant>(self, mv: Move<V>) -> [usize; 3] {
        let side = self.side as u32;
        let reply = |back: usize| scatter(self.arrivals[back] << 2 | (back as u32) << 1 | side);
        [scatter(mv.to_bits()) + side, reply(0) + arrival(mv), reply(1) + arrival(mv)]
            .map(|slot| slot as usize % SLOTS)
    }
}

/// A number for the kind that moves and its target.
#[inline(always)]
fn arrival<V: Variant>(mv: Move<V>) -> u32 {
    let [target, _, kind, _] = mv.to_bits().to_le_bytes();
    u32::from(kind) * V::Size::SQUARES.next_power_of_two() as u32 + u32::from(target)
}

#[inline(always)]
fn scatter(name: u32) -> u32 {
    name.wrapping_mul(0x9e37_79b9) >> (u32::BITS - SLOTS.ilog2())
}

/// A noisy move is known by its arrival and by what it gains, which tells what it takes.
#[inline(always)]
fn noisy_slot<V: Variant>(side: Color, mv: Move<V>, gain: Value) -> usize {
    (scatter(!((gain as u32) << 1 | side as u32)) + arrival(mv)) as usize % SLOTS
}

/// Scores of each move. A quiet one has three: by itself, and after each of the two moves before it.
///
/// With over twenty kinds of unit a full table of pairs would take megabytes, nearly all unused, so
/// the scores are hashed into one small array. A collision only blurs the order of moves.
pub(super) struct History(Box<[i16; SLOTS]>);

impl History {
    pub(super) const BYTES: usize = SLOTS * size_of::<i16>();

    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// How well a quiet move has done, within ±3 × [`HISTORY_LIMIT`].
    #[inline(always)]
    pub(super) fn of_quiet<V: Variant>(&self, context: Context, mv: Move<V>) -> i32 {
        context.slots(mv).into_iter().map(|slot| i32::from(self.0[slot])).sum()
    }

    /// How well a noisy move has done, within ±[`HISTORY_LIMIT`].
    #[inline(always)]
    pub(super) fn of_noisy<V: Variant>(&self, side: Color, mv: Move<V>, gain: Value) -> i32 {
        self.0[noisy_slot(side, mv, gain)].into()
    }

    #[inline(always)]
    pub(super) fn update_quiet<V: Variant>(&mut self, context: Context, mv: Move<V>, bonus: i32) {
        for slot in context.slots(mv) {
            add_with_gravity(&mut self.0[slot], bonus);
        }
    }

    #[inline(always)]
    pub(super) fn update_noisy<V: Variant>(
        &mut self,
        side: Color,
        mv: Move<V>,
        gain: Value,
        bonus: i32,
    ) {
        add_with_gravity(&mut self.0[noisy_slot(side, mv, gain)], bonus);
    }
}

/// Adds to a score, or takes from it: the less, the nearer it is to [`HISTORY_LIMIT`] on that side.
#[inline(always)]
pub(super) fn add_with_gravity(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").finish_non_exhaustive()
    }
}
