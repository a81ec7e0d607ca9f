//! The order in which moves are tried.

use board_core::{Legal, LegalMoves, Variant};
use smallvec::SmallVec;

use super::history::{Context, History};
use super::params::{MVV_WEIGHT, SEE_ORDERING_MARGIN};
use super::profile::PieceValues;
use super::see;

/// Why a move comes when it does. The stages are in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// It was best when the position was last searched.
    TtMove,
    /// It captures or promotes, and loses nothing by the exchange.
    GoodCapture,
    /// It neither captures nor promotes.
    Quiet,
    /// It captures or promotes at a loss.
    BadCapture,
}

/// The priority of a stage's moves. Within one, history and material add less than half the gap.
const GOOD_CAPTURE: i32 = 1 << 24;
const BAD_CAPTURE: i32 = -GOOD_CAPTURE;

/// Whether a move neither captures nor promotes.
#[inline(always)]
pub(super) fn is_quiet<V: Variant>(mv: Legal<'_, V>) -> bool {
    !mv.is_capture() && mv.promotion().is_none()
}

/// Hands out moves, the most promising first. Most nodes end after one or two, so it does no work
/// for a move until it must.
pub(super) struct Picker<'l, 'p, V> {
    moves: &'l mut LegalMoves<'p, V>,
    /// One for each of the moves, once the table's is out of the way.
    priorities: SmallVec<[i32; 96]>,
    tt_move: Option<u32>,
    context: Context,
    values: &'l PieceValues,
}

impl<'l, 'p, V: Variant> Picker<'l, 'p, V> {
    #[inline(always)]
    pub(super) fn new(
        moves: &'l mut LegalMoves<'p, V>,
        tt_move: Option<u32>,
        context: Context,
        values: &'l PieceValues,
    ) -> Self {
        Self { moves, priorities: SmallVec::new(), tt_move, context, values }
    }

    pub(super) fn next(&mut self, history: &History) -> Option<(Legal<'p, V>, Stage)> {
        let place = |bits| self.moves.iter().position(|mv| mv.to_bits() == bits);
        if let Some(index) = self.tt_move.take().and_then(place) {
            return Some((self.moves.swap_remove(index)?, Stage::TtMove));
        }
        if self.priorities.is_empty() {
            self.priorities.extend(self.moves.iter().map(|mv| {
                if is_quiet(mv) {
                    history.score(self.context, *mv)
                } else {
                    GOOD_CAPTURE + MVV_WEIGHT * see::gain(self.values, mv)
                        - see::stake(self.values, mv)
                }
            }));
        }
        loop {
            // Two passes are faster than one, since the first takes vector instructions.
            let priority = self.priorities.iter().copied().max()?;
            let index = self.priorities.iter().position(|&other| other == priority)?;
            let stage = match priority {
                _ if priority < BAD_CAPTURE / 2 => Stage::BadCapture,
                _ if priority < GOOD_CAPTURE / 2 => Stage::Quiet,
                _ if see::at_least(self.values, self.moves.get(index)?, -SEE_ORDERING_MARGIN) => {
                    Stage::GoodCapture
                }
                _ => {
                    self.priorities[index] += BAD_CAPTURE - GOOD_CAPTURE;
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
            if (BAD_CAPTURE / 2..GOOD_CAPTURE / 2).contains(&self.priorities[index]) {
                self.priorities.swap_remove(index);
                self.moves.swap_remove(index);
            }
        }
    }
}
