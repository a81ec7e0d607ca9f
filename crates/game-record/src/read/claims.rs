//! Holding what a record claims to what its board shows: numbers, stars, signs and results.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use board_core::{
    CheckMark, Color, Counters, Draw, Key, Legal, Outcome, UnitKind, Variant, WrittenMove, excerpt,
};

use super::error::Fault;
use super::referee::{Referee, Word};
use super::{Doubt, Problem};
use crate::GameResult;

/// What has been claimed so far.
pub(super) struct Claims<'t> {
    /// The offset of a star that waits for its move.
    pub star: Option<usize>,
    /// How far the last move number was off.
    pub drift: i64,
    last_move: &'t str,
    /// A `++` that is no mate, and so is right only as a double check with more moves to come.
    double_check: Option<(usize, Doubt)>,
    stated_result: Option<(usize, GameResult)>,
    /// The result that holds if none is stated.
    pub implied_result: GameResult,
    draws: Draws,
}

impl Claims<'_> {
    pub(super) fn new<V: Variant>(start: &V) -> Self {
        let mut draws = Draws::default();
        if V::DRAWS_BY_RULE {
            draws.occurrences.reserve(Draws::USUAL_POSITIONS);
            draws.reach(start.repetition_key(), start);
        }
        Self {
            star: None,
            drift: 0,
            last_move: "",
            double_check: None,
            stated_result: None,
            implied_result: GameResult::Unknown,
            draws,
        }
    }

    pub(super) fn has_result(&self) -> bool {
        self.stated_result.is_some()
    }
}

/// Watches the main line for a draw by rule, in a game that has such rules.
#[derive(Default)]
struct Draws {
    key: Key,
    occurrences: HashMap<Key, u32, BuildHasherDefault<KeyHasher>>,
    /// The rule that has drawn the last position.
    outcome: Option<Outcome>,
    is_passed: bool,
}

impl Draws {
    const USUAL_POSITIONS: usize = 112;

    #[inline]
    fn reach<V: Variant>(&mut self, key: Key, position: &V) {
        let count = self.occurrences.entry(key).or_default();
        *count += 1;
        let fivefold = (*count >= 5).then_some(Outcome::Draw(Draw::FivefoldRepetition));
        // To ask every position for its outcome would run the generator a second time.
        let may_be_drawn =
            position.counters().clock() >= 150 || position.is_insufficient_material();
        (self.key, self.outcome) =
            (key, may_be_drawn.then(|| position.outcome()).flatten().or(fivefold));
    }
}

/// A key is a hash already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

impl<'t, V: Variant> Referee<'t, V> {
    /// Checks the number that stands before the next move.
    #[inline]
    pub(super) fn number(&mut self, word: Word<'t>, written: u64) -> Result<(), Fault<V>> {
        if written > Counters::LIMIT.into() {
            return Err(Fault::new(word.offset, Problem::MoveNumber(excerpt(word.text))));
        }
        let expected = self.position().counters().move_number();
        let drift = written as i64 - i64::from(expected);
        if drift != 0 && drift != self.claims.drift {
            self.doubts.add(word.offset, Doubt::MoveNumber { written, expected });
        }
        self.claims.drift = drift;
        Ok(())
    }

    /// Checks the marks of the move that has just been played.
    #[inline]
    pub(super) fn check_move(&mut self, word: Word<'t>, written: &WrittenMove, mv: Legal<V>) {
        let text = || excerpt(word.text);
        self.claims.last_move = word.text;
        if let Some(offset) = self.claims.star.take()
            && mv.position().player() == Color::White
        {
            let series = mv.position().series_number();
            self.doubts.add(offset, Doubt::Star { text: text(), series });
        }
        if written.has_capture_mark() && !mv.is_capture() {
            self.doubts.add(word.offset, Doubt::NoCapture { text: text() });
        }
        if self.is_in_mainline() {
            if self.claims.double_check.is_some() {
                self.claims.double_check = None;
            }
            self.check_draws(word, mv);
        }
        if let Some(mark) = written.check_mark() {
            self.check_sign(word.offset, mark, text);
        }
    }

    #[inline]
    fn check_draws(&mut self, word: Word<'t>, mv: Legal<V>) {
        let position = *self.position();
        let draws = &mut self.claims.draws;
        if let Some(outcome) = draws.outcome.or(mv.position().own_outcome())
            && !std::mem::replace(&mut draws.is_passed, true)
        {
            self.doubts.add(word.offset, Doubt::AfterDraw { text: excerpt(word.text), outcome });
        }
        if V::DRAWS_BY_RULE {
            draws.reach(draws.key.after(mv, &position), &position);
        }
    }

    /// Checks a sign that is set apart from its move.
    pub(super) fn detached_sign(&mut self, word: Word<'t>, mark: CheckMark) {
        if self.last_move().is_none() {
            return self.comment(word.text);
        }
        let mv = self.claims.last_move;
        self.check_sign(word.offset, mark, || format!("{} {}", excerpt(mv), word.text));
    }

    fn check_sign(&mut self, offset: usize, mark: CheckMark, text: impl Fn() -> String) {
        let position = self.position();
        let is_check = position.is_check();
        let only_king_moves =
            || position.legal_moves().iter().all(|mv| mv.role() == Some(V::Role::KING));
        match mark {
            CheckMark::Check if is_check => {}
            CheckMark::Check => self.doubts.add(offset, Doubt::NoCheck { text: text() }),
            _ if is_check && !position.has_moves() => {}
            CheckMark::Double if is_check && only_king_moves() => {
                if self.is_in_mainline() {
                    self.claims.double_check = Some((offset, Doubt::NoMate { text: text() }));
                }
            }
            _ => self.doubts.add(offset, Doubt::NoMate { text: text() }),
        }
    }

    pub(super) fn state_result(&mut self, offset: usize, result: GameResult) {
        if result == GameResult::Unknown {
            return;
        }
        if let Some((_, first)) = self.claims.stated_result.replace((offset, result))
            && first != result
        {
            self.doubts.add(offset, Doubt::TwoResults { first, second: result });
            self.keep_overruled(first);
        }
    }

    fn keep_overruled(&mut self, result: GameResult) {
        self.comment(&format!("Recorded as {result}"));
    }

    /// The board's result, or else the record's own.
    pub(super) fn settle_result(&mut self) -> GameResult {
        if let Some((offset, doubt)) = self.claims.double_check.take() {
            self.doubts.add(offset, doubt);
        }
        let outcome = self.position().outcome().or(self.claims.draws.outcome);
        match (outcome, self.claims.stated_result) {
            (Some(outcome), Some((offset, written))) if written != outcome.into() => {
                self.doubts.add(offset, Doubt::Result { written, outcome });
                self.keep_overruled(written);
                outcome.into()
            }
            (Some(outcome), _) => outcome.into(),
            (None, Some((_, written))) => written,
            (None, None) => self.claims.implied_result,
        }
    }
}
