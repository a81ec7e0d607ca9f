//! Keeping what is not played: the text before the moves, remarks, and what follows the end.

use board_core::{Variant, excerpt};

use super::lexer::{Kind, Lexer, Style, Token};
use super::parse::Parser;
use super::run::{Lead, Placed, Scanner, move_number};
use super::words;
use crate::GameResult;
use crate::read::error::Fault;
use crate::read::tag::Tag;
use crate::read::{Doubt, Problem};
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
    /// The first on the last line, if it is like a move and only moves follow it.
    garbled: Option<Token<'t>>,
}

impl<'t> Skipped<'t> {
    fn add(&mut self, word: Token<'t>, ahead: Lexer<'t>) {
        self.first.get_or_insert(word);
        if word.starts_line() || self.first_of_line.is_none() {
            self.first_of_line = Some(word);
            let is_before_move = ahead.peek_in_line().is_some_and(|next| next.kind == Kind::Move);
            self.garbled =
                Some(word).filter(|_| is_before_move && words::resembles_move(word.text));
        }
        if self.before_move.is_none() && word.kind == Kind::Move {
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
            self.referee.comment(&self.text[span]);
        }
    }

    /// Keeps a comment of PGN's, without the signs that make it one.
    pub(super) fn comment(&mut self, token: &Token<'t>) {
        self.end_prose();
        let text = &token.text[1..token.text.len() - usize::from(token.kind == Kind::Comment)];
        if token.kind == Kind::Comment && text.contains('{') {
            self.referee.doubt(token.start, Doubt::NestedComment);
        }
        self.referee.comment(text);
    }

    fn keep_any(&mut self, token: &Token<'t>) {
        match token.kind {
            Kind::Comment | Kind::Escape => self.comment(token),
            Kind::LineComment if self.prose.is_none() || token.starts_line() => self.comment(token),
            Kind::Arrow | Kind::Semicolon if self.prose.is_none() => {}
            _ => self.keep(token),
        }
    }

    /// Keeps `first` and what follows it, and leaves the lexer at `end`.
    pub(super) fn keep_remark(&mut self, first: &Token<'t>, end: usize) {
        self.keep_any(first);
        self.lexer.take_while(|token| token.start < end).for_each(|token| self.keep_any(&token));
        self.end_prose();
        self.lexer = self.lexer.moved_to(end.max(first.end()));
    }

    /// The parenthesis that closes the one which the lexer is in.
    fn closing_parenthesis(&self) -> Option<Token<'t>> {
        let mut depth = 1_usize;
        { self.lexer }.find(|token| {
            depth = depth + usize::from(token.kind == Kind::Open)
                - usize::from(token.kind == Kind::Close);
            depth == 0
        })
    }

    pub(super) fn keep_parenthesis(&mut self, open: usize) -> Result<(), Fault<V>> {
        let close =
            self.closing_parenthesis().ok_or_else(|| Fault::new(open, Problem::OpenVariation))?;
        self.referee.comment(&self.text[open..close.end()]);
        self.lexer = self.lexer.moved_to(close.end());
        Ok(())
    }

    pub(super) fn keep_rest_of_variation(&mut self, start: usize) {
        let end = self.closing_parenthesis().map_or(self.text.len(), |close| close.start);
        self.referee.comment(&self.text[start..end]);
        self.lexer = self.lexer.moved_to(end);
    }

    /// The tag that a token is, unless the cut took it for prose.
    pub(super) fn tag_of(&self, token: &Token<'t>) -> Option<Tag> {
        let tags = self.tags;
        tags.binary_search_by_key(&token.start, |tag| tag.whole.start())
            .ok()
            .map(|index| tags[index])
    }

    /// Reads tags and titles, and returns the token with which the moves begin.
    pub(super) fn preamble(&mut self, moves: Option<usize>) -> Result<Option<Token<'t>>, Fault<V>> {
        let (mut has_result, mut is_in_text) = (false, false);
        let mut skipped = Skipped::default();
        let start = moves.unwrap_or(usize::MAX);
        for placed in Scanner::new(self.lexer) {
            let token = placed.token;
            self.lexer = placed.ahead;
            is_in_text &= !token.starts_line();
            let is_legal =
                matches!(token.kind, Kind::Move | Kind::Word) && self.is_legal(token.text);
            let is_first_move = match placed.run {
                _ if matches!(
                    token.kind,
                    Kind::Comment | Kind::LineComment | Kind::Escape | Kind::Tag(_)
                ) =>
                {
                    false
                }
                Some((_, run)) if is_legal && !is_in_text => !run.is_quoted || start == usize::MAX,
                _ => false,
            };
            if (token.start >= start
                && !matches!(
                    token.kind,
                    Kind::Tag(_) | Kind::Comment | Kind::LineComment | Kind::Escape
                ))
                || is_first_move
            {
                self.doubt_first_moves(&placed);
                let garbled = match token.number() {
                    Some(number) if self.due_numbers()[0] == number.value => None,
                    Some(_) => skipped.after_number.or(skipped.before_move),
                    None if is_in_text
                        && placed.run.is_some_and(|(lead, _)| lead == Lead::Words) =>
                    {
                        skipped.first_of_line
                    }
                    None => skipped.after_number.or(skipped.garbled),
                };
                return garbled.map_or(Ok(Some(token)), |word| Err(word.not_a_move()));
            }
            match token.kind {
                Kind::Tag(tag) => {
                    self.end_prose();
                    self.referee.tag(tag);
                    skipped = Skipped::default();
                }
                Kind::BrokenTag => {
                    return Err(Fault::new(token.start, Problem::BrokenTag(excerpt(token.text))));
                }
                Kind::OpenBrace { .. } if !is_in_text => {
                    return Err(Fault::new(token.start, Problem::OpenComment));
                }
                Kind::Result(_) | Kind::Star if !is_in_text && self.lexer.is_at_line_end() => {
                    self.end_prose();
                    has_result = true;
                    if let Kind::Result(result) = token.kind {
                        self.referee.state_result(token.start, result);
                    }
                }
                Kind::Number(number)
                    if number.style != Style::Bare && self.is_due(number) && !is_in_text =>
                {
                    match self.lexer.peek_past_marks().map(|next| (next, next.kind)) {
                        Some((_, Kind::Resigns(_) | Kind::Null)) => return Ok(Some(token)),
                        Some((word, Kind::Word)) => {
                            skipped.after_number = skipped.after_number.or(Some(word))
                        }
                        _ => {}
                    }
                    self.keep(&token);
                }
                _ => {
                    if matches!(token.kind, Kind::Word | Kind::Move | Kind::Label) && !has_result {
                        skipped.add(token, self.lexer);
                    }
                    self.doubt_other_game(&placed);
                    self.keep_any(&token);
                }
            }
            is_in_text = self.prose.is_some()
                && (is_in_text || token.kind != Kind::Ornament || token.starts_line());
        }
        self.no_moves(&skipped).map(|()| None)
    }

    /// Fails unless a text with no moves is a game all the same.
    fn no_moves(&self, skipped: &Skipped<'t>) -> Result<(), Fault<V>> {
        let has_tags = !self.tags.is_empty();
        let is_garbled = |word: Token| {
            has_tags || skipped.before_move.is_some() || words::resembles_move(word.text)
        };
        match (skipped.after_number.or(skipped.garbled), skipped.first) {
            (Some(word), _) if is_garbled(word) => Err(word.not_a_move()),
            _ if !has_tags => Err(Fault::new(0, Problem::NoGame)),
            (_, Some(word)) => {
                let line = self.text[word.start..].lines().next().unwrap_or_default();
                Err(Fault::new(word.start, Problem::NoMoves(excerpt(line))))
            }
            _ => Ok(()),
        }
    }

    /// A game that starts inside a sentence may be no game at all.
    fn doubt_first_moves(&mut self, placed: &Placed<'t>) {
        let Some((lead, run)) = placed.run else { return };
        let is_subject = self.lexer.moved_to(run.end).is_at_verb();
        if run.is_quoted && !run.is_finished && (lead == Lead::Words || is_subject) {
            self.await_proof(placed.token.start..run.end, 1);
        }
        self.settled = placed.token.start;
    }

    /// Warns of moves in prose that could be a game of their own.
    fn doubt_other_game(&mut self, placed: &Placed<'t>) {
        let Some((_, run)) = placed.run.filter(|_| placed.starts_run) else { return };
        let is_numbered = move_number(&placed.token, placed.ahead).map(|it| it.is_move_one());
        let word = if placed.token.kind == Kind::Move {
            Some(placed.token)
        } else {
            placed.ahead.peek_past_marks()
        };
        let is_game = match is_numbered {
            Some(is_move_one) => is_move_one && (run.moves > 1 || !run.is_quoted),
            None => run.moves > 1 && !run.is_quoted,
        };
        let is_legal = |word: Token| {
            self.referee.move_in(self.referee.start(), words::annotated(word.text).mv).is_some()
        };
        if is_game && (word.is_some_and(is_legal) || (is_numbered.is_some() && !run.is_quoted)) {
            self.doubt_line(placed.token.start);
        }
    }

    /// Warns if the game seems to go on after its result.
    pub(super) fn doubt_moves_after_end(&mut self) {
        let mut ahead = self.lexer;
        // One stray word may have made a star look like the end.
        for _ in 0..2 {
            let Some(token) = ahead.next() else { return };
            let is_move = match token.kind {
                Kind::Number(_) => ahead.is_at_move(),
                _ => token.kind == Kind::Move && self.is_legal(token.text),
            };
            if is_move {
                return self.doubt_line(token.start);
            }
            if token.is_prose() && !words::resembles_move(token.text) {
                return;
            }
        }
    }

    /// Warns that the moves from `start` on are not played.
    pub(super) fn doubt_line(&mut self, start: usize) {
        /// More than a warning quotes.
        const LONGEST: usize = 80;
        let rest = self.text[start..].chars().take(LONGEST).take_while(|c| !"\n{(".contains(*c));
        let text = excerpt(rest.collect::<String>().trim_end());
        self.referee.doubt(start, Doubt::NotPlayed { text });
    }

    /// Reads all that follows the moves as comments, but for a result.
    pub(super) fn epilogue(&mut self, first: Option<Token<'t>>) -> Result<(), Fault<V>> {
        let from = first.map_or(self.lexer, |first| self.lexer.moved_to(first.gap));
        // Whether the text is still on the line of the last move, and whether its end is still open.
        let (mut is_last_line, mut is_open) = (true, first.is_some());
        for placed in Scanner::new(from) {
            let token = placed.token;
            self.lexer = placed.ahead;
            is_last_line &= !token.starts_line();
            let is_first = first.is_some_and(|first| first.start == token.start);
            let ends_line = self.lexer.is_at_line_end();
            match (token.kind, self.tag_of(&token)) {
                (_, Some(tag)) if tag.is(Derived::Variant) || tag.is(Derived::Fen) => {
                    return Err(Fault::new(token.start, Problem::LateTag(excerpt(token.text))));
                }
                (_, Some(tag)) => {
                    self.end_prose();
                    self.referee.tag(tag);
                }
                (Kind::Result(result), _)
                    if is_first || (ends_line && (is_last_line || token.starts_line())) =>
                {
                    self.end_prose();
                    self.referee.state_result(token.start, result);
                    is_open = false;
                }
                (Kind::Star, _) if ends_line && (is_last_line || token.starts_line()) => {
                    self.end_prose()
                }
                (kind, _) => {
                    if is_open {
                        let is_stated =
                            is_first || is_last_line || token.starts_line() || ends_line;
                        is_open = !self.note_ending(kind, &token, is_stated, ends_line);
                    }
                    self.doubt_other_game(&placed);
                    self.keep_any(&token);
                }
            }
        }
        Ok(())
    }

    /// Takes the result that prose gives to a game which has none. Returns whether the game has ended.
    fn note_ending(
        &mut self,
        kind: Kind,
        token: &Token<'t>,
        is_stated: bool,
        ends_line: bool,
    ) -> bool {
        let is_decided = self.referee.claims.has_result() || self.referee.is_game_over();
        let is_in_prose = self.prose.is_some() && !token.starts_line();
        match kind {
            Kind::Resigns(Some(player)) if is_stated && !(is_in_prose && is_decided) => {
                self.referee.state_result(token.start, GameResult::win(!player));
            }
            // Players also resign out of turn, so this gives way to any result that is stated.
            Kind::Resigns(None) if !is_in_prose => {
                self.referee.claims.implied_result =
                    GameResult::win(!self.referee.position().player());
                return false;
            }
            Kind::Result(result) if ends_line && !is_decided => {
                self.referee.doubt(token.start, Doubt::ResultInRemark { result });
                self.referee.state_result(token.start, result);
            }
            Kind::Heading => return self.lexer.is_at_line_end(),
            _ => return false,
        }
        true
    }
}
