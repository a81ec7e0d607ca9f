//! Which quiet moves have refuted others before.

use std::fmt;

use board_core::{Color, Move, UnitKind, Variant};

/// A tally's limit. The nearer a tally is to it, the less a reward adds.
const LIMIT: i32 = 8192;
const SLOTS: usize = 1 << 17;

/// What a quiet move is remembered in answer to: the last move of each side.
#[derive(Clone, Copy)]
pub(super) struct Context {
    side: Color,
    /// Where the tallies of the replies to each of those moves begin.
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
    mv.role().map_or(0, |role| 1 + role.index()) * 64 + mv.target().index()
}

#[inline(always)]
fn scatter(name: u32) -> usize {
    (name.wrapping_mul(0x9e37_79b9) >> (u32::BITS - SLOTS.ilog2())) as usize
}

/// Tallies of each quiet move: by itself, and after each of the two moves before it.
///
/// With over twenty kinds of unit a full table of pairs would take megabytes, nearly all unused, so
/// the tallies are hashed into one small array. A collision only blurs the order of moves.
pub(super) struct History(Box<[i16; SLOTS]>);

impl History {
    pub(super) const BYTES: usize = SLOTS * size_of::<i16>();

    pub(super) fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the lengths are the same"))
    }

    /// How well the move has done, within ±3 × [`LIMIT`].
    #[inline(always)]
    pub(super) fn merit<V: Variant>(&self, context: Context, mv: Move<V>) -> i32 {
        context.slots(mv).into_iter().map(|slot| i32::from(self.0[slot])).sum()
    }

    /// Notes that `best` refuted a line at this depth, after the `tried` moves had not.
    pub(super) fn learn<V: Variant>(
        &mut self,
        context: Context,
        best: Move<V>,
        tried: &[Move<V>],
        depth: i32,
    ) {
        let reward = (200 * depth - 100).min(LIMIT / 5);
        tried.iter().for_each(|&mv| self.reward(context, mv, -reward));
        self.reward(context, best, reward);
    }

    /// Adds to a move's tallies, or takes from them. The amount is well within [`LIMIT`].
    #[inline(always)]
    pub(super) fn reward<V: Variant>(&mut self, context: Context, mv: Move<V>, amount: i32) {
        for slot in context.slots(mv) {
            let tally = i32::from(self.0[slot]);
            self.0[slot] = (tally + amount - tally * amount.abs() / LIMIT) as i16;
        }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").finish_non_exhaustive()
    }
}
