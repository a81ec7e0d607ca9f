//! Holding what a record claims to what its board shows: numbers, stars, signs and results.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use board_core::__private::San;
use board_core::{CheckMark, Color, Draw, Key, Outcome, UnitKind, Variant};

use super::Doubt;
use super::span::Span;
use super::warning::Doubts;
use crate::GameResult;

/// What has been claimed so far, and what is doubtful.
pub(super) struct Claims<'t> {
    text: &'t str,
    pub doubts: Doubts,
    /// The offset of a star that waits for its move.
    pub star: Option<usize>,
    /// How far the last move number was off.
    pub drift: i64,
    last_move: Span,
    /// A `++` that is no mate, and so is right only as a double check with more moves to come.
    double_check: Option<(usize, Doubt)>,
    stated_result: Option<(usize, GameResult)>,
    /// The result that holds if none is stated.
    pub implied_result: GameResult,
    draws: Draws,
}

/// A position that a move has led to, and whether that move is the game's or a variation's.
#[derive(Clone, Copy)]
pub(super) struct Reached<'p, V> {
    pub position: &'p V,
    pub is_mainline: bool,
}

impl<'t> Claims<'t> {
    pub(super) fn new<V: Variant>(text: &'t str, start: &V) -> Self {
        let mut draws = Draws::default();
        if V::DRAWS_BY_RULE {
            draws.occurrences.reserve(Draws::USUAL_POSITIONS);
            draws.reach(start.repetition_key(), start);
        }
        Self {
            text,
            doubts: Doubts::default(),
            star: None,
            drift: 0,
            last_move: Span::default(),
            double_check: None,
            stated_result: None,
            implied_result: GameResult::Unknown,
            draws,
        }
    }

    pub(super) fn has_result(&self) -> bool {
        self.stated_result.is_some()
    }

    #[inline]
    pub(super) fn check_number(&mut self, offset: usize, written: u64, expected: u32) {
        let drift = written as i64 - i64::from(expected);
        if drift != 0 && drift != self.drift {
            self.doubts.add(offset, Doubt::MoveNumber { written, expected });
        }
        self.drift = drift;
    }

    /// Checks the marks of a move.
    #[inline(always)]
    pub(super) fn check_move<V: Variant>(&mut self, word: Span, read: San<V>, reached: Reached<V>) {
        let (mv, whole) = (read.mv, self.text);
        let text = || word.excerpt(whole);
        self.last_move = word;
        if let Some(offset) = self.star.take()
            && mv.position().player() == Color::White
        {
            let series = mv.position().series_number();
            self.doubts.add(offset, Doubt::Star { text: text(), series });
        }
        if read.has_capture_mark & !mv.is_capture() {
            self.doubts.add(word.start(), Doubt::NoCapture { text: text() });
        }
        if reached.is_mainline {
            if self.double_check.is_some() {
                self.double_check = None;
            }
            let drawn = self.draws.outcome.filter(|_| V::DRAWS_BY_RULE);
            if let Some(outcome) = drawn.or(mv.position().own_outcome())
                && !std::mem::replace(&mut self.draws.is_passed, true)
            {
                self.doubts.add(word.start(), Doubt::AfterDraw { text: text(), outcome });
            }
            if V::DRAWS_BY_RULE {
                self.draws.reach(self.draws.key.after(mv, reached.position), reached.position);
            }
        }
        if let Some(mark) = read.check_mark {
            self.check_sign(word.start(), mark, reached, text);
        }
    }

    /// Checks a sign that is set apart from its move.
    pub(super) fn check_detached<V: Variant>(
        &mut self,
        sign: Span,
        mark: CheckMark,
        reached: Reached<V>,
    ) {
        let (mv, text) = (self.last_move, self.text);
        self.check_sign(sign.start(), mark, reached, || {
            format!("{} {}", mv.excerpt(text), sign.within(text))
        });
    }

    fn check_sign<V: Variant>(
        &mut self,
        offset: usize,
        mark: CheckMark,
        reached: Reached<V>,
        text: impl Fn() -> String,
    ) {
        let position = reached.position;
        let is_check = position.is_check();
        let only_king_moves =
            || position.legal_moves().iter().all(|mv| mv.role() == Some(V::Role::KING));
        match mark {
            CheckMark::Check if is_check => {}
            CheckMark::Check => self.doubts.add(offset, Doubt::NoCheck { text: text() }),
            _ if is_check && !position.has_moves() => {}
            CheckMark::Double if is_check && only_king_moves() => {
                if reached.is_mainline {
                    self.double_check = Some((offset, Doubt::NoMate { text: text() }));
                }
            }
            _ => self.doubts.add(offset, Doubt::NoMate { text: text() }),
        }
    }

    /// Takes a result, and returns an earlier one that it overrules.
    pub(super) fn state_result(&mut self, offset: usize, result: GameResult) -> Option<GameResult> {
        if result == GameResult::Unknown {
            return None;
        }
        let (_, first) =
            self.stated_result.replace((offset, result)).filter(|it| it.1 != result)?;
        self.doubts.add(offset, Doubt::TwoResults { first, second: result });
        Some(first)
    }

    /// The board's result or else the record's own, and the record's if the board overrules it.
    pub(super) fn settle<V: Variant>(&mut self, end: &V) -> (GameResult, Option<GameResult>) {
        if let Some((offset, doubt)) = self.double_check.take() {
            self.doubts.add(offset, doubt);
        }
        match (end.outcome().or(self.draws.outcome), self.stated_result) {
            (Some(outcome), Some((offset, written))) if written != outcome.into() => {
                self.doubts.add(offset, Doubt::Result { written, outcome });
                (outcome.into(), Some(written))
            }
            (Some(outcome), _) => (outcome.into(), None),
            (None, Some((_, written))) => (written, None),
            (None, None) => (self.implied_result, None),
        }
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
