//! Reading files of games, each game by its own variant.

use std::io::Read;

use board_core::excerpt;
use game_record::{GameText, Place, Problem, ReadError, Reader, Warning};

use crate::{AnyRecord, AnyRules, Family};

/// Reads PGN and score sheets as a stream of games, each by its `Variant` tag.
///
/// It goes on after [`AnyReadError::Game`], and stops after a failure of the stream.
#[derive(Debug)]
pub struct AnyReader<R> {
    texts: Reader<R>,
    untagged: AnyRules,
}

/// A record, and what was doubtful in its text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnyReading {
    /// The game.
    pub record: AnyRecord,
    /// The warnings, in the order of the text.
    pub warnings: Vec<Warning>,
}

/// Why the next game cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnyReadError {
    /// The stream failed, or is not text.
    #[error(transparent)]
    Stream(ReadError),
    /// The text holds no game.
    #[error("{0}")]
    NoGame(String),
    /// This game has a fault.
    #[error(transparent)]
    Game(Box<BadGame>),
}

/// A game that could not be read to its end. It displays as `3:14: Ke3 is illegal: …`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {problem}")]
#[non_exhaustive]
pub struct BadGame {
    /// Where the text that is at fault starts.
    pub place: Place,
    /// What is wrong.
    pub problem: String,
    /// The rules that it was read by, or the start of a `Variant` tag that names none.
    pub variant: String,
    /// The game up to the fault, unless its rules or its start are what is wrong.
    pub read_so_far: Option<AnyRecord>,
    /// Other rules that it is legal in, if it does not name its own.
    pub fits: Option<AnyRules>,
}

impl<R: Read> AnyReader<R> {
    /// A reader of `input`. A game that names no variant is read by the `untagged` rules.
    pub fn new(input: R, untagged: AnyRules) -> Self {
        Self { texts: Reader::new(input), untagged }
    }
}

impl<R: Read> Iterator for AnyReader<R> {
    type Item = Result<AnyReading, AnyReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.texts.next()? {
            Ok(text) => AnyReading::parse(&text, self.untagged),
            Err(error @ ReadError::TooLong(place)) => {
                let problem = error.to_string().replacen(&format!("{place}: "), "", 1);
                Err(BadGame::new(place, problem, self.untagged.to_string()).into())
            }
            Err(error) => Err(AnyReadError::Stream(error)),
        })
    }
}

impl AnyReading {
    /// Reads one game's text by its `Variant` tag, or else by the `untagged` rules.
    ///
    /// # Errors
    ///
    /// If the text holds no game, or one with a fault.
    pub fn parse(text: &GameText, untagged: AnyRules) -> Result<Self, AnyReadError> {
        let rules = text.variant().map_or(Ok(untagged), str::parse).map_err(|error| {
            let name = excerpt(text.variant().unwrap_or_default());
            BadGame::new(text.variant_place(), error.to_string(), name)
        })?;
        with!(rules.0, V, own => match text.parse::<V>(own) {
            Ok(reading) => {
                let warnings = reading.warnings().to_vec();
                Ok(Self { record: reading.into_record().into(), warnings })
            }
            Err(error) if *error.problem() == Problem::NoGame => {
                Err(AnyReadError::NoGame(error.problem().to_string()))
            }
            Err(error) => {
                let is_of_rules = matches!(error.problem(), Problem::Move(_) | Problem::Fen(_));
                let may_fit_others = is_of_rules && text.variant().is_none();
                Err(AnyReadError::from(BadGame {
                    read_so_far: error.read_so_far().cloned().map(AnyRecord::from),
                    fits: may_fit_others.then(|| rules_that_fit(text)).flatten(),
                    ..BadGame::new(error.place(), error.problem().to_string(), rules.to_string())
                }))
            }
        })
    }
}

impl BadGame {
    fn new(place: Place, problem: String, variant: String) -> Self {
        Self { place, problem, variant, read_so_far: None, fits: None }
    }
}

impl From<BadGame> for AnyReadError {
    fn from(game: BadGame) -> Self {
        Self::Game(Box::new(game))
    }
}

/// The first named rule set in which an untagged game is legal. Each game's default comes first.
fn rules_that_fit(text: &GameText) -> Option<AnyRules> {
    let others = AnyRules::named().filter(|&rules| rules != rules.family().default_rules());
    let mut all = Family::all().map(Family::default_rules).chain(others);
    all.find(|rules| with!(rules.0, V, rules => text.parse::<V>(rules).is_ok()))
}
