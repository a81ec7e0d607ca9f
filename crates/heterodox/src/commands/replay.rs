//! `heterodox replay`

use std::io::{self, BufWriter, StdoutLock, Write};

use any_game::{AnyGame, AnyMainline, AnyRecord, BadGame, Color, GameResult};
use anyhow::Result;
use serde::Serialize;

use crate::game_files::{self, GameFiles, Visitor};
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
        return game_files::read(&args.files, &mut Reports { out });
    }
    // Only boards have styles. The rest need not be searched for any to strip.
    let out: Box<dyn Write> =
        if args.to.is_none() { Box::new(output::stdout()) } else { Box::new(io::stdout()) };
    game_files::read(&args.files, &mut Replay { to: args.to, out: BufWriter::new(out), games: 0 })
}

/// Writes a line of JSON for each game.
struct Reports {
    out: BufWriter<StdoutLock<'static>>,
}

impl Visitor for Reports {
    type Game = AnyMainline;

    fn game(&mut self, game: AnyMainline, warnings: Vec<String>) -> Result<()> {
        let report = Report {
            variant: game.end.rules().to_string(),
            plies: game.plies,
            fen: Some(game.end.fen()),
            result: game.result.as_str(),
            error: None,
            warnings,
        };
        Ok(output::json(&mut self.out, &report)?)
    }

    fn bad_game(&mut self, game: &BadGame, error: String) -> Result<()> {
        let read = game.read_so_far.as_ref();
        let report = Report {
            variant: game.variant.clone(),
            plies: read.map_or(0, AnyRecord::plies),
            fen: read.map(|record| record.end().fen()),
            result: GameResult::Unknown.as_str(),
            error: Some(error),
            warnings: Vec::new(),
        };
        Ok(output::json(&mut self.out, &report)?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

/// Draws each game, or writes it again.
struct Replay {
    to: Option<Form>,
    out: BufWriter<Box<dyn Write>>,
    games: u64,
}

impl Visitor for Replay {
    type Game = AnyRecord;

    fn game(&mut self, record: AnyRecord, _warnings: Vec<String>) -> Result<()> {
        self.games += 1;
        match self.to {
            Some(Form::Pgn) => write!(self.out, "{}", output::record(&record.pgn()))?,
            Some(Form::Sheet) => write!(self.out, "{}", output::record(&record.sheet()))?,
            None => self.draw(&record)?,
        }
        Ok(())
    }

    fn bad_game(&mut self, _game: &BadGame, _error: String) -> Result<()> {
        self.games += 1;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Replay {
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
        writeln!(
            out,
            "{}",
            terminal::Board { position: end.clone(), last_move, viewer: Color::White }
        )?;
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
