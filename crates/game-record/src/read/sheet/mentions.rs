//! An index of the numbered moves that lie ahead, so that no remark has to search the text.

use super::lexer::{Kind, Number, Style};
use super::run::{Lead, Placed, Scanner};
use crate::read::span::Span;

/// A move number and the word after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mention {
    /// Where a lexer starts, to read the number and any star before it.
    pub gap: usize,
    pub offset: usize,
    pub number: Number,
    pub word: Span,
    /// What comes before its run, unless an earlier number of that run does.
    pub lead: Option<Lead>,
    pub is_quoted: bool,
    /// Whether its run ends the game, or has many more numbers.
    pub goes_far: bool,
}

impl Mention {
    pub(super) fn starts_line(&self) -> bool {
        self.lead == Some(Lead::Line)
    }

    /// Whether it starts a line that looks like play.
    pub(super) fn is_row(&self) -> bool {
        self.starts_line() && !self.is_quoted
    }
}

/// So many numbers on end are play. Analysis comes back to the game sooner.
pub(super) const LONG_RUN: u64 = 4;

#[derive(Default)]
pub(super) struct Mentions {
    /// In the order of the text.
    all: Vec<Mention>,
    /// The indices of those that start a line, and of those among them that are rows.
    lines: Vec<u32>,
    rows: Vec<u32>,
    /// Every index, by number.
    by_number: Vec<u32>,
    /// Where the moves end beyond doubt, and the index with them.
    pub end: usize,
}

impl Mentions {
    pub(super) fn new(scanner: Scanner<'_>, text: &str) -> Self {
        let (mut all, mut end) = (Vec::new(), text.len());
        // How many there were at each open parenthesis. What is inside a pair is never the game.
        let mut parentheses = Vec::new();
        let (mut gap, mut is_first) = (0, false);
        let mut last_item = None;
        for placed in scanner {
            let token = placed.token;
            if placed.starts_run {
                (gap, is_first) = (token.gap, true);
            }
            match token.kind {
                _ if placed.is_end() && (parentheses.is_empty() || token.starts_line()) => {
                    end = token.start;
                    break;
                }
                Kind::Open => parentheses.push(all.len()),
                Kind::Close => all.truncate(parentheses.pop().unwrap_or(all.len())),
                Kind::Number(number) => {
                    // `1. Develop` and `2. Castle` are a list, and no misprinted rows.
                    let is_item = placed.run.is_none() && token.starts_line();
                    let is_listed = is_item && last_item == Some(number.value - 1);
                    last_item = is_item.then_some(number.value);
                    all.extend(
                        mention(&placed, number, is_first, gap, text).filter(|_| !is_listed),
                    );
                    is_first = false;
                }
                // After a move, only the number itself is read again.
                Kind::Move | Kind::Word => gap = usize::MAX,
                _ => {}
            }
        }
        let indices = |keep: fn(&Mention) -> bool| -> Vec<u32> {
            (0..).zip(&all).filter(|(_, it)| keep(it)).map(|(index, _)| index).collect()
        };
        let (lines, rows) = (indices(Mention::starts_line), indices(Mention::is_row));
        let mut by_number = indices(|_| true);
        by_number.sort_by_key(|&index| all[index as usize].number.value);
        Self { all, lines, rows, by_number, end }
    }

    fn of<'m>(&'m self, indices: &'m [u32], offset: usize) -> impl Iterator<Item = Mention> + 'm {
        let start = indices.partition_point(|&index| self.all[index as usize].offset <= offset);
        indices[start..].iter().map(|&index| self.all[index as usize])
    }

    pub(super) fn after(&self, offset: usize) -> impl Iterator<Item = Mention> {
        self.all[self.all.partition_point(|it| it.offset <= offset)..].iter().copied()
    }

    pub(super) fn next_line(&self, offset: usize) -> Option<Mention> {
        self.of(&self.lines, offset).next()
    }

    pub(super) fn next_row(&self, offset: usize) -> Option<Mention> {
        self.of(&self.rows, offset).next()
    }

    /// The next few that have this number.
    pub(super) fn numbered(&self, value: u64, offset: usize) -> impl Iterator<Item = Mention> {
        /// More than any annotator tries at one move, and few enough to keep the reading linear.
        const MOST: usize = 32;
        let value_of = |index: &u32| self.all[*index as usize].number.value;
        let from = &self.by_number[self.by_number.partition_point(|it| value_of(it) < value)..];
        self.of(&from[..from.partition_point(|it| value_of(it) == value)], offset).take(MOST)
    }
}

fn mention(
    placed: &Placed<'_>,
    number: Number,
    is_first: bool,
    gap: usize,
    text: &str,
) -> Option<Mention> {
    let (token, word) = (placed.token, placed.ahead.peek_past_marks()?);
    let mention = Mention {
        gap: token.gap,
        offset: token.start,
        number,
        word: Span::of(word.text, text),
        lead: Some(Lead::Line),
        is_quoted: true,
        goes_far: false,
    };
    let Some((lead, run)) = placed.run else {
        // A line that starts with a number and no move may be a misprinted row.
        let is_word = matches!(word.kind, Kind::Word | Kind::Null) && !word.starts_line();
        return (token.starts_line() && number.style != Style::Bare && is_word).then_some(mention);
    };
    let is_led = gap != usize::MAX;
    Some(Mention {
        gap: if is_led { gap } else { token.gap },
        lead: is_first.then_some(if is_led { lead } else { Lead::Words }),
        is_quoted: run.is_quoted,
        goes_far: run.is_finished || run.last_number >= Some(number.value.saturating_add(LONG_RUN)),
        ..mention
    })
}
