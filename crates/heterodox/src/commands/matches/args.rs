//! The flags of `heterodox match`, and the match that they describe.

use std::path::PathBuf;
use std::time::Duration;

use any_game::engine::Level;
use any_game::engine::matches::{DEFAULT_NODES, Sprt};
use anyhow::{Context, Result, ensure};
use service::files::{MatchTerms, Program, read_starts};

use crate::network_args::{self, NetworkArg};
use crate::position_args::PositionArgs;
use crate::text_file;

/// In MiB.
const OPENINGS_LIMIT: usize = 64;
const DEFAULT_GAMES: u32 = 100;
const DEFAULT_SPRT_GAMES: u32 = 20_000;

#[derive(Debug, clap::Args)]
#[command(mut_arg("moves", |moves| moves.help("Moves that every game begins with, in any form that is read")))]
#[command(after_help = "\
The same seed gives the same games, on any number of threads, unless they depend on --movetime or
--opponent. With no random plies, the engines choose among their best few moves by the seed in the
first ten plies. A draw that can be claimed is claimed. A game is adjudicated as a draw, and counted
apart, when neither side has the material to mate or the engines have played 600 plies.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Begin each pair of games at one of the positions in this file, a line of FEN or EPD each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "road", "moves"])]
    openings: Option<PathBuf>,
    /// The number of games [default: 100, or with --sprt at most 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once the games show whether the engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// The seed that varies the games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Begin each pair of games with the same random plies [default: 8 against another program or
    /// network from the game's start, 3 there in a series game, and else 0]
    #[arg(long, value_name = "N")]
    random_plies: Option<u8>,
    /// With no random plies, how many centipawns worse than the best the first ten may be
    /// [default: 40, or 0 with --openings against another program or network]
    #[arg(long, value_name = "CP", value_parser = clap::value_parser!(u16).range(..=1000))]
    variety: Option<u16>,
    /// The most nodes for a move, or for a series
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    nodes: u64,
    /// The milliseconds for each, in the place of nodes
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// The engine's level, from 1 to 8
    #[arg(long, value_name = "L", default_value_t)]
    level: Level,
    #[command(flatten)]
    network: NetworkArg,
    /// Its opponent's level; the two swap colours after each game [default: the same]
    #[arg(long, value_name = "L")]
    opponent_level: Option<Level>,
    /// Its opponent's network [default: the shipped one, whatever --network says]
    #[arg(long, value_name = "FILE")]
    opponent_network: Option<PathBuf>,
    /// Play against this UCI program, given with its arguments
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["opponent_level", "opponent_network"])]
    opponent: Option<String>,
    /// Set an option of that program; it may be given several times
    #[arg(long, value_name = "NAME=VALUE", requires = "opponent", value_parser = option)]
    opponent_option: Vec<(String, String)>,
    /// Add each game to this file as it ends, and resume from the games that it already holds
    #[arg(long, value_name = "FILE")]
    pub(super) pgn: Option<PathBuf>,
    /// The number of games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// Write one line of JSON
    #[arg(long)]
    pub(super) json: bool,
}

fn sprt(text: &str) -> Result<Sprt> {
    let (elo0, elo1) = text.split_once(',').context("it is two numbers, as in 0,10")?;
    let sprt = Sprt::new(elo0.trim().parse()?, elo1.trim().parse()?);
    sprt.with_context(|| format!("the first is the lower, and both are within ±{}", Sprt::MAX_ELO))
}

fn option(text: &str) -> Result<(String, String)> {
    ensure!(!text.contains(char::is_control), "it is one line of text");
    let (name, value) = text.split_once('=').context("it is written NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().into()))
}

impl Args {
    pub(super) fn games(&self) -> u32 {
        self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES })
    }

    pub(super) fn terms(&self) -> Result<MatchTerms> {
        let mut terms = MatchTerms::new(self.position.game()?);
        let rules = &terms.opening.rules();
        let second_network =
            self.opponent_network.as_deref().map(|path| network_args::read_for(path, rules));
        terms.levels = [self.level, self.opponent_level.unwrap_or(self.level)];
        terms.networks = [self.network.read(rules)?, second_network.transpose()?];
        let options = self.opponent_option.clone();
        terms.program = self.opponent.clone().map(|command| Program { command, options });
        (terms.nodes, terms.time) = (self.nodes, self.movetime.map(Duration::from_millis));
        if let Some(path) = &self.openings {
            let starts =
                text_file::read(path, OPENINGS_LIMIT).and_then(|it| Ok(read_starts(rules, &it)?));
            terms.starts = starts.with_context(|| format!("cannot use {}", path.display()))?;
        }
        (terms.seed, terms.variety) = (self.seed, self.variety);
        terms.random_plies = self.random_plies.or(self.position.names_start().then_some(0));
        Ok(terms)
    }
}
