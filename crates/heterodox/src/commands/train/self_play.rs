//! `heterodox self-play`

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use any_game::board_core::{RuleSet, Variant};
use any_game::engine::training::SelfPlay;
use any_game::with_game;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::game_file::GameFile;
use crate::network_args::NetworkArg;
use crate::output;
use crate::variant_args::VariantArgs;

/// The most games that each thread plays between two writes, and so the most that a kill can lose.
const BATCH: u64 = 32;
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
    /// Play for at most this long in this run
    #[arg(long, value_name = "M", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Play each game under any rule set of the variant's family, with options set at random
    #[arg(long)]
    family: bool,
    /// Search each move to the first depth that takes this many nodes [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The seed that varies the games
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(super) seed: u64,
    #[command(flatten)]
    network: NetworkArg,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn minutes(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(60.0 * text.parse::<f64>()?)?)
}

impl PlayArgs {
    const DEFAULT_POSITIONS: u64 = 1_000_000;

    pub(super) fn has_budget(&self) -> bool {
        self.positions.is_some() || self.is_timed()
    }

    pub(super) fn is_timed(&self) -> bool {
        self.minutes.is_some()
    }

    pub(super) fn terms<V: Variant>(
        &self,
        rules: V::Rules,
        variant: &VariantArgs,
    ) -> Result<SelfPlay<V>> {
        let nodes = self.nodes.unwrap_or(SelfPlay::<V>::DEFAULT_NODES);
        let self_play = SelfPlay::new(rules)?.with_seed(self.seed).with_nodes(nodes);
        let rules = variant.rules()?;
        let has_family = rules.definition().is_none();
        ensure!(has_family || !self.family, "--family is not for a definition, which has none");
        let network = self.network.read(&rules)?.and_then(|it| it.downcast().cloned());
        let self_play = network.into_iter().fold(self_play, SelfPlay::with_network);
        Ok(if self.family { self_play.across_family() } else { self_play })
    }

    /// Adds games to the file until the budget is spent.
    pub(super) fn fill<V: Variant>(
        &self,
        file: &mut GameFile<'_>,
        self_play: &SelfPlay<V>,
    ) -> Result<()> {
        if file.games > 0 {
            output::note(format_args!("resuming after {} positions", file.positions));
        }
        let unlimited = if self.minutes.is_some() { u64::MAX } else { Self::DEFAULT_POSITIONS };
        let (wanted, time) =
            (self.positions.unwrap_or(unlimited), self.minutes.unwrap_or(Duration::MAX));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        let pool = pool.build().context("cannot start the threads")?;

        let (bar, started, before) = (output::progress_bar(1000), Instant::now(), file.positions);
        while file.positions < wanted && started.elapsed() < time {
            let games = (wanted - file.positions).div_ceil(GAME_LENGTH);
            let numbers =
                file.games..file.games + games.min(BATCH * pool.current_num_threads() as u64);
            let play = |number| (started.elapsed() < time).then(|| self_play.play(number));
            let batch: Vec<_> = pool.install(|| numbers.into_par_iter().map(play).collect());
            for game in batch.iter().map_while(Option::as_ref) {
                if file.positions < wanted {
                    file.add(game)?;
                }
            }
            let done = (file.positions - before) as f64 / (wanted - before) as f64;
            bar.set_position((1000.0 * done.max(started.elapsed().div_duration_f64(time))) as u64);
            bar.set_message(format!("{} positions", file.positions));
        }
        bar.finish_and_clear();
        Ok(())
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.variant.rules()?, V, rules => play::<V>(args, rules))
}

fn play<V: Variant>(args: &Args, rules: V::Rules) -> Result<()> {
    let self_play = args.play.terms::<V>(rules.clone(), &args.variant)?;
    let mut file = GameFile::open(&args.out, &self_play)?;
    args.play.fill(&mut file, &self_play)?;
    let GameFile { games, positions, .. } = file;
    let terms = self_play.to_string().replace(&rules.to_string(), &rules.name());
    Ok(writeln!(output::stdout(), "{terms}: {positions} positions in {games} games")?)
}
