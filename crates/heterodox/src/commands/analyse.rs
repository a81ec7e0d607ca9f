//! `heterodox analyse`

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use board_core::{Game, Outcome};
use engine::{Analysis, Engine, Level};
use serde::Serialize;

use crate::forecast::Forecast;
use crate::games::{Playable, with_game};
use crate::limit_args::LimitArgs;
use crate::position_args::PositionArgs;
use crate::{movetext, output, terminal};

#[derive(Debug, clap::Args)]
#[command(after_help = "With no limit given, the search takes one second.")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Moves to play first, in any form that is read
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    limits: LimitArgs,
    /// How well to play, from 1 to 8
    #[arg(long, value_name = "1..8", default_value_t = Level::MAX)]
    level: Level,
    /// The seed of the engine's chance, such as a lower level's mistakes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    best: Vec<String>,
    score: output::JsonScore,
    line: Vec<String>,
    player: &'static str,
    depth: u32,
    nodes: u64,
    result: &'static str,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.position.rules()?, V, rules => {
        analyse(args, &args.position.game::<V>(rules, &args.moves)?)
    })
}

fn analyse<V: Playable>(args: &Args, game: &Game<V>) -> Result<()> {
    let (mut out, position) = (output::stdout(), game.position());
    if let Some(draw) = game.outcome().filter(|_| position.has_moves()) {
        output::warning(format_args!("the game is already {draw}"));
    }
    let mut engine = Engine::new().with_level(args.level).with_seed(args.seed);
    let is_watched = io::stderr().is_terminal();
    let searched = engine.analyse_reporting(game, &args.limits.limits(), |analysis| {
        if is_watched {
            output::note(progress(analysis));
        }
    });
    let (forecast, nodes) = match &searched {
        Ok(analysis) => (Forecast::from(analysis), analysis.nodes()),
        Err(over) => (Forecast::ending(*position, &[], over.outcome()), 0),
    };
    if args.json {
        return Ok(output::json(&mut out, &Report::new(game, &forecast, nodes))?);
    }
    writeln!(out, "{}", terminal::status(position, searched.as_ref().err().and(game.outcome())))?;
    if let Ok(analysis) = searched {
        writeln!(out, "Best:  {}", movetext::numbered(position, forecast.best()))?;
        writeln!(out, "Score: {}, for the {} player", forecast.score, position.player())?;
        writeln!(out, "Line:  {}", movetext::numbered(position, &forecast.line))?;
        output::note(format_args!(
            "depth {}, {nodes} nodes, {:.2?}",
            forecast.depth,
            analysis.time()
        ));
    }
    Ok(())
}

fn progress<V: Playable>(analysis: &Analysis<V>) -> String {
    let Forecast { start, line, score, depth } = analysis.into();
    let (seconds, line) = (analysis.time().as_secs_f64(), movetext::numbered(&start, &line));
    format!("{depth:>3} {seconds:>7.2}s {score:>7}  {line}")
}

impl Report {
    fn new<V: Playable>(game: &Game<V>, forecast: &Forecast<V>, nodes: u64) -> Self {
        let position = game.position();
        Self {
            best: movetext::coordinates(position, forecast.best()),
            score: forecast.score.into(),
            line: movetext::coordinates(position, &forecast.line),
            player: output::color_name(position.player()),
            depth: forecast.depth,
            nodes,
            result: game.outcome().map_or("*", Outcome::result),
        }
    }
}
