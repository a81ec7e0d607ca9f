//! `heterodox show`

use std::io::Write;

use any_game::{AnyGame, Color};
use anyhow::Result;
use serde::Serialize;

use crate::record_args::RecordArgs;
use crate::{output, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    start: RecordArgs,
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
    side: Color,
    player: Color,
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
    let game = args.start.game()?;
    let (mut out, report) = (output::stdout(), Report::new(&game));
    if args.json {
        return Ok(output::json(&mut out, &report)?);
    }
    let viewer = if args.flip { Color::Black } else { Color::White };
    if args.svg {
        return Ok(write!(out, "{}", game.diagram().with_viewer(viewer))?);
    }
    writeln!(out, "{}", terminal::board(&game.position(), game.last_move(), viewer))?;
    writeln!(out, "{}: {}", report.variant, report.fen)?;
    writeln!(out, "{}", game.status())?;
    if let Some(draw) = game.claimable_draw() {
        writeln!(out, "A draw may be claimed by {draw}.")?;
    }
    if let count @ 1.. = report.moves.len() {
        let heading = format!("{count} legal move{}:", if count == 1 { "" } else { "s" });
        let names = Vec::from_iter(report.moves.iter().map(|mv| mv.san.as_str()));
        writeln!(out, "{}", terminal::wrap(&format!("{heading} {}", names.join(" "))))?;
    }
    Ok(())
}

impl Report {
    fn new(game: &AnyGame) -> Self {
        let position = game.position();
        let mut moves: Vec<_> = position
            .legal_moves()
            .iter()
            .map(|mv| MoveNames { san: mv.san(), uci: mv.uci() })
            .collect();
        moves.sort();
        Self {
            variant: position.rules().name(),
            fen: position.fen(),
            side: position.side(),
            player: position.player(),
            check: position.is_check(),
            result: game.result().as_str(),
            moves,
            series: position.series().map(|series| series.number),
            plies_left: position.series().map(|series| series.plies_left),
        }
    }
}
