//! The last check: no move that is due is dropped in silence.
//!
//! It is given all the text between two moves of the game, and finds the words for itself. So it
//! holds whatever a reader has made of that text.

use std::ops::Range;

use board_core::{Move, Variant, WrittenMove, excerpt};

use super::signs::is_dash;
use super::span::Span;
use super::{Doubt, Referee};

/// What the game does after some text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next<'t> {
    Move(&'t str),
    /// A sheet ends, so that even a move with no number may have been meant as play.
    End,
    /// A tag, a variation or PGN's result comes first.
    Other,
}

impl<V: Variant> Referee<'_, V> {
    /// Warns of each line of `skipped` that has the game's next move, or the start of another game.
    pub(crate) fn check_unplayed(&mut self, skipped: Span, next: Next<'_>) {
        let (text, mut words) = (self.text, Words::new(skipped.within(self.text)));
        let (mut is_analysis, mut is_after_prose, mut warned) = (false, false, 0);
        while let Some(word) = words.next() {
            let start = Span::of(word, text).start();
            let number = word.parse::<u64>().ok();
            let is_unplayed = match number {
                _ if start < warned => false,
                Some(number) if number > 0 => self.is_unplayed(number, words, next),
                _ if next == Next::End && !is_after_prose && self.is_legal(word) => true,
                _ => !is_analysis && self.starts_game(word, words),
            };
            if is_unplayed {
                warned = self.warn_unplayed(start..skipped.end());
            }
            let has_period = text[start + word.len()..].starts_with(['.', '…']);
            let is_numbered = number.is_some() && has_period;
            is_after_prose |= is_numbered || word.starts_with(char::is_alphabetic);
            // Moves are judged by the number before them, if they have one.
            is_analysis = is_numbered || (is_analysis && WrittenMove::has_shape(word));
        }
    }

    /// Warns that the move which `span` starts with is not played. Returns where its line ends.
    pub(crate) fn warn_unplayed(&mut self, span: Range<usize>) -> usize {
        let (start, rest) = (span.start, &self.text[span]);
        let mv = Words::new(rest).take(2).find(|word| WrittenMove::has_shape(word));
        let last = mv.or(Words::new(rest).next()).unwrap_or(rest);
        self.doubt(start, Doubt::NotPlayed { text: excerpt(&rest[..Span::of(last, rest).end()]) });
        start + rest.find('\n').unwrap_or(rest.len())
    }

    /// Whether a number, and the move that `after` starts with, are due or open a game.
    fn is_unplayed(&self, number: u64, mut after: Words<'_>, next: Next<'_>) -> bool {
        let Some(word) = after.next() else { return false };
        let played_next = || match next {
            Next::Move(next) => self.move_in(self.position(), next),
            _ => None,
        };
        let is_lost = |position: &V, played: &dyn Fn() -> Option<Move<V>>| {
            let Some(mv) = self.move_in(position, word) else { return false };
            // A remark may name a move that is played. But with a reply, a move 1 may be a game.
            played() != Some(mv) || (number == 1 && self.starts_game(word, after))
        };
        let played_first = || self.first_move().or_else(played_next);
        (self.due_numbers().contains(&number) && is_lost(self.position(), &played_next))
            || (number == 1 && self.starts().iter().any(|start| is_lost(start, &played_first)))
    }

    /// Whether a word and the next are two first moves.
    fn starts_game(&self, word: &str, after: Words<'_>) -> bool {
        let has_reply = |start: &V| {
            let position = start.legal(self.move_in(start, word)?).ok()?.play();
            self.move_in(&position, { after }.next()?)
        };
        word.contains(|c: char| c.is_ascii_digit())
            && word.contains(char::is_alphabetic)
            && self.starts().iter().any(|start| has_reply(start).is_some())
    }

    fn is_legal(&self, word: &str) -> bool {
        self.move_in(self.position(), word).is_some()
    }

    /// Where another game in this text could start: where this one does, or where its rules do.
    fn starts(&self) -> [V; 2] {
        [self.start.clone(), V::start(self.start.rules())]
    }
}

/// The numbers and the runs of characters that a move can have, outside braces.
#[derive(Clone, Copy)]
struct Words<'t> {
    rest: &'t str,
    /// Whether a `}` may lie ahead.
    may_close: bool,
}

impl<'t> Words<'t> {
    fn new(text: &'t str) -> Self {
        Self { rest: text, may_close: true }
    }
}

impl<'t> Iterator for Words<'t> {
    type Item = &'t str;

    fn next(&mut self) -> Option<&'t str> {
        let is_letter = |c: char| c.is_alphanumeric() || ('♔'..='♟').contains(&c);
        loop {
            self.rest = &self.rest[self.rest.find(|c| is_letter(c) || c == '{')?..];
            let Some(inside) = self.rest.strip_prefix('{') else { break };
            let after = self.may_close.then(|| inside.split_once('}')).flatten();
            (self.rest, self.may_close) = (after.map_or(inside, |it| it.1), after.is_some());
        }
        let is_sign = |c| is_dash(c) || ":=×".contains(c);
        let run = self.rest.split(|c| !is_letter(c) && !is_sign(c)).next()?;
        // A number may touch its move: `2Nf3`, `2:Nf3`.
        let after_digits = run.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_joined = after_digits.trim_start_matches(is_sign).starts_with(char::is_alphabetic);
        let digits = run.len() - after_digits.len();
        let word =
            if is_joined && digits > 0 { &run[..digits] } else { run.trim_end_matches(is_sign) };
        self.rest = &self.rest[word.len()..];
        Some(word)
    }
}
