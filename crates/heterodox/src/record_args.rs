//! The flags that choose a position, which may be the end of a record's game.

use std::path::PathBuf;

use any_game::{AnyGame, AnyRecord};
use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::game_files::{self, LettersArg};
use crate::output;
use crate::position_args::PositionArgs;

#[derive(Debug, clap::Args)]
pub(crate) struct RecordArgs {
    #[command(flatten)]
    pub(crate) position: PositionArgs,
    /// Start from the end of the game in this PGN file or score sheet; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "road"])]
    pgn: Option<PathBuf>,
    /// Which of its games, if it has several
    #[arg(long, value_name = "N", requires = "pgn", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    #[command(flatten)]
    letters: LettersArg,
}

impl RecordArgs {
    /// The game that the flags name, after their moves.
    pub(crate) fn game(&self) -> Result<AnyGame> {
        let start = match self.record()? {
            Some(record) => played(&record)?,
            None => self.position.start(self.position.rules()?)?.into(),
        };
        self.position.played_on(start, self.letters.letters)
    }

    fn record(&self) -> Result<Option<AnyRecord>> {
        let Some(path) = &self.pgn else { return Ok(None) };
        let (file, variant) = (game_files::name_of(path), &self.position.variant);
        let input = game_files::open(path).with_context(|| file.clone())?;
        let mut games = game_files::reader(input, variant, &self.letters)?;
        let number = self.game.unwrap_or(1);
        let reading = match games.nth(number as usize - 1) {
            None => bail!("{file}: it has no game {number}"),
            Some(reading) => {
                reading.map_err(|error| anyhow!(game_files::explain(&file, &error)))?
            }
        };
        ensure!(
            self.game.is_some() || games.next().is_none(),
            "{file}: it has several games; choose one with --game"
        );
        reading
            .warnings
            .iter()
            .for_each(|warning| output::warning(format_args!("{file}:{warning}")));
        Ok(Some(reading.record))
    }
}

/// The main line alone, since a position that was resigned can still be shown and searched.
fn played(record: &AnyRecord) -> Result<AnyGame> {
    let mut game = AnyGame::from(record.start());
    record.mainline().try_for_each(|mv| game.play_on(&mv.uci()).map(drop))?;
    Ok(game)
}
