//! Holding what a record claims to what its board shows: numbers, stars, signs and results.

use board_core::San;
use board_core::{CheckMark, Color, Legal, MoveError, UnitKind, Variant};

use super::draws::Draws;
use super::error::Fault;
use super::span::Span;
use super::warning::Doubts;
use super::{Doubt, Problem, ShortSeries};
use crate::GameResult;

/// What has been claimed so far, and what is doubtful.
pub(crate) struct Claims<'t, V: Variant> {
    text: &'t str,
    pub doubts: Doubts,
    /// The offset of a star that waits for its move.
    pub star: Option<usize>,
    /// The last written move number less the board's.
    pub numbering_error: i64,
    /// The board's number at the last written one, in a game whose numbers stand for series.
    numbered_series: Option<u32>,
    /// A series that was cut short by the next number, and that number's offset.
    short_series: Option<(usize, ShortSeries)>,
    last_move: Span,
    /// A `++` that is no mate, and so is right only as a double check with more moves to come.
    double_check: Option<(usize, Doubt)>,
    stated_result: Option<(usize, GameResult)>,
    /// The result that holds if none is stated.
    pub implied_result: GameResult,
    draws: Draws<V>,
}

/// A position that a move has led to, and whether that move is the game's or a variation's.
#[derive(Clone, Copy)]
pub(crate) struct Reached<'p, V> {
    pub position: &'p V,
    pub is_mainline: bool,
}

impl<'t, V: Variant> Claims<'t, V> {
    pub(crate) fn new(text: &'t str, start: &V) -> Self {
        Self {
            text,
            doubts: Doubts::default(),
            star: None,
            numbering_error: 0,
            numbered_series: None,
            short_series: None,
            last_move: Span::default(),
            double_check: None,
            stated_result: None,
            implied_result: GameResult::Unknown,
            draws: Draws::new(start),
        }
    }

    pub(crate) fn has_result(&self) -> bool {
        self.stated_result.is_some()
    }

    #[inline(always)]
    pub(crate) fn check_number(&mut self, offset: usize, written: u64, position: &V) {
        if !position.sides_alternate() {
            self.numbered_series = position.series_number();
        }
        if written as i64 - i64::from(position.counters().move_number()) != self.numbering_error {
            self.renumber(offset, written, position);
        }
    }

    /// Takes a number that does not count on from the last.
    #[cold]
    fn renumber(&mut self, offset: usize, written: u64, position: &V) {
        let expected = position.counters().move_number();
        let error = written as i64 - i64::from(expected);
        let is_early = (self.numbering_error, error) == (0, 1) && !position.starts_move_number();
        let series = self.numbered_series.filter(|_| is_early);
        let short = series.map(|series| ShortSeries { series, missing: position.plies_left() });
        if error != 0 {
            let doubt = short.map_or(Doubt::MoveNumber { written, expected }, Doubt::ShortSeries);
            self.doubts.add(offset, doubt);
        }
        (self.numbering_error, self.short_series) = (error, short.map(|short| (offset, short)));
    }

    /// Blames an illegal move on a series of the wrong length, if the numbers show one.
    #[cold]
    pub(crate) fn explain(&self, fault: Fault<V>, position: &V) -> Fault<V> {
        let Problem::Move(error @ MoveError::Illegal { .. }) = &*fault.problem else {
            return fault;
        };
        let has_just_ended = |&series: &u32| {
            position.starts_move_number() && position.series_number() == Some(series + 1)
        };
        match (self.short_series, self.numbered_series.filter(has_just_ended)) {
            (Some((offset, short)), _) => Fault::new(offset, Problem::ShortSeries(short)),
            (_, Some(series)) => {
                Fault::new(fault.offset, Problem::LongSeries { series, error: error.clone() })
            }
            _ => fault,
        }
    }

    /// Checks the marks of a move.
    #[inline(always)]
    pub(crate) fn check_move(&mut self, word: Span, read: San<V>, reached: Reached<V>) {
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
            let drawn = self.draws.outcome.filter(|_| reached.position.draws_by_rule());
            if let Some(outcome) = drawn.or(mv.position().own_outcome())
                && !std::mem::replace(&mut self.draws.is_passed, true)
            {
                self.doubts.add(word.start(), Doubt::AfterDraw { text: text(), outcome });
            }
            if reached.position.draws_by_rule() {
                self.draws.play(mv.to_move(), reached.position);
            }
        }
        if let Some(mark) = read.check_mark {
            self.check_sign(word.start(), mark, reached, text);
        }
    }

    /// Checks a sign that is set apart from its move.
    pub(crate) fn check_detached(&mut self, sign: Span, mark: CheckMark, reached: Reached<V>) {
        let (mv, text) = (self.last_move, self.text);
        self.check_sign(sign.start(), mark, reached, || {
            format!("{} {}", mv.excerpt(text), sign.within(text))
        });
    }

    fn check_sign(
        &mut self,
        offset: usize,
        mark: CheckMark,
        reached: Reached<V>,
        text: impl Fn() -> String,
    ) {
        let position = reached.position;
        let is_check = position.is_check();
        let is_king_move = |mv: Legal<V>| {
            position.kings(position.side()).contains(mv.origin())
                && mv.role() == Some(V::Role::KING)
        };
        let only_king_moves = || position.legal_moves().iter().all(is_king_move);
        match mark {
            CheckMark::Check if is_check => {}
            CheckMark::Check => self.doubts.add(offset, Doubt::NoCheck { text: text() }),
            // Any move that decides the game on the board may have the sign of mate.
            _ if position.outcome().is_some_and(|outcome| outcome.winner().is_some()) => {}
            CheckMark::Double if is_check && only_king_moves() => {
                if reached.is_mainline {
                    self.double_check = Some((offset, Doubt::NoMate { text: text() }));
                }
            }
            _ => self.doubts.add(offset, Doubt::NoMate { text: text() }),
        }
    }

    /// Takes a result, and returns an earlier one that it overrules.
    pub(crate) fn state_result(&mut self, offset: usize, result: GameResult) -> Option<GameResult> {
        if result == GameResult::Unknown {
            return None;
        }
        let (_, first) =
            self.stated_result.replace((offset, result)).filter(|it| it.1 != result)?;
        self.doubts.add(offset, Doubt::TwoResults { first, second: result });
        Some(first)
    }

    /// The board's result or else the record's own, and the record's if the board overrules it.
    pub(crate) fn settle(&mut self, end: &V) -> (GameResult, Option<GameResult>) {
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
