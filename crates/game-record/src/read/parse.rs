//! Reading one game's moves and variations against its board.
//!
//! `prose` reads what stands around the moves, and `marks` holds their signs to the board.

use std::ops::Range;

use board_core::{Color, MoveError, Variant, WrittenMove, excerpt};

use super::lexer::{Kind, Lexer, Token, line_length};
use super::marks::Marks;
use super::warning::Doubts;
use super::{Doubt, Problem, signs};
use crate::notes::Comments;
use crate::{GameResult, NESTING_LIMIT, PlyId, Record};

/// A problem, and its offset in the game's text.
pub(super) struct Fault<V: Variant> {
    pub offset: usize,
    pub problem: Box<Problem<V>>,
}

impl<V: Variant> Fault<V> {
    pub(super) fn new(offset: usize, problem: Problem<V>) -> Self {
        Self { offset, problem: Box::new(problem) }
    }
}

/// How parentheses after a sheet's last move are read: as variations, if they parse as such.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Analysis {
    Variations,
    /// They were read as variations, but their move numbers show that they are none.
    Misread,
    Prose,
}

/// The main line, or a variation, as far as it has been read.
pub(super) struct Branch<V: Variant> {
    pub position: V,
    /// Whether the position is mate or stalemate.
    pub is_over: bool,
    /// The move that led to the position, which in a new variation is another line's.
    previous: Option<PlyId>,
    /// The branch's own last move.
    pub last: Option<LastMove<V>>,
    /// The comments before its first move.
    opening: Comments,
    /// The offset of its parenthesis.
    offset: usize,
}

#[derive(Clone, Copy)]
pub(super) struct LastMove<V: Variant> {
    pub id: PlyId,
    pub before: V,
    previous: Option<PlyId>,
}

impl<V: Variant> Branch<V> {
    fn new(position: V, previous: Option<PlyId>, offset: usize) -> Self {
        let is_over = !position.has_moves();
        Self { position, is_over, previous, last: None, opening: Comments::default(), offset }
    }
}

pub(super) struct Parser<'t, V: Variant> {
    pub text: &'t str,
    pub lexer: Lexer<'t>,
    pub record: Record<V>,
    pub doubts: Doubts,
    pub marks: Marks<'t>,
    pub branch: Branch<V>,
    /// The lines that the branch is a variation of, outermost first.
    pub outer: Vec<Branch<V>>,
    /// Text that is being gathered into a comment.
    pub prose: Option<Range<usize>>,
    /// Whether the game has a tag in brackets, and so is PGN and not a sheet.
    pub is_tagged: bool,
    /// Whether a move number stands before the move that is due.
    pub is_numbered: bool,
    /// Whether the last move was Black's, on this line of text.
    follows_black: bool,
    pub analysis: Analysis,
}

/// Whether the moves go on after a token.
enum Flow {
    Continue,
    End,
    /// The token is the first of what follows the moves.
    EndBefore,
}

impl<'t, V: Variant> Parser<'t, V> {
    pub(super) fn new(text: &'t str, start: V, analysis: Analysis) -> Self {
        Self {
            text,
            lexer: Lexer::new(text),
            record: Record::new(start),
            doubts: Doubts::default(),
            marks: Marks::new(&start),
            branch: Branch::new(start, None, 0),
            outer: Vec::new(),
            prose: None,
            is_tagged: false,
            is_numbered: false,
            follows_black: false,
            analysis,
        }
    }

    pub(super) fn run(&mut self) -> Result<(), Fault<V>> {
        let mut next = self.preamble()?;
        while let Some(token) = next {
            self.follows_black &= !token.starts_line();
            match self.step(&token)? {
                Flow::Continue => {}
                Flow::End => self.epilogue(None)?,
                Flow::EndBefore => self.epilogue(Some(token))?,
            }
            next = self.lexer.next();
        }
        if !self.outer.is_empty() {
            return Err(Fault::new(self.branch.offset, Problem::OpenVariation));
        }
        self.end_prose();
        self.settle_result();
        Ok(())
    }

    pub(super) fn finish(self) -> (Record<V>, Doubts) {
        (self.record, self.doubts)
    }

    /// Whether the branch is in parentheses after the end of a sheet's game.
    pub(super) fn is_in_analysis(&self) -> bool {
        !self.is_tagged && self.outer.first().is_some_and(|mainline| mainline.is_over)
    }

    fn step(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let fault = |problem| Err(Fault::new(token.start, problem));
        let is_mainline = self.outer.is_empty();
        if token.kind != Kind::Ornament {
            self.end_prose();
        }
        if is_mainline && self.branch.is_over && self.starts_epilogue(token) {
            return Ok(Flow::EndBefore);
        }
        match token.kind {
            Kind::Word | Kind::Number { .. } if self.starts_remark(token) => self.remark(token)?,
            Kind::Word => self.play(token)?,
            Kind::Number { value, .. } => self.check_number(token, value)?,
            Kind::Dots | Kind::EnPassant => {}
            Kind::Comment(text) => self.braced_comment(token, text),
            Kind::Semicolon if self.is_tagged => {
                let length = line_length(&self.text[token.end()..]);
                self.comment(&self.text[token.end()..][..length]);
                self.lexer = self.lexer.moved_to(token.end() + length);
            }
            Kind::LineComment(text) => self.comment(text),
            Kind::Aside if self.is_tagged && token.text.split([' ', ')']).any(signs::is_move) => {
                return self.play(token).map(|()| Flow::Continue);
            }
            Kind::Ornament | Kind::Aside => self.keep(token),
            Kind::Arrow | Kind::Semicolon => self.remark(token)?,
            Kind::Nag(nag) => match self.branch.last {
                Some(last) => self.record.notes_mut(last.id).nags.push(nag),
                None => self.keep(token),
            },
            Kind::Check(mark) => self.check_detached_sign(token, mark),
            Kind::Open => self.open(token)?,
            Kind::Close => self.close(token)?,
            Kind::Star if self.is_players_mark() => self.marks.star = Some(token.start),
            Kind::Star | Kind::Result(_) | Kind::Resigns(_) if !is_mainline => self.keep(token),
            Kind::Star => return Ok(self.end_with(token, GameResult::Unknown)),
            Kind::Result(result) => return Ok(self.end_with(token, result)),
            Kind::Resigns(_) | Kind::Heading | Kind::Tag(_) if is_mainline => {
                self.note_resignation(token);
                return Ok(Flow::EndBefore);
            }
            Kind::Resigns(_) | Kind::Heading | Kind::Tag(_) => {
                return Err(Fault::new(self.branch.offset, Problem::OpenVariation));
            }
            Kind::OpenBrace { .. } => return fault(Problem::OpenComment),
            Kind::BrokenTag => return fault(Problem::BrokenTag(excerpt(token.text))),
        }
        Ok(Flow::Continue)
    }

    /// After mate or stalemate, whether a token is prose, and not a note on the last move.
    fn starts_epilogue(&self, token: &Token<'t>) -> bool {
        match token.kind {
            // In PGN a further move goes on to be refused.
            Kind::Word => !(self.is_tagged && signs::is_move(token.text)),
            Kind::Number { .. } | Kind::Dots => !(self.is_tagged && self.lexer.is_at_move()),
            Kind::Star => !self.is_tagged && self.is_players_mark(),
            Kind::Open => !self.is_tagged && self.analysis == Analysis::Prose,
            Kind::Close | Kind::OpenBrace { .. } | Kind::BrokenTag => !self.is_tagged,
            _ => false,
        }
    }

    fn starts_remark(&self, token: &Token<'t>) -> bool {
        !self.is_tagged
            && self.follows_black
            && !self.is_numbered
            && self.marks.star.is_none()
            && match token.kind {
                Kind::Number { value, .. } => !self.is_due(value) && !self.lexer.is_at_move(),
                _ => !signs::resembles_move(token.text),
            }
    }

    pub(super) fn is_due(&self, number: u64) -> bool {
        number == u64::from(self.branch.position.counters().move_number())
    }

    /// Whether the star just read marks a move, and is not PGN's "no result".
    fn is_players_mark(&self) -> bool {
        let mut ahead = self.lexer;
        let is_move_due = self.is_numbered || self.branch.position.side() == Color::Black;
        self.lexer.is_at_move()
            || ahead.next().filter(|next| !next.starts_line()).is_some_and(|next| match next.kind {
                Kind::Number { .. } => ahead.is_at_move(),
                Kind::Resigns(_) => true,
                Kind::Word => is_move_due || signs::resembles_move(next.text),
                _ => false,
            })
    }

    fn end_with(&mut self, token: &Token<'t>, result: GameResult) -> Flow {
        self.state_result(token.start, result);
        // After a sheet's result, analysis is expected.
        if self.is_tagged || result == GameResult::Unknown {
            self.doubt_moves_after_end();
        }
        Flow::End
    }

    fn play(&mut self, token: &Token<'t>) -> Result<(), Fault<V>> {
        let refused = |error| Fault::new(token.start, Problem::Move(error));
        let word = signs::annotated(token.text);
        let before = self.branch.position;
        let written = WrittenMove::new::<V>(word.mv)
            .ok_or_else(|| refused(MoveError::Syntax { text: excerpt(token.text) }))?;
        if let Some(outcome) = self.branch.is_over.then(|| before.outcome()).flatten() {
            return Err(refused(MoveError::GameOver { text: excerpt(token.text), outcome }));
        }
        let mv = written.resolve(&before).map_err(refused)?;

        let branch = &mut self.branch;
        let (id, after) = if self.outer.is_empty() {
            (self.record.extend_mainline(mv), *self.record.end())
        } else {
            (self.record.attach(branch.previous, mv), mv.play())
        };
        if branch.opening.iter().next().is_some() {
            self.record.notes_mut(id).before = std::mem::take(&mut branch.opening);
        }
        for nag in word.nags.into_iter().flatten() {
            self.record.notes_mut(id).nags.push(nag);
        }
        branch.last = Some(LastMove { id, before, previous: branch.previous });
        (branch.position, branch.is_over, branch.previous) = (after, !after.has_moves(), Some(id));
        (self.is_numbered, self.follows_black) = (false, before.side() == Color::Black);
        self.check_move(token, &written, mv);
        Ok(())
    }

    fn open(&mut self, token: &Token<'t>) -> Result<(), Fault<V>> {
        let fault = |problem| Fault::new(token.start, problem);
        let last = self.branch.last.ok_or_else(|| fault(Problem::EarlyVariation))?;
        if self.outer.len() == NESTING_LIMIT {
            return Err(fault(Problem::TooDeep));
        }
        let variation = Branch::new(last.before, last.previous, token.start);
        self.outer.push(std::mem::replace(&mut self.branch, variation));
        (self.is_numbered, self.follows_black) = (false, false);
        Ok(())
    }

    fn close(&mut self, token: &Token<'t>) -> Result<(), Fault<V>> {
        let outer =
            self.outer.pop().ok_or_else(|| Fault::new(token.start, Problem::StrayParenthesis))?;
        let variation = std::mem::replace(&mut self.branch, outer);
        // A variation with no move leaves its comments to the move outside.
        variation.opening.iter().for_each(|text| self.comment(text));
        (self.is_numbered, self.marks.star) = (false, None);
        self.follows_black = self.branch.position.side() == Color::White;
        Ok(())
    }

    pub(super) fn comment(&mut self, text: &str) {
        match self.branch.last {
            Some(last) => self.record.notes_mut(last.id).after.add(text),
            None if self.outer.is_empty() => self.record.add_introduction(text),
            None => self.branch.opening.add(text),
        }
    }

    pub(super) fn braced_comment(&mut self, token: &Token<'t>, text: &str) {
        self.end_prose();
        if text.contains('{') {
            self.doubts.add(token.start, Doubt::NestedComment);
        }
        self.comment(text);
    }
}
