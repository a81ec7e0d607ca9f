//! `heterodox self-play`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use any_game::board_core::{RuleSet, Variant};
use any_game::engine::training::{ScoredGame, SelfPlay};
use any_game::with_game;
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::game_file::{self, GameFile};
use crate::network_args::NetworkArg;
use crate::output;
use crate::variant_args::VariantArgs;

/// The most games that each thread plays between two writes, and so the most that a kill can lose.
const BATCH: u64 = 64;
/// About how many positions a game has.
const GAME_LENGTH: u64 = 100;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The same flags give the same file, on any number of threads. If the file exists, the command goes on
from its last game, and the budget may be raised.")]
pub(crate) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// The file to add the games to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayArgs,
}

/// The flags that say which games to play, and how many.
#[derive(Debug, clap::Args)]
pub(super) struct PlayArgs {
    /// Play until the games hold this many positions [default: 1000000, or no limit with --minutes]
    #[arg(long, value_name = "N")]
    positions: Option<u64>,
    /// Take about this long in this run
    #[arg(long, value_name = "M", value_parser = crate::limit_args::minutes)]
    minutes: Option<Duration>,
    /// Play each game under any rule set of the variant's family, with options set at random
    #[arg(long)]
    pub(super) family: bool,
    /// Search each move to the first depth that takes this many nodes, or each series for so many
    /// [default: 100 or 5000, or as in the games so far]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The seed that varies the games
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(super) seed: u64,
    #[command(flatten)]
    network: NetworkArg,
    /// Leave out the network that comes with the engine
    #[arg(long, conflicts_with = "network")]
    from_nothing: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl PlayArgs {
    const DEFAULT_POSITIONS: u64 = 1_000_000;

    pub(super) fn has_network(&self) -> bool {
        self.network.network.is_some()
    }

    pub(super) fn has_budget(&self) -> bool {
        self.positions.is_some() || self.minutes.is_some()
    }

    /// The positions that the games are to hold in all.
    pub(super) fn positions(&self) -> u64 {
        self.positions.unwrap_or(if self.minutes.is_some() {
            u64::MAX
        } else {
            Self::DEFAULT_POSITIONS
        })
    }

    /// The threads, and the clock, which starts now.
    pub(super) fn players(&self) -> Result<Players> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        Ok(Players {
            pool: pool.context("cannot start the threads")?,
            bar: output::progress_bar(1000),
            started: Instant::now(),
            time: self.minutes.unwrap_or(Duration::MAX),
            positions: self.positions(),
        })
    }

    /// The terms of the games that are to be added to `file`.
    pub(super) fn terms<V: Variant>(
        &self,
        rules: V::Rules,
        variant: &VariantArgs,
        file: &Path,
    ) -> Result<SelfPlay<V>> {
        let nodes = self.nodes.or_else(|| game_file::nodes_in(file));
        let self_play = SelfPlay::new(rules)?.with_seed(self.seed);
        let self_play = nodes.into_iter().fold(self_play, SelfPlay::with_nodes);
        let rules = variant.rules()?;
        let has_family = rules.definition().is_none();
        ensure!(has_family || !self.family, "--family is not for a definition, which has none");
        let network = self.network.read(&rules)?.and_then(|it| it.downcast().cloned());
        let self_play = if self.from_nothing { self_play.without_network() } else { self_play };
        let self_play = network.into_iter().fold(self_play, SelfPlay::with_network);
        Ok(if self.family { self_play.across_family() } else { self_play })
    }
}

/// The threads that play the games, and their budget.
pub(super) struct Players {
    pool: ThreadPool,
    pub(super) bar: ProgressBar,
    started: Instant,
    time: Duration,
    positions: u64,
}

impl Players {
    pub(super) fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Adds games to the file, and gives them to `each`, until it holds `wanted` positions. It
    /// returns `false` if it stops sooner, to leave the time in `reserve` for so many positions.
    pub(super) fn fill<V: Variant>(
        &self,
        file: &mut GameFile<'_>,
        self_play: &SelfPlay<V>,
        wanted: u64,
        reserve: impl Fn(u64) -> Duration,
        mut each: impl FnMut(ScoredGame<V>),
    ) -> Result<bool> {
        while file.positions < wanted {
            let time = self.time.saturating_sub(reserve(file.positions));
            if self.started.elapsed() >= time {
                return Ok(false);
            }
            let games = (wanted - file.positions).div_ceil(GAME_LENGTH);
            let numbers = file.games..file.games + games.min(BATCH * self.threads() as u64);
            let play = |number| (self.started.elapsed() < time).then(|| self_play.play(number));
            let batch: Vec<_> = self.pool.install(|| numbers.into_par_iter().map(play).collect());
            for game in batch.into_iter().map_while(|game| game) {
                if file.positions < wanted {
                    file.add(&game)?;
                    each(game);
                }
            }
            let by_time = self.started.elapsed().div_duration_f64(self.time);
            let done = by_time.max(file.positions as f64 / self.positions as f64);
            self.bar.set_position((1000.0 * done) as u64);
            self.bar.set_message(format!("{} positions", file.positions));
        }
        Ok(true)
    }
}

impl Drop for Players {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.variant.rules()?, V, rules => play::<V>(args, rules))
}

fn play<V: Variant>(args: &Args, rules: V::Rules) -> Result<()> {
    let self_play = args.play.terms::<V>(rules.clone(), &args.variant, &args.out)?;
    let mut file = GameFile::open(&args.out, &self_play, drop)?;
    args.play.players()?.fill(
        &mut file,
        &self_play,
        args.play.positions(),
        |_| Duration::ZERO,
        drop,
    )?;
    let GameFile { games, positions, .. } = file;
    let terms = self_play.to_string().replace(&rules.to_string(), &rules.name());
    Ok(writeln!(output::stdout(), "{terms}: {positions} positions in {games} games")?)
}
