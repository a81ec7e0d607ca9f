//! Holding what a record claims to what its board shows: numbers, stars, signs and results.

use std::collections::HashMap;

use board_core::{
    CheckMark, Color, Counters, Draw, Key, Legal, Outcome, UnitKind, Variant, WrittenMove, excerpt,
};

use super::lexer::Token;
use super::parse::{Analysis, Fault, Parser};
use super::{Doubt, Problem};
use crate::GameResult;

/// What has been claimed so far.
pub(super) struct Marks<'t> {
    /// The offset of a star that waits for its move.
    pub star: Option<usize>,
    pub has_numbers: bool,
    /// How far the last move number was off.
    drift: i64,
    last_move: &'t str,
    /// A `++` that is no mate, and so is right only as a double check with more moves to come.
    double_check: Option<(usize, Doubt)>,
    stated_result: Option<(usize, GameResult)>,
    pub implied_result: GameResult,
    /// How often each position of the main line has occurred, in a game that counts them.
    occurrences: HashMap<Key, u32>,
    /// The rule that has drawn the main line's last position.
    draw: Option<Outcome>,
    is_past_draw: bool,
}

impl Marks<'_> {
    pub(super) fn new<V: Variant>(start: &V) -> Self {
        let mut marks = Self {
            star: None,
            has_numbers: false,
            drift: 0,
            last_move: "",
            double_check: None,
            stated_result: None,
            implied_result: GameResult::Unknown,
            occurrences: HashMap::new(),
            draw: None,
            is_past_draw: false,
        };
        marks.reach(start);
        marks
    }

    fn reach<V: Variant>(&mut self, position: &V) {
        if V::DRAWS_BY_RULE {
            let count = self.occurrences.entry(position.repetition_key()).or_default();
            *count += 1;
            let fivefold = (*count >= 5).then_some(Outcome::Draw(Draw::FivefoldRepetition));
            self.draw = position.outcome().or(fivefold);
        }
    }
}

impl<'t, V: Variant> Parser<'t, V> {
    pub(super) fn check_number(&mut self, token: &Token<'t>, written: u64) -> Result<(), Fault<V>> {
        if written > Counters::LIMIT.into() {
            return Err(Fault::new(token.start, Problem::MoveNumber(excerpt(token.text))));
        }
        let expected = self.branch.position.counters().move_number();
        let drift = written as i64 - i64::from(expected);
        let is_other_side =
            || self.branch.position.side() == Color::Black && token.numbers_white(self.lexer);
        if self.is_in_analysis() && (drift != 0 || is_other_side()) {
            self.analysis = Analysis::Misread;
        }
        // The empty rows at the foot of a printed sheet number no move.
        if drift != 0 && drift != self.marks.drift && self.lexer.is_at_move() {
            self.doubts.add(token.start, Doubt::MoveNumber { written, expected });
        }
        (self.marks.drift, self.marks.has_numbers, self.is_numbered) = (drift, true, true);
        Ok(())
    }

    /// Checks the marks of the move that has just been played.
    pub(super) fn check_move(&mut self, token: &Token<'t>, written: &WrittenMove, mv: Legal<V>) {
        let text = || excerpt(token.text);
        self.marks.last_move = token.text;
        if let Some(offset) = self.marks.star.take()
            && mv.position().player() == Color::White
        {
            self.doubts
                .add(offset, Doubt::Star { text: text(), series: mv.position().series_number() });
        }
        if written.has_capture_mark() && !mv.is_capture() {
            self.doubts.add(token.start, Doubt::NoCapture { text: text() });
        }
        if self.outer.is_empty() {
            self.marks.double_check = None;
            if let Some(outcome) = self.marks.draw
                && !std::mem::replace(&mut self.marks.is_past_draw, true)
            {
                self.doubts.add(token.start, Doubt::AfterDraw { text: text(), outcome });
            }
            self.marks.reach(&self.branch.position);
        }
        if let Some(mark) = written.check_mark() {
            self.check_sign(token.start, mark, text);
        }
    }

    pub(super) fn check_detached_sign(&mut self, token: &Token<'t>, mark: CheckMark) {
        if self.branch.last.is_none() {
            return self.keep(token);
        }
        let mv = self.marks.last_move;
        self.check_sign(token.start, mark, || format!("{} {}", excerpt(mv), token.text));
    }

    fn check_sign(&mut self, offset: usize, mark: CheckMark, text: impl Fn() -> String) {
        let position = &self.branch.position;
        let is_check = position.is_check();
        let only_king_moves =
            || position.legal_moves().iter().all(|mv| mv.role() == Some(V::Role::KING));
        match mark {
            CheckMark::Check if is_check => {}
            CheckMark::Check => self.doubts.add(offset, Doubt::NoCheck { text: text() }),
            _ if is_check && self.branch.is_over => {}
            CheckMark::Double if is_check && only_king_moves() => {
                if self.outer.is_empty() {
                    self.marks.double_check = Some((offset, Doubt::NoMate { text: text() }));
                }
            }
            _ => self.doubts.add(offset, Doubt::NoMate { text: text() }),
        }
    }

    pub(super) fn state_result(&mut self, offset: usize, result: GameResult) {
        if result == GameResult::Unknown {
            return;
        }
        if let Some((_, first)) = self.marks.stated_result.replace((offset, result))
            && first != result
        {
            self.doubts.add(offset, Doubt::TwoResults { first, second: result });
            self.keep_overruled(first);
        }
    }

    fn keep_overruled(&mut self, result: GameResult) {
        self.end_prose();
        self.comment(&format!("Recorded as {result}"));
    }

    /// Gives the record the board's result, or else its own.
    pub(super) fn settle_result(&mut self) {
        if let Some((offset, doubt)) = self.marks.double_check.take() {
            self.doubts.add(offset, doubt);
        }
        let outcome = self.branch.position.outcome().or(self.marks.draw);
        let result = match (outcome, self.marks.stated_result) {
            (Some(outcome), Some((offset, written))) if written != outcome.into() => {
                self.doubts.add(offset, Doubt::Result { written, outcome });
                self.keep_overruled(written);
                outcome.into()
            }
            (Some(outcome), _) => outcome.into(),
            (None, Some((_, written))) => written,
            (None, None) => self.marks.implied_result,
        };
        self.record.set_result(result);
    }
}
