//! The search beyond the horizon, which plays on until nothing is left to capture.

use board_core::{Bitboard, Rank, UnitKind};

use super::exchange;
use super::line::Node;
use super::picker::{Picker, Stage, is_quiet};
use super::table::{Bound, Entry};
use super::tree::{Tree, Window};
use super::value::{self, DRAW, MAX_PLY, Value, WON};
use crate::budget::Spent;
use crate::evaluation::Evaluate;

/// The most that a capture is taken to gain besides its material.
const POSITIONAL_GAIN: Value = 180;
/// After this many plies only the last move's target is fought over. It is a bound: where many
/// units hang at once, the orders in which to take them could use up any budget.
const FREE_PLIES: u32 = 4;

impl<V: Evaluate> Tree<'_, V> {
    /// The value of `node` if each side may stand pat, capture or promote, and must answer a check.
    /// The node is `beyond` plies past the horizon.
    pub(super) fn quiesce(
        &mut self,
        node: Node<'_, V>,
        beyond: u32,
        window: Window,
    ) -> Result<Value, Spent> {
        let Node { position, ply, is_check, .. } = node;
        self.budget.spend()?;
        if self.line.is_drawn(node) {
            return Ok(DRAW);
        }
        let known = self.recall(node);
        if let Some(entry) = known.filter(|entry| entry.settles(0, window.alpha, window.beta)) {
            return Ok(entry.value);
        }
        let evaluation = self.evaluation(node, known);
        let estimate = evaluation + self.memory.corrections.of(position);
        if ply >= MAX_PLY {
            return Ok(estimate);
        }
        let mut value = match known {
            _ if is_check => value::mated_at(ply),
            Some(entry) => entry.refine(estimate),
            None => estimate,
        };
        if value >= window.beta {
            if known.is_none() {
                let bound = Bound::AtLeast;
                self.remember(node, Entry { best: None, value, bound, depth: 0, evaluation });
            }
            return Ok(value);
        }

        let side = position.side();
        let captures = match self.line.played_before(node, 1) {
            Some(last) if beyond >= FREE_PLIES => last.target().into(),
            _ => position.occupied_by(!side),
        };
        let targets = captures | Rank::LAST.for_side(side);
        let mut moves = position.legal_moves_to(if is_check { Bitboard::FULL } else { targets });
        if !is_check {
            moves.retain(|mv| mv.is_capture() || mv.role() == Some(V::Role::PAWN));
        }
        let remembered = known.and_then(|entry| entry.best);
        let mut picker = Picker::new(&mut moves, remembered, self.line.context(node));
        let mut best = None;
        while let Some((mv, stage)) = picker.next(&self.memory.history) {
            let alpha = window.alpha.max(value);
            // In check, any move is searched until one is known to escape mate.
            if value > -WON && (stage > Stage::Winning || is_quiet(mv)) {
                break;
            }
            let at_most = estimate + exchange::gain(mv) + POSITIONAL_GAIN;
            if !is_check && at_most <= alpha {
                value = value.max(at_most);
                continue;
            }
            let next = mv.play();
            let child = self.descend(node, mv, &next);
            value = value.max(-self.quiesce(
                child,
                beyond + 1,
                Window { alpha, ..window }.flipped(),
            )?);
            if value > alpha {
                best = Some(mv.to_bits());
            }
            if value >= window.beta {
                break;
            }
        }
        self.remember(
            node,
            Entry { best, value, bound: window.bound(value), depth: 0, evaluation },
        );
        Ok(value)
    }
}
