//! `heterodox review`

use std::io::{self, Write};

use any_game::AnyMove;
use any_game::engine::Engine;
use anyhow::Result;
use serde::Serialize;
use service::Review;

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
    /// Write a line of JSON for each game, with its scores and its marks
    #[arg(long)]
    json: bool,
}

/// A game's line of JSON.
#[derive(Serialize)]
struct Report {
    game: u64,
    #[serde(flatten)]
    review: Option<Review<String>>,
    /// Why the game could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let network = args.network.network.as_deref().map(network_args::read).transpose()?;
    // A network serves the records of its own game.
    let engine = network.map_or_else(Engine::new, |network| network.install(Engine::new()));
    let limits = args.limits.given().unwrap_or_default();
    game_files::read(&args.files, game_files::records, io::stdout(), |out, number, game| {
        let mut record = match game {
            Game::Whole(record, _) => record,
            Game::Bad(_, error) if args.json => {
                return output::json(
                    out,
                    &Report { game: number, review: None, error: Some(error) },
                );
            }
            Game::Bad(..) => return Ok(()),
        };
        let bar = output::progress_bar(record.plies() as u64);
        bar.set_message(format!("game {number}"));
        let review = record.review(&engine, &limits, |plies| bar.inc(plies as u64));
        bar.finish_and_clear();
        if args.json {
            let review = Some(Review::new(&review, AnyMove::uci));
            return output::json(out, &Report { game: number, review, error: None });
        }
        out.write_all(output::record(&record.pgn()).as_bytes())
    })
}
