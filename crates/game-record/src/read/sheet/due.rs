//! What the game needs next, and which words and later numbers could be that.

use board_core::Variant;

use super::lexer::{Number, Token};
use super::mentions::{Mention, Mentions};
use super::parse::Parser;
use super::run::Scanner;
use super::words;
use crate::read::referee::LastMove;

impl<'t, V: Variant> Parser<'t, V> {
    /// The number that the next move has, by the board and by the sheet's own count.
    pub(super) fn due_numbers(&self) -> [u64; 2] {
        let number = u64::from(self.referee.due().number);
        [number, number.saturating_add_signed(self.referee.claims.drift)]
    }

    pub(super) fn is_due(&self, number: Number) -> bool {
        self.due_numbers().contains(&number.value)
            && number.is_first() == self.referee.due().is_first
    }

    pub(super) fn is_legal(&self, word: &str) -> bool {
        self.is_legal_in(self.referee.position(), word)
    }

    pub(super) fn is_legal_in(&self, position: &V, word: &str) -> bool {
        self.referee.move_in(position, words::annotated(word).mv).is_some()
    }

    /// Whether a word gives the last move again, as annotators do before its reply.
    pub(super) fn is_restated(&self, word: &str) -> bool {
        let is_same = |last: &LastMove<V>| {
            self.referee.move_in(&last.before, words::annotated(word).mv) == Some(last.mv)
        };
        !self.referee.due().is_first && self.referee.last_move().is_some_and(is_same)
    }

    pub(super) fn word_of(&self, mention: &Mention) -> &'t str {
        mention.word.within(self.text)
    }

    /// Whether the game could go on at a mention, by its number alone or by restating a move.
    fn fits(&self, mention: &Mention) -> bool {
        self.is_due(mention.number)
            || (self.due_numbers().contains(&mention.number.value)
                && mention.number.is_first()
                && self.is_restated(self.word_of(mention)))
    }

    /// Whether a mention that [fits](Self::fits) has a legal move, or restates the last.
    pub(super) fn is_playable(&self, mention: &Mention) -> bool {
        self.is_legal(self.word_of(mention)) || !self.is_due(mention.number)
    }

    /// The index of what follows `token`, which has just been read. It is lent for the call.
    pub(super) fn with_mentions<T>(
        &mut self,
        token: &Token<'t>,
        ask: impl FnOnce(&mut Self, &Mentions) -> T,
    ) -> T {
        let known = self.mentions.take().filter(|mentions| token.start < mentions.end);
        let mentions =
            known.unwrap_or_else(|| Mentions::new(Scanner::after(*token, self.lexer), self.text));
        let answer = ask(self, &mentions);
        self.mentions = Some(mentions);
        answer
    }

    /// The mentions after `offset` at which the game could go on, in order.
    pub(super) fn due_mentions(&self, mentions: &Mentions, offset: usize) -> Vec<Mention> {
        let [due, counted] = self.due_numbers();
        let numbers = [Some(due), (counted != due).then_some(counted)].into_iter().flatten();
        let mut found: Vec<_> =
            numbers.flat_map(|value| mentions.numbered(value, offset)).collect();
        found.retain(|mention| self.fits(mention));
        found.sort_by_key(|mention| mention.offset);
        found
    }
}
