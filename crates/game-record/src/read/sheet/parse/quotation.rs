//! Moves that stand where play could, but start a sentence: `2. f4 would be the gambit`.

use board_core::Variant;

use super::Parser;
use super::index::NumberedMove;
use crate::read::sheet::lex::{Kind, Run, Token};

impl<'t, V: Variant> Parser<'t, V> {
    /// Whether a number or a move, where play could stand, starts a sentence about moves.
    pub(super) fn is_quotation(&mut self, token: &Token<'t>) -> bool {
        let word =
            if token.kind == Kind::Move { Some(*token) } else { self.lexer.peek_move_word() };
        let Some(word) =
            word.filter(|_| token.start > self.play_until && self.referee.is_in_mainline())
        else {
            return false;
        };
        let (due, [_, counted]) = (self.referee.due(), self.referee.due_numbers());
        let lacks_number = token.kind == Kind::Move
            && due.is_first
            && self.last_number.is_some_and(|last| last.value.saturating_add(1) == counted);
        let is_subject = self.lexer.moved_to(word.end()).is_at_verb();
        let may_be = token.starts_line() || lacks_number || is_subject;
        let run = may_be.then(|| Run::new(None, token, self.lexer)).flatten();
        let Some(run) = run.filter(|run| run.is_quoted) else { return false };

        self.update_index(token);
        let rival = self.rival(run.end, is_subject);
        let is_next =
            rival.map(|it| it.offset) == self.index.next_line(run.end).map(|it| it.offset);
        let (moves, is_legal) = (token.start..word.end(), self.is_legal(word.text));
        match (token.number(), rival) {
            (Some(number), _) if !self.referee.due_numbers().contains(&number.value) => {
                return rival.is_some() || (number.value < counted && !is_legal);
            }
            (Some(number), _) if !self.is_due(number) => return rival.is_some() || !is_legal,
            (Some(_), Some(rival)) if is_next || is_subject => {
                if is_subject || (rival.is_row() && run.moves == 1) {
                    return true;
                }
                self.warn_played(moves);
            }
            (None, Some(rival)) if rival.is_row() || due.is_first || is_subject => return true,
            (Some(_), _) if !is_subject => {}
            (None, _) if !is_subject && self.last_number.is_none() && run.moves > 1 => {}
            _ => self.warn_unless_continued(moves, 1),
        }
        false
    }

    /// A later numbered move, up to the next row, that could be the next move too.
    fn rival(&self, offset: usize, in_any_place: bool) -> Option<&NumberedMove> {
        let search_end = self.index.next_row(offset).map_or(usize::MAX, |row| row.offset);
        let mut near = self.due_moves(offset).take_while(|it| it.offset <= search_end);
        near.find(|it| {
            (it.starts_line() || (in_any_place && !it.is_quoted())) && self.is_playable(it)
        })
    }
}
