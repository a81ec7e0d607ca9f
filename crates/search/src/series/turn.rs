//! What all parts of the search know of a series.

use board_core::{Legal, Move, Variant};

use crate::RootMoves;

/// The most plies of a series that are planned at once.
pub const LONGEST_TURN: u32 = 32;
/// No estimate goes beyond this many centipawns.
pub(super) const MOST: i32 = 10_000;

/// Where a series is played from, and the moves that it may begin with.
#[derive(Debug)]
pub struct Start<'a, V> {
    /// It has a legal move.
    pub position: &'a V,
    /// The first moves to choose among.
    pub moves: RootMoves<'a>,
}

impl<V> Clone for Start<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Start<'_, V> {}

/// How far a player sees.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// The series that it looks ahead, its own included.
    pub series: u32,
    /// The longest mate that it looks for in its own series, in plies.
    pub own_mates: u32,
    /// The same in any later series.
    pub later_mates: u32,
    /// The most lines of a series that it follows at once.
    pub width: usize,
    /// Each position in its own series is overrated at random by up to this many centipawns.
    pub noise: u32,
}

/// The plies of a position's series that are planned.
pub(super) fn plies_of(position: &impl Variant) -> u32 {
    position.plies_left().min(LONGEST_TURN)
}

pub(super) fn is_planned_whole(position: &impl Variant) -> bool {
    position.plies_left() <= LONGEST_TURN
}

/// The width of a beam that takes about so many `nodes`.
pub(super) fn width_for(position: &impl Variant, plies: u32, nodes: u64) -> usize {
    // A check leaves few moves, but only for one ply.
    const FEWEST_MOVES: usize = 16;
    let per_line = position.count_moves().max(FEWEST_MOVES) * plies.max(1) as usize;
    usize::try_from(nodes).unwrap_or(usize::MAX).div_ceil(per_line)
}

/// The position after a line.
///
/// # Panics
///
/// If a move is not legal.
pub fn after<V: Variant>(position: &V, line: &[Move<V>]) -> V {
    let play = |at: V, &mv| Legal::new(&at, mv).expect("the move was generated there").play();
    line.iter().fold(position.clone(), play)
}
