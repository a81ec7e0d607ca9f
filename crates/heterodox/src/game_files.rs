//! Reading files of games, each game by its own variant.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use any_game::game_record::Warning;
use any_game::{AnyReadError, AnyReader, AnyReading, AnyRecord, AnyText, BadGame, Letters};
use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::output;
use crate::variant_args::VariantArgs;

/// The files of a command that reads games, and how to read them.
#[derive(Debug, clap::Args)]
#[command(mut_arg("variant", |variant| variant.help(
    "The rules of a game with no Variant tag [default: chess, or progressive for a starred sheet]"
)))]
pub(crate) struct GameFiles {
    /// PGN files or score sheets; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) variant: VariantArgs,
    #[command(flatten)]
    letters: LettersArg,
}

impl GameFiles {
    /// Whether none is named, where a command allows that.
    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct LettersArg {
    /// Read the piece letters of this language
    #[arg(long, value_name = "LANG", value_parser = languages(), ignore_case = true)]
    pub(crate) letters: Option<Letters>,
}

fn languages() -> impl TypedValueParser<Value = Letters> {
    let values = Letters::ALL.iter().map(|it| PossibleValue::new(it.code()).alias(it.name()));
    PossibleValuesParser::new(values).try_map(|code| code.parse())
}

/// A game of a file. Its warnings or its error have been shown.
pub(crate) enum Game<'a, G> {
    /// It was read to its end, with these warnings.
    Whole(G, Vec<String>),
    /// It was not, for this error.
    Bad(&'a BadGame, String),
}

type Input = AnyReader<Box<dyn Read>>;
pub(crate) type Reading<G> = Result<(G, Vec<Warning>), AnyReadError>;

/// Each game as a whole record.
pub(crate) fn records(input: Input) -> impl Iterator<Item = Reading<AnyRecord>> {
    input.map(|read| read.map(|AnyReading { record, warnings, .. }| (record, warnings)))
}

/// Each game as `parse` reads it, in order. With a pool, its threads parse a stretch of the file while
/// this one cuts the next stretch into games.
pub(crate) fn in_order<G: Send>(
    input: Input,
    pool: Option<&ThreadPool>,
    parse: &(impl Fn(&AnyText) -> Reading<G> + Sync),
) -> impl Iterator<Item = Reading<G>> {
    /// The bytes of a stretch. What its games are read as should stay in the cache.
    const STRETCH: usize = 256 << 10;
    let (mut texts, most) = (input.texts().fuse(), if pool.is_some() { STRETCH } else { 1 });
    let mut cut = move || {
        let (mut stretch, mut bytes) = (Vec::new(), 0);
        while bytes < most
            && let Some(text) = texts.next()
        {
            bytes += text.as_ref().map_or(most, |text| text.as_str().len().max(1));
            stretch.push(text);
        }
        stretch
    };
    let (parse, mut next) = (move |text: Result<AnyText, _>| parse(&text?), None);
    let stretches = std::iter::from_fn(move || {
        let (stretch, mut games) = (next.take().unwrap_or_else(&mut cut), Vec::new());
        match pool {
            Some(pool) => pool.in_place_scope(|scope| {
                scope.spawn(|_| games = stretch.into_par_iter().map(parse).collect());
                next = Some(cut());
            }),
            None => games.extend(stretch.into_iter().map(parse)),
        }
        (!games.is_empty()).then_some(games)
    });
    stretches.flatten()
}

/// Gives `visit` every game of every file with its number, as `parse` reads it. `out` is flushed
/// before each message, so that a message comes after the games before it.
///
/// A bad game or file is reported and passed over, and makes the whole an error at the end.
pub(crate) fn read<G, I: Iterator<Item = Reading<G>>, W: Write>(
    args: &GameFiles,
    parse: impl Fn(Input) -> I,
    mut out: W,
    mut visit: impl FnMut(&mut W, u64, Game<'_, G>) -> io::Result<()>,
) -> Result<()> {
    args.variant.choice()?;
    let (mut games, mut bad_games, mut bad_files) = (0, 0, 0);
    for path in &args.files {
        let file = name_of(path);
        let mut bad_file = |out: &mut W, error: String| {
            bad_files += 1;
            out.flush().map(|()| output::error(error))
        };
        let input = match open(path) {
            Ok(input) => input,
            Err(error) => {
                bad_file(&mut out, format!("{file}: {error}"))?;
                continue;
            }
        };
        for reading in parse(reader(input, &args.variant, &args.letters)?) {
            match reading {
                Ok((game, warnings)) => {
                    games += 1;
                    let warnings = Vec::from_iter(warnings.iter().map(|it| format!("{file}:{it}")));
                    if !warnings.is_empty() {
                        out.flush()?;
                        warnings.iter().for_each(output::warning);
                    }
                    visit(&mut out, games, Game::Whole(game, warnings))?;
                }
                Err(ref error @ AnyReadError::Game(ref game)) => {
                    (games, bad_games) = (games + 1, bad_games + 1);
                    let error = explain(&file, error);
                    out.flush()?;
                    output::error(&error);
                    visit(&mut out, games, Game::Bad(game, error))?;
                }
                Err(error) => bad_file(&mut out, explain(&file, &error))?,
            }
        }
    }
    out.flush()?;
    let share = format!("{bad_games} of {}", counted(games, "game"));
    match (bad_games, bad_files) {
        (0, 0) => Ok(()),
        _ if games + bad_files == 1 => bail!(output::Reported),
        (_, 0) => bail!("{share} could not be read"),
        (0, files) => bail!("{} could not be read", counted(files, "file")),
        (_, files) => bail!("{} and {share} could not be read", counted(files, "file")),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What messages call a file.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path)?)
    })
}

pub(crate) fn reader(
    input: Box<dyn Read>,
    variant: &VariantArgs,
    letters: &LettersArg,
) -> Result<Input> {
    let reader = AnyReader::with_choice(input, variant.choice()?);
    let reader = reader.with_definitions(variant.file()?.definitions.clone());
    Ok(letters.letters.into_iter().fold(reader, AnyReader::with_letters))
}

/// An error with its place, and with the flag that would let the game be read if there is one.
pub(crate) fn explain(file: &str, error: &AnyReadError) -> String {
    let AnyReadError::Game(game) = error else { return format!("{file}: {error}") };
    match (&game.fits, game.letters.first()) {
        (Some(rules), _) => {
            format!("{file}:{game}; the game is legal in {rules}, so try -v {rules}")
        }
        (_, Some(code)) => format!("{file}:{game}, so try --letters {code}"),
        _ => format!("{file}:{game}"),
    }
}
