//! `heterodox replay`

use std::io::{self, BufWriter, Write};
use std::thread::available_parallelism;

use any_game::{AnyGame, AnyRecord, AnyText, Color, GameResult};
use anyhow::Result;
use rayon::ThreadPoolBuilder;
use serde::Serialize;

use crate::game_files::{self, Game, GameFiles, Reading, in_order};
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
    /// Read on this many threads; the output stays in order [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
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
    let threads =
        args.threads.map_or_else(|| available_parallelism().map_or(1, usize::from), usize::from);
    let pool =
        (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()).transpose()?;
    let (files, pool) = (&args.files, pool.as_ref());
    let out = BufWriter::with_capacity(BUFFER, io::stdout().lock());
    match (args.json, args.to) {
        (true, _) => {
            let parse = |input| in_order(input, pool, &summary);
            game_files::read(files, parse, out, |out, _, game| output::json(out, &report(game)))
        }
        (_, Some(form)) => {
            let write = |text: &AnyText| {
                let (record, warnings) = whole(text)?;
                Ok((
                    if matches!(form, Form::Pgn) { record.pgn() } else { record.sheet() },
                    warnings,
                ))
            };
            game_files::read(
                files,
                |input| in_order(input, pool, &write),
                out,
                |out, _, game| {
                    let Game::Whole(text, _) = game else { return Ok(()) };
                    out.write_all(output::record(&text).as_bytes())
                },
            )
        }
        (_, None) => {
            // Only boards have styles, so only they go by way of the stream that may strip them.
            let out = BufWriter::new(output::stdout());
            game_files::read(
                files,
                |input| in_order(input, pool, &whole),
                out,
                |out, number, game| {
                    let Game::Whole(record, _) = game else { return Ok(()) };
                    draw(out, number, &record)
                },
            )
        }
    }
}

fn whole(text: &AnyText) -> Reading<AnyRecord> {
    text.reading().map(|reading| (reading.record, reading.warnings))
}

fn summary(text: &AnyText) -> Reading<Report> {
    let game = text.mainline()?;
    let report = Report {
        variant: game.end.rules().name(),
        plies: game.plies,
        fen: Some(game.end.fen()),
        result: game.result.as_str(),
        error: None,
        warnings: Vec::new(),
    };
    Ok((report, game.warnings))
}

fn report(game: Game<'_, Report>) -> Report {
    match game {
        Game::Whole(report, warnings) => Report { warnings, ..report },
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
