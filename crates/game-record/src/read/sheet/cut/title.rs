//! Which prose between two games goes with the second.

use crate::read::sheet::lex::{Kind, Scanned, Token};

/// The prose that would be the next game's title, if that began now.
#[derive(Default)]
pub(super) struct Title {
    /// Its start on this line.
    pub in_line: Option<usize>,
    /// Its start on an earlier line.
    above: Option<usize>,
    pub has_label: bool,
    /// Whether it has a result on this line.
    pub has_result: bool,
    /// Whether this line has had nothing but prose.
    pub is_whole_line: bool,
    /// Whether a blank line or a rule comes before this line.
    is_apart: bool,
}

impl Title {
    /// A line is a title if it has a label, or stands apart from the game before and is no sentence.
    pub(super) fn new_line(&mut self, token: &Token<'_>, last: Option<&Token<'_>>) {
        let is_rule = last.is_some_and(|last| last.kind == Kind::Drawing && last.starts_line());
        let is_sentence = last.is_some_and(|last| last.kind == Kind::Word && last.ends_sentence());
        let is_title = self.is_whole_line && (self.has_label || (self.is_apart && !is_sentence));
        let above = match self.above {
            _ if !self.has_label && (token.breaks > 1 || is_sentence) => None,
            None => self.in_line.filter(|_| is_title),
            above => above,
        };
        let has_label = self.has_label && above.is_some();
        let is_apart = token.breaks > 1 || is_rule;
        *self = Self { above, has_label, is_whole_line: true, is_apart, ..Self::default() };
    }

    /// Takes a token, which with its decoration begins at `start`.
    pub(super) fn note(&mut self, scanned: &Scanned<'_>, start: usize, may_lead_with_result: bool) {
        let token = &scanned.token;
        let is_row = |next: Token| next.starts_cell || may_lead_with_result;
        match token.kind {
            _ if scanned.run.is_some() || token.is_structure() => *self = Self::default(),
            Kind::Word | Kind::Label | Kind::Arrow | Kind::Figure => self.add(token, start),
            // In a table of games, a result belongs to the game on its own line.
            Kind::Result(_) if self.in_line.is_some() => self.has_result = true,
            Kind::Result(_)
                if token.starts_line() && scanned.ahead.peek_in_line().is_some_and(is_row) =>
            {
                *self = Self { in_line: Some(start), has_result: true, ..Self::default() };
            }
            // A rule may underline a title, or stand for a line break that has been lost.
            Kind::Drawing if token.starts_line() => {}
            Kind::Drawing if token.text.len() > ":-)".len() => self.in_line = None,
            _ if self.in_line.is_some() => {}
            Kind::Number(_) | Kind::Aside | Kind::Star
                if token.starts_line() && !scanned.ahead.is_at_line_end() =>
            {
                self.add(token, start)
            }
            _ => *self = Self::default(),
        }
    }

    fn add(&mut self, token: &Token<'_>, start: usize) {
        if token.kind == Kind::Label && token.starts_line() {
            (self.above, self.has_label) = (None, true);
        }
        self.in_line.get_or_insert(start);
    }

    pub(super) fn start(&self) -> Option<usize> {
        self.above.or(self.in_line)
    }
}
