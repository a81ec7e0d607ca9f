//! `heterodox play`

mod console;
mod dialogue;
mod opponent;
mod request;
mod save_file;
mod scorebook;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use any_game::board_core::{ByColor, Color};
use any_game::engine::Level;
use anyhow::{Context, Result, ensure};

use self::dialogue::Dialogue;
use self::opponent::Opponent;
use self::save_file::SaveFile;
use self::scorebook::{Scorebook, Seats};
use crate::limit_args::LimitArgs;
use crate::network_args::NetworkArg;
use crate::position_args::PositionArgs;

/// A level that a casual player can beat.
const DEFAULT_LEVEL: Level = Level::new(4).unwrap();

#[derive(Debug, clap::Args)]
#[command(after_help = "With no limit given, the engine takes at most one second for a turn.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The player that you are [default: white]
    #[arg(long = "as", visible_alias = "color", aliases = ["colour", "side"], ignore_case = true, value_name = "PLAYER")]
    you: Option<Choice>,
    /// Two people play at one board
    #[arg(long, conflicts_with_all = ["you", "level"])]
    friend: bool,
    /// How well the engine plays, from 1 to 8 [default: 4]
    #[arg(long, value_name = "1..8")]
    level: Option<Level>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    network: NetworkArg,
    /// The seed of the engine's chance [default: a new one for each game]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Keep the game in this file after every move, and resume the game that it holds
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Choice {
    White,
    Black,
    Random,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let file = args.save.as_deref().map(SaveFile::open).transpose()?;
    let mut rules = args.position.rules()?;
    let choice = args.position.variant.is_given().then_some(&rules);
    if let Some(file) = &file
        && let Some(saved) = file.variant(choice).with_context(|| file.refusal())?
    {
        let is_asked = saved == rules || choice.is_none();
        let (its, asked) = (saved.name(), rules.name());
        let asked = if its == asked { "by this definition" } else { &asked };
        ensure!(is_asked, "{}: its game is {its}, not {asked}", file.refusal());
        rules = saved;
    }
    let asked = args.position.game_of(rules.clone())?;
    let engine = args.network.engine(&rules)?;
    let resumed = file.as_ref().map(|file| {
        let book = file.record(rules).and_then(|saved| saved.map(Scorebook::resume).transpose());
        book.with_context(|| file.refusal())
    });
    let resumed = resumed.transpose()?.flatten();
    if let (Some(Scorebook { game, .. }), Some(file)) = (&resumed, &file) {
        let starts_alike = !args.position.names_start() || game.start() == asked.start();
        let follows = game.moves().starts_with(&asked.moves());
        ensure!(starts_alike && follows, "{}: its game begins in another way", file.refusal());
    }
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let seats = args.seats(resumed.as_ref().map(Scorebook::seats), seed);
    let mut book = resumed.unwrap_or_else(|| Scorebook::new(asked));
    book.seat(seats);
    if let Some(file) = file {
        book.keep_in(file)?;
    }
    Dialogue::new(book, Opponent::new(engine, seats, seed, args.limits.limits()))?.run()
}

impl Args {
    /// Who plays: as the flags say, else as in the saved game, else you as White and the engine.
    fn seats(&self, saved: Option<Seats>, seed: u64) -> Seats {
        let saved_engine =
            Color::ALL.into_iter().find_map(|player| Some((player, saved?[player]?)));
        let wants_engine = self.you.is_some() || self.level.is_some();
        if self.friend || (saved.is_some() && saved_engine.is_none() && !wants_engine) {
            return ByColor::new(None, None);
        }
        let (engine, level) = saved_engine.unwrap_or((Color::Black, DEFAULT_LEVEL));
        let engine = match self.you {
            Some(Choice::White) => Color::Black,
            Some(Choice::Black) => Color::White,
            Some(Choice::Random) if saved_engine.is_none() => Color::ALL[(seed % 2) as usize],
            Some(Choice::Random) | None => engine,
        };
        ByColor::from_fn(|player| (player == engine).then_some(self.level.unwrap_or(level)))
    }
}
