//! Runs: stretches of numbers and moves on one line, with no prose in them.
//!
//! What stands just before and after a run is the evidence of whether it is play or a quotation.

use board_core::CheckMark;

use super::lexer::{Kind, Lexer, Number, Style, Token};
use super::words;
use crate::tags::Derived;

/// What comes before a run on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lead {
    /// Nothing.
    Line,
    /// The end of a sentence, or a sign.
    Stop,
    /// Part of a sentence.
    Words,
}

impl Lead {
    pub(super) fn of(token: &Token<'_>, previous: Option<&Token<'_>>) -> Self {
        match previous {
            None => Self::Line,
            _ if token.starts_line() => Self::Line,
            Some(word)
                if word.kind == Kind::Word
                    && !word.ends_sentence()
                    && !word.text.ends_with('>') =>
            {
                Self::Words
            }
            Some(sign) if sign.kind == Kind::Semicolon && sign.gap == sign.start => Self::Stop,
            Some(Token { kind: Kind::Number(_) | Kind::Open | Kind::Semicolon, .. }) => Self::Words,
            Some(_) => Self::Stop,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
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
    pub(super) fn new<'t>(first: &Token<'t>, mut ahead: Lexer<'t>) -> Option<Self> {
        if !starts_run(first, ahead) {
            return None;
        }
        let mut run =
            Self { end: 0, moves: 0, last_number: None, is_quoted: false, is_finished: false };
        let mut token = *first;
        loop {
            match token.kind {
                Kind::Number(number) => run.last_number = Some(number.value),
                Kind::Move | Kind::Word => {
                    run.moves += 1;
                    run.is_finished =
                        token.text.trim_end_matches(['!', '?', '.']).ends_with(['#', '‡']);
                }
                Kind::Result(_) | Kind::Resigns(_) | Kind::Check(CheckMark::Mate) => {
                    run.is_finished = true;
                }
                _ => {}
            }
            let behind = ahead;
            let has_full_stop = token.kind == Kind::Move
                && token.text.ends_with('.')
                && !token.text.ends_with("p.");
            let is_ended =
                has_full_stop || matches!(token.kind, Kind::Result(_) | Kind::Resigns(_));
            match ahead
                .next()
                .filter(|next| !is_ended && !next.starts_line() && continues(next, ahead))
            {
                Some(next) => token = next,
                None => {
                    return Some(Self {
                        end: token.end(),
                        is_quoted: behind.is_in_sentence(),
                        ..run
                    });
                }
            }
        }
    }
}

/// The number of the move that follows it.
pub(super) fn move_number(token: &Token<'_>, ahead: Lexer<'_>) -> Option<Number> {
    let number = token.number()?;
    let next = ahead.peek_past_marks()?;
    let is_plain = number.style != Style::Bare && !next.starts_line();
    (next.kind == Kind::Move || (is_plain && words::is_capture_by_files(next.text)))
        .then_some(number)
}

fn starts_run(token: &Token<'_>, mut ahead: Lexer<'_>) -> bool {
    match token.kind {
        Kind::Move => true,
        Kind::Word => words::is_capture_by_files(token.text),
        Kind::Number(_) => move_number(token, ahead).is_some(),
        Kind::Star | Kind::Dots => ahead.next().is_some_and(|next| {
            // Before move 1, a star is a bullet.
            let is_numbered = move_number(&next, ahead).is_some_and(|it| !it.is_move_one());
            !next.starts_line() && (next.kind == Kind::Move || is_numbered)
        }),
        _ => false,
    }
}

fn continues(token: &Token<'_>, ahead: Lexer<'_>) -> bool {
    match token.kind {
        // A move 1 is another game's.
        Kind::Number(_) => move_number(token, ahead).is_some_and(|number| !number.is_move_one()),
        Kind::Word => words::is_capture_by_files(token.text),
        Kind::Move
        | Kind::Dots
        | Kind::Star
        | Kind::Nag(_)
        | Kind::Check(_)
        | Kind::EnPassant
        | Kind::Comment
        | Kind::Result(_)
        | Kind::Resigns(_) => true,
        _ => false,
    }
}

/// A token, and the run that it is in.
#[derive(Clone, Copy)]
pub(super) struct Placed<'t> {
    pub token: Token<'t>,
    /// A lexer that is about to read what follows it.
    pub ahead: Lexer<'t>,
    pub run: Option<(Lead, Run)>,
    pub starts_run: bool,
}

impl Placed<'_> {
    pub(super) fn move_number(&self) -> Option<Number> {
        self.run.and_then(|_| move_number(&self.token, self.ahead))
    }

    /// Whether the moves end here beyond doubt: at a heading, or a result that no sentence holds.
    pub(super) fn is_end(&self) -> bool {
        let is_in_play =
            self.token.starts_line() || self.run.is_some_and(|(lead, _)| lead != Lead::Words);
        match self.token.kind {
            Kind::Heading => self.ahead.is_at_line_end(),
            Kind::Tag(tag) => tag.is(Derived::Result),
            Kind::Result(_) | Kind::Resigns(_) => {
                is_in_play && !self.ahead.is_mere_word(&self.token)
            }
            _ => false,
        }
    }
}

/// Tokens, each with its run.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'t> {
    last: Option<Placed<'t>>,
    lexer: Lexer<'t>,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(lexer: Lexer<'t>) -> Self {
        Self { last: None, lexer }
    }

    /// A scanner of what follows `token`, which is prose.
    pub(super) fn after(token: Token<'t>, lexer: Lexer<'t>) -> Self {
        Self { last: Some(Placed { token, ahead: lexer, run: None, starts_run: false }), lexer }
    }
}

impl<'t> Iterator for Scanner<'t> {
    type Item = Placed<'t>;

    fn next(&mut self) -> Option<Placed<'t>> {
        let (token, ahead) = (self.lexer.next()?, self.lexer);
        let current = self.last.and_then(|last| last.run).filter(|(_, run)| token.start < run.end);
        let lead = || Lead::of(&token, self.last.as_ref().map(|last| &last.token));
        let run = current.or_else(|| Run::new(&token, ahead).map(|run| (lead(), run)));
        self.last =
            Some(Placed { token, ahead, run, starts_run: current.is_none() && run.is_some() });
        self.last
    }
}
