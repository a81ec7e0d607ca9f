//! Reading files of games, each game by its own variant.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use any_game::game_record::Warning;
use any_game::{
    AnyMainline, AnyReadError, AnyReader, AnyReading, AnyRecord, AnyRules, BadGame, Letters,
};
use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::output;

/// The files of a command that reads games, and how to read them.
#[derive(Debug, clap::Args)]
pub(crate) struct GameFiles {
    /// PGN files or score sheets; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The rules of a game with no Variant tag [default: chess, or progressive for a starred sheet]
    #[arg(short, long, value_name = "STRING")]
    variant: Option<String>,
    /// Read the piece letters of this language
    #[arg(long, value_name = "LANG", value_parser = languages(), ignore_case = true)]
    letters: Option<Letters>,
}

fn languages() -> impl TypedValueParser<Value = Letters> {
    let values = Letters::ALL.iter().map(|it| PossibleValue::new(it.code()).alias(it.name()));
    PossibleValuesParser::new(values).try_map(|code| code.parse())
}

/// As much of a game as a command needs.
pub(crate) trait Game: Sized {
    fn all(
        reader: AnyReader<impl Read>,
    ) -> impl Iterator<Item = Result<(Self, Vec<Warning>), AnyReadError>>;
}

impl Game for AnyRecord {
    fn all(
        reader: AnyReader<impl Read>,
    ) -> impl Iterator<Item = Result<(Self, Vec<Warning>), AnyReadError>> {
        reader.map(|read| read.map(|AnyReading { record, warnings, .. }| (record, warnings)))
    }
}

impl Game for AnyMainline {
    fn all(
        reader: AnyReader<impl Read>,
    ) -> impl Iterator<Item = Result<(Self, Vec<Warning>), AnyReadError>> {
        reader.mainlines().map(|read| {
            let mut line = read?;
            let warnings = std::mem::take(&mut line.warnings);
            Ok((line, warnings))
        })
    }
}

/// What a command does with the games of its files.
pub(crate) trait Visitor {
    type Game: Game;

    /// Takes a game that was read to its end. The warnings have been shown.
    fn game(&mut self, game: Self::Game, warnings: Vec<String>) -> Result<()>;

    /// Takes a game that was not. The error has been shown.
    fn bad_game(&mut self, _game: &BadGame, _error: String) -> Result<()> {
        Ok(())
    }

    /// Writes out what is buffered, so that a message comes after the games before it.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Gives `visitor` every game of every file.
///
/// A bad game or file is reported and passed over, and makes the whole an error at the end.
pub(crate) fn read(args: &GameFiles, visitor: &mut impl Visitor) -> Result<()> {
    let choice = args.variant.as_deref().map(str::parse).transpose()?;
    let (letters, file) = (args.letters, String::new());
    let mut pass = Pass { visitor, choice, letters, file, games: 0, bad_games: 0, bad_files: 0 };
    args.files.iter().try_for_each(|path| pass.file(path))?;
    pass.visitor.flush()?;
    let games = format!("{} of {}", pass.bad_games, counted(pass.games, "game"));
    match (pass.bad_games, pass.bad_files) {
        (0, 0) => Ok(()),
        _ if pass.games + pass.bad_files == 1 => bail!(output::Reported),
        (_, 0) => bail!("{games} could not be read"),
        (0, files) => bail!("{} could not be read", counted(files, "file")),
        (_, files) => bail!("{} and {games} could not be read", counted(files, "file")),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

struct Pass<'v, T> {
    visitor: &'v mut T,
    choice: Option<AnyRules>,
    letters: Option<Letters>,
    /// The name of the file that is being read.
    file: String,
    games: u64,
    bad_games: u64,
    bad_files: u64,
}

impl<T: Visitor> Pass<'_, T> {
    fn file(&mut self, path: &Path) -> Result<()> {
        let is_stdin = path == Path::new("-");
        self.file = if is_stdin { "<stdin>".to_owned() } else { path.display().to_string() };
        let input: Box<dyn Read> = match (!is_stdin).then(|| File::open(path)) {
            None => Box::new(io::stdin().lock()),
            Some(Ok(file)) => Box::new(file),
            Some(Err(error)) => return self.bad_file(error),
        };
        let reader = AnyReader::with_choice(input, self.choice.clone());
        let reader = self.letters.into_iter().fold(reader, AnyReader::with_letters);
        T::Game::all(reader).try_for_each(|reading| match reading {
            Ok((game, warnings)) => self.game(game, &warnings),
            Err(AnyReadError::Game(game)) => self.bad_game(&game),
            Err(error) => self.bad_file(error),
        })
    }

    fn game(&mut self, game: T::Game, warnings: &[Warning]) -> Result<()> {
        let located = |warning| format!("{}:{warning}", self.file);
        let warnings: Vec<_> = warnings.iter().map(located).collect();
        if !warnings.is_empty() {
            self.visitor.flush()?;
            warnings.iter().for_each(output::warning);
        }
        self.games += 1;
        self.visitor.game(game, warnings)
    }

    fn bad_game(&mut self, game: &BadGame) -> Result<()> {
        (self.games, self.bad_games) = (self.games + 1, self.bad_games + 1);
        let rules = game
            .fits
            .as_ref()
            .map(|rules| format!("; the game is legal in {rules}, so try -v {rules}"));
        let hint = rules.or(game.letters.first().map(|code| format!(", so try --letters {code}")));
        let error = format!("{}:{game}{}", self.file, hint.unwrap_or_default());
        self.visitor.flush()?;
        output::error(&error);
        self.visitor.bad_game(game, error)
    }

    fn bad_file(&mut self, error: impl Display) -> Result<()> {
        self.bad_files += 1;
        self.visitor.flush()?;
        output::error(format_args!("{}: {error}", self.file));
        Ok(())
    }
}
