//! Finding where one game ends and the next begins, without a board.

use super::header::Tag;
use super::lexer::{Kind, Lexer, Token};
use super::signs;
use crate::tags::Derived;

/// The first game of a text.
pub(super) struct Cut {
    pub length: usize,
    /// Its `Variant` tag, and where that is.
    pub variant: Option<(String, usize)>,
    /// Whether a comment is still open at the end of the text, so that more could move the cut.
    pub wants_more: bool,
}

pub(super) fn cut(text: &str) -> Cut {
    let mut cut = Cut { length: text.len(), variant: None, wants_more: false };
    let mut game = Progress::default();
    let mut lexer = Lexer::new(text);
    while let Some(token) = lexer.next() {
        if game.is_left_at(&token, lexer) {
            cut.length = token.start;
            break;
        }
        game.note(&token, lexer);
        match token.kind {
            Kind::Tag(tag) if tag.derived() == Some(Derived::Variant) => {
                cut.variant.get_or_insert_with(|| (tag.value().into_owned(), token.start));
            }
            Kind::OpenBrace { may_close } => cut.wants_more |= may_close,
            _ => {}
        }
    }
    cut
}

/// The start of the first line, after the one that `text` begins in, that starts a game.
pub(super) fn next_start(text: &str) -> Option<usize> {
    text.match_indices('\n').map(|(end, _)| end + 1).find(|&start| {
        let mut lexer = Lexer::new(text[start..].lines().next().unwrap_or_default());
        lexer
            .next()
            .is_some_and(|token| matches!(token.kind, Kind::Tag(_)) || token.starts_move_one(lexer))
    })
}

/// What has been seen of a game.
#[derive(Default)]
struct Progress<'t> {
    /// The names of its first tags.
    names: Vec<&'t str>,
    is_tagged: bool,
    has_moves: bool,
    has_result: bool,
    last_number: Option<u64>,
    last: Option<Token<'t>>,
}

impl<'t> Progress<'t> {
    /// Enough to notice a repeated name, and few enough to search.
    const NAMES: usize = 32;

    fn has_tag(&self, tag: Tag<'_>) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(tag.name))
    }

    /// Whether `token` is the first of another game.
    fn is_left_at(&self, token: &Token<'t>, mut ahead: Lexer<'t>) -> bool {
        let is_played = self.has_moves || (self.has_result && !self.names.is_empty());
        match token.kind {
            // A sheet may give its result below the moves.
            Kind::Tag(tag) if tag.is_sheet_result() && is_played && !self.has_tag(tag) => ahead
                .next()
                .is_some_and(|next| matches!(next.kind, Kind::Tag(_)) && next.breaks == 1),
            Kind::Tag(tag) => is_played || (token.breaks > 1 && self.has_tag(tag)),
            Kind::BrokenTag => is_played && token.starts_line(),
            Kind::Number { value: 1, .. } if self.has_moves => {
                self.may_restart_at(token) && token.starts_move_one(ahead)
            }
            // A list of games, a line each, with no move numbers.
            Kind::Word if token.starts_line() && self.has_moves && self.last_number.is_none() => {
                let is_ended = self.last.is_some_and(|last| {
                    matches!(last.kind, Kind::Result(_)) || last.text.ends_with('#')
                });
                is_ended && !self.is_tagged && signs::is_move(token.text) && ahead.is_at_move()
            }
            _ => false,
        }
    }

    /// Whether a move 1 here would be another game's, and not a variation or a wrong number.
    fn may_restart_at(&self, token: &Token<'t>) -> bool {
        match self.last.map(|last| last.kind) {
            Some(Kind::Open) => false,
            Some(Kind::Result(_) | Kind::Star) => true,
            _ if !token.starts_line() => false,
            _ if self.has_result => true,
            _ => !self.is_tagged && (token.breaks > 1 || self.last_number != Some(1)),
        }
    }

    fn note(&mut self, token: &Token<'t>, ahead: Lexer<'t>) {
        if !self.has_moves && token.opens_moves(ahead) {
            (self.has_moves, self.has_result) = (true, false);
        }
        match token.kind {
            Kind::Tag(tag) => {
                self.is_tagged |= tag.is_bracketed;
                if self.names.len() < Self::NAMES {
                    self.names.push(tag.name);
                }
            }
            Kind::Number { value, .. } if self.has_moves => self.last_number = Some(value),
            Kind::Result(_) | Kind::Star if !self.has_moves => {
                self.has_result |= self.stands_alone(token, ahead);
            }
            Kind::Star => self.has_result |= ahead.is_at_line_end() && !ahead.is_at_move(),
            Kind::Result(_) | Kind::Resigns(_) | Kind::Heading => self.has_result |= self.has_moves,
            // A comment does not come between a parenthesis and its first move.
            Kind::Comment(_) | Kind::LineComment(_)
                if self.last.is_some_and(|last| last.kind == Kind::Open) =>
            {
                return;
            }
            _ => {}
        }
        self.last = Some(*token);
    }

    /// Whether a result is no part of a title.
    fn stands_alone(&self, token: &Token<'t>, ahead: Lexer<'t>) -> bool {
        let follows_text = self.last.is_some_and(|last| !last.is_structure());
        (token.starts_line() || !follows_text) && ahead.is_at_line_end()
    }
}
