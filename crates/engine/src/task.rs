//! What the engine hands to a game's search, and how it runs the alpha-beta search at a level.

use board_core::{Game, Variant};
use search::alpha_beta::{self, Options, Profile, Tables};
use search::{Analysis, Limits, NewEvaluator, Request};

use crate::Level;

/// The nodes for each ply of a series that lies beyond the search's line.
const GLANCE_NODES: u64 = 300;

/// All that one search is given.
pub(crate) struct Task<'a, V: Variant> {
    pub(crate) request: Request<'a, V>,
    pub(crate) level: Level,
    /// Centipawns by which a choice may be overrated at random, on top of the level's own errors.
    pub(crate) variety: u16,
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

impl<V: Variant> Task<'_, V> {
    /// Runs the alpha-beta search, within what the level allows.
    pub(crate) fn alpha_beta(
        self,
        profile: &Profile<V>,
        evaluator: &NewEvaluator<V>,
    ) -> Analysis<V> {
        let Self { mut request, level, variety, table_bytes, tables } = self;
        let Handicap { depth: max_depth, nodes, noise } = level.pick(HANDICAPS);
        request.budget.cap_nodes(nodes);
        if level < Level::MAX {
            request.threads = 1;
        }
        let options =
            |max_depth, noise| Options { profile, evaluator, max_depth, noise, table_bytes };
        let (is_series, noise) =
            (request.game.position().plies_left() > 1, noise + u32::from(variety));
        let found = alpha_beta::search(request, options(max_depth, noise), tables);
        if !is_series {
            return found;
        }
        // A series may be longer than the search has looked.
        let glance = Limits::NONE.with_nodes(GLANCE_NODES);
        found.with_whole_turns(|position| {
            let (game, report) = (Game::new(position.clone()), &mut |_: &dyn Fn() -> _| {});
            let request = Request::new(&game, &glance, report);
            alpha_beta::search(request, options(max_depth, 0), tables).best()[0]
        })
    }
}
