//! The answers to the browser board's questions, whether a server or a worker gives them.
//!
//! Nothing is kept between two questions: each names a game's start and moves, and the page holds
//! no rules. The page's `js/protocol.js` has its half of the types.
//!
//! ```
//! use any_game::engine::Stop;
//! use any_game::page::Call;
//!
//! let question = br#"{"variant": "oz-septimal", "typed": "Ne3"}"#;
//! let answer = Call::Position.answer(question, &Stop::new())?;
//! assert!(answer.contains(r#""side":"black""#));
//! # Ok::<(), any_game::page::Refusal>(())
//! ```

mod catalogue;
mod line;
mod link;
mod records;
mod search;

use engine::Stop;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most that a question may hold, in bytes.
pub const REQUEST_LIMIT: usize = 16 << 20;

/// What the page asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call {
    /// The rule sets, armies and Roads.
    Catalogue,
    /// The [view](crate::View) after a line of moves.
    Position,
    /// The engine's line and score.
    Think,
    /// A mate in the series.
    Solve,
    /// The games of a text as [trees](crate::Tree).
    Read {
        /// The rules for a text that names none, or `auto` if the user has chosen none.
        variant: String,
        /// How many games to pass over first.
        skip: usize,
        /// The most games to answer with.
        count: usize,
    },
    /// A tree as PGN.
    Pgn,
    /// A game as the fragment of a link.
    Link,
    /// The game in a link.
    Follow,
}

/// Why a question has no answer. It displays as a reason for a person to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl Call {
    /// Whether the answer takes a search, and so should hold up no other.
    pub fn is_search(&self) -> bool {
        matches!(self, Self::Think | Self::Solve)
    }

    /// Answers a question. Both are JSON, but for the text that is read and the PGN that is written.
    ///
    /// # Errors
    ///
    /// If the question is malformed or past a limit, or the rules refuse it.
    pub fn answer(&self, question: &[u8], stop: &Stop) -> Result<String, Refusal> {
        if question.len() > REQUEST_LIMIT {
            return Err(Refusal::too_large());
        }
        match self {
            Self::Catalogue => json(&catalogue::catalogue()),
            Self::Position => json(&line::view(&parse(question)?)?),
            Self::Think => json(&search::think(&parse(question)?, stop)?),
            Self::Solve => json(&search::solve(&parse(question)?, stop)?),
            Self::Read { variant, skip, count } => {
                let choice = (variant != "auto").then(|| variant.parse()).transpose();
                json(&records::read(choice.map_err(refusal)?, question, *skip, *count, stop)?)
            }
            Self::Pgn => records::pgn(&parse(question)?),
            Self::Link => json(&link::write(&parse(question)?)?),
            Self::Follow => json(&link::read(&parse::<String>(question)?)?),
        }
    }
}

fn parse<Q: DeserializeOwned>(question: &[u8]) -> Result<Q, Refusal> {
    let malformed = |error| refusal(format_args!("the request is malformed: {error}"));
    serde_json::from_slice(question).map_err(malformed)
}

fn json(answer: &impl Serialize) -> Result<String, Refusal> {
    serde_json::to_string(answer).map_err(refusal)
}

fn refusal(reason: impl std::fmt::Display) -> Refusal {
    Refusal(reason.to_string())
}

impl Refusal {
    /// The refusal of a question that is past [`REQUEST_LIMIT`].
    pub fn too_large() -> Self {
        refusal(format_args!("a request may hold at most {} MiB", REQUEST_LIMIT >> 20))
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
