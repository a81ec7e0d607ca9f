//! The search for a mate in the player's own series, which settles all.

use board_core::{Move, Variant};

use super::mates::{MateFinder, Sought};
use super::turn::Start;
use crate::{Budget, Line, OutOfBudget, Score};

/// The nodes of its first turn. Each later one has half as many again.
const FIRST_ATTACK: u64 = 1000;

/// It takes turns with the tree, so it need not know the budget.
pub(super) struct Attack<'a, V: Variant> {
    start: Start<'a, V>,
    plies: u32,
    finder: Box<dyn MateFinder<V>>,
    /// Its share of all the nodes, those of its next turn, and those that it has had.
    percent: u64,
    turn: u64,
    spent: u64,
    sought: Sought<V>,
}

impl<'a, V: Variant> Attack<'a, V> {
    pub(super) fn new(
        start: Start<'a, V>,
        plies: u32,
        finder: Box<dyn MateFinder<V>>,
        percent: u64,
    ) -> Self {
        Self {
            start,
            plies,
            finder,
            percent,
            turn: FIRST_ATTACK,
            spent: 0,
            sought: Sought::Unknown,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.sought == Sought::Unknown
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn is_due(&self, budget: &Budget) -> bool {
        100 * self.spent <= self.percent * budget.total_nodes()
    }

    pub(super) fn work(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let before = budget.nodes();
        self.sought = self.finder.find(self.start, self.plies, self.turn, budget)?;
        self.spent += budget.nodes() - before;
        self.turn = self.turn.saturating_add(self.turn / 2);
        Ok(())
    }

    pub(super) fn mate(&self) -> Option<&[Move<V>]> {
        if let Sought::Mate(mate) = &self.sought { Some(mate) } else { None }
    }

    /// Up to `count` mates like the shorter of its own and an `other`, if there is either.
    pub(super) fn lines(
        &mut self,
        other: Option<&[Move<V>]>,
        count: usize,
        budget: &mut Budget,
    ) -> Option<Vec<Line<V>>> {
        let mut mates =
            vec![self.mate().into_iter().chain(other).min_by_key(|it| it.len())?.to_vec()];
        if count > 1 {
            mates.extend(self.finder.others(self.start, &mates[0], count - 1, budget));
        }
        let plies = mates[0].len() as u32;
        let line = |mate| Line::new(self.start.position, mate, Score::Mate(plies as i32), plies);
        Some(mates.into_iter().map(line).collect())
    }
}
