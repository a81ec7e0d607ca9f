//! The alpha-beta search that Relay and Oz share. This file deepens it, and chooses at its root.

mod correction;
mod exchange;
mod handicap;
mod history;
mod line;
mod picker;
mod quiescence;
mod selectivity;
mod table;
mod tree;
mod value;

use std::cmp::Reverse;

use board_core::{Key, Legal, Move};

use self::correction::Corrections;
use self::handicap::Handicap;
use self::history::History;
use self::line::{Line, Node};
use self::table::{Bound, Table};
use self::tree::{Tree, Window};
use self::value::{INFINITE, MAX_PLY, Value};
use crate::budget::Spent;
use crate::engine::{Search, Task};
use crate::evaluation::Evaluate;
use crate::{Analysis, Score, Searchable};

impl Searchable for relay::Position {}
impl Search for relay::Position {
    fn search(task: Task<'_, Self>) -> Analysis<Self> {
        deepen(task)
    }
}

impl Searchable for oz_septimal::Position {}
impl Search for oz_septimal::Position {
    fn search(task: Task<'_, Self>) -> Analysis<Self> {
        deepen(task)
    }
}

/// What one search leaves to the next.
#[derive(Debug)]
pub(crate) struct Memory {
    table: Table,
    history: History,
    corrections: Corrections,
}

impl Memory {
    fn new(bytes: usize) -> Self {
        let table = Table::new(bytes.saturating_sub(History::BYTES + Corrections::BYTES));
        Self { table, history: History::new(), corrections: Corrections::new() }
    }
}

/// A move at the root.
struct Candidate<'p, V> {
    mv: Legal<'p, V>,
    /// By how much it is overrated when the best move is chosen. No score includes this.
    whim: i32,
}

/// The best play found so far.
struct Choice<V> {
    line: Vec<Move<V>>,
    value: Value,
    depth: u32,
}

/// Searches one ply deeper at a time, until the budget is spent or a mate is certain.
fn deepen<V: Evaluate>(task: Task<'_, V>) -> Analysis<V> {
    let Task { game, level, variety, seed, mut budget, memory, alpha_beta, report } = task;
    let position = game.position();
    let handicap = Handicap::of(level);
    budget.cap_nodes(handicap.nodes);
    let last_depth = budget.depth().unwrap_or(u32::MAX).min(handicap.depth);

    let memory = alpha_beta.get_or_insert_with(|| Memory::new(memory));
    memory.table.age();
    let rules_key = Key::feature(&position.rules().to_string());
    let mut tree = Tree { memory, budget, line: Line::new(game), rules_key };
    let root = Node::new(position, position.repetition_key(), 0);

    let mut candidates: Vec<_> = (position.legal_moves().into_iter())
        .map(|mv| {
            let whim = seed.for_move(*mv).stream().below(handicap.whim + variety);
            Candidate { mv, whim: whim as i32 }
        })
        .collect();
    // A glance costs no nodes, so there is a fair move, and any mate in one, whatever the limits.
    candidates
        .sort_by_cached_key(|&Candidate { mv, whim }| Reverse(value::shifted(glance(mv), whim)));
    let first = candidates[0].mv;
    let mut choice = Choice { line: vec![*first], value: glance(first), depth: 0 };

    let analysis = |choice: &Choice<V>, tree: &Tree<'_, V>| {
        let (line, score) = (choice.line.iter().copied(), value::score(choice.value));
        Analysis::new(position, line, score, choice.depth, &tree.budget)
    };
    for depth in 1..=last_depth.clamp(1, MAX_PLY as u32) {
        if tree.aspire(root, &mut candidates, depth, &mut choice).is_err() {
            break;
        }
        report(&analysis(&choice, &tree));
        if tree.budget.is_past_soft_limit() {
            break;
        }
        // The reductions can hide a shorter mate, so look well beyond the one that is known.
        if let Score::Mate(plies) = value::score(choice.value)
            && depth + 1 >= 2 * plies.unsigned_abs()
        {
            break;
        }
    }
    analysis(&choice, &tree)
}

/// A move's value without a search.
fn glance<V: Evaluate>(mv: Legal<'_, V>) -> Value {
    let next = mv.play();
    match next.outcome() {
        Some(outcome) if outcome.winner().is_some() => -value::mated_at(1),
        Some(_) => value::DRAW,
        None if exchange::nets(mv, 0) => -next.evaluate(),
        None => -next.evaluate() - exchange::stake(mv),
    }
}

impl<V: Evaluate> Tree<'_, V> {
    /// Searches the root to `depth`, in a window around the last value that widens until it holds.
    fn aspire(
        &mut self,
        root: Node<'_, V>,
        candidates: &mut [Candidate<'_, V>],
        depth: u32,
        choice: &mut Choice<V>,
    ) -> Result<(), Spent> {
        let expected = value::shifted(choice.value, candidates[0].whim);
        let mut margin = if depth < 4 || value::is_mate(expected) { 2 * INFINITE } else { 25 };
        let around = |value: Value, margin: i32| Window {
            alpha: (value - margin).max(-INFINITE),
            beta: (value + margin).min(INFINITE),
        };
        let mut window = around(expected, margin);
        loop {
            let value = self.choose(root, candidates, depth, window, choice)?;
            margin = if margin < 400 { 2 * margin } else { 2 * INFINITE };
            match window.bound(value) {
                Bound::Exact => return Ok(()),
                Bound::AtMost => window.alpha = around(value, margin).alpha,
                Bound::AtLeast => window.beta = around(value, margin).beta,
            }
        }
    }

    /// Searches each candidate, and returns the best value, whim included. A move that takes the
    /// lead becomes the choice and the first candidate at once, so an unfinished depth still counts.
    fn choose(
        &mut self,
        root: Node<'_, V>,
        candidates: &mut [Candidate<'_, V>],
        depth: u32,
        mut window: Window,
        choice: &mut Choice<V>,
    ) -> Result<Value, Spent> {
        let mut best = -INFINITE;
        for index in 0..candidates.len() {
            let Candidate { mv, whim } = candidates[index];
            let next = mv.play();
            let child = self.descend(root, mv, &next);
            let [alpha, beta] = [window.alpha, window.beta].map(|edge| value::shifted(edge, -whim));
            let plies = depth as i32 - 1 + i32::from(child.is_check);
            let value = if index == 0 {
                -self.search(child, plies, Window { alpha, beta }.flipped())?
            } else {
                let is_late = picker::is_quiet(mv) && !child.is_check;
                let reduction =
                    if is_late { selectivity::lateness(plies, index as i32) - 1 } else { 0 };
                self.challenge(child, plies, reduction, Window { alpha, beta })?
            };
            best = best.max(value::shifted(value, whim));
            if best > window.alpha {
                window.alpha = best;
                self.line.adopt(0, *mv);
                *choice = Choice { line: self.line.steps[0].best_line.clone(), value, depth };
                candidates[..=index].rotate_right(1);
            }
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
