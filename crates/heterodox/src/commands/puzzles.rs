//! `heterodox puzzles`

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::{self, Write};

use any_game::engine::Solver;
use any_game::{AnyGame, AnyPosition, AnyRecord, Puzzle};
use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::game_files::{self, Game, GameFiles};
use crate::output;

/// The puzzles of self-play, unless a count is given.
const USUAL_COUNT: usize = 10;
/// Self-play finds so many puzzles for each that it keeps, and gives up after so many games for each.
const CHOICE: usize = 4;
const MOST_GAMES: usize = 400;
/// So many games are played at once. It is fixed, so that the number of cores changes nothing.
const BATCH: u64 = 16;

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("files", |files| files.required(false).help("Records to look through; with none, the engine plays itself")),
    mut_arg("variant", |variant| variant.help("The game of self-play [default: progressive], or of a record with no Variant tag")),
)]
pub(crate) struct Args {
    #[command(flatten)]
    files: GameFiles,
    /// Keep the best N [default: all in the records, or 10 from self-play]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// Decides the games of self-play
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "files")]
    seed: u32,
    /// Write a line of JSON for each, and not PGN
    #[arg(long)]
    json: bool,
}

/// Puzzles, no two of which start alike.
#[derive(Default)]
struct Collection {
    puzzles: Vec<Puzzle>,
    starts: HashSet<String>,
}

impl Collection {
    fn add(&mut self, puzzle: Puzzle) {
        let fen = puzzle.position.fen();
        if self.starts.insert(fen.split(' ').take(2).collect()) {
            self.puzzles.push(puzzle);
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (mut found, mut count) = (Collection::default(), args.count.map(|count| count as usize));
    let reading = if args.files.is_empty() {
        let start = AnyPosition::start(args.files.variant.rules()?);
        self_play(&start, args.seed, *count.get_or_insert(USUAL_COUNT), &mut found)
    } else {
        look_through(&args.files, &mut found)
    };
    let mut puzzles = found.puzzles;
    puzzles.sort_by_key(|puzzle| Reverse(puzzle.merit()));
    puzzles.truncate(count.unwrap_or(usize::MAX));

    let mut graded: Vec<_> =
        puzzles.par_iter().map(|it| (it, service::Puzzle::graded(it))).collect();
    graded.sort_by_key(|(puzzle, graded)| (graded.level.unwrap_or(u8::MAX), puzzle.line.len()));
    let mut out = io::stdout().lock();
    for (puzzle, graded) in &graded {
        if args.json {
            output::json(&mut out, graded)?;
        } else {
            out.write_all(output::record(&record(puzzle, graded.level)?.pgn()).as_bytes())?;
        }
    }
    if graded.is_empty() && reading.is_ok() {
        output::note("no position has exactly one winning turn");
    }
    reading
}

/// Takes the best puzzle of each game, since a game's others are mostly the same mate.
fn look_through(files: &GameFiles, found: &mut Collection) -> Result<()> {
    /// So many games are read, and then searched at once.
    const AT_ONCE: usize = 64;
    let mut search = |records: &mut Vec<AnyRecord>| {
        let best = |record: AnyRecord| {
            Puzzle::best_in(&record.start(), &Vec::from_iter(record.mainline()), &mut Solver::new())
        };
        let puzzles: Vec<_> = records.par_drain(..).filter_map(best).collect();
        puzzles.into_iter().for_each(|puzzle| found.add(puzzle));
    };
    let mut records = Vec::new();
    let reading = game_files::read(files, game_files::records, io::sink(), |_, _, game| {
        if let Game::Whole(record, _) = game {
            records.push(record);
        }
        if records.len() == AT_ONCE {
            search(&mut records);
        }
        Ok(())
    });
    search(&mut records);
    reading
}

fn self_play(start: &AnyPosition, seed: u32, count: usize, found: &mut Collection) -> Result<()> {
    let (wanted, most_games) = (CHOICE * count, (MOST_GAMES * count) as u64);
    let bar = output::progress_bar(wanted as u64);
    for first in (0..most_games).step_by(BATCH as usize) {
        let seeds = (first..first + BATCH).into_par_iter().map(|game| u64::from(seed) << 32 | game);
        let puzzles: Vec<_> =
            seeds.filter_map(|seed| Puzzle::from_self_play(start, seed)).collect();
        puzzles.into_iter().for_each(|puzzle| found.add(puzzle));
        bar.set_position(found.puzzles.len() as u64);
        if found.puzzles.len() >= wanted {
            break;
        }
    }
    bar.finish_and_clear();
    let total = found.puzzles.len();
    ensure!(total >= count, "{most_games} games held only {total} of the {count} puzzles");
    Ok(())
}

fn record(puzzle: &Puzzle, level: Option<u8>) -> Result<AnyRecord> {
    let mut game = AnyGame::from(puzzle.position.clone());
    puzzle.line.iter().try_for_each(|mv| game.play_on(&mv.uci()).map(drop))?;
    let mut record = AnyRecord::from(&game);
    record.set_tag("Event", &puzzle.task())?;
    record.set_tag("Level", &level.map_or("?".into(), |level| level.to_string()))?;
    if !puzzle.ideas.is_empty() {
        record
            .set_tag("Ideas", &Vec::from_iter(puzzle.ideas.iter().map(|it| it.name())).join(" "))?;
    }
    Ok(record)
}
