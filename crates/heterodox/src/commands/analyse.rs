//! `heterodox analyse`

use std::io::{self, IsTerminal, Write};

use any_game::engine::{Engine, Level, NoMove};
use any_game::{AnyAnalysis, AnyGame, Color, ScoreView, numbered};
use anyhow::Result;
use serde::Serialize;

use crate::limit_args::LimitArgs;
use crate::output;
use crate::position_args::PositionArgs;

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
    score: ScoreView,
    line: Vec<String>,
    player: Color,
    depth: u32,
    nodes: u64,
    result: &'static str,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.position.game(&args.moves)?;
    let (mut out, position) = (output::stdout(), game.position());
    if let Some(draw) = game.outcome().filter(|_| position.has_moves()) {
        output::warning(format_args!("the game is already {draw}"));
    }
    let mut engine = Engine::new().with_level(args.level).with_seed(args.seed);
    let is_watched = io::stderr().is_terminal();
    let searched = game.analyse_reporting(&mut engine, &args.limits.limits(), |analysis| {
        if is_watched {
            output::note(progress(analysis));
        }
    });
    if args.json {
        let ended = |over: NoMove| AnyAnalysis::of_ending(position, &[], over.outcome());
        return Ok(output::json(&mut out, &Report::new(&game, &searched.unwrap_or_else(ended)))?);
    }
    let Ok(analysis) = searched else { return Ok(writeln!(out, "{}", game.status())?) };
    writeln!(out, "{}", position.describe_turn())?;
    writeln!(out, "Best:  {}", numbered(analysis.best()))?;
    writeln!(out, "Score: {}, for the {} player", analysis.score(), position.player())?;
    writeln!(out, "Line:  {}", numbered(analysis.line()))?;
    let (depth, nodes, time) = (analysis.depth(), analysis.nodes(), analysis.time());
    output::note(format_args!("depth {depth}, {nodes} nodes, {time:.2?}"));
    Ok(())
}

fn progress(analysis: &AnyAnalysis) -> String {
    let (depth, score, seconds) =
        (analysis.depth(), analysis.score(), analysis.time().as_secs_f64());
    format!("{depth:>3} {seconds:>7.2}s {score:>7}  {}", numbered(analysis.line()))
}

impl Report {
    fn new(game: &AnyGame, analysis: &AnyAnalysis) -> Self {
        Self {
            best: output::coordinates(analysis.best()),
            score: analysis.score().into(),
            line: output::coordinates(analysis.line()),
            player: game.position().player(),
            depth: analysis.depth(),
            nodes: analysis.nodes(),
            result: game.result().as_str(),
        }
    }
}
