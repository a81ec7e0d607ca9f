//! What the engine hands to a game's search, and how it runs each search at a level.

use board_core::Variant;
use search::alpha_beta::{self, Options, Profile, Tables};
use search::series::{self, NewMateFinder, Sight};
use search::{Analysis, NewEvaluator, Request};

use crate::Level;

/// All that one search is given.
pub(crate) struct Task<'a, V: Variant> {
    pub(crate) request: Request<'a, V>,
    pub(crate) level: Level,
    /// Centipawns by which a choice may be overrated at random, on top of the level's own errors.
    pub(crate) variety: u16,
    /// Whether it must see every reply that wins at once, however short it is.
    pub(crate) guards_reply: bool,
    /// The most that the search's tables may take.
    pub(crate) table_bytes: usize,
    pub(crate) tables: &'a mut Option<Tables>,
}

/// A level's limits, and how far its judgement of a move may be off.
#[derive(Clone, Copy)]
struct Handicap {
    depth: u32,
    nodes: u64,
    /// Each move at the root is overrated by a random amount up to this, in centipawns.
    noise: u32,
}

const HANDICAPS: [Handicap; 8] = {
    const fn level(depth: u32, nodes: u64, noise: u32) -> Handicap {
        Handicap { depth, nodes, noise }
    }
    [
        level(1, 1_000, 640),
        level(1, 1_000, 270),
        level(2, 2_000, 150),
        level(3, 3_000, 80),
        level(5, 5_000, 40),
        level(7, 15_000, 20),
        level(10, 50_000, 10),
        level(u32::MAX, u64::MAX, 0),
    ]
};

/// What a level sees in a game in series, and the most nodes that it spends on one.
const SIGHTS: [(Sight, u64); 8] = {
    const fn level(
        series: u32,
        own_mates: u32,
        later_mates: u32,
        width: usize,
        noise: u32,
        nodes: u64,
    ) -> (Sight, u64) {
        (Sight { series, own_mates, later_mates, width, noise }, nodes)
    }
    [
        level(1, 0, 0, 1, 1500, 0),
        level(1, 2, 0, 1, 600, 1_000),
        level(2, 3, 2, 2, 400, 3_000),
        level(2, 4, 3, 4, 250, 10_000),
        level(2, 5, 4, 12, 150, 30_000),
        level(3, 6, 5, 40, 80, 100_000),
        level(4, 7, 6, 400, 40, 500_000),
        level(u32::MAX, u32::MAX, u32::MAX, usize::MAX, 10, u64::MAX),
    ]
};

impl<V: Variant> Task<'_, V> {
    /// Runs the alpha-beta search, within what the level allows.
    pub(crate) fn alpha_beta(
        mut self,
        profile: &Profile<V>,
        evaluator: &NewEvaluator<V>,
    ) -> Analysis<V> {
        let Handicap { depth: max_depth, nodes, noise } = self.level.pick(HANDICAPS);
        self.restrict(nodes);
        let Self { request, variety, guards_reply, table_bytes, tables, .. } = self;
        let noise = noise + u32::from(variety);
        let options = Options { profile, evaluator, max_depth, noise, guards_reply, table_bytes };
        alpha_beta::search(request, options, tables)
    }

    /// Runs the search over series, within what the level allows. Until `finder` has ruled out a
    /// mate of the player's own, that has `attack_percent` of the nodes.
    pub(crate) fn over_series(
        mut self,
        evaluator: &NewEvaluator<V>,
        finder: &NewMateFinder<V>,
        attack_percent: u64,
    ) -> Analysis<V> {
        let (sight, nodes) = self.level.pick(SIGHTS);
        self.restrict(nodes);
        let sight = Sight { noise: sight.noise + u32::from(self.variety), ..sight };
        let bytes = self.table_bytes;
        series::search(
            self.request,
            &series::Options { evaluator, finder, attack_percent, sight, bytes },
        )
    }

    fn restrict(&mut self, nodes: u64) {
        self.request.budget.cap_nodes(nodes);
        if self.level < Level::MAX {
            self.request.threads = 1;
        }
    }
}
