//! Reading files of games, each game by its own variant.

use std::io::Read;
use std::iter::from_fn;

use board_core::{Letters, Variant, excerpt};
use game_record::{GameResult, GameText, ParseError, Place, Problem, ReadError, Reader, Warning};

use super::evidence;
use crate::{AnyPosition, AnyRecord, AnyRules, Definitions};

/// Reads PGN and score sheets as a stream of games, each by its `Variant` tag.
///
/// It goes on after [`AnyReadError::Game`], and stops after a failure of the stream.
#[derive(Debug)]
pub struct AnyReader<R> {
    texts: Reader<R>,
    choice: Option<AnyRules>,
    definitions: Definitions,
    letters: Option<Letters>,
}

/// One game's text, and the rules that it is read by if it names none.
#[derive(Clone, Debug)]
pub struct AnyText {
    text: GameText,
    choice: Option<AnyRules>,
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

/// Where a game leads, read without a record. All of its text is checked even so.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnyMainline {
    /// The length of the main line.
    pub plies: usize,
    /// The position at its end.
    pub end: AnyPosition,
    /// What the board says if the game is over, and else what the record says.
    pub result: GameResult,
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
    /// The name of the rules that it was read by, or the start of a `Variant` tag that names none.
    pub variant: String,
    /// The game up to the fault, unless its rules or its start are what is wrong.
    pub read_so_far: Option<AnyRecord>,
    /// Other rules that it is legal in, if it names none and one misprint would not explain it.
    pub fits: Option<AnyRules>,
    /// The languages in whose letters it is legal.
    pub letters: Vec<Letters>,
}

impl<R: Read> AnyReader<R> {
    /// A reader of `input`. A game that names no variant is read by the `untagged` rules.
    pub fn new(input: R, untagged: AnyRules) -> Self {
        Self::with_choice(input, Some(untagged))
    }

    /// A reader for a user who may have chosen no rules. A game that names no variant is then
    /// orthodox chess, unless it is a starred sheet: see [`AnyRules::of_text`].
    pub fn with_choice(input: R, choice: Option<AnyRules>) -> Self {
        Self {
            texts: Reader::new(input),
            choice,
            definitions: Definitions::default(),
            letters: None,
        }
    }

    /// The same reader, for moves in another language's letters.
    #[must_use]
    pub fn with_letters(self, letters: Letters) -> Self {
        Self { letters: Some(letters), ..self }
    }

    /// The same reader, for games whose `Variant` tag may name one of these definitions.
    #[must_use]
    pub fn with_definitions(self, definitions: Definitions) -> Self {
        Self { definitions, ..self }
    }

    /// The games' texts, of which no move has been read yet. They can be read on other threads.
    pub fn texts(mut self) -> impl Iterator<Item = Result<AnyText, AnyReadError>> {
        from_fn(move || self.next_text())
    }

    /// The next game's tags, as names and values. None of its moves is read.
    pub fn next_tags(&mut self) -> Option<Result<Vec<(String, String)>, AnyReadError>> {
        let tags =
            |text: GameText| text.tags().map(|(name, value)| (name.into(), value.into())).collect();
        Some(self.text()?.map(tags))
    }

    fn next_text(&mut self) -> Option<Result<AnyText, AnyReadError>> {
        Some(self.text()?.and_then(|text| Ok(AnyText { choice: self.choice_for(&text)?, text })))
    }

    /// The definition that a game's tag names, or else the user's choice.
    fn choice_for(&self, text: &GameText) -> Result<Option<AnyRules>, AnyReadError> {
        match text.variant().and_then(|name| self.definitions.get(name)) {
            Some(Err(error)) => Err(bad_tag(text, format!("its definition is refused at {error}"))),
            Some(Ok(rules)) => Ok(Some(rules)),
            None => Ok(self.choice.clone()),
        }
    }

    fn text(&mut self) -> Option<Result<GameText, AnyReadError>> {
        Some(match self.texts.next()? {
            Ok(text) => Ok(self.letters.into_iter().fold(text, GameText::with_letters)),
            Err(error @ ReadError::TooLong(place)) => {
                let problem = error.to_string().replacen(&format!("{place}: "), "", 1);
                let rules = self.choice.clone().unwrap_or_else(AnyRules::chess);
                Err(BadGame::new(place, problem, rules.name()).into())
            }
            Err(error) => Err(AnyReadError::Stream(error)),
        })
    }
}

impl<R: Read> Iterator for AnyReader<R> {
    type Item = Result<AnyReading, AnyReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_text()?.and_then(|text| text.reading()))
    }
}

impl AnyReading {
    /// Reads one game's text by [its rules](AnyRules::of_text), given the user's `choice` of them.
    ///
    /// # Errors
    ///
    /// If the text holds no game, or one with a fault.
    pub fn parse(
        text: &GameText,
        choice: impl Into<Option<AnyRules>>,
    ) -> Result<Self, AnyReadError> {
        let rules = rules_of(text, choice.into().as_ref())?;
        with_game!(rules, V, own => {
            let reading = text.parse::<V>(own).map_err(|error| failure(text, &rules, error))?;
            let warnings = reading.warnings().to_vec();
            Ok(Self { record: reading.into_record().into(), warnings })
        })
    }
}

impl AnyText {
    /// The text itself.
    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// Reads all of it.
    ///
    /// # Errors
    ///
    /// If it holds no game, or one with a fault.
    pub fn reading(&self) -> Result<AnyReading, AnyReadError> {
        AnyReading::parse(&self.text, self.choice.clone())
    }

    /// Reads where it leads, several times as fast.
    ///
    /// # Errors
    ///
    /// The same as [`reading`](Self::reading).
    pub fn mainline(&self) -> Result<AnyMainline, AnyReadError> {
        let (text, rules) = (&self.text, rules_of(&self.text, self.choice.as_ref())?);
        with_game!(rules, V, own => {
            let line = text.mainline::<V>(own).map_err(|error| failure(text, &rules, error))?;
            let (plies, warnings) = (line.moves().len(), line.warnings().to_vec());
            Ok(AnyMainline { plies, end: line.end().to_owned().into(), result: line.result(), warnings })
        })
    }
}

fn rules_of(text: &GameText, choice: Option<&AnyRules>) -> Result<AnyRules, AnyReadError> {
    AnyRules::of_text(text, choice).map_err(|error| bad_tag(text, error.to_string()))
}

fn bad_tag(text: &GameText, problem: String) -> AnyReadError {
    BadGame::new(text.variant_place(), problem, excerpt(text.variant().unwrap_or_default())).into()
}

fn failure<V: Variant + Into<AnyPosition>>(
    text: &GameText,
    rules: &AnyRules,
    error: ParseError<V>,
) -> AnyReadError {
    if *error.problem() == Problem::NoGame {
        return AnyReadError::NoGame(error.reason());
    }
    let (mut fits, letters) = (evidence::other_rules(text, &error), error.letters().to_vec());
    let mut game = BadGame::new(error.place(), error.reason(), rules.name());
    // No choice of rules would overrule the tag.
    if let Some(other) = fits.take_if(|_| text.variant().is_some()) {
        game.problem += &format!("; the game is legal in {other}, so make that its Variant tag");
    }
    BadGame { read_so_far: error.into_read_so_far().map(AnyRecord::from), fits, letters, ..game }
        .into()
}

impl BadGame {
    fn new(place: Place, problem: String, variant: String) -> Self {
        Self { place, problem, variant, read_so_far: None, fits: None, letters: Vec::new() }
    }
}

impl From<BadGame> for AnyReadError {
    fn from(game: BadGame) -> Self {
        Self::Game(Box::new(game))
    }
}
