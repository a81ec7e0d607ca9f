//! The search beyond the horizon, which plays on until nothing is left to capture.

use board_core::{Bitboard, Variant};

use super::params::{DELTA_MARGIN, RECAPTURES_ONLY_FROM};
use super::picker::{Picker, Stage, is_quiet};
use super::see;
use super::stack::Node;
use super::table::Entry;
use super::tree::Tree;
use super::value::{self, MAX_EVAL, MAX_PLY, Value, WON, Window};
use crate::{Bound, OutOfBudget};

impl<V: Variant> Tree<'_, V> {
    /// The value of `node` if each side may stand pat, capture or promote, and must answer a check.
    /// The node is `beyond` plies past the horizon.
    pub(super) fn quiesce(
        &mut self,
        node: Node<'_, V>,
        beyond: u32,
        window: Window,
    ) -> Result<Value, OutOfBudget> {
        let Node { position, ply, is_check, .. } = node;
        if let Some(value) = self.enter(node)? {
            return Ok(value);
        }
        let tt_entry = self.probe(node);
        if let Some(entry) = tt_entry.filter(|entry| entry.cuts_off(0, window)) {
            return Ok(entry.value);
        }
        let static_eval = self.static_eval(node, tt_entry);
        let eval = static_eval + self.histories.correction.of(position);
        if ply >= MAX_PLY {
            return Ok(eval);
        }
        let mut value = match tt_entry {
            _ if is_check => value::mated_at(ply),
            Some(entry) => entry.refine(eval),
            None => eval,
        };
        if value >= window.beta {
            if tt_entry.is_none() {
                self.store(
                    node,
                    Entry { best: None, value, bound: Bound::Lower, depth: 0, static_eval },
                );
            }
            return Ok(value);
        }

        let (side, values) = (position.side(), &self.profile.values);
        let captures = match self.stack.played_before(node, 1) {
            Some(last) if beyond >= RECAPTURES_ONLY_FROM => last.target().into(),
            _ => position.occupied_by(!side),
        };
        let targets = captures | self.profile.promotion_zones[side];
        let mut moves = position.legal_moves_to(if is_check { Bitboard::FULL } else { targets });
        if !is_check {
            moves.retain(|mv| !is_quiet(mv));
        }
        let tt_move = tt_entry.and_then(|entry| entry.best);
        let mut picker = Picker::new(&mut moves, tt_move, self.stack.context(node), values);
        let mut best = None;
        while let Some((mv, stage)) = picker.next(&self.histories.quiet) {
            let alpha = window.alpha.max(value);
            // In check, any move is searched until one is known to escape mate.
            if value > -WON && (stage > Stage::GoodCapture || is_quiet(mv)) {
                break;
            }
            let at_most = (eval + see::gain(values, mv) + DELTA_MARGIN).min(MAX_EVAL);
            if !is_check && at_most <= alpha {
                value = value.max(at_most);
                continue;
            }
            let next = mv.play();
            let child = self.descend(node, mv, &next);
            self.evaluator.push(Some(mv), &next);
            let quiesce = |window| self.quiesce(child, beyond + 1, window);
            value = value.max(child.seen_by_mover(Window { alpha, ..window }, quiesce)?);
            self.evaluator.pop();
            if value > alpha {
                best = Some(mv.to_bits());
                // A line is shown up to the horizon, but one that mates is shown to its end.
                match value::is_mate(value) {
                    true => self.stack.update_pv(ply, *mv),
                    false => self.stack.frames[ply].pv.clear(),
                }
            }
            if value >= window.beta {
                break;
            }
        }
        self.store(node, Entry { best, value, bound: window.bound(value), depth: 0, static_eval });
        Ok(value)
    }
}
