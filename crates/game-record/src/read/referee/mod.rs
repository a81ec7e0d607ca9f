//! Playing what a reader finds: moves, variations, notes and tags, in the order of the text.
//!
//! `claims` holds the record's numbers, signs and results to the board, and `unplayed` looks for
//! moves in the text that was not played. The other files are what both readers are made of.

mod claims;
mod cut;
mod draws;
mod error;
mod reading;
pub(crate) mod signs;
mod span;
mod tag;
mod trail;
mod unplayed;
mod warning;

use board_core::San;
use board_core::{
    CheckMark, Counters, Legal, Letters, Move, MoveError, Outcome, Variant, WrittenMove, excerpt,
};

use self::claims::{Claims, Reached};
pub(crate) use self::cut::Cut;
pub(crate) use self::error::Fault;
pub use self::error::{ParseError, Problem, ReadError};
pub use self::reading::{Mainline, Reading};
pub use self::span::Place;
pub(crate) use self::span::Span;
pub(crate) use self::tag::{Name, Tag, TagForm};
use self::trail::Trail;
pub(crate) use self::unplayed::Next;
pub use self::warning::{Doubt, ShortSeries, Warning};
use crate::record::notes::{Comments, unindented};
use crate::record::numbering::Numbering;
use crate::record::tags::{Derived, Known, ROSTER};
use crate::{GameResult, NESTING_LIMIT, Nag, PlyId, Record};

/// How much of a game is kept. All of it is checked either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Tree,
    Mainline,
}

/// The main line, or a variation, as far as it has been read.
struct Branch<V: Variant> {
    trail: Trail<V>,
    /// The move that led to the position, which in a new variation is another line's.
    previous: Option<PlyId>,
    /// The branch's own last move, and the one that led to that move's position.
    last: Option<(Move<V>, Option<PlyId>)>,
    /// The comments that wait for the next move.
    before: Comments,
    /// How many of them were there when that move's number was read, if it has been.
    before_number: Option<usize>,
    /// The offset of its parenthesis.
    offset: usize,
}

pub(crate) struct LastMove<'b, V: Variant> {
    pub before: &'b V,
    pub mv: Move<V>,
}

impl<V: Variant> Branch<V> {
    fn new(position: V, previous: Option<PlyId>, offset: usize) -> Self {
        Self {
            trail: Trail::new(position),
            previous,
            last: None,
            before: Comments::default(),
            before_number: None,
            offset,
        }
    }
}

pub(crate) struct Referee<'t, V: Variant> {
    text: &'t str,
    letters: Option<Letters>,
    has_met_other_letters: bool,
    start: V,
    tree: Option<Record<V>>,
    /// The main line, where there is no tree.
    moves: Vec<Move<V>>,
    /// The first of each tag of the roster.
    roster: [Option<Tag>; ROSTER.len()],
    branch: Branch<V>,
    /// The lines that the branch is a variation of, outermost first.
    outer: Vec<Branch<V>>,
    pub claims: Claims<'t, V>,
}

impl<'t, V: Variant> Referee<'t, V> {
    pub(crate) fn new(text: &'t str, start: V, keep: Keep, letters: Option<Letters>) -> Self {
        /// Few games are longer.
        const USUAL_PLIES: usize = 160;
        Self {
            text,
            letters,
            has_met_other_letters: false,
            tree: (keep == Keep::Tree).then(|| Record::new(start.clone())),
            moves: Vec::with_capacity(if keep == Keep::Tree { 0 } else { USUAL_PLIES }),
            roster: [None; ROSTER.len()],
            branch: Branch::new(start.clone(), None, 0),
            outer: Vec::new(),
            claims: Claims::new(text, &start),
            start,
        }
    }

    pub(crate) fn start(&self) -> &V {
        &self.start
    }

    /// The position in which the next move is played.
    #[inline]
    pub(crate) fn position(&self) -> &V {
        self.branch.trail.latest()
    }

    /// The number of the next move.
    pub(crate) fn due(&self) -> Numbering {
        Numbering::new(self.last_move().map(|last| last.before), self.position())
    }

    /// That number by the board, and by the text's own count if its numbers are wrong.
    pub(crate) fn due_numbers(&self) -> [u64; 2] {
        let number = u64::from(self.position().counters().move_number());
        [number, number.saturating_add_signed(self.claims.numbering_error)]
    }

    fn first_move(&self) -> Option<Move<V>> {
        let in_tree = |record: &Record<V>| record.mainline().next().map(|ply| ply.to_move());
        self.tree.as_ref().map_or(self.moves.first().copied(), in_tree)
    }

    /// The last move of the line that is being read.
    pub(crate) fn last_move(&self) -> Option<LastMove<'_, V>> {
        self.branch.last.map(|(mv, _)| LastMove { before: self.branch.trail.earlier(), mv })
    }

    #[inline]
    pub(crate) fn is_in_mainline(&self) -> bool {
        self.outer.is_empty()
    }

    /// Whether no move can follow in the line that is being read.
    pub(crate) fn is_line_over(&self) -> bool {
        is_over(self.position())
    }

    /// Whether none can follow in the main line.
    pub(crate) fn is_game_over(&self) -> bool {
        is_over(self.outer.first().unwrap_or(&self.branch).trail.latest())
    }

    /// Whether a move had a letter that the language which was told lacks.
    pub(crate) fn has_met_other_letters(&self) -> bool {
        self.has_met_other_letters
    }

    /// The legal move that a text names in some position, if it names one.
    pub(crate) fn move_in(&self, position: &V, text: &str) -> Option<Move<V>> {
        written::<V>(text, self.letters)?.resolve(position).ok().map(Legal::to_move)
    }

    /// Plays the move that `word` names. `mv` is the word without any evaluation on its end.
    #[inline(always)]
    pub(crate) fn play(&mut self, word: Span, mv: Span) -> Result<(), Fault<V>> {
        let ((position, next), is_mainline) = (self.branch.trail.split(), self.outer.is_empty());
        if let Some(outcome) = own_win(position) {
            return Err(game_over(self.text, word, outcome));
        }
        let plain =
            if self.letters.is_none() { San::read(position, mv.bytes(self.text)) } else { None };
        let read = match plain {
            Some(read) => read,
            None => {
                self.has_met_other_letters |= has_other_letters(mv.within(self.text), self.letters);
                read_any_form(position, self.text, self.letters, word, mv)
                    .map_err(|fault| self.claims.explain(fault, position))?
            }
        };
        let (mv, previous) = (read.mv.to_move(), self.branch.previous);
        *next = read.mv.play();
        self.claims.check_move(word, read, Reached { position: next, is_mainline });
        match &mut self.tree {
            Some(record) => {
                let id = grow(record, previous, read.mv, is_mainline);
                let before_number = self.branch.before_number.take();
                if !self.branch.before.is_empty() {
                    let notes = record.notes_mut(id);
                    notes.before = std::mem::take(&mut self.branch.before);
                    notes.after_number = before_number.map_or(0, |it| notes.before.len() - it);
                }
                self.branch.previous = Some(id);
            }
            None if is_mainline => self.moves.push(mv),
            None => {}
        }
        self.branch.last = Some((mv, previous));
        self.branch.trail.advance();
        Ok(())
    }

    /// Checks the number that stands before the next move.
    #[inline(always)]
    pub(crate) fn number(&mut self, word: Span, written: u64) -> Result<(), Fault<V>> {
        if written > Counters::LIMIT.into() {
            return Err(Fault::new(word.start(), Problem::MoveNumber(word.excerpt(self.text))));
        }
        self.claims.check_number(word.start(), written, self.branch.trail.latest());
        self.branch.before_number = Some(self.branch.before.len());
        Ok(())
    }

    /// Checks a sign that is set apart from the last move. With no such move, it is a comment.
    pub(crate) fn detached_sign(&mut self, sign: Span, mark: CheckMark) {
        if self.branch.last.is_none() {
            return self.keep(sign);
        }
        let reached =
            Reached { position: self.branch.trail.latest(), is_mainline: self.outer.is_empty() };
        self.claims.check_detached(sign, mark, reached);
    }

    pub(crate) fn doubt(&mut self, offset: usize, doubt: Doubt) {
        self.claims.doubts.add(offset, doubt);
    }

    pub(crate) fn state_result(&mut self, offset: usize, result: GameResult) {
        let overruled = self.claims.state_result(offset, result);
        self.keep_overruled(overruled);
    }

    fn settle_result(&mut self) -> GameResult {
        let (result, overruled) = self.claims.settle(self.branch.trail.latest());
        self.keep_overruled(overruled);
        result
    }

    fn keep_overruled(&mut self, overruled: Option<GameResult>) {
        if let Some(result) = overruled {
            self.comment(&format!("Recorded as {result}"));
        }
    }

    /// Opens a variation on the last move.
    pub(crate) fn open(&mut self, offset: usize) -> Result<(), Fault<V>> {
        let (_, previous) =
            self.branch.last.ok_or_else(|| Fault::new(offset, Problem::EarlyVariation))?;
        if self.outer.len() == NESTING_LIMIT {
            return Err(Fault::new(offset, Problem::TooDeep));
        }
        self.forget_number();
        let variation = Branch::new(self.branch.trail.earlier().clone(), previous, offset);
        self.outer.push(std::mem::replace(&mut self.branch, variation));
        Ok(())
    }

    pub(crate) fn close(&mut self, offset: usize) -> Result<(), Fault<V>> {
        // A variation with no move leaves its comments to the move outside.
        self.forget_number();
        let outer =
            self.outer.pop().ok_or_else(|| Fault::new(offset, Problem::StrayParenthesis))?;
        let variation = std::mem::replace(&mut self.branch, outer);
        variation.before.iter().for_each(|text| self.comment(text));
        self.claims.star = None;
        Ok(())
    }

    /// Where no move follows a number, gives the comments after it to what came before.
    fn forget_number(&mut self) {
        if self.branch.before_number.take().is_some() {
            std::mem::take(&mut self.branch.before).iter().for_each(|text| self.comment(text));
        }
    }

    /// Fails inside a variation, which should have been closed by now.
    pub(crate) fn expect_mainline(&self) -> Result<(), Fault<V>> {
        if self.is_in_mainline() {
            return Ok(());
        }
        Err(Fault::new(self.branch.offset, Problem::OpenVariation))
    }

    /// Keeps a part of the text as a comment.
    #[inline]
    pub(crate) fn keep(&mut self, span: Span) {
        if self.tree.is_some() {
            self.comment(span.within(self.text));
        }
    }

    pub(crate) fn comment(&mut self, text: &str) {
        let Some(record) = &mut self.tree else { return };
        let text = &unindented(text);
        match self.branch.last.as_ref().and(self.branch.previous) {
            _ if self.branch.before_number.is_some() => self.branch.before.add(text),
            Some(id) => record.notes_mut(id).after.add(text),
            None if self.outer.is_empty() => record.add_introduction(text),
            None => self.branch.before.add(text),
        }
    }

    /// Gives the last move a glyph. With no move before it, its text is a comment.
    pub(crate) fn nag(&mut self, nag: Nag, text: &str) {
        match (&mut self.tree, self.branch.last.as_ref().and(self.branch.previous)) {
            (Some(record), Some(id)) => record.notes_mut(id).nags.push(nag),
            _ => self.comment(text),
        }
    }

    #[inline]
    pub(crate) fn tag(&mut self, tag: Tag) {
        let text = self.text;
        match tag.name {
            Name::Known(Known::Derived(Derived::Result)) => return self.result_tag(tag),
            Name::Known(Known::Derived(Derived::Variant)) => {
                if let Some(record) = self.tree.as_mut().filter(|_| tag.form == TagForm::Bracketed)
                {
                    // A name that is refused is written from the rules.
                    _ = record.set_tag("Variant", tag.value(text).trim());
                }
                return;
            }
            // These have made the start.
            Name::Known(Known::Derived(_)) => return,
            Name::Known(Known::Roster(index)) => {
                let first = *self.roster[usize::from(index)].get_or_insert(tag);
                if first != tag && first.value(text) != tag.value(text) {
                    let text = excerpt(tag.whole.within(text));
                    self.doubt(tag.whole.start(), Doubt::RepeatedTag { text });
                }
            }
            Name::Other(_) => {}
        }
        if let Some(record) = &mut self.tree
            && !record.tags.add(tag.name(text), &tag.value(text))
        {
            self.comment(tag.whole.within(text));
        }
    }

    fn result_tag(&mut self, tag: Tag) {
        let (offset, value) = (tag.whole.start(), tag.value(self.text));
        if let Some(result) = signs::whole_result(&value) {
            return self.state_result(offset, result);
        }
        match signs::result(&value) {
            Some((result, _)) => self.state_result(offset, result),
            None => self.doubt(offset, Doubt::NoResult { text: excerpt(&value) }),
        }
        self.comment(&format!("Result: {value}"));
    }

    /// The game as far as it has been read.
    pub(crate) fn into_unfinished(mut self, place: Place) -> Reading<V> {
        self.forget_number();
        let mut record = self.tree.unwrap_or_else(|| Record::new(self.start));
        for mv in self.moves {
            record.push(mv).expect("the move has been played here");
        }
        record.tags.join_termination();
        Reading { record, warnings: self.claims.doubts.placed(self.text, place) }
    }

    pub(crate) fn into_reading(mut self, place: Place) -> Reading<V> {
        let result = self.settle_result();
        let mut reading = self.into_unfinished(place);
        reading.record.set_result(result);
        reading
    }

    pub(crate) fn into_mainline(mut self, place: Place) -> Mainline<V> {
        let result = self.settle_result();
        let warnings = self.claims.doubts.placed(self.text, place);
        Mainline {
            start: self.start,
            moves: self.moves,
            end: self.branch.trail.latest().clone(),
            result,
            warnings,
        }
    }
}

fn has_other_letters(text: &str, letters: Option<Letters>) -> bool {
    letters.is_some_and(|letters| {
        text.contains(|c| matches!(c, 'A'..='N' | 'P'..='Z') && !letters.of_units().contains(c))
    })
}

fn written<V: Variant>(text: &str, letters: Option<Letters>) -> Option<WrittenMove<'_>> {
    Some(letters.into_iter().fold(WrittenMove::new::<V>(text)?, WrittenMove::with_letters))
}

#[inline(never)]
fn read_any_form<'p, V: Variant>(
    position: &'p V,
    text: &str,
    letters: Option<Letters>,
    word: Span,
    mv: Span,
) -> Result<San<'p, V>, Fault<V>> {
    let Some(written) = written::<V>(mv.within(text), letters) else {
        return Err(Fault::not_a_move(word.start(), word.within(text)));
    };
    let mv = written.resolve(position).map_err(|error| {
        match position.outcome().filter(|_| is_over(position)) {
            Some(outcome) => game_over(text, word, outcome),
            None => Fault::new(word.start(), Problem::Move(error)),
        }
    })?;
    Ok(San { mv, has_capture_mark: written.has_capture_mark(), check_mark: written.check_mark() })
}

/// Adds a move to the tree.
#[inline(never)]
fn grow<V: Variant>(
    record: &mut Record<V>,
    previous: Option<PlyId>,
    mv: Legal<'_, V>,
    is_mainline: bool,
) -> PlyId {
    if is_mainline { record.extend_mainline(mv) } else { record.attach(previous, mv) }
}

#[inline]
fn own_win<V: Variant>(position: &V) -> Option<Outcome> {
    position.own_outcome().filter(|outcome| outcome.winner().is_some())
}

/// Mate, stalemate and a game's own win end a line. After a draw by rule, a record may go on.
fn is_over<V: Variant>(position: &V) -> bool {
    own_win(position).is_some() || !position.has_moves()
}

fn game_over<V: Variant>(text: &str, word: Span, outcome: Outcome) -> Fault<V> {
    Fault::new(
        word.start(),
        Problem::Move(MoveError::GameOver { text: word.excerpt(text), outcome }),
    )
}
