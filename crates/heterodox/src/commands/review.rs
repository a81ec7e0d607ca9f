//! `heterodox review`

use std::io::{self, Write};

use any_game::engine::Engine;
use anyhow::Result;

use crate::game_files::{self, Game, GameFiles};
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
    // A network serves the records of its own game.
    let engine = network.map_or_else(Engine::new, |network| network.install(Engine::new()));
    let limits = args.limits.given().unwrap_or_default();
    game_files::read(&args.files, game_files::records, io::stdout(), |out, number, game| {
        let Game::Whole(mut record, _) = game else { return Ok(()) };
        let bar = output::progress_bar(record.plies() as u64);
        bar.set_message(format!("game {number}"));
        record.review(&engine, &limits, |plies| bar.inc(plies as u64));
        bar.finish_and_clear();
        out.write_all(output::record(&record.pgn()).as_bytes())
    })
}
