//! The alpha-beta search, for any game whose sides alternate. This file sets it up on its threads.
//!
//! The threads search the same tree and share only the table, which is known as Lazy SMP.

mod correction;
mod handicap;
mod history;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod see;
mod stack;
mod table;
mod tree;
mod value;

use std::thread;

use board_core::{Key, Legal, RuleSet, Variant};

use self::correction::CorrectionHistory;
use self::handicap::Handicap;
use self::history::History;
use self::root::RootMove;
use self::stack::Stack;
use self::table::Table;
use self::tree::Tree;
use self::value::{MAX_PLY, Value};
use crate::budget::Budget;
use crate::knowledge::{Knowledge, Report, Task};
use crate::limits::RaisedOnDrop;
use crate::{Analysis, Level, Stop};

/// A helper thread has as much stack as a main thread.
const STACK_BYTES: usize = 8 << 20;

/// What one search leaves to the next.
#[derive(Debug)]
pub(crate) struct Tables {
    table: Table,
    /// One for each thread.
    histories: Vec<Histories>,
}

/// What a thread learns for itself.
#[derive(Debug)]
struct Histories {
    quiet: History,
    correction: CorrectionHistory,
}

impl Tables {
    /// Tables that take this many bytes with one thread, if there is the memory.
    pub(crate) fn new(bytes: usize) -> Option<Self> {
        let table = Table::new(bytes.saturating_sub(History::BYTES + CorrectionHistory::BYTES))?;
        Some(Self { table, histories: Vec::new() })
    }

    /// The largest of that size and its halves that there is the memory for.
    fn within(bytes: usize) -> Self {
        let mut sizes = (0..usize::BITS).map(|halvings| bytes >> halvings);
        sizes.find_map(Self::new).expect("there is memory for one bucket")
    }
}

/// Searches a position that has a legal move.
pub(crate) fn search<V: Variant>(task: Task<'_, V>, knowledge: &Knowledge<V>) -> Analysis<V> {
    let Task { game, root_moves, settings, seed, mut budget, tables, report } = task;
    let (position, handicap) = (game.position(), Handicap::of(settings.level));
    budget.cap_nodes(handicap.nodes);
    let max_depth = budget.depth().unwrap_or(u32::MAX).min(handicap.depth).clamp(1, MAX_PLY as u32);
    let threads = if settings.level == Level::MAX { settings.threads } else { 1 };

    let most_noise = handicap.noise + u32::from(settings.variety);
    let with_noise =
        |mv| (mv, seed.for_move(Legal::to_move(mv)).stream().below(most_noise) as Value);
    let mut moves = position.legal_moves();
    moves.retain(|mv| root_moves.allows(*mv));
    let moves: Vec<_> = moves.iter().map(with_noise).collect();
    let lines = settings.lines.min(moves.len());

    let Tables { table, histories } =
        tables.get_or_insert_with(|| Tables::within(settings.table_bytes()));
    table.age();
    histories.resize_with(threads, || Histories {
        quiet: History::new(),
        correction: CorrectionHistory::new(),
    });
    let rules_key = Key::feature(&position.rules().stable_id());
    let new_evaluator = if handicap.has_network { &knowledge.evaluator } else { &knowledge.base };
    let run = |histories: &mut Histories, budget: Budget, report: Report<'_, V>| {
        let (profile, mut evaluator, stack) =
            (&knowledge.profile, new_evaluator(), Stack::new(game));
        evaluator.reset(position);
        let mut tree = Tree {
            table,
            histories,
            profile,
            evaluator,
            budget,
            stack,
            rules_key,
            selective_depth: 0,
        };
        let mut moves = tree.root_moves(&moves);
        tree.deepen(&mut moves, lines, max_depth, |tree, best| {
            report(&|| analysis(tree, best));
        });
        analysis(&tree, &moves[..lines])
    };

    let (own, helpers) = histories.split_first_mut().expect("there is a thread");
    if helpers.is_empty() {
        return run(own, budget, report);
    }
    thread::scope(|scope| {
        // It is raised even if the caller's report or evaluator panics, or the scope would not end.
        let done = RaisedOnDrop(Stop::new());
        for histories in helpers {
            let (budget, run) = (budget.for_helper(&done.0), &run);
            // Where no thread can be started, as in a browser, the search goes on without it.
            let _ = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || run(histories, budget, &mut |_| {}));
        }
        run(own, budget, report)
    })
}

fn analysis<V: Variant>(tree: &Tree<'_, V>, best: &[RootMove<'_, V>]) -> Analysis<V> {
    let analysis = Analysis::new(best.iter().map(RootMove::line).collect(), &tree.budget);
    analysis.with_statistics(tree.selective_depth as u32, tree.table.permille_full())
}
