//! What a package tells its user of each game that it reads.

use std::io::Read;

use game_record::{Place, Warning};
use serde::Serialize;

use crate::{AnyReadError, AnyReader, AnyRecord, BadGame};

/// What is said of a place in a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Note {
    /// The line, counted from 1.
    pub line: u64,
    /// The column, counted from 1.
    pub column: u64,
    /// What is doubtful or wrong there.
    pub message: String,
}

impl Note {
    fn new(place: Place, message: String) -> Self {
        Self { line: place.line(), column: place.column(), message }
    }
}

/// All that was read of a game, its warnings, and its error if it has one.
pub type NotedRecord = (Option<AnyRecord>, Vec<Note>, Option<Note>);

impl<R: Read> AnyReader<R> {
    /// The next game, good or bad. An error names the `variant` or the `letters` that would mend
    /// it, as `spell` writes an argument and its value.
    ///
    /// # Errors
    ///
    /// If the stream fails, or the text holds no game.
    pub fn next_noted(
        &mut self,
        spell: fn(&str, String) -> String,
    ) -> Result<Option<NotedRecord>, AnyReadError> {
        let note = |it: &Warning| Note::new(it.place(), it.doubt().to_string());
        let BadGame { place, mut problem, read_so_far, fits, letters, .. } = match self.next() {
            None => return Ok(None),
            Some(Ok(it)) => {
                return Ok(Some((Some(it.record), it.warnings.iter().map(note).collect(), None)));
            }
            Some(Err(AnyReadError::Game(bad))) => *bad,
            Some(Err(error)) => return Err(error),
        };
        let variant = fits.map(|rules| spell("variant", rules.name()));
        if let Some(advice) = variant.or(letters.first().map(|it| spell("letters", it.to_string())))
        {
            problem += &format!("; the game is legal with {advice}");
        }
        Ok(Some((read_so_far, Vec::new(), Some(Note::new(place, problem)))))
    }
}
