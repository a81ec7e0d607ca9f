//! `heterodox replay`

use std::io::{self, BufWriter, Write};

use any_game::{AnyGame, AnyMainline, AnyRecord, Color, GameResult};
use anyhow::Result;
use serde::Serialize;

use crate::game_files::{self, Game, GameFiles};
use crate::{output, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    files: GameFiles,
    /// Write a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Write the games again in this form
    #[arg(long, value_name = "FORM", conflicts_with = "json")]
    to: Option<Form>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Form {
    /// PGN's export format
    Pgn,
    /// The players' own: starred moves for Progressive, and else the long form
    Sheet,
}

#[derive(Serialize)]
struct Report {
    variant: String,
    plies: usize,
    fen: Option<String>,
    result: &'static str,
    error: Option<String>,
    warnings: Vec<String>,
}

/// Lines of JSON are short, and a write for every few of them would take longer than their games.
const BUFFER: usize = 64 << 10;

pub(crate) fn run(args: &Args) -> Result<()> {
    if args.json {
        let out = BufWriter::with_capacity(BUFFER, io::stdout().lock());
        let with_warnings = |line: AnyMainline| (line.clone(), line.warnings);
        return game_files::read(
            &args.files,
            |input| input.mainlines().map(move |read| read.map(with_warnings)),
            out,
            |out, _, game| output::json(out, &report(game)),
        );
    }
    // Only boards have styles. The rest need not be searched for any to strip.
    let out: Box<dyn Write> =
        if args.to.is_none() { Box::new(output::stdout()) } else { Box::new(io::stdout()) };
    game_files::read(&args.files, game_files::records, BufWriter::new(out), |out, number, game| {
        let Game::Whole(record, _) = game else { return Ok(()) };
        match args.to {
            Some(Form::Pgn) => write!(out, "{}", output::record(&record.pgn())),
            Some(Form::Sheet) => write!(out, "{}", output::record(&record.sheet())),
            None => draw(out, number, &record),
        }
    })
}

fn report(game: Game<'_, AnyMainline>) -> Report {
    match game {
        Game::Whole(game, warnings) => Report {
            variant: game.end.rules().name(),
            plies: game.plies,
            fen: Some(game.end.fen()),
            result: game.result.as_str(),
            error: None,
            warnings,
        },
        Game::Bad(game, error) => Report {
            variant: game.variant.clone(),
            plies: game.read_so_far.as_ref().map_or(0, AnyRecord::plies),
            fen: game.read_so_far.as_ref().map(|record| record.end().fen()),
            result: GameResult::Unknown.as_str(),
            error: Some(error),
            warnings: Vec::new(),
        },
    }
}

fn draw(out: &mut impl Write, number: u64, record: &AnyRecord) -> io::Result<()> {
    let (end, plies) = (record.end(), record.plies());
    write!(out, "{}Game {number}: ", if number > 1 { "\n" } else { "" })?;
    if let names @ ([Some(_), _] | [_, Some(_)]) = ["White", "Black"].map(|tag| record.tag(tag)) {
        let [white, black] = names.map(|name| output::plain(name.unwrap_or("?")));
        write!(out, "{white} against {black}, ")?;
    }
    writeln!(out, "{plies} {}, {}", if plies == 1 { "ply" } else { "plies" }, record.result())?;

    writeln!(out, "{}", terminal::board(&end, record.mainline().last(), Color::White))?;
    writeln!(out, "{}: {}", end.rules().name(), end.fen())?;
    match (end.outcome(), record.result()) {
        (Some(_), _) | (_, GameResult::Unknown) => {
            writeln!(out, "{}", AnyGame::from(end).status())
        }
        (None, result) => match result.winner() {
            Some(winner) => writeln!(out, "{winner} wins, by the record."),
            None => writeln!(out, "Drawn, by the record."),
        },
    }
}
