//! What a position is worth, given the captures, promotions and mates that the series may bring.

use std::sync::Arc;

use board_core::{Color, UnitKind, Variant};
use search::Evaluator;
use search::alpha_beta::Profile;

use super::{Muster, Tables};

/// The share of the enemy's material that a series takes, for each ply after its first, up to
/// [`MOST_HARVESTING`] of them.
const HARVEST_PERCENT: i32 = 5;
const MOST_HARVESTING: i32 = 7;
/// How much of the best capture in hand counts as made: at a series' start, and within it.
const IN_HAND_AT_START_PERCENT: i32 = 10;
const IN_HAND_PERCENT: i32 = 50;
/// The opponent's Pawn counts for less than the player's, who can still stop it.
const THEIR_RUNNER_PERCENT: i32 = 60;

/// For each square that an officer attacks, that is attacked beside the enemy King, and that the
/// King can step to.
const MOBILITY: i32 = 2;
const PRESSURE: i32 = 10;
const FLIGHT: i32 = 20;

/// What exposes a King to mate: a share of each heavy enemy officer, and each move, up to two, that
/// an enemy Pawn has to spare after promoting.
const HEAVY_PERCENT: i32 = 40;
const SPARE_MOVE: i32 = 250;
/// In a helpmate also each of its own units within two steps, which can block it, and each step from
/// the edge, which brings it nearer to the enemy's. There it counts from about what it is at the start.
const BLOCKER: i32 = 100;
const USUAL_BLOCKERS: i32 = 6;
const INSET: i32 = 150;
/// Where a player moves both colours, the eighth series nearly always mates. So before this one, only
/// the King of the player who will have it matters.
const LAST_CHANCE: i32 = 7;
/// How much exposure counts, and how much all else does: where a player moves one colour, and both.
const PERCENTS: [(i32, i32); 2] = [(50, 100), (120, 40)];

#[derive(Clone)]
pub(crate) struct SeriesEvaluator<V: Variant>(Arc<Tables<V>>);

impl<V: Variant> SeriesEvaluator<V> {
    pub(crate) fn new(rules: &V::Rules, profile: &Profile<V>) -> Self {
        Self(Arc::new(Tables::new(rules, profile)))
    }
}

impl<V: Variant> Evaluator<V> for SeriesEvaluator<V> {
    fn evaluate(&mut self, position: &V) -> i32 {
        let muster = Muster::of(&self.0, position);
        let Muster { player, left, number, .. } = muster;
        let runners = muster.runner(player, left)
            - muster.runner(!player, number + 1) * THEIR_RUNNER_PERCENT / 100;
        let rest =
            muster.material() + runners + muster.placement(player) - muster.placement(!player);
        let (of_danger, of_rest) = PERCENTS[usize::from(position.sides_alternate())];
        muster.for_side((of_danger * muster.danger() + of_rest * rest) / 100)
    }

    fn piece_value(&self, role: V::Role) -> Option<i32> {
        Some(self.0.values[role.index()])
    }
}

impl<V: Variant> Muster<'_, V> {
    /// A series takes a share of the enemy's material, of which the part that is still to come counts
    /// as taken. So does half of the reply's, since the series after that answers it.
    fn material(&self) -> i32 {
        let Self { player, left, number, .. } = *self;
        let harvest = HARVEST_PERCENT * (number - 1).min(MOST_HARVESTING);
        let (to_come, reply) = (harvest * left / number.max(left), (harvest + HARVEST_PERCENT) / 2);
        let in_hand = if left == number { IN_HAND_AT_START_PERCENT } else { IN_HAND_PERCENT };
        let (ours, theirs) = (self.armies[player].material, self.armies[!player].material);
        (ours * (100 - reply) - theirs * (100 - to_come) + self.best_capture() * in_hand) / 100
    }

    /// The most that the player attacks on one square.
    fn best_capture(&self) -> i32 {
        let Self { tables, position, player, .. } = *self;
        let (us, them) = (&self.armies[player], &self.armies[!player]);
        let reach = us.attacks | us.king_zone.without(them.attacks | them.king_zone);
        let prey = (reach & position.occupied_by(!player)).without(position.kings(!player));
        let on = |square| position.pieces_at(square).map(|it| tables.values[it.role().index()]);
        prey.into_iter().map(|square| on(square).sum()).max().unwrap_or(0)
    }

    fn placement(&self, color: Color) -> i32 {
        let (us, them) = (&self.armies[color], &self.armies[!color]);
        let flights = us.king_zone.without(them.attacks | self.position.occupied_by(color));
        MOBILITY * us.mobility
            + PRESSURE * (us.attacks & them.king_zone).len() as i32
            + FLIGHT * flights.len() as i32
    }

    /// The exposure of the King that the next mate would be against, for the player.
    fn danger(&self) -> i32 {
        let Self { player, left, number, .. } = *self;
        let is_early_helpmate = self.position.sides_alternate() && number < LAST_CHANCE;
        match if is_early_helpmate { number % 2 == 1 } else { left == number } {
            true => self.exposure(!player, number + i32::from(left < number)),
            false => -self.exposure(player, number + 1),
        }
    }

    /// How easily a colour's King is mated in a series of so many `plies`.
    fn exposure(&self, color: Color, plies: i32) -> i32 {
        let (position, hunters) = (self.position, &self.armies[!color]);
        let spare = hunters.run.map_or(0, |run| (self.own_moves(plies) + 1 - run).clamp(0, 2));
        let helped =
            position.kings(color).first().filter(|_| position.sides_alternate()).map(|king| {
                let own = position.occupied_by(color).without(king);
                let blockers = own.into_iter().filter(|&it| king.distance(it) <= 2).count() as i32;
                let (board, file, rank) =
                    (position.dimensions(), king.file().index(), king.rank().index());
                let inset =
                    file.min(rank).min(board.width() - 1 - file).min(board.height() - 1 - rank);
                let at_start = BLOCKER * USUAL_BLOCKERS + self.tables.heavy * HEAVY_PERCENT / 100;
                BLOCKER * blockers + INSET * inset as i32 - at_start
            });
        hunters.heavy * HEAVY_PERCENT / 100 + SPARE_MOVE * spare + helped.unwrap_or(0)
    }
}
