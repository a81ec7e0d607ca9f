//! The flags of `heterodox match`, and the match that they describe.

use std::path::PathBuf;
use std::time::Duration;

use any_game::engine::matches::{DEFAULT_NODES, Sprt};
use any_game::engine::{Engine, Level};
use any_game::{AnyGame, AnyMatch, AnyNetwork};
use anyhow::{Context, Result};

use super::opponent::{self, UciOption};
use crate::network_args::{self, NetworkArg};
use crate::position_args::PositionArgs;

const DEFAULT_GAMES: u32 = 100;
const DEFAULT_SPRT_GAMES: u32 = 20_000;
/// The random plies before a match between two different players. Series end in mate too soon for many.
const RANDOM_PLIES: u8 = 8;
const RANDOM_PLIES_OF_SERIES: u8 = 3;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The same seed gives the same games, on any number of threads, unless they depend on --movetime or
--opponent. With no random plies, the engines choose among their best few moves by the seed in the
first ten plies. A draw that can be claimed is claimed. A game is adjudicated as a draw, and counted
apart, when neither side has the material to mate or the engines have played 600 plies.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Moves that every game begins with, in any form that is read
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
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
    /// Its opponent's network [default: none, whatever --network says]
    #[arg(long, value_name = "FILE")]
    opponent_network: Option<PathBuf>,
    /// Play against this UCI program, given with its arguments
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["opponent_level", "opponent_network"])]
    pub(super) opponent: Option<String>,
    /// Set an option of that program; it may be given several times
    #[arg(long, value_name = "NAME=VALUE", requires = "opponent", value_parser = opponent::option)]
    pub(super) opponent_option: Vec<UciOption>,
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

/// A match, and the words for it.
pub(super) struct Plan {
    pub contest: AnyMatch,
    /// The settings that decide how each game goes, with commas between.
    pub terms: String,
    /// What a report calls the engine and its opponent, if the two differ.
    pub rivals: Option<[String; 2]>,
    /// What a record calls an outside opponent.
    pub program: Option<String>,
    /// Whether a round goes the same way each time that it is played.
    pub is_repeatable: bool,
}

impl Args {
    pub(super) fn games(&self) -> u32 {
        self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES })
    }

    pub(super) fn plan(&self) -> Result<Plan> {
        let opening = self.position.game(&self.moves)?;
        let levels = [self.level, self.opponent_level.unwrap_or(self.level)];
        let second_network = self
            .opponent_network
            .as_deref()
            .map(|path| network_args::read_for(path, opening.rules()));
        let networks = [self.network.read(opening.rules())?, second_network.transpose()?];
        let differ_beyond_level = self.opponent.is_some() || networks[0] != networks[1];
        let random_plies = self.random_plies.unwrap_or(if differ_beyond_level {
            self.usual_random_plies(&opening)
        } else {
            0
        });

        let [engine, second] = [0, 1].map(|index| engine(levels[index], networks[index].as_ref()));
        let contest = AnyMatch::new(opening).with_engines(engine.0, second.0);
        let contest = contest.with_seed(self.seed).with_random_plies(random_plies);
        let (contest, limit) = match self.movetime {
            Some(ms) => (contest.with_time(Duration::from_millis(ms)), format!("{ms} ms")),
            None => (contest.with_nodes(self.nodes), format!("{} nodes", self.nodes)),
        };

        let options = self
            .opponent_option
            .iter()
            .map(|UciOption { name, value }| format!(" with {name}={value}"));
        let program = self
            .opponent
            .clone()
            .map(|command| options.fold(command, |text, option| text + &option));
        let players = match (engine.1, program.clone().unwrap_or(second.1)) {
            (first, second) if first == second => first,
            (first, second) => format!("{first} against {second}"),
        };
        let openings =
            if random_plies > 0 { format!(", {random_plies} random plies") } else { String::new() };
        let by_level =
            (levels[0] != levels[1]).then(|| levels.map(|level| format!("Level {level}")));
        Ok(Plan {
            contest,
            terms: format!("{players}, {limit} a turn{openings}, seed {}", self.seed),
            rivals: if differ_beyond_level {
                Some(["Engine", "Opponent"].map(String::from))
            } else {
                by_level
            },
            is_repeatable: program.is_none() && self.movetime.is_none(),
            program,
        })
    }

    /// Random plies would spoil a position that was chosen for the match.
    fn usual_random_plies(&self, opening: &AnyGame) -> u8 {
        match opening.position().series() {
            _ if self.position.names_start() || opening.plies() > 0 => 0,
            Some(_) => RANDOM_PLIES_OF_SERIES,
            None => RANDOM_PLIES,
        }
    }
}

/// An engine, and the words that tell it from another.
fn engine(level: Level, network: Option<&AnyNetwork>) -> (Engine, String) {
    let engine = Engine::new().with_level(level);
    match network {
        Some(network) => (
            network.install(engine),
            format!("level {level} with network {:08x}", network.checksum()),
        ),
        None => (engine, format!("level {level}")),
    }
}
