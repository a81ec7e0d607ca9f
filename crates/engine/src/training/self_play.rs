//! Playing the games that a network learns from.

use std::fmt;

use board_core::{Game, MoveKind, RuleSet, Variant};
use search::{Random, Seed};

use super::games::{self, ScoredGame};
use super::label::MAX_SCORE;
use crate::openings::Openings;
use crate::{Engine, Evaluator, Limits, Network, NoMove, Score};

const MOVE_NODES: u64 = 100;
const SERIES_NODES: u64 = 5000;

/// An opening has this many random plies, and up to [`EXTRA_OPENING_PLIES`] more.
const OPENING_PLIES: u32 = 8;
const EXTRA_OPENING_PLIES: u32 = 4;
/// A game in series is decided so early that its openings are shorter.
const SERIES_OPENING_PLIES: u32 = 1;
/// An opening that leaves one side further ahead than this teaches little, and is drawn again.
const MAX_OPENING_LEAD: i32 = 600;

/// A search that has not finished a depth by this multiple of its nodes is stopped.
const HARD_LIMIT_FACTOR: u64 = 20;
/// The memory of the engine's tables, in MiB.
const MEMORY: usize = 1;

/// From [`DRAW_FROM_PLY`] on, a game is drawn once [`DRAW_PLIES`] scores in a row are this near 0.
const DRAW_MARGIN: i32 = 15;
const DRAW_PLIES: usize = 16;
const DRAW_FROM_PLY: usize = 80;
/// A game is won once so many scores in a row are beyond any that is learnt from.
const WIN_PLIES: i32 = 4;
/// A game that lasts this long is drawn.
const MAX_PLIES: usize = 400;

/// The terms on which the engine plays itself, from random openings.
///
/// A game depends on nothing but these and its number, so games can be played on any thread. The
/// terms display as a phrase.
#[derive(Clone, Debug)]
pub struct SelfPlay<V: Variant> {
    rules: V::Rules,
    is_across_family: bool,
    seed: u64,
    nodes: u64,
    /// Each game has a clone of it.
    engine: Engine,
    /// The engine's network, and whether that is another than it comes with.
    network: Option<Network<V>>,
    is_network_given: bool,
}

impl<V: Variant> SelfPlay<V> {
    /// Self-play under these rules, with seed 0. A move gets 100 nodes, and a series 5,000.
    ///
    /// # Errors
    ///
    /// If the game is over before it begins.
    pub fn new(rules: V::Rules) -> Result<Self, NoMove> {
        let start = V::start(rules.clone());
        start.outcome().map_or(Ok(()), |outcome| Err(NoMove(outcome)))?;
        let mut engine = Engine::new().with_memory(MEMORY).hasty();
        let network = engine.knowledge::<V>(rules.clone()).network.clone();
        Ok(Self {
            rules,
            is_across_family: false,
            seed: 0,
            nodes: if start.series_number().is_some() { SERIES_NODES } else { MOVE_NODES },
            engine,
            network,
            is_network_given: false,
        })
    }

    /// Plays with this network, so that the next one learns from better games.
    #[must_use]
    pub fn with_network(self, network: Network<V>) -> Self {
        let engine =
            self.engine.with_network(network.clone()).prepared_for(&V::start(self.rules.clone()));
        Self { engine, network: Some(network), is_network_given: true, ..self }
    }

    /// Plays with no network, even if the engine comes with one.
    #[must_use]
    pub fn without_network(self) -> Self {
        let engine = self.engine.without_network::<V>().prepared_for(&V::start(self.rules.clone()));
        Self { engine, network: None, is_network_given: true, ..self }
    }

    /// Plays with this evaluation, in the place of the engine's own.
    pub(super) fn with_evaluator(
        self,
        it: impl Evaluator<V> + Clone + Send + Sync + 'static,
    ) -> Self {
        let engine = self.engine.with_evaluator(it).prepared_for(&V::start(self.rules.clone()));
        Self { engine, ..self }
    }

    /// The network that it plays its own rules with, if any.
    pub fn network(&self) -> Option<&Network<V>> {
        self.network.as_ref()
    }

    /// Plays each game under any of the game's rule sets, with options set at random, and half of
    /// them on other terrain. A definition has no family, and is played as it is.
    #[must_use]
    pub fn across_family(self) -> Self {
        Self { is_across_family: self.rules.to_string() == self.rules.name(), ..self }
    }

    /// Varies the games by this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches each move to the first depth that takes this many nodes, or each series for so many.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// What a file of these games begins with. [`ScoredGame::write`] gives the rest.
    pub fn header(&self) -> Vec<u8> {
        games::header(&self.to_string())
    }

    /// Plays the game with this number. It ends by the rules, at a forced mate, or as a dead draw.
    pub fn play(&self, number: u64) -> ScoredGame<V> {
        let seed = Seed::new(self.seed).for_text(&self.rules.stable_id()).branch(number);
        let mut random = seed.stream();
        let mut start = V::start(self.rules.clone());
        if self.is_across_family {
            start = V::start(relative_of(self.rules.clone(), &mut random));
            start = on_other_terrain(&start, &mut random).unwrap_or(start);
        }
        let mut engine = self.engine.clone();
        let limits = Limits::NONE.with_nodes(self.nodes.saturating_mul(HARD_LIMIT_FACTOR));
        let limits = limits.with_soft_nodes(self.nodes);

        let is_in_series = start.series_number().is_some();
        let openings = Openings {
            plies: if is_in_series { SERIES_OPENING_PLIES } else { OPENING_PLIES },
            extra_plies: EXTRA_OPENING_PLIES,
            limits: &limits,
            max_lead: MAX_OPENING_LEAD,
        };
        let opening = openings.draw(&Game::new(start), &mut engine, &mut random);
        let start = opening.position().clone();
        if is_in_series {
            return super::series::play(
                start,
                engine.with_seed(random.bits()),
                &limits,
                &mut random,
            );
        }

        let (mut game, mut plies, mut level_plies) = (Game::new(start.for_thread()), Vec::new(), 0);
        // The plies for which White has been winning, or if negative Black.
        let mut winning_plies = 0_i32;
        let winner = loop {
            let is_dead = plies.len() >= DRAW_FROM_PLY && level_plies >= DRAW_PLIES;
            if let Some(outcome) = game.outcome() {
                break outcome.winner();
            } else if is_dead || plies.len() >= MAX_PLIES || game.claimable_draw().is_some() {
                break None;
            }
            let Ok(found) = engine.analyse(&game, &limits) else { break None };
            let (side, best) = (game.position().side(), found.best()[0]);
            let score = match found.score() {
                Score::Mate(plies) => break Some(if plies > 0 { side } else { !side }),
                Score::Centipawns(score) => score,
            };
            level_plies = if score.abs() <= DRAW_MARGIN { level_plies + 1 } else { 0 };
            let leader = if score > 0 { side } else { !side }.pick(1, -1);
            let is_same_leader = winning_plies * leader > 0;
            winning_plies = i32::from(score.abs() > MAX_SCORE.into())
                * (leader + i32::from(is_same_leader) * winning_plies);
            if winning_plies.abs() >= WIN_PLIES {
                break Some(if score > 0 { side } else { !side });
            }
            plies.push((best, score.clamp(i16::MIN.into(), i16::MAX.into()) as i16));
            game.play(best).unwrap_or_else(|_| unreachable!("the engine's moves are legal"));
        };
        ScoredGame { start, plies, winner }
    }
}

impl<V: Variant> fmt::Display for SelfPlay<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = if self.is_across_family { "the family of " } else { "" };
        let rules = self.rules.stable_id();
        write!(f, "{family}{rules}, {} nodes a move, seed {}", self.nodes, self.seed)?;
        match &self.network {
            _ if !self.is_network_given => Ok(()),
            Some(network) => write!(f, ", network {:08x}", network.checksum()),
            None => write!(f, ", no network"),
        }
    }
}

/// A random rule set of the same game as `rules`, which stands in for one that the game refuses.
fn relative_of<R: RuleSet>(rules: R, random: &mut Random) -> R {
    /// An option is left alone as often as it takes this many of its values.
    const UNSET_WEIGHT: usize = 4;
    let mut pick = |count: usize| random.below(count as u32) as usize;
    let Some(name) = R::NAMES.get(pick(R::NAMES.len())) else { return rules };
    let mut text = name.name().to_owned();
    for option in R::OPTIONS {
        let (name, values) = (option.name(), option.values());
        let choice = pick(values.len().max(1) + UNSET_WEIGHT);
        match values.get(choice) {
            Some(value) => text += &format!("+{name}={value}"),
            None if choice == 0 => text += &format!("+{name}"),
            None => {}
        }
    }
    text.parse().unwrap_or(rules)
}

/// Half of the time, `start` with its terrain shifted at random, if it has any.
fn on_other_terrain<V: Variant>(start: &V, random: &mut Random) -> Option<V> {
    /// It is even, so that the same side is to move.
    const PLIES: usize = 80;
    if start.terrain().is_empty() || random.below(2) == 0 {
        return None;
    }
    let shifted = (0..PLIES).try_fold(start.clone(), |position, _| {
        let mut shifts = position.legal_moves();
        shifts.retain(|mv| mv.kind() == MoveKind::Terrain);
        let shift = shifts.get(random.below(shifts.len() as u32) as usize);
        shift.map_or_else(|| position.pass(), |shift| Some(shift.play()))
    })?;
    shifted.setup().with_counters(start.counters()).build().ok()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use oz_septimal::Position;

    use super::*;

    #[test]
    fn other_terrain_is_all_that_changes_in_the_start() {
        let (start, mut random) = (Position::default(), Seed::new(1).stream());
        let others: Vec<_> =
            (0..100).filter_map(|_| on_other_terrain(&start, &mut random)).collect();
        assert!(
            others.iter().all(|it| it.pieces().eq(start.pieces()) && it.side() == start.side())
        );
        assert!(others.iter().all(|it| it.counters() == start.counters()));
        assert!(others.iter().map(Position::terrain).collect::<HashSet<_>>().len() > 30);
    }
}
