//! `heterodox review`

use std::io::{self, Write};

use any_game::AnyRecord;
use any_game::engine::Engine;
use anyhow::Result;

use crate::game_files::{self, GameFiles, Visitor};
use crate::limit_args::LimitArgs;
use crate::network_args::{self, NetworkArg};
use crate::output;

#[derive(Debug, clap::Args)]
#[command(after_help = "A limit holds for each search, and a turn takes one or two. With none \
    given, searches end by their nodes, so a review is the same on every machine.")]
pub(crate) struct Args {
    #[command(flatten)]
    files: GameFiles,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    network: NetworkArg,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let network = args.network.network.as_deref().map(network_args::read).transpose()?;
    let engine = network.map_or_else(Engine::new, |network| network.install(Engine::new()));
    game_files::read(&args.files, &mut Review { args, engine, games: 0 })
}

struct Review<'a> {
    args: &'a Args,
    /// A network that it has serves the records of its own game.
    engine: Engine,
    games: u64,
}

impl Visitor for Review<'_> {
    type Game = AnyRecord;

    fn game(&mut self, mut record: AnyRecord, _warnings: Vec<String>) -> Result<()> {
        self.games += 1;
        let bar = output::progress_bar(record.plies() as u64);
        bar.set_message(format!("game {}", self.games));
        record.review(&self.engine, &self.args.limits.given().unwrap_or_default(), |plies| {
            bar.inc(plies as u64)
        });
        bar.finish_and_clear();
        Ok(io::stdout().write_all(output::record(&record.pgn()).as_bytes())?)
    }
}
