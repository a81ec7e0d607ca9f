//! Moves that stand where play could, but start a sentence: `2. f4 would be the gambit`.

use board_core::{Variant, excerpt};

use super::lexer::{Kind, Token};
use super::mentions::{Mention, Mentions};
use super::parse::Parser;
use super::run::Run;
use crate::read::Doubt;

impl<'t, V: Variant> Parser<'t, V> {
    /// Whether a number or a move, where play could stand, starts a sentence about moves.
    pub(super) fn is_quotation(&mut self, token: &Token<'t>) -> bool {
        let word =
            if token.kind == Kind::Move { Some(*token) } else { self.lexer.peek_past_marks() };
        let Some(word) =
            word.filter(|_| token.start > self.settled && self.referee.is_in_mainline())
        else {
            return false;
        };
        let (due, [_, counted]) = (self.referee.due(), self.due_numbers());
        let lacks_number = token.kind == Kind::Move
            && due.is_first
            && self.last_number.is_some_and(|last| last.value.saturating_add(1) == counted);
        let is_subject = self.lexer.moved_to(word.end()).is_at_verb();
        let may_be = token.starts_line() || lacks_number || is_subject;
        let run = may_be.then(|| Run::new(token, self.lexer)).flatten();
        let Some(run) = run.filter(|run| run.is_quoted) else { return false };

        let (rival, is_next) =
            self.with_mentions(token, |this, mentions| this.rival(mentions, run.end, is_subject));
        let (moves, is_legal) = (token.start..word.end(), self.is_legal(word.text));
        match (token.number(), rival) {
            (Some(number), _) if !self.due_numbers().contains(&number.value) => {
                return rival.is_some() || (number.value < counted && !is_legal);
            }
            (Some(number), _) if !self.is_due(number) => return rival.is_some() || !is_legal,
            (Some(_), Some(rival)) if is_next || is_subject => {
                let is_quotation = is_subject || (rival.is_row() && run.moves == 1);
                let text = excerpt(&self.text[moves]);
                let doubt =
                    if is_quotation { Doubt::NotPlayed { text } } else { Doubt::Played { text } };
                self.referee.doubt(token.start, doubt);
                return is_quotation;
            }
            (None, Some(rival)) if rival.is_row() || due.is_first || is_subject => return true,
            (Some(_), _) if !is_subject => {}
            (None, _) if !is_subject && self.last_number.is_none() && run.moves > 1 => {}
            _ => self.await_proof(moves, 1),
        }
        false
    }

    /// A later mention that could be the next move too, and whether it starts the next numbered line.
    fn rival(
        &self,
        mentions: &Mentions,
        offset: usize,
        in_any_place: bool,
    ) -> (Option<Mention>, bool) {
        let horizon = mentions.next_row(offset).map_or(usize::MAX, |row| row.offset);
        let is_rival = |it: &Mention| {
            (it.starts_line() || (in_any_place && !it.is_quoted))
                && it.offset <= horizon
                && self.is_playable(it)
        };
        let rival = self.due_mentions(mentions, offset).into_iter().find(is_rival);
        (rival, rival.map(|it| it.offset) == mentions.next_line(offset).map(|it| it.offset))
    }
}
