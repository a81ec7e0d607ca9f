//! Why a stream or a game cannot be read, and where.

use std::io;

use board_core::{Letters, MoveError, PositionError, RulesError, Variant, excerpt};

use super::warning::{ShortSeries, Warning};
use super::{Place, Reading};
use crate::{GAME_LIMIT, NESTING_LIMIT, Record};

/// Why a [`Reader`](crate::Reader) cannot give the next game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream failed.
    #[error(transparent)]
    Io(io::Error),
    /// The stream is not in a text encoding that is read.
    #[error(
        "this is not text; unpack it if it is compressed, and if it is UTF-16 save it with a byte order mark"
    )]
    NotText,
    /// The game that starts here is past [`GAME_LIMIT`]. The games after it can still be read.
    #[error("{0}: the game's text is longer than the limit of {mib} MiB", mib = GAME_LIMIT >> 20)]
    TooLong(Place),
}

/// A problem, and its offset in the game's text.
pub(crate) struct Fault<V: Variant> {
    pub offset: usize,
    pub problem: Box<Problem<V>>,
}

impl<V: Variant> Fault<V> {
    #[cold]
    pub(crate) fn new(offset: usize, problem: Problem<V>) -> Self {
        Self { offset, problem: Box::new(problem) }
    }

    #[cold]
    pub(crate) fn not_a_move(offset: usize, word: &str) -> Self {
        Self::new(offset, Problem::Move(MoveError::Syntax { text: excerpt(word) }))
    }
}

/// Why a game's text is no game of `V`. It displays as `3:14: Ke3 is illegal: …`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {problem}{}", languages(.letters))]
pub struct ParseError<V: Variant> {
    place: Place,
    problem: Box<Problem<V>>,
    read: Option<Box<Record<V>>>,
    warnings: Vec<Warning>,
    letters: Vec<Letters>,
}

fn languages(letters: &[Letters]) -> String {
    let names: Vec<_> = letters.iter().map(|letters| letters.name()).collect();
    match &names[..] {
        [] => String::new(),
        [only] => format!("; the game is legal in {only} letters"),
        [others @ .., last] => {
            format!("; the game is legal in {} or {last} letters", others.join(", "))
        }
    }
}

impl<V: Variant> ParseError<V> {
    pub(crate) fn new(place: Place, problem: Box<Problem<V>>) -> Self {
        Self { place, problem, read: None, warnings: Vec::new(), letters: Vec::new() }
    }

    pub(crate) fn with(self, read: Reading<V>, letters: Vec<Letters>) -> Self {
        Self { read: Some(Box::new(read.record)), warnings: read.warnings, letters, ..self }
    }

    /// The warnings of the text before the fault.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// What is wrong, and which letters would put it right: the message without its place.
    pub fn reason(&self) -> String {
        format!("{}{}", self.problem, languages(&self.letters))
    }

    /// The languages in whose letters the game is legal, for [`GameText::with_letters`].
    ///
    /// [`GameText::with_letters`]: crate::GameText::with_letters
    pub fn letters(&self) -> &[Letters] {
        &self.letters
    }

    /// Where the text that is at fault starts.
    pub fn place(&self) -> Place {
        self.place
    }

    /// What is wrong.
    pub fn problem(&self) -> &Problem<V> {
        &self.problem
    }

    /// The game up to the fault, unless its rules or its start are what is wrong.
    pub fn read_so_far(&self) -> Option<&Record<V>> {
        self.read.as_deref()
    }

    /// The same game, to keep or change.
    pub fn into_read_so_far(self) -> Option<Record<V>> {
        self.read.map(|record| *record)
    }
}

/// What is wrong with a game's text. Text that is quoted is shortened, and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem<V: Variant> {
    /// The text has neither a tag nor a move.
    #[error("no game found: there is neither a tag nor a move")]
    NoGame,
    /// After the tags comes text that holds no move.
    #[error("the game has no moves, but has the text \"{0}\"")]
    NoMoves(String),
    /// The `Variant` tag names no rules of this game.
    #[error(transparent)]
    Variant(RulesError),
    /// The `FEN` tag is no position.
    #[error("the FEN tag is refused: {0}")]
    Fen(PositionError<V>),
    /// A tag is not closed on its line.
    #[error("{0} is not a whole tag, which reads [Name \"value\"]")]
    BrokenTag(String),
    /// There are two `Variant` tags or two `FEN` tags, and they differ.
    #[error("{0} contradicts another tag")]
    ConflictingTag(String),
    /// A `Variant` or `FEN` tag comes after the moves that it would decide.
    #[error("{0} must come before the moves")]
    LateTag(String),
    /// A word where a move is due is not a legal move.
    #[error(transparent)]
    Move(MoveError<V>),
    /// A series stops early with no check, so that a later move falls to the wrong player.
    #[error(transparent)]
    ShortSeries(ShortSeries),
    /// A move is illegal, and comes after a whole series with no new number.
    #[error("series {series} is too long: it has ended, and as the next player's move {error}")]
    LongSeries {
        /// The series' number.
        series: u32,
        /// Why the next player cannot make the move.
        error: MoveError<V>,
    },
    /// A move number is past the limit.
    #[error("the move number {0} is past the limit of 1,000,000,000")]
    MoveNumber(String),
    /// A comment has no end.
    #[error("the comment that \"{{\" opens is not closed")]
    OpenComment,
    /// A variation has no end.
    #[error("the variation that \"(\" opens is not closed")]
    OpenVariation,
    /// A parenthesis closes nothing.
    #[error("\")\" closes no variation")]
    StrayParenthesis,
    /// A variation comes before the first move of its line.
    #[error("the variation that \"(\" opens follows no move that it could replace")]
    EarlyVariation,
    /// Variations nest past [`NESTING_LIMIT`].
    #[error("variations nest deeper than the limit of {NESTING_LIMIT}")]
    TooDeep,
    /// The main line has a null move.
    #[error("{0} is a null move, which only a variation may have")]
    NullMove(String),
}
