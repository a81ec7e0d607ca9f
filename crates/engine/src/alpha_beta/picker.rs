//! The order in which moves are tried.

use board_core::{Legal, LegalMoves};
use smallvec::SmallVec;

use super::exchange;
use super::history::{Context, History};
use crate::evaluation::Evaluate;

/// Why a move comes when it does. The stages are in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// It was best when the position was last searched.
    Remembered,
    /// It captures or promotes, and loses nothing by the exchange.
    Winning,
    /// It neither captures nor promotes.
    Quiet,
    /// It captures or promotes at a loss.
    Losing,
}

/// The priority of a stage's moves. Within one, history and material add less than half the gap.
const WINNING: i32 = 1 << 24;
const LOSING: i32 = -WINNING;

/// Whether a move neither captures nor promotes.
#[inline(always)]
pub(super) fn is_quiet<V: Evaluate>(mv: Legal<'_, V>) -> bool {
    !mv.is_capture() && mv.promotion().is_none()
}

/// Hands out moves, the most promising first. Most nodes end after one or two, so it does no work
/// for a move until it must.
pub(super) struct Picker<'l, 'p, V> {
    moves: &'l mut LegalMoves<'p, V>,
    /// One for each of the moves, once the remembered one is out of the way.
    priorities: SmallVec<[i32; 96]>,
    remembered: Option<u32>,
    context: Context,
}

impl<'l, 'p, V: Evaluate> Picker<'l, 'p, V> {
    #[inline(always)]
    pub(super) fn new(
        moves: &'l mut LegalMoves<'p, V>,
        remembered: Option<u32>,
        context: Context,
    ) -> Self {
        Self { moves, priorities: SmallVec::new(), remembered, context }
    }

    pub(super) fn next(&mut self, history: &History) -> Option<(Legal<'p, V>, Stage)> {
        let place = |bits| self.moves.iter().position(|mv| mv.to_bits() == bits);
        if let Some(index) = self.remembered.take().and_then(place) {
            return Some((self.moves.swap_remove(index)?, Stage::Remembered));
        }
        if self.priorities.is_empty() {
            self.priorities.extend(self.moves.iter().map(|mv| {
                if is_quiet(mv) {
                    history.merit(self.context, *mv)
                } else {
                    WINNING + 16 * exchange::gain(mv) - exchange::stake(mv)
                }
            }));
        }
        loop {
            // With the index in its low half, one pass finds the first of the highest.
            let ranked = |(index, &priority): (usize, &i32)| {
                (i64::from(priority) << 32) + i64::from(!(index as u32))
            };
            let top = self.priorities.iter().enumerate().map(ranked).max()?;
            let (priority, index) = ((top >> 32) as i32, !(top as u32) as usize);
            let stage = match priority {
                _ if priority < LOSING / 2 => Stage::Losing,
                _ if priority < WINNING / 2 => Stage::Quiet,
                _ if exchange::nets(self.moves.get(index)?, -EVEN_TRADE) => Stage::Winning,
                _ => {
                    self.priorities[index] += LOSING - WINNING;
                    continue;
                }
            };
            self.priorities.swap_remove(index);
            return Some((self.moves.swap_remove(index)?, stage));
        }
    }

    /// Drops the quiet moves that are left.
    pub(super) fn skip_quiet_moves(&mut self) {
        for index in (0..self.priorities.len()).rev() {
            if (LOSING / 2..WINNING / 2).contains(&self.priorities[index]) {
                self.priorities.swap_remove(index);
                self.moves.swap_remove(index);
            }
        }
    }
}

/// A loss this small, such as a Bishop for a Knight, is an even trade.
const EVEN_TRADE: i32 = 50;
