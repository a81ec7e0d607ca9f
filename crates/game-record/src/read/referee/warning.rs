//! What is doubtful in a game that can still be read.

use std::mem::discriminant;

use board_core::Outcome;

use super::Place;
use crate::GameResult;

/// Something doubtful, and where it is. It displays as `3:14: Nxf3 captures nothing`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {doubt}")]
pub struct Warning {
    place: Place,
    doubt: Doubt,
}

impl Warning {
    /// Where the doubtful text starts.
    pub fn place(&self) -> Place {
        self.place
    }

    /// What is doubtful.
    pub fn doubt(&self) -> &Doubt {
        &self.doubt
    }
}

/// What is doubtful. Each `text` is quoted from the record, shortened and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Doubt {
    /// A move number is wrong. Those that count on from it are not reported.
    #[error("the move number is {written}, but this is move {expected}")]
    MoveNumber { written: u64, expected: u32 },
    /// The next series' number comes before this one is over.
    #[error(transparent)]
    ShortSeries(ShortSeries),
    /// A star marks a move that the White player chose.
    #[error("{text} has the Black player's star, but {} is the White player's", turn(*.series))]
    Star { text: String, series: Option<u32> },
    /// A move has a capture mark, and captures nothing.
    #[error("{text} is written as a capture, but captures nothing")]
    NoCapture { text: String },
    /// A move has a check sign, and gives no check.
    #[error("{text} is written as a check, but gives none")]
    NoCheck { text: String },
    /// A move has a mate sign, and does not mate.
    #[error("{text} is written as mate, but is not mate")]
    NoMate { text: String },
    /// The board contradicts the record's result.
    #[error("the record gives {written}, but on the board {}", verdict(*.outcome))]
    Result { written: GameResult, outcome: Outcome },
    /// The record gives two results.
    #[error("the record gives both {first} and {second}; {second} is taken")]
    TwoResults { first: GameResult, second: GameResult },
    /// A `Result` tag holds something else.
    #[error("\"{text}\" is not a result, and is kept as a comment")]
    NoResult { text: String },
    /// The game goes on after a rule has drawn it.
    #[error("{text} comes after the game was {outcome}")]
    AfterDraw { text: String, outcome: Outcome },
    /// What may be a move of the game stands in a remark, or after the end.
    #[error("\"{text}\" is kept as a comment, and not played")]
    NotPlayed { text: String },
    /// A comment holds the start of another, so it may have swallowed moves.
    #[error("the comment holds a second \"{{\"; is a \"}}\" missing?")]
    NestedComment,
    /// The game has more warnings than are listed.
    #[error("{count} more warnings, from here on, are not listed")]
    More { count: usize },
    /// Moves that are played stand in prose, where they may be analysis.
    #[error("\"{text}\" is read as play, but may be part of a remark")]
    Played { text: String },
    /// The game's only result ends a line of prose.
    #[error("{result} is read as the result, but may be part of a remark")]
    ResultInRemark { result: GameResult },
    /// A resignation stands in a sentence that may be about something else.
    #[error("\"{text}\" is kept as a comment, and not read as the result")]
    NotResigned { text: String },
    /// A tag of the roster comes again with another value, as if two games had run together.
    #[error("{text} differs from an earlier tag, and is kept as a comment")]
    RepeatedTag { text: String },
}

/// A series that has fewer moves than it must.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("series {series} is too short: it lacks {missing} of its moves, and gives no check")]
#[non_exhaustive]
pub struct ShortSeries {
    /// Its number.
    pub series: u32,
    /// How many more moves it needs.
    pub missing: u32,
}

fn turn(series: Option<u32>) -> String {
    series.map_or("the move".into(), |number| format!("series {number}"))
}

fn verdict(outcome: Outcome) -> String {
    let subject = if outcome.winner().is_some() { "" } else { "the game is " };
    format!("{subject}{outcome} ({})", outcome.result())
}

/// The warnings of one game, by their offsets in its text.
#[derive(Default)]
pub(crate) struct Doubts {
    listed: Vec<(usize, Doubt)>,
    /// The offset of the first that is not listed, and how many are not.
    unlisted: Option<(usize, usize)>,
}

impl Doubts {
    const MOST_LISTED: usize = 100;

    #[cold]
    pub(crate) fn add(&mut self, offset: usize, doubt: Doubt) {
        if self.listed.len() < Self::MOST_LISTED {
            self.listed.push((offset, doubt));
        } else {
            self.unlisted.get_or_insert((offset, 0)).1 += 1;
        }
    }

    /// The warnings in the order of `text`, which starts at `start`.
    pub(crate) fn placed(mut self, text: &str, start: Place) -> Vec<Warning> {
        self.listed.extend(self.unlisted.map(|(offset, count)| (offset, Doubt::More { count })));
        self.listed.sort_by_key(|&(offset, _)| offset);
        self.listed.dedup_by(|a, b| a.0 == b.0 && discriminant(&a.1) == discriminant(&b.1));
        let (mut reached, mut place) = (0, start);
        let placed = self.listed.into_iter().map(|(offset, doubt)| {
            (reached, place) = (offset, place.after(&text[reached..offset]));
            Warning { place, doubt }
        });
        placed.collect()
    }
}
