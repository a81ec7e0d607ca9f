//! What follows a sheet's moves: comments, and perhaps the result.

use board_core::{Variant, excerpt};

use super::Parser;
use crate::GameResult;
use crate::read::referee::{Doubt, Fault, Problem};
use crate::read::sheet::lex::{Kind, Scanner, Subject, Token, sentence};
use crate::record::tags::Derived;

impl<'t, V: Variant> Parser<'t, V> {
    /// Reads all that follows the moves as comments, but for a result.
    pub(super) fn epilogue(&mut self, first: Option<Token<'t>>) -> Result<(), Fault<V>> {
        let from = first.map_or(self.lexer, |first| self.lexer.moved_to(first.gap));
        // Whether the text is still on the line of the last move, and whether a result may still come.
        let (mut is_last_line, mut is_open) = (true, first.is_some());
        for scanned in Scanner::new(None, from) {
            let token = scanned.token;
            self.lexer = scanned.ahead;
            is_last_line &= !token.starts_line();
            let is_first = first.is_some_and(|first| first.start == token.start);
            let ends_line = self.lexer.is_at_line_end();
            match (token.kind, self.tag_of(&token)) {
                (_, Some(tag))
                    if [Derived::Variant, Derived::Definition, Derived::Fen]
                        .into_iter()
                        .any(|it| tag.is(it)) =>
                {
                    return Err(Fault::new(token.start, Problem::LateTag(excerpt(token.text))));
                }
                (_, Some(tag)) => self.tag(tag),
                (Kind::Result(result), _)
                    if (is_first && !self.lexer.is_in_other_sentence(&token))
                        || (is_open && is_last_line && token.starts_cell)
                        || (is_open && scanned.is_end() && token.starts_line())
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
                    is_open = is_open && !self.note_ending(&token, is_first);
                    self.keep_any(&token);
                }
            }
        }
        Ok(())
    }

    /// Takes the result that prose gives to a game which has none. Returns whether the game has ended.
    fn note_ending(&mut self, token: &Token<'t>, is_first: bool) -> bool {
        let is_decided = self.referee.claims.has_result() || self.referee.is_game_over();
        let before = self.prose.as_ref().map_or("", |prose| &self.text[prose.start..token.start]);
        let subject = || sentence::subject(before, &self.text[token.end()..]);
        let ends_line = self.lexer.is_at_line_end();
        match token.kind {
            Kind::Resigns(Some(player))
                if (is_first || !is_decided) && subject() == Subject::ThisGame =>
            {
                self.referee.state_result(token.start, GameResult::win(!player));
            }
            Kind::Resigns(Some(_)) if !is_decided && subject() == Subject::Unclear => {
                self.referee.doubt(token.start, Doubt::NotResigned { text: excerpt(token.text) });
                return false;
            }
            // Players also resign out of turn, so this gives way to any result that is stated.
            Kind::Resigns(None)
                if (before.is_empty() || token.starts_line()) && subject() == Subject::ThisGame =>
            {
                self.referee.claims.implied_result =
                    GameResult::win(!self.referee.position().player());
                return false;
            }
            Kind::Result(result) if ends_line && !is_decided && subject() != Subject::Other => {
                self.referee.doubt(token.start, Doubt::ResultInRemark { result });
                self.referee.state_result(token.start, result);
            }
            Kind::Heading => return ends_line,
            _ => return false,
        }
        true
    }
}
