//! The alpha-beta search, for any game whose turns are short. This file sets it up on its threads.
//!
//! The threads search the same tree and share only the table, which is known as Lazy SMP.

mod correction;
mod history;
mod moves;
mod params;
mod picker;
mod profile;
mod pruning;
mod quiescence;
mod root;
mod see;
mod stack;
mod table;
mod tree;
mod value;

use std::{fmt, thread};

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{Game, Legal, Variant};

use self::correction::CorrectionHistory;
use self::history::History;
pub use self::profile::Profile;
use self::root::RootMove;
use self::stack::Stack;
use self::table::Table;
use self::tree::{Histories, Tree};
use self::value::{MAX_PLY, Value};
use crate::{Analysis, Budget, Evaluator, NewEvaluator, OnProgress, RaisedOnDrop, Request, Stop};

/// A helper thread has as much stack as a main thread.
const STACK_BYTES: usize = 8 << 20;

/// What one search leaves to the next.
#[derive(Debug)]
pub struct Tables {
    table: Table,
    /// One for each thread.
    histories: Vec<Histories>,
}

impl Tables {
    /// Tables that take this many bytes with one thread, if there is the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        let table = Table::new(bytes.saturating_sub(History::BYTES + CorrectionHistory::BYTES))?;
        Some(Self { table, histories: Vec::new() })
    }

    /// The largest of that size and its halves that there is the memory for.
    fn within(bytes: usize) -> Self {
        let mut sizes = (0..usize::BITS).map(|halvings| bytes >> halvings);
        sizes.find_map(Self::new).expect("there is memory for one bucket")
    }
}

/// How a position is to be searched.
pub struct Options<'a, V: Variant> {
    /// What the search is told of the game.
    pub profile: &'a Profile<V>,
    /// What it judges positions by.
    pub evaluator: &'a NewEvaluator<V>,
    /// The most plies that it looks ahead, whatever the budget allows.
    pub max_depth: u32,
    /// Each move at the root is overrated by a random amount up to this, in centipawns.
    pub noise: u32,
    /// Whether no pruning may hide a reply that wins at once. A short search pays dearly for that.
    pub guards_reply: bool,
    /// The size of the tables, if there are none yet.
    pub table_bytes: usize,
}

impl<V: Variant> fmt::Debug for Options<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").field("max_depth", &self.max_depth).finish_non_exhaustive()
    }
}

/// Searches a position, with the `tables` that earlier searches have left.
///
/// # Panics
///
/// If the position has no legal move.
pub fn search<V: Variant>(
    request: Request<'_, V>,
    options: Options<'_, V>,
    tables: &mut Option<Tables>,
) -> Analysis<V> {
    let Request { game, root_moves, budget, seed, threads, lines, report } = request;
    let Options { profile, evaluator: new_evaluator, max_depth, noise, guards_reply, table_bytes } =
        options;
    let position = game.position();
    let max_depth = budget.depth().unwrap_or(u32::MAX).min(max_depth).clamp(1, MAX_PLY as u32);

    let with_noise = |mv| (mv, seed.for_move(Legal::to_move(mv)).stream().below(noise) as Value);
    let mut moves = position.legal_moves();
    moves.retain(|mv| root_moves.allows(*mv));
    let moves: Vec<_> = moves.iter().map(with_noise).collect();
    let lines = lines.min(moves.len());

    let Tables { table, histories } = tables.get_or_insert_with(|| Tables::within(table_bytes));
    table.age();
    histories.resize_with(threads, || Histories {
        moves: History::new(),
        correction: CorrectionHistory::new(),
    });
    let (table, moves) = (&*table, &moves[..]);
    let run = |histories: &mut Histories, budget: Budget, report: OnProgress<'_, V>| {
        let evaluator = new_evaluator();
        let root = Root { game, moves, lines, max_depth, guards_reply };
        dispatch(Thread { root, table, histories, profile, evaluator, budget, report })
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

/// What every thread searches.
struct Root<'a, V: Variant> {
    game: &'a Game<V>,
    /// The moves to choose among, each with its noise.
    moves: &'a [(Legal<'a, V>, Value)],
    lines: usize,
    max_depth: u32,
    guards_reply: bool,
}

/// One thread's search, before its CPU path is known.
struct Thread<'a, 'r, V: Variant> {
    root: Root<'a, V>,
    table: &'a Table,
    histories: &'a mut Histories,
    profile: &'a Profile<V>,
    evaluator: Box<dyn Evaluator<V>>,
    budget: Budget,
    report: OnProgress<'r, V>,
}

impl<V: Variant> Job for Thread<'_, '_, V> {
    type Output = Analysis<V>;

    fn run(self, cpu: impl Cpu) -> Analysis<V> {
        let Self { root, table, histories, profile, mut evaluator, budget, report } = self;
        let position = root.game.position();
        let position = if budget.is_brief() { position.clone() } else { position.for_thread() };
        evaluator.reset(&position);
        let mut tree = Tree {
            cpu,
            table,
            histories,
            profile,
            evaluator,
            budget,
            stack: Stack::new(root.game, profile.rules_key),
            guards_reply: root.guards_reply,
            root_depth: 0,
            selective_depth: 0,
        };
        let legal = position.legal_moves();
        let own = root.moves.iter().filter_map(|&(mv, noise)| Some((legal.find(*mv)?, noise)));
        let mut moves = tree.root_moves(own);
        tree.deepen(&mut moves, root.lines, root.max_depth, |tree, best| {
            report(&|| analysis(tree, best));
        });
        analysis(&tree, &moves[..root.lines])
    }
}

fn analysis<V: Variant, C>(tree: &Tree<'_, V, C>, best: &[RootMove<'_, V>]) -> Analysis<V> {
    let analysis = Analysis::new(best.iter().map(RootMove::line).collect(), &tree.budget);
    analysis.with_statistics(tree.selective_depth as u32, tree.table.permille_full())
}
