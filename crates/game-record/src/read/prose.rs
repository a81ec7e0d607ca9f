//! The text around the moves: what comes before them, remarks among them, and what follows.

use board_core::{MoveError, Variant, excerpt};

use super::header::Tag;
use super::lexer::{Kind, Token};
use super::parse::{Fault, Parser};
use super::{Doubt, Problem, signs};
use crate::GameResult;
use crate::tags::Derived;

/// Words since the tags that were taken for a title, but may be a garbled first move.
#[derive(Default)]
struct Skipped<'t> {
    first: Option<Token<'t>>,
    first_of_line: Option<Token<'t>>,
    /// The first that follows the number of the first move.
    after_number: Option<Token<'t>>,
    /// The first that starts a line with a move in it.
    before_move: Option<Token<'t>>,
}

impl<'t> Skipped<'t> {
    fn add(&mut self, word: Token<'t>) {
        self.first.get_or_insert(word);
        if word.starts_line() || self.first_of_line.is_none() {
            self.first_of_line = Some(word);
        }
        if self.before_move.is_none() && signs::is_move(word.text) {
            self.before_move = self.first_of_line;
        }
    }
}

impl<'t, V: Variant> Parser<'t, V> {
    /// Adds a token, and the white space before it, to the comment that is being gathered.
    pub(super) fn keep(&mut self, token: &Token<'t>) {
        // Between moves a comma is white space, but prose keeps it.
        let comma = usize::from(self.text[token.end()..].starts_with(','));
        self.prose.get_or_insert(token.start..token.start).end = token.end() + comma;
    }

    pub(super) fn end_prose(&mut self) {
        if let Some(span) = self.prose.take() {
            self.comment(&self.text[span]);
        }
    }

    fn is_legal(&self, token: &Token<'t>) -> bool {
        token.kind == Kind::Word
            && signs::is_move(token.text)
            && self.branch.position.parse_move(signs::annotated(token.text).mv).is_ok()
    }

    fn tag(&mut self, token: &Token<'t>, tag: Tag<'t>) {
        self.end_prose();
        let value = tag.value();
        match tag.derived() {
            None => self.record.tags.add(tag.name, &value),
            Some(Derived::Result) => match signs::whole_result(&value) {
                Some(result) => self.state_result(token.start, result),
                None => {
                    match signs::result(&value) {
                        Some((Kind::Result(result), _)) => self.state_result(token.start, result),
                        _ => {
                            self.doubts.add(token.start, Doubt::NoResult { text: excerpt(&value) })
                        }
                    }
                    self.comment(&format!("Result: {value}"));
                }
            },
            // These have made the start.
            Some(Derived::Variant | Derived::Fen | Derived::SetUp) => {}
        }
    }

    /// Reads tags and titles, and returns the token with which the moves begin.
    pub(super) fn preamble(&mut self) -> Result<Option<Token<'t>>, Fault<V>> {
        let (mut has_tags, mut has_result, mut is_in_text) = (false, false, false);
        let mut skipped = Skipped::default();
        while let Some(token) = self.lexer.next() {
            is_in_text &= !token.starts_line();
            let is_starred = token.kind == Kind::Star && !is_in_text && self.lexer.is_at_move();
            if token.opens_moves(self.lexer) || is_starred || (!is_in_text && self.is_legal(&token))
            {
                let garbled = match token.kind {
                    Kind::Number { value, .. } if self.is_due(value) => None,
                    Kind::Number { .. } => skipped.after_number.or(skipped.before_move),
                    _ => skipped.after_number,
                };
                return garbled.map_or(Ok(Some(token)), not_a_move);
            }
            match token.kind {
                Kind::Tag(tag) => {
                    self.tag(&token, tag);
                    self.is_tagged |= tag.is_bracketed;
                    (has_tags, skipped) = (true, Skipped::default());
                }
                Kind::BrokenTag => {
                    return Err(Fault::new(token.start, Problem::BrokenTag(excerpt(token.text))));
                }
                Kind::OpenBrace { .. } if !is_in_text => {
                    return Err(Fault::new(token.start, Problem::OpenComment));
                }
                Kind::Comment(text) => self.braced_comment(&token, text),
                Kind::LineComment(text) if !is_in_text => {
                    self.end_prose();
                    self.comment(text);
                }
                Kind::Result(_) | Kind::Star if !is_in_text && self.lexer.is_at_line_end() => {
                    self.end_prose();
                    has_result = true;
                    if let Kind::Result(result) = token.kind {
                        self.state_result(token.start, result);
                    }
                }
                Kind::Number { value, dots: 1.. } if self.is_due(value) && !is_in_text => {
                    match self.lexer.peek_past_marks().map(|next| (next, next.kind)) {
                        Some((_, Kind::Resigns(_))) => return Ok(Some(token)),
                        Some((word, Kind::Word)) => {
                            skipped.after_number = skipped.after_number.or(Some(word))
                        }
                        _ => {}
                    }
                    self.keep(&token);
                }
                _ => {
                    if token.kind == Kind::Word && !has_result {
                        skipped.add(token);
                    }
                    self.keep(&token);
                }
            }
            is_in_text = !token.is_structure() && (is_in_text || self.prose.is_some());
        }
        let is_garbled = |word: Token| {
            has_tags || skipped.before_move.is_some() || signs::resembles_move(word.text)
        };
        match (skipped.after_number, skipped.first) {
            (Some(word), _) if is_garbled(word) => not_a_move(word),
            _ if !has_tags => Err(Fault::new(0, Problem::NoGame)),
            (_, Some(word)) => {
                let line = self.text[word.start..].lines().next().unwrap_or_default();
                Err(Fault::new(word.start, Problem::NoMoves(excerpt(line))))
            }
            _ => Ok(None),
        }
    }

    /// Reads a remark, up to the end of its line or the next move of the game.
    pub(super) fn remark(&mut self, first: &Token<'t>) -> Result<(), Fault<V>> {
        let is_announced = matches!(first.kind, Kind::Arrow | Kind::Semicolon);
        if !is_announced {
            self.keep(first);
            self.doubt_garbled_pair(first);
        }
        let mut depth = 0_usize;
        let mut ahead = self.lexer;
        while let Some(token) = ahead.next().filter(|token| !token.starts_line()) {
            match token.kind {
                Kind::Number { value, .. } => {
                    let next = ahead.peek_past_marks().filter(|next| next.kind == Kind::Word);
                    if self.is_due(value)
                        && depth == 0
                        && next.is_some_and(|next| self.is_legal(&next))
                    {
                        break;
                    }
                    let is_near = self.is_due(value) || self.is_due(value.saturating_sub(1));
                    if let Some(next) =
                        next.filter(|next| is_near && signs::resembles_move(next.text))
                    {
                        let text = excerpt(&self.text[token.start..next.end()]);
                        self.doubts.add(token.start, Doubt::NotPlayed { text });
                    }
                }
                // With no numbers to go by, a word among the moves cannot be told from a remark.
                Kind::Word if !is_announced && !self.marks.has_numbers && self.is_legal(&token) => {
                    return not_a_move(*first);
                }
                Kind::Result(_) if self.outer.is_empty() && ahead.is_at_line_end() => break,
                Kind::Open => depth += 1,
                Kind::Close if depth == 0 && !self.outer.is_empty() => break,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::LineComment(_) => break,
                _ => {}
            }
            match token.kind {
                Kind::Comment(text) => self.braced_comment(&token, text),
                _ => self.keep(&token),
            }
            self.lexer = ahead;
        }
        self.end_prose();
        Ok(())
    }

    /// Warns of a remark that is one word and a move, as a garbled pair of moves would be.
    fn doubt_garbled_pair(&mut self, first: &Token<'t>) {
        let mut ahead = self.lexer;
        if let Some(second) = ahead.next().filter(|second| !second.starts_line())
            && signs::is_move(second.text)
            && (ahead.is_at_line_end() || ahead.is_at_move())
        {
            let text = excerpt(&self.text[first.start..second.end()]);
            self.doubts.add(first.start, Doubt::NotPlayed { text });
        }
    }

    /// Warns if the game seems to go on after its result.
    pub(super) fn doubt_moves_after_end(&mut self) {
        let mut ahead = self.lexer;
        // One stray word may have made a star look like the end.
        for _ in 0..2 {
            let Some(token) = ahead.next() else { return };
            let is_move = match token.kind {
                Kind::Number { .. } => ahead.is_at_move(),
                _ => self.is_legal(&token),
            };
            if is_move {
                return self.doubt_line(&token);
            }
            if token.kind == Kind::Word && !signs::resembles_move(token.text) {
                return;
            }
        }
    }

    fn doubt_line(&mut self, token: &Token<'t>) {
        let rest = self.text[token.start..].split_inclusive(['\n', '{', '(']).next();
        let text = excerpt(rest.unwrap_or_default().trim_end());
        self.doubts.add(token.start, Doubt::NotPlayed { text });
    }

    pub(super) fn note_resignation(&mut self, token: &Token<'t>) {
        match token.kind {
            Kind::Resigns(Some(player)) => self.state_result(token.start, GameResult::win(!player)),
            // Players also resign out of turn, so this gives way to any result that is stated.
            Kind::Resigns(None) => {
                self.marks.implied_result = GameResult::win(!self.branch.position.player());
            }
            _ => {}
        }
    }

    /// Reads all that follows the moves as comments, but for a result.
    pub(super) fn epilogue(&mut self, mut first: Option<Token<'t>>) -> Result<(), Fault<V>> {
        let mut is_last_line = true;
        while let Some(token) = first.take().or_else(|| self.lexer.next()) {
            is_last_line &= !token.starts_line() || self.prose.is_none();
            match token.kind {
                Kind::Comment(text) => self.braced_comment(&token, text),
                Kind::LineComment(text) if self.prose.is_none() => self.comment(text),
                Kind::Tag(tag) if tag.is_sheet_result() => self.tag(&token, tag),
                Kind::Tag(tag)
                    if matches!(tag.derived(), Some(Derived::Variant | Derived::Fen)) =>
                {
                    return Err(Fault::new(token.start, Problem::LateTag(excerpt(token.text))));
                }
                Kind::Result(result)
                    if (is_last_line || token.starts_line()) && self.lexer.is_at_line_end() =>
                {
                    self.end_prose();
                    self.state_result(token.start, result);
                }
                Kind::Star if is_last_line && self.lexer.is_at_line_end() => self.end_prose(),
                _ => {
                    if token.starts_line() && token.starts_move_one(self.lexer) {
                        self.doubt_line(&token);
                    }
                    self.keep(&token);
                }
            }
        }
        Ok(())
    }
}

fn not_a_move<T, V: Variant>(word: Token<'_>) -> Result<T, Fault<V>> {
    Err(Fault::new(word.start, Problem::Move(MoveError::Syntax { text: excerpt(word.text) })))
}
