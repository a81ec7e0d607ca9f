//! The search beyond the horizon, which plays on until nothing is left to capture.

use board_core::cpu::Cpu;
use board_core::{Bitboard, Variant};

use super::params::*;
use super::picker::Picker;
use super::stack::Node;
use super::table::Entry;
use super::tree::Tree;
use super::value::{self, INFINITE, MAX_EVAL, MAX_PLY, Value, WON, Window};
use crate::{Bound, OutOfBudget};

impl<V: Variant, C: Cpu> Tree<'_, V, C> {
    /// The same as [`quiesce`](Self::quiesce), for the player who moved to `child`.
    #[inline(always)]
    pub(super) fn quiesce_child(
        &mut self,
        child: Node<'_, V>,
        beyond: i32,
        window: Window,
    ) -> Result<Value, OutOfBudget> {
        let (window, sign) = child.point_of_view(window);
        Ok(sign * self.quiesce(child, beyond, window)?)
    }

    /// The value of `node` if each side may stand pat, capture or promote, and must answer a check.
    /// The node is `beyond` plies past the horizon.
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        node: Node<'_, V>,
        beyond: i32,
        window: Window,
    ) -> Result<Value, OutOfBudget> {
        self.cpu.outline(
            #[inline(always)]
            move || {
                if let Some(value) = self.enter(node)? {
                    return Ok(value);
                }
                let tt_entry = self.table.probe(node.address());
                if let Some(entry) = tt_entry.filter(|entry| entry.cuts_off(0, window)) {
                    return Ok(entry.value);
                }
                let static_eval = self.static_eval(node, tt_entry);
                let eval = self.corrected(node, static_eval);
                if node.ply >= MAX_PLY {
                    return Ok(eval);
                }
                let stand_pat = match tt_entry {
                    _ if node.is_check => -INFINITE,
                    Some(entry) => entry.refine(eval),
                    None => eval,
                };
                let mut entry = Entry::new(stand_pat, Bound::Lower, 0, static_eval);
                if stand_pat < window.beta {
                    self.quiesce_moves(node, beyond, window, eval, &mut entry)?;
                }
                // What a deeper search has found is worth more than this.
                if tt_entry.is_none_or(|held| held.depth <= 0 && stand_pat < window.beta) {
                    self.table.store(node.address(), entry);
                }
                Ok(entry.value)
            },
        )
    }

    /// Puts in `entry` whatever a move makes of its value, which is that of standing pat.
    #[inline(always)]
    fn quiesce_moves(
        &mut self,
        node: Node<'_, V>,
        beyond: i32,
        window: Window,
        eval: Value,
        entry: &mut Entry,
    ) -> Result<(), OutOfBudget> {
        let Node { position, ply, is_check, .. } = node;
        let last_target = self.stack.move_to(node).map(|mv| mv.target());
        let targets = match last_target {
            _ if is_check => Bitboard::FULL,
            Some(target) if beyond >= RECAPTURES_ONLY_FROM => {
                self.profile.promotion_zones[position.side()] | target
            }
            _ => self.profile.noisy_targets(position),
        };
        let (moves, exchanges) = (position.legal_moves_to(targets), self.exchanges());
        if is_check && moves.is_empty() {
            entry.value = value::without_moves(position, ply);
        }
        let mut picker = Picker::new(&moves, None, exchanges);
        picker.rank_noisy(&self.histories.moves);
        let mut searched = 0;
        while entry.value < window.beta {
            let alpha = window.alpha.max(entry.value);
            // In check, any move is searched until one is known to escape mate.
            let is_desperate = entry.value <= -WON;
            let next = match is_desperate {
                true => picker.next(&self.histories.moves, self.stack.context(node)),
                false => picker.next_noisy(),
            };
            let Some(candidate) = next else { break };
            let mv = candidate.mv;
            if !is_desperate {
                let at_most = (eval + candidate.gain + DELTA_MARGIN).min(MAX_EVAL);
                if !is_check && at_most <= alpha {
                    entry.value = entry.value.max(at_most);
                    continue;
                }
                let is_late = searched >= QUIESCENCE_MOVES && Some(mv.target()) != last_target;
                if is_late || !exchanges.nets_at_least(candidate, -QUIESCENCE_SEE_MARGIN) {
                    continue;
                }
            }
            searched += 1;
            let next = mv.play();
            let child = self.descend(node, mv, &next);
            let value = self.quiesce_child(child, beyond + 1, window.raised_to(alpha))?;
            self.evaluator.pop();
            entry.value = entry.value.max(value);
            if value > alpha {
                entry.best = Some(mv.to_bits());
                // A line is shown up to the horizon, but one that mates is shown to its end.
                match value::is_mate(value) {
                    true => self.stack.update_pv(ply, *mv),
                    false => self.stack.frames[ply].pv.clear(),
                }
            }
        }
        entry.bound = window.bound(entry.value);
        Ok(())
    }
}
