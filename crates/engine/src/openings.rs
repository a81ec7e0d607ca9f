//! Random openings that leave the game roughly even.

use board_core::{Game, Variant};
use search::Random;

use crate::{Engine, Limits, Score};

/// After each run of this many refused openings they get a ply shorter, since a small game may have
/// no long one that is even.
const TRIES: u32 = 16;

/// What an opening is to be like.
pub(crate) struct Openings<'a> {
    /// It has this many plies, and at random up to `extra_plies` more.
    pub(crate) plies: u32,
    pub(crate) extra_plies: u32,
    /// A search within these limits must find neither player further ahead than `max_lead`.
    pub(crate) limits: &'a Limits,
    pub(crate) max_lead: i32,
}

impl Openings<'_> {
    /// `game`, with such an opening added to it if there is one.
    pub(crate) fn draw<V: Variant>(
        &self,
        game: &Game<V>,
        engine: &mut Engine,
        random: &mut Random,
    ) -> Game<V> {
        let mut openings = (0..TRIES * self.plies).filter_map(|tries| {
            let plies = self.plies - tries / TRIES + random.below(self.extra_plies + 1);
            (0..plies).try_fold(game.clone(), |mut game, _| {
                game.play(random.legal_move(game.position())?.to_move()).ok()?;
                game.outcome().is_none().then_some(game)
            })
        });
        let is_even = |game: &Game<V>| {
            let found = engine
                .analyse(&Game::new(game.position().clone()), self.limits)
                .map(|found| found.score());
            matches!(found, Ok(Score::Centipawns(lead)) if lead.abs() <= self.max_lead)
        };
        openings.find(is_even).unwrap_or_else(|| game.clone())
    }
}
