//! Keeping text that is not played, as comments and tags.

use board_core::Variant;

use super::Parser;
use crate::read::referee::{Doubt, Fault, Next, Problem, Tag, TagForm};
use crate::read::sheet::lex::{Kind, Token, with_partners};
use crate::record::tags::Derived;

impl<'t, V: Variant> Parser<'t, V> {
    /// Adds a token, and the white space before it, to the comment that is being gathered.
    pub(super) fn keep(&mut self, token: &Token<'t>) {
        // Between moves a comma is decoration, but prose keeps it.
        let comma =
            usize::from([", ", ",\n"].iter().any(|it| self.text[token.end()..].starts_with(it)));
        self.prose.get_or_insert(token.start..token.start).end = token.end() + comma;
    }

    pub(super) fn end_prose(&mut self) {
        if let Some(span) = self.prose.take() {
            self.referee.comment(with_partners(self.text, span.start, span.end));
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

    pub(super) fn keep_any(&mut self, token: &Token<'t>) {
        match token.kind {
            Kind::Comment | Kind::Escape => self.comment(token),
            Kind::LineComment if self.prose.is_none() || token.starts_line() => self.comment(token),
            Kind::Arrow if self.prose.is_none() => {}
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

    pub(super) fn tag(&mut self, tag: Tag) {
        self.end_prose();
        // Any other header's value runs on to the end of its line, and may have swallowed moves.
        if tag.form == TagForm::Bracketed || tag.is(Derived::Fen) {
            self.check_until(tag.whole.start()..tag.whole.end(), Next::Other);
        }
        self.referee.tag(tag);
    }

    /// The tag that a token is, unless the cut took it for prose.
    pub(super) fn tag_of(&self, token: &Token<'t>) -> Option<Tag> {
        let tags = self.tags;
        tags.binary_search_by_key(&token.start, |tag| tag.whole.start())
            .ok()
            .map(|index| tags[index])
    }
}
