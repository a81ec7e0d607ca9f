//! `heterodox show`

use std::io::Write;

use anyhow::Result;
use board_core::{Color, Game, Outcome};
use serde::Serialize;

use crate::diagram::Diagram;
use crate::games::{Playable, with_game};
use crate::position_args::PositionArgs;
use crate::{output, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Moves to play first, in any form that is read
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Write one line of JSON
    #[arg(long)]
    json: bool,
    /// Write an SVG diagram
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Draw the board from Black's end
    #[arg(long, conflicts_with = "json")]
    flip: bool,
}

#[derive(Serialize)]
struct Report {
    variant: String,
    fen: String,
    side: &'static str,
    player: &'static str,
    check: bool,
    result: &'static str,
    moves: Vec<MoveNames>,
    #[serde(skip_serializing_if = "Option::is_none")]
    series: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies_left: Option<u32>,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct MoveNames {
    san: String,
    uci: String,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.position.rules()?, V, rules => {
        show(args, &args.position.game::<V>(rules, &args.moves)?)
    })
}

fn show<V: Playable>(args: &Args, game: &Game<V>) -> Result<()> {
    let (mut out, position) = (output::stdout(), game.position());
    let report = Report::new(game);
    if args.json {
        return Ok(output::json(&mut out, &report)?);
    }
    let viewer = if args.flip { Color::Black } else { Color::White };
    let last_move = game.moves().next_back();
    if args.svg {
        return Ok(write!(out, "{}", Diagram { position, last_move, viewer })?);
    }
    let board = terminal::Board::new(position, last_move.map(|mv| mv.to_move()));
    writeln!(out, "{}", terminal::Board { viewer, ..board })?;
    writeln!(out, "{}: {}", report.variant, report.fen)?;
    writeln!(out, "{}", terminal::status(position, game.outcome()))?;
    if let Some(draw) = game.claimable_draw() {
        writeln!(out, "A draw may be claimed by {draw}.")?;
    }
    if let count @ 1.. = report.moves.len() {
        let heading = format!("{count} legal move{}:", if count == 1 { "" } else { "s" });
        let names = report.moves.iter().map(|mv| &mv.san);
        writeln!(out, "{}", terminal::wrap([&heading].into_iter().chain(names)))?;
    }
    Ok(())
}

impl Report {
    fn new<V: Playable>(game: &Game<V>) -> Self {
        let position = game.position();
        let mut moves: Vec<_> = position
            .legal_moves()
            .iter()
            .map(|mv| MoveNames { san: mv.san(), uci: mv.uci() })
            .collect();
        moves.sort();
        Self {
            variant: position.rules().to_string(),
            fen: position.fen(),
            side: output::color_name(position.side()),
            player: output::color_name(position.player()),
            check: position.is_check(),
            result: game.outcome().map_or("*", Outcome::result),
            moves,
            series: position.series_number(),
            plies_left: position.series_number().map(|_| position.plies_left()),
        }
    }
}
