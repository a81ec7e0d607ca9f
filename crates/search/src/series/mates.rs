//! Looking for a win within one series.

use std::collections::HashMap;
use std::sync::Arc;

use board_core::{Legal, Move, Variant};

use super::beam::{BYTES_PER_LINE, Beam, Noise, Shape};
use super::turn::{Start, width_for};
use crate::{Budget, Evaluator, NewEvaluator, OutOfBudget};

/// How many of the latest mates of one series are tried in a new position.
const KILLERS: usize = 32;

/// What came of looking for a mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sought<V: Variant> {
    /// These moves win.
    Mate(Vec<Move<V>>),
    /// There is none, or none that the finder could ever find.
    NoMate,
    /// It takes more nodes to tell.
    Unknown,
}

/// Finds the wins that a player can reach within a series. Each thread has its own.
pub trait MateFinder<V: Variant> {
    /// Spends about `nodes` on looking for a win of at most so many `plies`.
    ///
    /// # Errors
    ///
    /// If the budget runs out first.
    fn find(
        &mut self,
        start: Start<'_, V>,
        plies: u32,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Sought<V>, OutOfBudget>;

    /// Up to `count` further mates like `first`. No two of them all end in the same position.
    fn others(
        &mut self,
        _start: Start<'_, V>,
        _first: &[Move<V>],
        _count: usize,
        _budget: &mut Budget,
    ) -> Vec<Vec<Move<V>>> {
        Vec::new()
    }
}

/// Makes a finder that takes about so many bytes.
pub type NewMateFinder<V> = Arc<dyn Fn(usize) -> Box<dyn MateFinder<V>> + Send + Sync>;

/// The finder for any game: a beam that follows the lines which `guide` rates highest.
pub fn guided_by<V: Variant>(guide: NewEvaluator<V>) -> NewMateFinder<V> {
    Arc::new(move |bytes| Box::new(Hunt { guide: guide(), widest: bytes / BYTES_PER_LINE }))
}

struct Hunt<V> {
    guide: Box<dyn Evaluator<V>>,
    widest: usize,
}

impl<V: Variant> MateFinder<V> for Hunt<V> {
    fn find(
        &mut self,
        start: Start<'_, V>,
        plies: u32,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Sought<V>, OutOfBudget> {
        let width = width_for(start.position, plies, nodes).min(self.widest).max(1);
        let shape = Shape { plies, width, noise: Noise::none(), is_wary: false, lists_ends: false };
        let beam = Beam::search(start, shape, &mut *self.guide, budget)?;
        let is_all = beam.is_exhaustive || width >= self.widest;
        Ok(beam.win.map_or(if is_all { Sought::NoMate } else { Sought::Unknown }, Sought::Mate))
    }
}

/// The latest mates of each series. Most ends that lose, lose to a mate that has been seen.
pub(super) struct Killers<V>(HashMap<Option<u32>, Vec<Vec<Move<V>>>>);

impl<V: Variant> Killers<V> {
    pub(super) fn new() -> Self {
        Self(HashMap::new())
    }

    pub(super) fn add(&mut self, start: &V, mate: &[Move<V>]) {
        let mates = self.0.entry(start.series_number()).or_default();
        mates.truncate(KILLERS - 1);
        mates.insert(0, mate.to_vec());
    }

    /// One of them that wins from `start`. It is tried first from now on.
    pub(super) fn find(
        &mut self,
        start: &V,
        budget: &mut Budget,
    ) -> Result<Option<&[Move<V>]>, OutOfBudget> {
        let Some(mates) = self.0.get_mut(&start.series_number()) else { return Ok(None) };
        for index in 0..mates.len() {
            budget.spend()?;
            if let Some(plies) = plies_to_win(start, &mates[index]) {
                mates[..=index].rotate_right(1);
                return Ok(Some(&mates[0][..plies]));
            }
        }
        Ok(None)
    }
}

/// How much of `line` the player can play from `start`, if that wins.
fn plies_to_win<V: Variant>(start: &V, line: &[Move<V>]) -> Option<usize> {
    let mut position = start.clone();
    for (plies, &mv) in (1..).zip(line) {
        position = Legal::new(&position, mv)?.play();
        let is_last = plies == line.len() || position.player() != start.player();
        if is_last || position.own_outcome().is_some() {
            return (position.outcome()?.winner()? == start.player()).then_some(plies);
        }
    }
    None
}
