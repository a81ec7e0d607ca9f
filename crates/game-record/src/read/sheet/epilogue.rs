//! What follows a sheet's moves: comments, and perhaps the result.

use board_core::{Variant, excerpt};

use super::lexer::{Kind, Token};
use super::parse::Parser;
use super::run::Scanner;
use crate::GameResult;
use crate::read::error::Fault;
use crate::read::{Doubt, Problem};
use crate::tags::Derived;

impl<'t, V: Variant> Parser<'t, V> {
    /// Reads all that follows the moves as comments, but for a result.
    pub(super) fn epilogue(&mut self, first: Option<Token<'t>>) -> Result<(), Fault<V>> {
        let from = first.map_or(self.lexer, |first| self.lexer.moved_to(first.gap));
        // Whether the text is still on the line of the last move, and whether its end is still open.
        let (mut is_last_line, mut is_open) = (true, first.is_some());
        // Whether the end stands in a sentence, which may have been about something else.
        let mut may_go_on = first.is_none() && self.lexer.is_in_sentence();
        for placed in Scanner::new(from) {
            let token = placed.token;
            self.lexer = placed.ahead;
            is_last_line &= !token.starts_line();
            let is_first = first.is_some_and(|first| first.start == token.start);
            let ends_line = self.lexer.is_at_line_end();
            if may_go_on && token.starts_line() {
                may_go_on = !self.doubt_due_row(&placed);
            }
            may_go_on |= is_open && placed.is_end() && self.lexer.is_in_sentence();
            match (token.kind, self.tag_of(&token)) {
                (_, Some(tag)) if tag.is(Derived::Variant) || tag.is(Derived::Fen) => {
                    return Err(Fault::new(token.start, Problem::LateTag(excerpt(token.text))));
                }
                (_, Some(tag)) => {
                    self.end_prose();
                    self.referee.tag(tag);
                }
                (Kind::Result(result), _)
                    if is_first
                        || (is_open && placed.is_end() && token.starts_line())
                        || (ends_line && (is_last_line || token.starts_line())) =>
                {
                    self.end_prose();
                    self.referee.state_result(token.start, result);
                    is_open = false;
                }
                (Kind::Star, _) if ends_line && (is_last_line || token.starts_line()) => {
                    self.end_prose()
                }
                _ => {
                    if is_open {
                        is_open = !self.note_ending(&token, is_first, is_last_line);
                    }
                    self.doubt_other_game(&placed);
                    self.keep_any(&token);
                }
            }
        }
        Ok(())
    }

    /// Takes the result that prose gives to a game which has none. Returns whether the game has ended.
    fn note_ending(&mut self, token: &Token<'t>, is_first: bool, is_last_line: bool) -> bool {
        let is_decided = self.referee.claims.has_result() || self.referee.is_game_over();
        let is_in_prose = self.prose.is_some() && !token.starts_line();
        let ends_line = self.lexer.is_at_line_end();
        // `If Black resigns, I win` states nothing.
        let is_stated = is_last_line || ends_line || !is_in_prose;
        match token.kind {
            Kind::Resigns(Some(player)) if is_first || (is_stated && !is_decided) => {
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
