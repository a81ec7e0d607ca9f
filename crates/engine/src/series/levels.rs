//! How the levels differ.

use crate::Level;

/// What a level sees, and how far it errs.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    /// The longest mate of its own that it looks for, in plies.
    pub attack_plies: u32,
    /// The longest mate of the opponent's that it guards against.
    pub defence_plies: u32,
    /// The most lines that it follows at once.
    pub width: usize,
    /// A position is overrated at random by up to this many centipawns.
    pub noise: u32,
    /// The most nodes that it spends on a series.
    pub nodes: u64,
}

impl Handicap {
    pub(super) fn of(level: Level) -> Self {
        let handicap = |attack_plies, defence_plies, width, noise, nodes| Self {
            attack_plies,
            defence_plies,
            width,
            noise,
            nodes,
        };
        level.pick([
            handicap(0, 0, 0, 1500, 0),
            handicap(2, 0, 0, 600, 1_000),
            handicap(3, 2, 2, 400, 3_000),
            handicap(4, 3, 4, 250, 10_000),
            handicap(5, 4, 12, 150, 30_000),
            handicap(6, 5, 40, 80, 100_000),
            handicap(7, 6, 400, 40, 500_000),
            handicap(u32::MAX, u32::MAX, usize::MAX, 24, u64::MAX),
        ])
    }
}
