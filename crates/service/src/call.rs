//! The browser board's questions, whether a server or a worker answers them.

use any_game::engine::Stop;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::refusal::{REQUEST_LIMIT, Refusal, refusal};
use crate::{catalogue, definition, draft, line, link, puzzle, records, search};

/// What the page asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call {
    /// The rule sets, armies and Roads.
    Catalogue,
    /// The [view](any_game::View) after a line of moves.
    Position,
    /// The game that the text of a definition makes, or the line that is at fault.
    Definition,
    /// A position that is being set up, after an edit.
    Draft,
    /// The engine's line and score.
    Think,
    /// A mate in the series.
    Solve,
    /// The solutions of a diagram with a stipulation.
    Problem,
    /// The review of a game's next few turns.
    Review,
    /// Whether a try at a puzzle is right, and the reply to it.
    Attempt,
    /// The games of a text as [trees](any_game::Tree).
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
    /// The game in the link that a message holds, if it holds one.
    Follow,
}

impl Call {
    /// The call whose route, after `api/`, has these parts.
    pub fn from_route(route: &[&str]) -> Option<Self> {
        Some(match *route {
            ["catalogue"] => Self::Catalogue,
            ["position"] => Self::Position,
            ["definition"] => Self::Definition,
            ["draft"] => Self::Draft,
            ["think"] => Self::Think,
            ["solve"] => Self::Solve,
            ["problem"] => Self::Problem,
            ["review"] => Self::Review,
            ["attempt"] => Self::Attempt,
            ["pgn"] => Self::Pgn,
            ["link"] => Self::Link,
            ["follow"] => Self::Follow,
            // A definition has slashes of its own.
            ["read", ref variant @ .., skip, count] => {
                let (skip, count) = (skip.parse().ok()?, count.parse().ok()?);
                Self::Read { variant: variant.join("/"), skip, count }
            }
            _ => return None,
        })
    }

    /// Whether the answer takes a search, and so should hold up no other.
    pub fn is_search(&self) -> bool {
        matches!(self, Self::Think | Self::Solve | Self::Problem | Self::Review | Self::Attempt)
    }

    /// Answers a question. Both are JSON, but for the texts that are read and the PGN that is written.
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
            Self::Definition => json(&definition::read(&parse::<String>(question)?)),
            Self::Draft => json(&draft::edit(parse(question)?)?),
            Self::Think => json(&search::think(&parse(question)?, stop)?),
            Self::Solve => json(&search::solve(&parse(question)?, stop)?),
            Self::Problem => json(&search::problem(&parse(question)?, stop)?),
            Self::Review => json(&search::review(&parse(question)?, stop)?),
            Self::Attempt => json(&puzzle::judge(&parse(question)?, stop)?),
            Self::Read { variant, skip, count } => {
                let choice = (variant != "auto").then(|| variant.parse()).transpose();
                json(&records::read(
                    choice.map_err(refusal)?.as_ref(),
                    question,
                    *skip,
                    *count,
                    stop,
                )?)
            }
            Self::Pgn => records::pgn(&parse(question)?),
            Self::Link => json(&link::write(&parse(question)?)?),
            Self::Follow => json(&link::read(&String::from_utf8_lossy(question))?),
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
