//! Butterfly and continuation history: which quiet moves have refuted others before.

use std::fmt;

use board_core::{Color, Geometry, Move, UnitKind, Variant};

use super::params::HISTORY_LIMIT;

const SLOTS: usize = 1 << 17;

/// What a quiet move is remembered in answer to: the last move of each side.
#[derive(Clone, Copy)]
pub(super) struct Context {
    side: Color,
    /// Where the scores of the replies to each of those moves begin.
    rows: [usize; 2],
}

impl Context {
    pub(super) fn new<V: Variant>(side: Color, last_moves: [Option<Move<V>>; 2]) -> Self {
        let row = |index: usize| {
            let name = last_moves[index].map_or(0, |mv| 1 + arrival(mv)) << 2;
            scatter((name | index << 1 | side as usize) as u32)
        };
        Self { side, rows: [row(0), row(1)] }
    }

    #[inline(always)]
    fn slots<V: Variant>(self, mv: Move<V>) -> [usize; 3] {
        let alone = scatter(mv.to_bits()) + self.side as usize;
        [alone, self.rows[0] + arrival(mv), self.rows[1] + arrival(mv)].map(|slot| slot % SLOTS)
    }
}

/// A number for the kind that moves and its target.
#[inline(always)]
fn arrival<V: Variant>(mv: Move<V>) -> usize {
    mv.role().map_or(0, |role| 1 + role.index()) * V::Size::SQUARES.max(64) + mv.target().index()
}

#[inline(always)]
fn scatter(name: u32) -> usize {
    (name.wrapping_mul(0x9e37_79b9) >> (u32::BITS - SLOTS.ilog2())) as usize
}

/// Scores of each quiet move: by itself, and after each of the two moves before it.
///
/// With over twenty kinds of unit a full table of pairs would take megabytes, nearly all unused, so
/// the scores are hashed into one small array. A collision only blurs the order of moves.
pub(super) struct History(Box<[i16; SLOTS]>);

impl History {
    pub(super) const BYTES: usize = SLOTS * size_of::<i16>();

    pub(super) fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the lengths are the same"))
    }

    /// How well the move has done, within ±3 × [`HISTORY_LIMIT`].
    #[inline(always)]
    pub(super) fn score<V: Variant>(&self, context: Context, mv: Move<V>) -> i32 {
        context.slots(mv).into_iter().map(|slot| i32::from(self.0[slot])).sum()
    }

    /// Adds to a move's scores, or takes from them. The bonus is well within [`HISTORY_LIMIT`].
    #[inline(always)]
    pub(super) fn update<V: Variant>(&mut self, context: Context, mv: Move<V>, bonus: i32) {
        for slot in context.slots(mv) {
            let score = i32::from(self.0[slot]);
            self.0[slot] = (score + bonus - score * bonus.abs() / HISTORY_LIMIT) as i16;
        }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").finish_non_exhaustive()
    }
}
