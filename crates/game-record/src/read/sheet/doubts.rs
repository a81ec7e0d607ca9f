//! Warnings of moves that may have been read the wrong way: as play, or as prose.

use std::ops::Range;

use board_core::{Variant, excerpt};

use super::lexer::{Kind, Token};
use super::mentions::{LONG_RUN, Mentions};
use super::parse::Parser;
use super::run::{Lead, Placed, move_number};
use super::words;
use crate::read::Doubt;

/// A warning that is given unless a row, or so many more numbers, follow.
pub(super) struct Unproven {
    pub offset: usize,
    pub text: String,
    pub numbers: u64,
}

impl<'t, V: Variant> Parser<'t, V> {
    /// Notes that moves are taken from prose. `numbers` more move numbers will show them to be play.
    pub(super) fn await_proof(&mut self, moves: Range<usize>, numbers: u64) {
        self.give_up_proof();
        self.unproven =
            Some(Unproven { offset: moves.start, text: excerpt(&self.text[moves]), numbers });
    }

    pub(super) fn bear_out(&mut self, number: &Token<'t>) {
        if let Some(unproven) = self.unproven.as_mut().filter(|it| number.start > it.offset) {
            unproven.numbers -= 1;
            if unproven.numbers == 0 || number.starts_line() {
                self.unproven = None;
            }
        }
    }

    pub(super) fn give_up_proof(&mut self) {
        if let Some(Unproven { offset, text, .. }) = self.unproven.take() {
            self.referee.doubt(offset, Doubt::Played { text });
        }
    }

    /// A game that starts inside a sentence may be no game at all.
    pub(super) fn doubt_first_moves(&mut self, placed: &Placed<'t>) {
        let Some((lead, run)) = placed.run else { return };
        let is_subject = run.moves == 1 && self.lexer.moved_to(run.end).is_at_verb();
        if run.is_quoted && !run.is_finished && (lead == Lead::Words || is_subject) {
            self.await_proof(placed.token.start..run.end, 1);
        }
        self.settled = placed.token.start;
    }

    /// Warns of a line in a remark that looks like play.
    pub(super) fn doubt_rows(
        &mut self,
        mentions: &Mentions,
        remark: Range<usize>,
        is_resumed: bool,
    ) {
        if let Some(row) = mentions.next_row(remark.start).filter(|row| row.offset < remark.end)
            && (is_resumed || !row.number.is_move_one())
        {
            self.doubt_line(row.offset);
        }
    }

    /// Where the game does not go on, warns of the first move in the prose that could be its next.
    pub(super) fn doubt_unplayed(&mut self, first: &Token<'t>) {
        let end = self.mentions.as_ref().map_or(self.text.len(), |mentions| mentions.end);
        let is_last_word = !self.lexer.peek_in_line().is_some_and(|next| next.is_prose());
        if is_last_word && !first.starts_line() && words::starts_like_move(first.text) {
            return self.referee.doubt(first.start, Doubt::NotPlayed { text: excerpt(first.text) });
        }
        let (mut number, mut moves) = (None, 0);
        let tokens =
            std::iter::once(*first).chain(self.lexer).take_while(|token| token.start < end);
        for (index, token) in tokens.enumerate() {
            let start = match (token.kind, number.take()) {
                (Kind::Number(it), _) => {
                    number = Some((it, token.start));
                    None
                }
                (Kind::Star | Kind::Dots, held) => {
                    number = held;
                    None
                }
                (Kind::Move, Some((it, start))) => {
                    let [due, counted] = self.due_numbers();
                    let is_near =
                        (due.min(counted)..=counted.saturating_add(1)).contains(&it.value);
                    (is_near && (it.is_first() || self.is_due(it) || it.value > due))
                        .then_some(start)
                }
                // One word and a move may be a garbled pair of moves.
                (Kind::Move, None)
                    if index == 1 && !first.starts_line() && first.kind == Kind::Word =>
                {
                    Some(first.start)
                }
                (Kind::Move, None) => {
                    (moves < LONG_RUN && self.is_legal(token.text)).then_some(token.start)
                }
                _ => None,
            };
            moves += u64::from(token.kind == Kind::Move);
            if let Some(start) = start {
                let text = excerpt(&self.text[start..token.end()]);
                return self.referee.doubt(start, Doubt::NotPlayed { text });
            }
        }
    }

    /// Warns of moves in prose that could be a game of their own.
    pub(super) fn doubt_other_game(&mut self, placed: &Placed<'t>) {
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
        let is_legal = |word: Token| self.is_legal_in(self.referee.start(), word.text);
        if is_game && (word.is_some_and(is_legal) || (is_numbered.is_some() && !run.is_quoted)) {
            self.doubt_line(placed.token.start);
        }
    }

    /// Warns of a `;)` that, as a comment of PGN's, has taken the last moves of the text.
    pub(super) fn doubt_smiley(&mut self, comment: &Token<'t>) {
        let is_last = words::smiley(comment.text).is_some() && self.lexer.peek().is_none();
        if is_last && comment.text.split_whitespace().any(words::is_move) {
            self.doubt_line(comment.start);
        }
    }

    /// Warns of a line that looks like the game's next row. Returns whether it has.
    pub(super) fn doubt_due_row(&mut self, placed: &Placed<'t>) -> bool {
        let is_row = placed.run.is_some_and(|(_, run)| !run.is_quoted)
            && placed.move_number().is_some_and(|number| self.is_due(number))
            && placed.ahead.peek_past_marks().is_some_and(|word| self.is_legal(word.text));
        if is_row {
            self.doubt_line(placed.token.start);
        }
        is_row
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
}
