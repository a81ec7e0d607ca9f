//! Reading files of games, each game by its own variant.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use game_record::{GameText, Problem, ReadError, Reader, Record};

use crate::games::{AnyRules, Playable, with_game};
use crate::output;

/// What a command does with the games of its files.
pub(crate) trait Visitor {
    /// Takes a game that was read to its end. The warnings have been shown.
    fn game<V: Playable>(&mut self, record: Record<V>, warnings: Vec<String>) -> Result<()>;

    /// Takes a game that was not. The error has been shown.
    fn bad_game(&mut self, _game: BadGame) -> Result<()> {
        Ok(())
    }

    /// Writes out what is buffered, so that a message comes after the games before it.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

pub(crate) struct BadGame {
    pub variant: String,
    /// The plies before the fault, and the position after them.
    pub reached: Option<(usize, String)>,
    pub error: String,
}

/// Gives `visitor` every game of every file. Games with no `Variant` tag are played by `untagged`.
///
/// A bad game or file is reported and passed over, and makes the whole an error at the end.
pub(crate) fn read(
    files: &[PathBuf],
    untagged: AnyRules,
    visitor: &mut impl Visitor,
) -> Result<()> {
    let mut pass =
        Pass { visitor, untagged, file: String::new(), games: 0, bad_games: 0, bad_files: 0 };
    files.iter().try_for_each(|path| pass.file(path))?;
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
    untagged: AnyRules,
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
        Reader::new(input).try_for_each(|text| match text {
            Ok(text) => self.text(&text),
            Err(error @ ReadError::TooLong(_)) => self.bad_game(self.untagged, None, error),
            Err(error) => self.bad_file(error),
        })
    }

    fn text(&mut self, text: &GameText) -> Result<()> {
        match text.variant().map_or(Ok(self.untagged), str::parse) {
            Ok(any) => with_game!(any, V, rules => self.game::<V>(text, rules)),
            Err(error) => {
                let name = board_core::excerpt(text.variant().unwrap_or_default());
                self.bad_game(name, None, format_args!("{}: {error}", text.variant_place()))
            }
        }
    }

    fn game<V: Playable>(&mut self, text: &GameText, rules: V::Rules) -> Result<()> {
        let error = match text.parse::<V>(rules) {
            Ok(reading) => {
                let located = |warning| format!("{}:{warning}", self.file);
                let warnings: Vec<_> = reading.warnings().iter().map(located).collect();
                if !warnings.is_empty() {
                    self.visitor.flush()?;
                    warnings.iter().for_each(output::warning);
                }
                self.games += 1;
                return self.visitor.game(reading.into_record(), warnings);
            }
            Err(error) if *error.problem() == Problem::NoGame => {
                return self.bad_file(error.problem());
            }
            Err(error) => error,
        };
        let reached = error.read_so_far().map(|record| (record.plies(), record.end().fen()));
        let is_of_rules = matches!(error.problem(), Problem::Move(_) | Problem::Fen(_));
        match (is_of_rules && text.variant().is_none()).then(|| rules_that_fit(text)).flatten() {
            Some(name) => {
                let hint = format!("{error}; the game is legal in {name}, so try -v {name}");
                self.bad_game(rules, reached, hint)
            }
            None => self.bad_game(rules, reached, error),
        }
    }

    /// `error` starts with its line and column.
    fn bad_game(
        &mut self,
        variant: impl Display,
        reached: Option<(usize, String)>,
        error: impl Display,
    ) -> Result<()> {
        (self.games, self.bad_games) = (self.games + 1, self.bad_games + 1);
        let error = format!("{}:{error}", self.file);
        self.visitor.flush()?;
        output::error(&error);
        self.visitor.bad_game(BadGame { variant: variant.to_string(), reached, error })
    }

    fn bad_file(&mut self, error: impl Display) -> Result<()> {
        self.bad_files += 1;
        self.visitor.flush()?;
        output::error(format_args!("{}: {error}", self.file));
        Ok(())
    }
}

/// The first named rule set in which an untagged game is legal. Each game's default comes first.
pub(crate) fn rules_that_fit(text: &GameText) -> Option<&'static str> {
    let defaults = AnyRules::GAMES.into_iter().flat_map(|game| game.names().iter().take(1));
    let others = AnyRules::GAMES.into_iter().flat_map(|game| game.names().iter().skip(1));
    let fits = |any| with_game!(any, V, rules => text.parse::<V>(rules).is_ok());
    defaults.chain(others).map(|term| term.name()).find(|name| name.parse().is_ok_and(fits))
}
