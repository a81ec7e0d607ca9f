//! What each level gives up.

use crate::Level;

/// A level's limits, and how far its judgement of a move may be off.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) depth: u32,
    pub(super) nodes: u64,
    /// Each move at the root is overrated by a random amount up to this, in centipawns.
    pub(super) noise: u32,
    /// Whether it judges by the shipped network, or only by the evaluation beneath.
    pub(super) has_network: bool,
}

const FIRST_LEVEL_WITH_NETWORK: u8 = 6;

impl Handicap {
    pub(super) fn of(level: Level) -> Self {
        let (depth, nodes, noise) = level.pick([
            (1, 1_000, 640),
            (1, 1_000, 270),
            (2, 2_000, 150),
            (3, 3_000, 80),
            (5, 5_000, 40),
            (7, 15_000, 20),
            (10, 50_000, 10),
            (u32::MAX, u64::MAX, 0),
        ]);
        Self { depth, nodes, noise, has_network: level.number() >= FIRST_LEVEL_WITH_NETWORK }
    }
}
