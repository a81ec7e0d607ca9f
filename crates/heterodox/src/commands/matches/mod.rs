//! `heterodox match`

mod journal;
mod report;
mod terms;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use any_game::AnyMatch;
use any_game::engine::Level;
use any_game::engine::matches::DEFAULT_NODES;
use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use self::journal::Journal;
use self::report::Report;
use self::terms::{Played, Terms, VERSION};
use crate::output;
use crate::position_args::PositionArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The same seed gives the same games, on any number of threads. In the first ten plies the engines
choose among their best few moves by the seed. A draw that can be claimed is claimed. A game is
adjudicated as a draw, and counted apart, when neither side has the material to mate or the engines
have played 600 plies.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Moves that every game begins with, in any form that is read
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The seed that varies the games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The most nodes for a move, or in Progressive for a series
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    nodes: u64,
    /// The engine's level, from 1 to 8
    #[arg(long, value_name = "L", default_value_t)]
    level: Level,
    /// Its opponent's level; the two swap colours after each game [default: the same]
    #[arg(long, value_name = "L")]
    opponent_level: Option<Level>,
    /// Add each game to this file as it ends, and resume from the games that it already holds
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn levels(&self) -> [Level; 2] {
        [self.level, self.opponent_level.unwrap_or(self.level)]
    }

    /// The settings that decide how each game goes.
    fn terms(&self) -> String {
        let levels = match self.levels() {
            [level, opponent] if level == opponent => format!("level {level}"),
            [level, opponent] => format!("level {level} against level {opponent}"),
        };
        format!("{levels}, {} nodes a turn, seed {}", self.nodes, self.seed)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let opening = args.position.game(&args.moves)?;
    let [level, opponent] = args.levels();
    let contest = AnyMatch::new(opening.clone()).with_levels(level, opponent);
    let contest = contest.with_seed(args.seed).with_nodes(args.nodes);
    if let Some(round) = contest.resume(1, &opening) {
        bail!("the game is over before the match begins: {}", round.ending());
    }

    let (mut report, mut finished) = (Report::default(), HashSet::new());
    let resume = |Played { round, version }| {
        if (1..=args.games).contains(&round.number()) && finished.insert(round.number()) {
            report.add(&round, &version);
        }
    };
    let journal = args
        .pgn
        .as_deref()
        .map(|path| Journal::open(path, Terms::new(&contest, &args.terms()), resume));
    let journal = journal.transpose()?;
    if !finished.is_empty() {
        output::note(format_args!("resuming after {} of {} games", finished.len(), args.games));
    }

    let bar = output::progress_bar(u64::from(args.games) - finished.len() as u64);
    let results = Mutex::new((report, journal));
    let play = |number| -> Result<()> {
        let round = contest.play(number);
        let (report, journal) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
        journal.as_mut().map(|journal| journal.add(&round)).transpose()?;
        report.add(&round, VERSION);
        bar.set_message(report.running_score());
        bar.inc(1);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into());
    let to_play = (1..=args.games).filter(|number| !finished.contains(number));
    let pool = pool.build().context("cannot start the threads")?;
    let played = pool.install(|| to_play.par_bridge().try_for_each(play));
    bar.finish_and_clear();
    played?;

    let (report, journal) = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    let closed = journal.map_or(Ok(()), Journal::close);
    let (mut out, variant) = (output::stdout(), opening.rules().to_string());
    if args.json {
        output::json(&mut out, &report.json(&variant, args.levels()))?;
    } else {
        report.write(&mut out, &format!("{variant}: {}", args.terms()), args.levels())?;
    }
    closed
}
