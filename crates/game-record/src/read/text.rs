//! One game's text, and the choice of its reader.

use std::borrow::Cow;

use board_core::{Letters, MoveError, RuleSet, RulesError, Variant, excerpt};

use super::referee::{
    Cut, Fault, Keep, Mainline, ParseError, Place, Problem, Reading, Referee, Tag, TagForm,
};
use super::{pgn, sheet};
use crate::record::notes::printable;
use crate::record::tags::{Derived, is_name_of, is_orthodox};

/// Which reader has cut a game, and what it has learnt of the moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// With every token but the tags.
    Pgn(Vec<pgn::Token>),
    Sheet(sheet::Outline),
}

/// The text of one game, before a variant is chosen for it.
///
/// Its [tags](Self::tags) need no board, its [main line](Self::mainline) needs no tree, and
/// [`parse`](Self::parse) gives everything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameText {
    text: String,
    place: Place,
    tags: Vec<Tag>,
    form: Form,
    /// The `%` lines between this game and the next.
    escapes: String,
    letters: Option<Letters>,
}

impl GameText {
    /// The game that `cut` has found at the start of `stream`.
    pub(super) fn new(stream: &str, place: Place, cut: Cut<Form>) -> Self {
        let Cut { end, next, tags, body: form, .. } = cut;
        let lines = stream[end..next].lines().filter_map(|line| Some(&line[line.find('%')?..]));
        let escapes = lines.map(printable).collect::<Vec<_>>().join("\n");
        Self { text: stream[..end].to_owned(), place, tags, form, escapes, letters: None }
    }

    /// The same text, with its moves in another language's letters.
    ///
    /// ```
    /// # use game_record::{Letters, Reader};
    /// # use progressive::{Position, Rules};
    /// let text = Reader::new(&b"1. e4 e5 2. Dh5"[..]).next().unwrap()?;
    /// let game = text.with_letters(Letters::German).mainline::<Position>(Rules::DEFAULT)?;
    /// assert_eq!(game.moves()[2].to_string(), "d1h5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_letters(self, letters: Letters) -> Self {
        Self { letters: Some(letters), ..self }
    }

    /// The same text, to be read as if it had no `Variant` tag.
    #[must_use]
    pub fn without_variant(mut self) -> Self {
        self.tags.retain(|tag| !tag.is(Derived::Variant) && !tag.is(Derived::Definition));
        self
    }

    /// The text as it was in the stream, in UTF-8 with `\n` line ends.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where the text starts in the stream.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Every tag or header as it is written, in order. No move is read for this.
    ///
    /// Unlike a [`Record`](crate::Record)'s, the values may hold control characters.
    pub fn tags(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.tags.iter().map(|tag| (tag.name(&self.text), tag.value(&self.text)))
    }

    /// The value of the first of the [tags](Self::tags) that has this name, in any case.
    pub fn tag(&self, name: &str) -> Option<Cow<'_, str>> {
        let is_named = |tag: &&Tag| tag.name(&self.text).eq_ignore_ascii_case(name);
        self.tags.iter().find(is_named).map(|tag| tag.value(&self.text))
    }

    /// The variant string that the tags give: the `VariantDefinition`, or else the `Variant` unless
    /// that [says orthodox chess](Self::is_orthodox).
    pub fn variant(&self) -> Option<&str> {
        self.variant_name().filter(|_| !self.is_orthodox())
    }

    /// Whether the `Variant` tag says `Standard`, `chess`, `normal` or `From Position`, and no
    /// definition says otherwise.
    pub fn is_orthodox(&self) -> bool {
        // The last is how Lichess's API spells it.
        let is_name = |name: &str| is_orthodox(name) || name.eq_ignore_ascii_case("fromPosition");
        self.variant_name().is_some_and(is_name)
    }

    /// Whether it is a sheet with stars before moves, as Progressive Orthodox Chess is written.
    pub fn is_starred(&self) -> bool {
        matches!(self.form, Form::Sheet(outline) if outline.is_starred)
    }

    fn variant_name(&self) -> Option<&str> {
        self.given(self.variant_tag()?)
    }

    /// A tag's value, unless that stands for none.
    fn given(&self, tag: &Tag) -> Option<&str> {
        Some(tag.value.within(&self.text).trim()).filter(|value| !matches!(*value, "" | "?"))
    }

    /// Where the tag of the [`variant`](Self::variant) is, or else where the text starts.
    pub fn variant_place(&self) -> Place {
        self.place_of(self.variant_tag().map_or(0, |tag| tag.whole.start()))
    }

    /// Reads the text as a game of `V`, by its [`variant`](Self::variant), or by `rules` if it has
    /// none or that is their name.
    /// A game that is [tagged as orthodox](Self::is_orthodox) is read as `chess`, or by `rules` if they
    /// are Progressive Orthodox Chess's.
    ///
    /// # Errors
    ///
    /// If the text holds no game, names rules that are not `V`'s, or has anything else where a
    /// legal move is due.
    pub fn parse<V: Variant>(&self, rules: V::Rules) -> Result<Reading<V>, ParseError<V>> {
        let mut reading = self.follow(rules, Keep::Tree)?.into_reading(self.place);
        reading.record.escapes.clone_from(&self.escapes);
        Ok(reading)
    }

    /// Checks all that [`parse`](Self::parse) does, but keeps only the moves of the game itself.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse). What was [read so far](ParseError::read_so_far) is then
    /// only the main line.
    pub fn mainline<V: Variant>(&self, rules: V::Rules) -> Result<Mainline<V>, ParseError<V>> {
        Ok(self.follow(rules, Keep::Mainline)?.into_mainline(self.place))
    }

    /// The referee that has followed the game to its end.
    fn follow<V: Variant>(
        &self,
        rules: V::Rules,
        keep: Keep,
    ) -> Result<Referee<'_, V>, ParseError<V>> {
        let start = &self.start(rules).map_err(|fault| self.error(fault))?;
        match self.read(start, keep, self.letters) {
            (referee, Ok(())) => Ok(referee),
            (referee, Err(fault)) => {
                if let Some(referee) = self.leading_to(start, keep) {
                    return Ok(referee);
                }
                let letters = self.letters_that_fit(start, &fault);
                Err(self.error(fault).with(referee.into_unfinished(self.place), letters))
            }
        }
    }

    fn read<V: Variant>(
        &self,
        start: &V,
        keep: Keep,
        letters: Option<Letters>,
    ) -> (Referee<'_, V>, Result<(), Fault<V>>) {
        let new_referee = || Referee::new(&self.text, start.clone(), keep, letters);
        let (text, tags) = (&self.text, &self.tags);
        let outline = match &self.form {
            Form::Sheet(outline) => *outline,
            Form::Pgn(tokens) => {
                let mut referee = new_referee();
                match pgn::read(text, tags, tokens, &mut referee) {
                    // The cut judges by grammar alone, so the text may yet turn out to be no PGN.
                    Err(fault) if tags.is_empty() || is_no_move(&fault) => sheet::cut(text).body,
                    read => return (referee, read),
                }
            }
        };
        sheet::read(text, tags, outline, new_referee)
    }

    /// A line of FEN above the moves may be a diagram of their end, and not their start.
    fn leading_to<V: Variant>(&self, end: &V, keep: Keep) -> Option<Referee<'_, V>> {
        self.tags_of(Derived::Fen).find(|tag| tag.form == TagForm::Loose)?;
        let (referee, read) = self.read(&V::start(end.rules()), keep, self.letters);
        (read.is_ok() && referee.position().pieces().eq(end.pieces())).then_some(referee)
    }

    /// The languages in whose letters, and no others, a game with a bad move is legal.
    fn letters_that_fit<V: Variant>(&self, start: &V, fault: &Fault<V>) -> Vec<Letters> {
        let word = self.text[fault.offset..].split_whitespace().next().unwrap_or_default();
        let has_other_sense = |letters: &Letters| {
            let mut pairs = letters.of_units().chars().zip("KQRBNP".chars());
            pairs.any(|(own, english)| own != english && word.contains(own))
        };
        let fits = |&letters: &Letters| match self.read(start, Keep::Mainline, Some(letters)) {
            (referee, Ok(())) => !referee.has_met_other_letters(),
            (_, Err(_)) => false,
        };
        let is_open = self.letters.is_none() && matches!(*fault.problem, Problem::Move(_));
        Letters::ALL
            .iter()
            .copied()
            .filter(|it| is_open && has_other_sense(it) && fits(it))
            .collect()
    }

    fn error<V: Variant>(&self, fault: Fault<V>) -> ParseError<V> {
        ParseError::new(self.place_of(fault.offset), fault.problem)
    }

    fn place_of(&self, offset: usize) -> Place {
        self.place.after(&self.text[..offset])
    }

    fn tags_of(&self, derived: Derived) -> impl Iterator<Item = &Tag> {
        self.tags.iter().filter(move |tag| tag.is(derived))
    }

    /// The tags that name the rules, with the one that decides first.
    fn variant_tags(&self) -> impl Iterator<Item = &Tag> {
        let definitions = self.tags_of(Derived::Definition).filter(|tag| self.given(tag).is_some());
        definitions.chain(self.tags_of(Derived::Variant))
    }

    fn variant_tag(&self) -> Option<&Tag> {
        self.variant_tags().next()
    }

    /// The position that the `Variant` and `FEN` tags give.
    fn start<V: Variant>(&self, mut rules: V::Rules) -> Result<V, Fault<V>> {
        let text = &self.text;
        let fault = |tag: &Tag, problem| Fault::new(tag.whole.start(), problem);
        let conflict = |tag| fault(tag, Problem::ConflictingTag(excerpt(tag.whole.within(text))));

        let mut variants = self.variant_tags();
        if let Some(first) = variants.next() {
            let named = match self.variant_name() {
                None => Ok(rules.clone()),
                Some(name) if self.is_orthodox() => rules
                    .for_orthodox_record()
                    .ok_or_else(|| RulesError::UnknownName { name: excerpt(name), nearest: None }),
                // A definition may have a name that nothing else knows, and is slow to compile.
                Some(name) if is_name_of(&rules, name) || rules.to_string() == name => {
                    Ok(rules.clone())
                }
                Some(name) => name.parse(),
            };
            rules = named.map_err(|error| fault(first, Problem::Variant(error)))?;
            let differs = |tag: &&Tag| {
                tag.value(text) != first.value(text)
                    && !is_name_of(&rules, tag.value(text).trim())
                    && tag.value(text).parse().as_ref() != Ok(&rules)
            };
            variants.find(differs).map_or(Ok(()), |tag| Err(conflict(tag)))?;
        }
        let mut start = None;
        for tag in self.tags_of(Derived::Fen).filter(|tag| !tag.value(text).trim().is_empty()) {
            let position = V::from_fen(rules.clone(), &tag.value(text));
            let position = position.map_err(|error| fault(tag, Problem::Fen(error)))?;
            if *start.get_or_insert_with(|| position.clone()) != position {
                return Err(conflict(tag));
            }
        }
        Ok(start.unwrap_or_else(|| V::start(rules)))
    }
}

fn is_no_move<V: Variant>(fault: &Fault<V>) -> bool {
    matches!(*fault.problem, Problem::Move(MoveError::Syntax { .. }))
}
