//! An index of the numbered moves that lie ahead, so that no remark has to search the text.

use crate::read::referee::Span;
use crate::read::sheet::lex::{Kind, Number, PrecededBy, Run, Scanned, Scanner, Style};

/// A move number and the word after it.
pub(super) struct NumberedMove {
    /// Where a lexer starts, to read the number and any star before it.
    pub gap: usize,
    pub offset: usize,
    pub number: Number,
    pub word: Span,
    /// What comes before its run, unless an earlier number of that run does.
    pub preceded: Option<PrecededBy>,
    /// None for a misprinted row.
    run: Option<Run>,
}

impl NumberedMove {
    pub(super) fn is_quoted(&self) -> bool {
        self.run.is_none_or(|run| run.is_quoted)
    }

    /// Whether its run ends the game, or has many more numbers.
    pub(super) fn is_long(&self) -> bool {
        let far = self.number.value.saturating_add(LONG_RUN as u64);
        self.run.is_some_and(|run| run.is_finished || run.last_number >= Some(far))
    }

    pub(super) fn starts_line(&self) -> bool {
        self.preceded == Some(PrecededBy::Nothing)
    }

    /// Whether it starts a row: a line of moves that no sentence goes on from.
    pub(super) fn is_row(&self) -> bool {
        self.starts_line() && !self.is_quoted()
    }
}

/// A run with so many move numbers is taken for play, since quoted analysis is shorter.
pub(super) const LONG_RUN: usize = 4;

#[derive(Default)]
pub(super) struct MoveIndex {
    /// In the order of the text.
    all: Vec<NumberedMove>,
    /// Where the moves end beyond doubt, and the index with them.
    pub end: usize,
}

impl MoveIndex {
    pub(super) fn new(scanner: Scanner<'_>, text: &str) -> Self {
        let mut all = Vec::new();
        // How many there were at each open parenthesis. What is inside a pair is never the game.
        let mut parentheses = Vec::new();
        // Where the run starts, until it has had a number or a move.
        let (mut run_gap, mut is_first, mut last_item) = (None, false, None);
        for scanned @ Scanned { token, ahead, run, starts_run } in scanner {
            if starts_run {
                (run_gap, is_first) = (Some(token.gap), true);
            }
            match token.kind {
                _ if scanned.is_end() && (parentheses.is_empty() || token.starts_line()) => {
                    return Self { all, end: token.start };
                }
                Kind::Open => parentheses.push(all.len()),
                Kind::Close => all.truncate(parentheses.pop().unwrap_or(all.len())),
                Kind::Move | Kind::Word => run_gap = None,
                Kind::Number(number) => {
                    let Some(word) = ahead.peek_move_word() else { continue };
                    // A line that starts with a number and a word may be a misprinted row. But
                    // `1. Develop` and `2. Castle` are a list.
                    let is_item =
                        run.is_none() && token.starts_line() && number.style != Style::Bare;
                    let is_misprint = is_item
                        && last_item != Some(number.value - 1)
                        && matches!(word.kind, Kind::Word | Kind::Null)
                        && !word.starts_line();
                    last_item = is_item.then_some(number.value);
                    let preceded = run.map_or(Some(PrecededBy::Nothing), |run| {
                        is_first.then_some(run_gap.map_or(PrecededBy::Word, |_| run.preceded))
                    });
                    let (gap, offset) = (run.and(run_gap).unwrap_or(token.gap), token.start);
                    let word = word.span();
                    if run.is_some() || is_misprint {
                        all.push(NumberedMove { gap, offset, number, word, preceded, run });
                    }
                    is_first = false;
                }
                _ => {}
            }
        }
        Self { all, end: text.len() }
    }

    /// Those after `offset`: more than any remark quotes, and few enough to keep the reading linear.
    pub(super) fn after(&self, offset: usize) -> impl Iterator<Item = &NumberedMove> {
        self.all[self.all.partition_point(|it| it.offset <= offset)..].iter().take(256)
    }

    pub(super) fn next_line(&self, offset: usize) -> Option<&NumberedMove> {
        self.after(offset).find(|it| it.starts_line())
    }

    pub(super) fn next_row(&self, offset: usize) -> Option<&NumberedMove> {
        self.after(offset).find(|it| it.is_row())
    }
}
