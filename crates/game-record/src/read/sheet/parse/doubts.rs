//! Warnings of moves that may have been read the wrong way: as play, or as prose.
//!
//! The referee warns of any legal move with the due number that is not played. These are the rest.

use std::ops::Range;

use board_core::{Variant, excerpt};

use super::Parser;
use crate::read::referee::Doubt;
use crate::read::sheet::lex::{Kind, Number, PrecededBy, Run, Scanned, Scanner, Token, words};

impl<'t, V: Variant> Parser<'t, V> {
    pub(super) fn warn_played(&mut self, moves: Range<usize>) {
        self.referee.doubt(moves.start, Doubt::Played { text: excerpt(&self.text[moves]) });
    }

    /// Warns of moves that are taken from prose, unless the game seems to go on from them: on a later
    /// line, or for so many more `numbers`. A later move that could take their place is always a doubt.
    pub(super) fn warn_unless_continued(&mut self, moves: Range<usize>, numbers: usize) {
        let [_, counted] = self.referee.due_numbers();
        let is_later = |it: Number| it.value > counted || (it.value == counted && !it.is_first());
        let later = self.index.after(moves.end).filter(|it| is_later(it.number));
        let later = later.filter(|it| it.starts_line() || !it.is_quoted()).zip(1..);
        let is_continued = { later }.any(|(it, count)| it.starts_line() || count == numbers);
        if !is_continued || self.due_moves(moves.end).any(|it| self.is_legal(self.word_of(it))) {
            self.warn_played(moves);
        }
    }

    /// Where the game does not go on after a remark, warns of the first words in it that may be a
    /// next move which is garbled, misnumbered or has no number.
    pub(super) fn doubt_last_remark(&mut self, first: &Token<'t>) {
        let (end, next) = (self.index.end, self.lexer.peek_in_line());
        let is_garbled = next.is_some_and(|next| next.kind == Kind::Move)
            || (words::starts_like_move(first.text) && !next.is_some_and(|next| next.is_prose()));
        let [due, counted] = self.referee.due_numbers();
        let is_next = |number: Number| {
            self.is_due(number) || (due + 1..=counted.saturating_add(1)).contains(&number.value)
        };
        let may_be_play = |it: &Scanned<'t>| match (it.first_number(), it.run) {
            (Some(number), Some(Run { preceded: PrecededBy::Nothing, is_quoted: false, .. })) => {
                !number.is_move_one()
            }
            (Some(number), _) => is_next(number),
            (None, _) => {
                it.starts_run && it.token.kind == Kind::Move && self.is_legal(it.token.text)
            }
        };
        let tokens = Scanner::new(None, self.lexer.moved_to(first.start))
            .take_while(|it| it.token.start < end);
        let start = match first.kind {
            Kind::Word if is_garbled && !first.starts_line() => Some(first.start),
            _ => { tokens }.find(may_be_play).map(|it| it.token.start),
        };
        if let Some(start) = start {
            self.referee.warn_unplayed(start..end.max(first.end()));
        }
    }
}
