//! `heterodox replay`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use any_game::{AnyGame, AnyRecord, BadGame, Color, GameResult};
use anyhow::Result;
use serde::Serialize;

use crate::game_files::{self, Visitor};
use crate::position_args::VariantArg;
use crate::{output, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// PGN files or score sheets; - is standard input. A game's Variant tag overrides -v
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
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

pub(crate) fn run(args: &Args) -> Result<()> {
    // Only boards have styles. The rest need not be searched for any to strip.
    let is_drawn = !args.json && args.to.is_none();
    let out: Box<dyn Write> =
        if is_drawn { Box::new(output::stdout()) } else { Box::new(io::stdout()) };
    let mut replay = Replay { args, out: BufWriter::new(out), games: 0 };
    game_files::read(&args.files, args.variant.rules()?, &mut replay)
}

struct Replay<'a> {
    args: &'a Args,
    out: BufWriter<Box<dyn Write>>,
    games: u64,
}

impl Visitor for Replay<'_> {
    fn game(&mut self, record: AnyRecord, warnings: Vec<String>) -> Result<()> {
        self.games += 1;
        match self.args.to {
            Some(Form::Pgn) => write!(self.out, "{}", record.pgn())?,
            Some(Form::Sheet) => write!(self.out, "{}", record.sheet())?,
            None if self.args.json => {
                let report = Report {
                    variant: record.rules().to_string(),
                    plies: record.plies(),
                    fen: Some(record.end().fen()),
                    result: record.result().as_str(),
                    error: None,
                    warnings,
                };
                output::json(&mut self.out, &report)?;
            }
            None => self.draw(&record)?,
        }
        Ok(())
    }

    fn bad_game(&mut self, game: &BadGame, error: String) -> Result<()> {
        self.games += 1;
        if self.args.json {
            let read = game.read_so_far.as_ref();
            let report = Report {
                variant: game.variant.clone(),
                plies: read.map_or(0, AnyRecord::plies),
                fen: read.map(|record| record.end().fen()),
                result: GameResult::Unknown.as_str(),
                error: Some(error),
                warnings: Vec::new(),
            };
            output::json(&mut self.out, &report)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Replay<'_> {
    fn draw(&mut self, record: &AnyRecord) -> io::Result<()> {
        let (out, end, plies) = (&mut self.out, record.end(), record.plies());
        write!(out, "{}Game {}: ", if self.games > 1 { "\n" } else { "" }, self.games)?;
        if let names @ ([Some(_), _] | [_, Some(_)]) = ["White", "Black"].map(|tag| record.tag(tag))
        {
            let [white, black] = names.map(|name| output::plain(name.unwrap_or("?")));
            write!(out, "{white} against {black}, ")?;
        }
        writeln!(out, "{plies} {}, {}", if plies == 1 { "ply" } else { "plies" }, record.result())?;

        let last_move = record.mainline().last();
        writeln!(out, "{}", terminal::Board { position: end, last_move, viewer: Color::White })?;
        writeln!(out, "{}: {}", end.rules(), end.fen())?;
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
}
