//! The generators' races: perft, random playouts, a full move list, and every leaf played.

use std::hint::black_box;

use anyhow::{Result, bail, ensure};
use board_core::cpu::Path;
use board_core::{Variant, perft};

use crate::race::{Clock, best_times, geometric_mean};
use crate::rows::Row;
use crate::{Options, cozy, playouts};

/// The variant whose rows are orthodox chess, and so are the baseline's too.
const ORTHODOX: &str = "progressive";

/// A generic function, for the game of a variant.
macro_rules! for_game {
    ($variant:expr, $function:ident) => {
        match $variant {
            ORTHODOX => $function::<progressive::Position>,
            "scottish-progressive" | "italian-progressive" => {
                $function::<progressive::ordinary::Position>
            }
            "zero-relay" | "wild-zero-relay" => $function::<relay::Position>,
            "oz-septimal" => $function::<oz_septimal::Position>,
            other => bail!("no game for {other}"),
        }
    };
}

/// Work that must count exactly `expected` nodes.
struct Task {
    expected: u64,
    count: Box<dyn Fn() -> u64>,
}

impl Task {
    fn new(expected: u64, count: impl Fn() -> u64 + 'static) -> Self {
        Self { expected, count: Box::new(count) }
    }

    fn run(&self, path: Path) -> Result<()> {
        path.select()?;
        let counted = (self.count)();
        ensure!(counted == self.expected, "counted {counted} nodes, not {}", self.expected);
        Ok(())
    }
}

/// Our tasks under their names, and the baseline's that they are compared with.
struct Heat {
    ours: Vec<(String, Vec<Task>)>,
    baseline: Vec<Task>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let rows = Row::all()?;
    let mut variants: Vec<_> = rows.iter().map(|row| row.variant).collect();
    variants.dedup();
    if let Some(wanted) = &options.variant {
        ensure!(variants.contains(&&**wanted), "no rows for {wanted}; try {}", variants.join(", "));
        variants.retain(|variant| variant == wanted);
    }
    let chosen = Path::current();
    let mut paths = vec![chosen];
    paths.extend((!options.quick && chosen != Path::Portable).then_some(Path::Portable));

    let short = usize::from(options.quick);
    let mut heats = vec![playout_heat(&variants, options.quick)?];
    if !options.playouts {
        heats.insert(0, perft_heat(&rows, &variants, short)?);
        if variants.contains(&ORTHODOX) {
            heats.extend([list_heat(options.quick)?, leaf_heat(&rows, short + 1)?]);
        }
    }
    println!(
        "\n{:<36}{:<10}{:>8}{:>8}   by position",
        "million nodes a second", "", "mean", "ratio"
    );
    heats.iter().try_for_each(|heat| heat.race(&paths, options.rounds))?;
    Ok(chosen.select()?)
}

impl Heat {
    fn race(&self, paths: &[Path], rounds: u32) -> Result<()> {
        let mut lines = vec![("cozy-chess", None, &self.baseline)];
        for (name, tasks) in &self.ours {
            lines.extend(paths.iter().map(|&path| (&**name, Some(path), tasks)));
        }
        // The first position of every line runs, then the second of every line, and so on.
        let mut entries = Vec::new();
        for (line, &(_, path, tasks)) in lines.iter().enumerate() {
            let path = path.unwrap_or(paths[0]);
            entries.extend(tasks.iter().enumerate().map(|(index, task)| (index, line, path, task)));
        }
        entries.sort_by_key(|&(index, ..)| index);
        let mut contestants: Vec<_> =
            entries.iter().map(|&(.., path, task)| Box::new(move || task.run(path)) as _).collect();
        let times = best_times(Clock::Thread, rounds, &mut contestants)?;

        let mut speeds = vec![Vec::new(); lines.len()];
        for (&(_, line, _, task), time) in entries.iter().zip(times) {
            speeds[line].push(task.expected as f64 / time.as_secs_f64() / 1e6);
        }
        let baseline = geometric_mean(speeds[0].iter().copied());
        for ((name, path, _), speeds) in lines.into_iter().zip(speeds) {
            let path = path.map(|path| path.to_string()).unwrap_or_default();
            let mean = geometric_mean(speeds.iter().copied());
            let each: Vec<_> = speeds.iter().map(|speed| format!("{speed:.0}")).collect();
            println!(
                "{name:<36}{path:<10}{mean:>8.0}{:>7.2}×   {}",
                mean / baseline,
                each.join(" ")
            );
        }
        println!();
        Ok(())
    }
}

fn rows_of<'r>(rows: &'r [Row], variant: &'r str) -> impl Iterator<Item = &'r Row> {
    rows.iter().filter(move |row| row.variant == variant)
}

fn perft_heat(rows: &[Row], variants: &[&str], short: usize) -> Result<Heat> {
    let mut ours = Vec::new();
    for &variant in variants {
        let task = for_game!(variant, our_task);
        let tasks = rows_of(rows, variant).map(|row| task(row, short));
        ours.push((format!("{variant} perft"), tasks.collect::<Result<_>>()?));
    }
    Ok(Heat { ours, baseline: cozy_tasks(rows, short, cozy::perft)? })
}

fn our_task<V: Variant>(row: &Row, short: usize) -> Result<Task> {
    let (position, (depth, nodes)) =
        (V::from_fen(row.variant.parse()?, row.fen)?, row.depth(short));
    Ok(Task::new(nodes, move || perft(black_box(&position), depth)))
}

fn cozy_tasks(
    rows: &[Row],
    short: usize,
    count: fn(&cozy_chess::Board, u8) -> u64,
) -> Result<Vec<Task>> {
    let task = |row: &Row| {
        let (board, (depth, nodes)) = (cozy::board(row.fen)?, row.depth(short));
        Ok(Task::new(nodes, move || count(black_box(&board), depth)))
    };
    rows_of(rows, ORTHODOX).map(task).collect()
}

/// A node is a ply. The playouts are seeded, so a first run says how many there must be.
fn playout_heat(variants: &[&str], quick: bool) -> Result<Heat> {
    let games = if quick { 2_000 } else { 10_000 };
    let mut ours = Vec::new();
    for &variant in variants {
        let task = for_game!(variant, playout_task)(variant, games)?;
        ours.push((format!("{variant} playouts"), vec![task]));
    }
    let theirs = move || playouts::plies(&cozy_chess::Board::default(), games, cozy::list_and_pick);
    Ok(Heat { ours, baseline: vec![Task::new(theirs(), theirs)] })
}

fn playout_task<V: Variant>(variant: &str, games: u32) -> Result<Task> {
    let start = V::start(variant.parse()?);
    let plies = move || playouts::plies(&start, games, playouts::random_move);
    Ok(Task::new(plies(), plies))
}

fn list_heat(quick: bool) -> Result<Heat> {
    let passes = if quick { 25 } else { 100 };
    let positions = workload::mixed_positions::<progressive::Position>(Default::default(), 10_000);
    let boards: Vec<_> =
        positions.iter().map(|at| cozy::board(&at.fen())).collect::<Result<_>>()?;
    let moves = passes * boards.iter().map(cozy::list).sum::<u64>();

    let list = |position: &progressive::Position| black_box(&position.legal_moves()).len() as u64;
    let ours = Task::new(moves, move || (0..passes).flat_map(|_| &positions).map(list).sum());
    let theirs = Task::new(moves, move || (0..passes).flat_map(|_| &boards).map(cozy::list).sum());
    Ok(Heat {
        ours: vec![(format!("{ORTHODOX}, a full move list"), vec![ours])],
        baseline: vec![theirs],
    })
}

fn leaf_heat(rows: &[Row], short: usize) -> Result<Heat> {
    let task = |row: &Row| {
        let (position, (depth, nodes)) = (row.fen.parse()?, row.depth(short));
        Ok(Task::new(nodes, move || play_leaves(black_box(&position), depth)))
    };
    let tasks = rows_of(rows, ORTHODOX).map(task).collect::<Result<_>>()?;
    let baseline = cozy_tasks(rows, short, cozy::play_leaves)?;
    Ok(Heat { ours: vec![(format!("{ORTHODOX}, every leaf played"), tasks)], baseline })
}

fn play_leaves(position: &progressive::Position, depth: u8) -> u64 {
    let mut nodes = 0;
    for mv in position.legal_moves().iter() {
        let child = mv.play();
        nodes += if depth == 1 {
            black_box(&child);
            1
        } else {
            play_leaves(&child, depth - 1)
        };
    }
    nodes
}
