//! What the game needs next, and which words and later numbers could be that.

use board_core::Variant;

use super::Parser;
use super::index::{MoveIndex, NumberedMove};
use crate::read::referee::LastMove;
use crate::read::sheet::lex::{Number, Scanner, Token, words};

impl<'t, V: Variant> Parser<'t, V> {
    pub(super) fn is_due(&self, number: Number) -> bool {
        self.referee.due_numbers().contains(&number.value)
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
        let is_same = |last: LastMove<V>| {
            self.referee.move_in(last.before, words::annotated(word).mv) == Some(last.mv)
        };
        !self.referee.due().is_first && self.referee.last_move().is_some_and(is_same)
    }

    pub(super) fn word_of(&self, numbered: &NumberedMove) -> &'t str {
        numbered.word.within(self.text)
    }

    /// Whether one of the [due moves](Self::due_moves) is legal, or restates the last.
    pub(super) fn is_playable(&self, numbered: &NumberedMove) -> bool {
        self.is_legal(self.word_of(numbered)) || !self.is_due(numbered.number)
    }

    /// Makes sure that the index covers what follows `token`, which has just been read.
    pub(super) fn update_index(&mut self, token: &Token<'t>) {
        if token.start >= self.index.end {
            self.index = MoveIndex::new(Scanner::new(Some(*token), self.lexer), self.text);
        }
    }

    /// The first few moves after `offset` whose number is due, or that restate the last move.
    pub(super) fn due_moves(&self, offset: usize) -> impl Iterator<Item = &NumberedMove> {
        let due = self.referee.due_numbers();
        let numbered = self.index.after(offset).filter(move |it| due.contains(&it.number.value));
        numbered.take(32).filter(|it| {
            self.is_due(it.number) || (it.number.is_first() && self.is_restated(self.word_of(it)))
        })
    }
}
