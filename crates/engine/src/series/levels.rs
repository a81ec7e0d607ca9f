//! How the levels differ.

use crate::Level;

/// What a level sees, and how far it errs.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The longest mate of its own that it looks for, in plies.
    pub sight: u32,
    /// The longest mate of the opponent's that it guards against.
    pub caution: u32,
    /// The most lines that it follows at once.
    pub width: usize,
    /// A position is overrated at random by up to this many centipawns.
    pub noise: u32,
    /// The most nodes that it spends on a series.
    pub nodes: u64,
}

impl Style {
    pub(super) fn of(level: Level) -> Self {
        let style =
            |sight, caution, width, noise, nodes| Self { sight, caution, width, noise, nodes };
        level.pick([
            style(0, 0, 0, 1500, 0),
            style(2, 0, 0, 600, 1_000),
            style(3, 2, 2, 400, 3_000),
            style(4, 3, 4, 250, 10_000),
            style(5, 4, 12, 150, 30_000),
            style(6, 5, 40, 80, 100_000),
            style(7, 6, 400, 40, 500_000),
            style(u32::MAX, u32::MAX, usize::MAX, 24, u64::MAX),
        ])
    }
}
