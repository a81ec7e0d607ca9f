//! Runs: stretches of numbers and moves on one line, with no prose in them.
//!
//! What stands just before and after a run shows whether it is play or a quotation.

use board_core::CheckMark;

use super::{Kind, Lexer, Number, Style, Token, is_capture_by_files};
use crate::record::tags::Derived;

/// What comes before a run on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrecededBy {
    Nothing,
    /// The end of a sentence or of a cell, or a sign.
    Stop,
    /// Part of a sentence.
    Word,
}

impl PrecededBy {
    fn of(token: &Token<'_>, previous: Option<&Token<'_>>) -> Self {
        match previous.filter(|_| !token.starts_line()) {
            None => Self::Nothing,
            _ if token.starts_cell => Self::Stop,
            Some(word @ Token { kind: Kind::Word, .. }) if !word.ends_sentence() => Self::Word,
            Some(Token { kind: Kind::Number(_) | Kind::Open, .. }) => Self::Word,
            Some(_) => Self::Stop,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub preceded: PrecededBy,
    pub end: usize,
    pub moves: u32,
    pub last_number: Option<u64>,
    /// Whether a sentence goes on after it.
    pub is_quoted: bool,
    /// Whether it ends in mate, a result or a resignation.
    pub is_finished: bool,
}

impl Run {
    /// The run that starts with `first`, if one does. `ahead` is about to read what follows.
    pub(crate) fn new<'t>(
        previous: Option<&Token<'t>>,
        first: &Token<'t>,
        mut ahead: Lexer<'t>,
    ) -> Option<Self> {
        starts_run(first, ahead).then_some(())?;
        let (mut token, mut moves, mut last_number, mut is_finished) = (*first, 0, None, false);
        loop {
            let is_result = matches!(token.kind, Kind::Result(_) | Kind::Resigns(_));
            match token.kind {
                Kind::Number(number) => last_number = Some(number.value),
                Kind::Move | Kind::Word => {
                    moves += 1;
                    is_finished =
                        token.text.trim_end_matches(['!', '?', '.']).ends_with(['#', '‡']);
                }
                kind => is_finished |= is_result || kind == Kind::Check(CheckMark::Mate),
            }
            let has_full_stop = token.kind == Kind::Move
                && token.text.ends_with('.')
                && !token.text.ends_with("p.");
            let behind = ahead;
            let next = ahead.next().filter(|next| !next.starts_line() && continues(next, ahead));
            let Some(next) = next.filter(|_| !has_full_stop && !is_result) else {
                let (preceded, is_quoted) =
                    (PrecededBy::of(first, previous), behind.is_in_sentence());
                return Some(Self {
                    preceded,
                    end: token.end(),
                    moves,
                    last_number,
                    is_quoted,
                    is_finished,
                });
            };
            token = next;
        }
    }

    /// Whether it starts outside any sentence.
    pub(crate) fn is_apart(self) -> bool {
        self.preceded != PrecededBy::Word
    }
}

/// The number of the move that follows it.
pub(crate) fn move_number(token: &Token<'_>, ahead: Lexer<'_>) -> Option<Number> {
    let number = token.number()?;
    let next = ahead.peek_move_word()?;
    let is_plain = number.style != Style::Bare && !next.starts_line();
    (next.kind == Kind::Move || (is_plain && is_capture_by_files(next.text))).then_some(number)
}

fn starts_run(token: &Token<'_>, mut ahead: Lexer<'_>) -> bool {
    match token.kind {
        Kind::Move => true,
        Kind::Word => is_capture_by_files(token.text),
        Kind::Number(_) => move_number(token, ahead).is_some(),
        Kind::Star | Kind::Filler => ahead.next().is_some_and(|next| {
            // Before move 1, a star is the result of the last game.
            let is_marked = |it: Number| token.kind == Kind::Filler || !it.is_move_one();
            let is_numbered = move_number(&next, ahead).is_some_and(is_marked);
            !next.starts_line() && (next.kind == Kind::Move || is_numbered)
        }),
        _ => false,
    }
}

fn continues(token: &Token<'_>, ahead: Lexer<'_>) -> bool {
    match token.kind {
        // A move 1 is another game's.
        Kind::Number(_) => move_number(token, ahead).is_some_and(|number| !number.is_move_one()),
        Kind::Word => is_capture_by_files(token.text),
        Kind::Move | Kind::Filler | Kind::Link | Kind::Figure | Kind::Star | Kind::Comment => true,
        Kind::Nag(_) | Kind::Check(_) | Kind::EnPassant | Kind::Result(_) | Kind::Resigns(_) => {
            true
        }
        _ => false,
    }
}

/// A token, and the run that it is in.
#[derive(Clone, Copy)]
pub(crate) struct Scanned<'t> {
    pub token: Token<'t>,
    /// A lexer that is about to read what follows it.
    pub ahead: Lexer<'t>,
    pub run: Option<Run>,
    pub starts_run: bool,
}

impl<'t> Scanned<'t> {
    /// The tokens after it.
    pub(crate) fn rest(&self) -> Scanner<'t> {
        Scanner { last: Some(self.token), run: self.run, lexer: self.ahead }
    }

    pub(crate) fn move_number(&self) -> Option<Number> {
        self.run.and_then(|_| move_number(&self.token, self.ahead))
    }

    /// The number that a run starts with, after any star.
    pub(crate) fn first_number(&self) -> Option<Number> {
        let mut ahead = self.ahead;
        match self.token.kind {
            Kind::Star | Kind::Filler => ahead.next().and_then(|next| move_number(&next, ahead)),
            _ => self.move_number(),
        }
    }

    /// Whether the moves end here beyond doubt: at a heading, or a result that no sentence holds.
    pub(crate) fn is_end(&self) -> bool {
        let is_in_play = self.token.starts_line() || self.run.is_some_and(Run::is_apart);
        match self.token.kind {
            Kind::Heading => self.ahead.is_at_line_end(),
            Kind::Tag(tag) => tag.is(Derived::Result),
            Kind::Result(_) | Kind::Resigns(_) => {
                is_in_play && !self.ahead.is_in_other_sentence(&self.token)
            }
            _ => false,
        }
    }
}

/// Tokens, each with its run.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'t> {
    last: Option<Token<'t>>,
    run: Option<Run>,
    lexer: Lexer<'t>,
}

impl<'t> Scanner<'t> {
    /// A scanner of what follows `prose`, or of a whole line if there is none.
    pub(crate) fn new(prose: Option<Token<'t>>, lexer: Lexer<'t>) -> Self {
        Self { last: prose, run: None, lexer }
    }
}

impl<'t> Iterator for Scanner<'t> {
    type Item = Scanned<'t>;

    fn next(&mut self) -> Option<Scanned<'t>> {
        let (token, ahead) = (self.lexer.next()?, self.lexer);
        let current = self.run.filter(|run| token.start < run.end);
        let run = current.or_else(|| Run::new(self.last.as_ref(), &token, ahead));
        (self.last, self.run) = (Some(token), run);
        Some(Scanned { token, ahead, run, starts_run: current.is_none() && run.is_some() })
    }
}
