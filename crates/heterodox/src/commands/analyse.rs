//! `heterodox analyse`

use std::io::{self, IsTerminal, Write};

use any_game::engine::{Bound, Engine, Level, NoMove};
use any_game::{AnyAnalysis, Color, numbered};
use anyhow::Result;
use service::Analysis;

use crate::limit_args::LimitArgs;
use crate::network_args::NetworkArg;
use crate::output;
use crate::record_args::RecordArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "With no limit given, the search takes one second.")]
pub(crate) struct Args {
    #[command(flatten)]
    start: RecordArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// How well to play, from 1 to 8
    #[arg(long, value_name = "1..8", default_value_t = Level::MAX)]
    level: Level,
    /// The seed of the engine's chance, such as a lower level's mistakes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give the N best moves, or in a series game the N best series with different ends
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_LINES as i64))]
    lines: u16,
    /// The number of threads; with more than one, a search cannot be repeated
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    #[command(flatten)]
    network: NetworkArg,
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.start.game()?;
    let (mut out, position) = (output::stdout(), game.position());
    if let Some(draw) = game.outcome().filter(|_| position.has_moves()) {
        output::warning(format_args!("the game is already {draw}"));
    }
    let engine = args.network.engine(&game.rules())?.with_level(args.level).with_seed(args.seed);
    let mut engine = engine.with_lines(args.lines.into()).with_threads(args.threads.into());
    engine.reserve()?;
    let is_watched = io::stderr().is_terminal();
    let searched = game.analyse_reporting(&mut engine, &args.limits.limits(), |analysis| {
        if is_watched {
            analysis.lines().map(progress).for_each(output::note);
        }
    });
    if args.json {
        let ended = |over: NoMove| AnyAnalysis::of_ending(game.position(), &[], over.outcome());
        return Ok(output::json(
            &mut out,
            &Analysis::brief(&game, &searched.unwrap_or_else(ended)),
        )?);
    }
    let Ok(analysis) = searched else { return Ok(writeln!(out, "{}", game.status())?) };
    writeln!(out, "{}", position.describe_turn())?;
    for (index, line) in analysis.lines().enumerate() {
        let player = position.player();
        let bound = named_bound(line, player, [" or better", " or worse"]).unwrap_or_default();
        writeln!(
            out,
            "{}  {}",
            if index == 0 { "Best:" } else { "\nNext:" },
            numbered(line.best())
        )?;
        writeln!(out, "Score: {}{bound}, for the {player} player", line.score())?;
        writeln!(out, "Line:  {}", numbered(line.line()))?;
    }
    let (depth, nodes, time) = (analysis.depth(), analysis.nodes(), analysis.time());
    output::note(format_args!("depth {depth}, {nodes} nodes, {time:.2?}"));
    Ok(())
}

fn progress(analysis: &AnyAnalysis) -> String {
    let (depth, score, seconds) =
        (analysis.depth(), analysis.score(), analysis.time().as_secs_f64());
    format!("{depth:>3} {seconds:>7.2}s {score:>7}  {}", numbered(analysis.line()))
}

/// The first name if the score for `player` is a lower bound, and the second if it is an upper one.
pub(super) fn named_bound(
    analysis: &AnyAnalysis,
    player: Color,
    [lower, upper]: [&'static str; 2],
) -> Option<&'static str> {
    match analysis.bound_for(player) {
        Bound::Exact => None,
        Bound::Lower => Some(lower),
        Bound::Upper => Some(upper),
    }
}
