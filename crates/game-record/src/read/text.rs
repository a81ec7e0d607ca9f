//! One game's text, and the record that is read from it.

use board_core::{Variant, excerpt};

use super::lexer::{Kind, Lexer};
use super::parse::{Analysis, Fault, Parser};
use super::{ParseError, Place, Problem, Warning};
use crate::Record;
use crate::tags::Derived;

/// The text of one game, before a variant is chosen for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameText {
    text: String,
    place: Place,
    /// The value of the first `Variant` tag, and its offset.
    variant: Option<(String, usize)>,
}

/// A record, and what was doubtful in its text.
#[derive(Clone, Debug)]
pub struct Reading<V: Variant> {
    record: Record<V>,
    warnings: Vec<Warning>,
}

impl<V: Variant> Reading<V> {
    /// The game.
    pub fn record(&self) -> &Record<V> {
        &self.record
    }

    /// The game, to keep or change.
    pub fn into_record(self) -> Record<V> {
        self.record
    }

    /// The warnings, in the order of the text.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl GameText {
    pub(super) fn new(text: String, place: Place, variant: Option<(String, usize)>) -> Self {
        Self { text, place, variant }
    }

    /// The text as it was in the stream, in UTF-8 with `\n` line ends.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where the text starts in the stream.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The `Variant` tag, unless it is missing or says only `Standard` or `From Position`.
    pub fn variant(&self) -> Option<&str> {
        const ORTHODOX: [&str; 7] =
            ["standard", "from position", "fromposition", "chess", "normal", "?", ""];
        let name = self.variant.as_ref()?.0.trim();
        (!ORTHODOX.iter().any(|orthodox| orthodox.eq_ignore_ascii_case(name))).then_some(name)
    }

    /// Where the `Variant` tag is, or else where the text starts.
    pub fn variant_place(&self) -> Place {
        self.place_of(self.variant.as_ref().map_or(0, |&(_, offset)| offset))
    }

    /// Reads the text as a game of `V`, by its [`variant`](Self::variant), or else by `rules`.
    ///
    /// # Errors
    ///
    /// If the text holds no game, names rules that are not `V`'s, or has anything else where a
    /// legal move is due.
    pub fn parse<V: Variant>(&self, rules: V::Rules) -> Result<Reading<V>, ParseError<V>> {
        let failure = |Fault { offset, problem }: Fault<V>, read| {
            ParseError::new(self.place_of(offset), *problem, read)
        };
        let start = self.start(rules).map_err(|fault| failure(fault, None))?;
        let mut parser = Parser::new(&self.text, start, Analysis::Variations);
        let mut parsed = parser.run();
        if parser.analysis == Analysis::Misread || (parsed.is_err() && parser.is_in_analysis()) {
            parser = Parser::new(&self.text, start, Analysis::Prose);
            parsed = parser.run();
        }
        let (record, doubts) = parser.finish();
        match parsed {
            Ok(()) => Ok(Reading { record, warnings: doubts.placed(&self.text, self.place) }),
            Err(fault) => Err(failure(fault, Some(record))),
        }
    }

    fn place_of(&self, offset: usize) -> Place {
        self.place.after(&self.text[..offset])
    }

    /// The position that the `Variant` and `FEN` tags give.
    fn start<V: Variant>(&self, rules: V::Rules) -> Result<V, Fault<V>> {
        let rules = match (self.variant(), &self.variant) {
            (Some(name), Some((_, offset))) => {
                name.parse().map_err(|error| Fault::new(*offset, Problem::Variant(error)))?
            }
            _ => rules,
        };
        let mut start = None;
        let mut lexer = Lexer::new(&self.text);
        while let Some(token) = lexer.next().filter(|token| !token.opens_moves(lexer)) {
            let fault = |problem| Fault::new(token.start, problem);
            let conflict = || fault(Problem::ConflictingTag(excerpt(token.text)));
            let Kind::Tag(tag) = token.kind else { continue };
            match tag.derived() {
                Some(Derived::Variant) => {
                    let is_first =
                        self.variant.as_ref().is_some_and(|(name, _)| *name == tag.value());
                    if !is_first && tag.value().parse() != Ok(rules) {
                        return Err(conflict());
                    }
                }
                Some(Derived::Fen) if !tag.value().trim().is_empty() => {
                    let position = V::from_fen(rules, &tag.value());
                    let position = position.map_err(|error| fault(Problem::Fen(error)))?;
                    if *start.get_or_insert(position) != position {
                        return Err(conflict());
                    }
                }
                _ => {}
            }
        }
        Ok(start.unwrap_or_else(|| V::start(rules)))
    }
}
