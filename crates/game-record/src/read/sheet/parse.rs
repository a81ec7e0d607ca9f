//! Reading a sheet's moves and variations, token by token.

use std::ops::Range;

use board_core::{Color, Variant, excerpt};

use super::doubts::Unproven;
use super::lexer::{Kind, Lexer, Number, Style, Token, line_length};
use super::mentions::Mentions;
use super::run::move_number;
use super::words;
use crate::read::Problem;
use crate::read::error::Fault;
use crate::read::referee::Referee;
use crate::read::span::Span;
use crate::read::tag::Tag;
use crate::{GameResult, Nag};

/// The glyph that `N` stands for after a move.
const NOVELTY: Nag = Nag::new(146);

/// How parentheses after a sheet's last move are read: as variations, if they parse as such.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Analysis {
    Variations,
    Prose,
}

pub(super) struct Parser<'t, V: Variant> {
    pub text: &'t str,
    pub tags: &'t [Tag],
    pub lexer: Lexer<'t>,
    pub referee: Referee<'t, V>,
    /// Text that is being gathered into a comment.
    pub prose: Option<Range<usize>>,
    pub mentions: Option<Mentions>,
    /// Moves that were taken from prose, until what follows bears them out.
    pub unproven: Option<Unproven>,
    /// Up to here a remark has settled that the text is play.
    pub settled: usize,
    /// The last move number of the game.
    pub last_number: Option<Number>,
    /// Whether that number stands before the move that is due.
    is_numbered: bool,
    /// Whether the position is mate or stalemate.
    is_over: bool,
    analysis: Analysis,
}

enum Sense {
    MoveNumber,
    /// The rows at the foot of a printed sheet number no move.
    EmptyRow,
    Prose,
}

/// Whether the moves go on after a token.
pub(super) enum Flow {
    Continue,
    End,
    /// The token is the first of what follows the moves.
    EndBefore,
}

impl<'t, V: Variant> Parser<'t, V> {
    pub(super) fn new(
        text: &'t str,
        tags: &'t [Tag],
        referee: Referee<'t, V>,
        analysis: Analysis,
    ) -> Self {
        Self {
            text,
            tags,
            lexer: Lexer::new(text),
            is_over: referee.is_game_over(),
            referee,
            prose: None,
            mentions: None,
            unproven: None,
            settled: 0,
            last_number: None,
            is_numbered: false,
            analysis,
        }
    }

    pub(super) fn run(&mut self, moves: Option<usize>) -> Result<(), Fault<V>> {
        let mut next = self.preamble(moves)?;
        while let Some(token) = next {
            match self.step(&token)? {
                Flow::Continue => {}
                Flow::End => self.epilogue(None)?,
                Flow::EndBefore => self.epilogue(Some(token))?,
            }
            next = self.lexer.next();
        }
        self.referee.expect_mainline()?;
        self.end_prose();
        self.give_up_proof();
        Ok(())
    }

    /// Whether the parser is in parentheses after the end of an untagged game.
    pub(super) fn is_in_analysis(&self) -> bool {
        !self.lexer.is_tagged && !self.referee.is_in_mainline() && self.referee.is_game_over()
    }

    fn step(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let fault = |problem| Err(Fault::new(token.start, problem));
        let is_mainline = self.referee.is_in_mainline();
        if token.kind != Kind::Ornament {
            self.end_prose();
        }
        if is_mainline && self.is_over && self.starts_epilogue(token) {
            return Ok(Flow::EndBefore);
        }
        match token.kind {
            Kind::Number(number) => return self.number(token, number),
            Kind::Move if !self.is_move_due() && self.is_quotation(token) => {
                return self.remark(token);
            }
            Kind::Move => self.play(token)?,
            Kind::Word => return self.word(token),
            Kind::Null => return self.null_move(token),
            Kind::Dots | Kind::EnPassant => {}
            Kind::Comment | Kind::Escape => self.comment(token),
            Kind::LineComment => {
                self.doubt_smiley(token);
                self.comment(token);
            }
            Kind::Semicolon => return self.semicolon(token),
            Kind::Ornament | Kind::Aside => self.keep(token),
            Kind::Arrow | Kind::Label => return self.remark(token),
            Kind::Nag(nag) => self.referee.nag(nag, token.text),
            Kind::Check(mark) => self.referee.detached_sign(token.span(), mark),
            Kind::Open if self.is_digression() => self.keep_parenthesis(token.start)?,
            Kind::Open => {
                self.referee.open(token.start)?;
                (self.is_numbered, self.is_over) = (false, false);
            }
            Kind::Close => {
                self.referee.close(token.start)?;
                (self.is_numbered, self.is_over) = (false, self.referee.is_line_over());
            }
            Kind::Star if self.is_players_mark(token) => {
                self.referee.claims.star = Some(token.start)
            }
            Kind::Star | Kind::Result(_) | Kind::Resigns(_) if !is_mainline => self.keep(token),
            Kind::Star | Kind::Result(_) | Kind::Resigns(_) | Kind::Heading
                if is_mainline && self.starts_sentence(token) =>
            {
                return self.remark(token);
            }
            Kind::Star => return Ok(self.end_with(token, GameResult::Unknown)),
            Kind::Result(result) => return Ok(self.end_with(token, result)),
            Kind::Tag(_) if self.tag_of(token).is_none() => return self.remark(token),
            Kind::Resigns(_) | Kind::Heading | Kind::Tag(_) => {
                self.referee.expect_mainline()?;
                return Ok(Flow::EndBefore);
            }
            Kind::OpenBrace { .. } => return fault(Problem::OpenComment),
            Kind::BrokenTag => return fault(Problem::BrokenTag(excerpt(token.text))),
        }
        Ok(Flow::Continue)
    }

    /// Whether a number or a star has been read, so that only a move can come next.
    fn is_move_due(&self) -> bool {
        self.is_numbered || self.referee.claims.star.is_some()
    }

    /// After mate or stalemate, whether a token is prose, and not a note on the last move.
    fn starts_epilogue(&self, token: &Token<'t>) -> bool {
        let is_tagged = self.lexer.is_tagged;
        match token.kind {
            // In PGN a further move goes on to be refused.
            Kind::Move => !is_tagged,
            Kind::Number(_) | Kind::Dots => !(is_tagged && self.lexer.is_at_move()),
            Kind::Word | Kind::Label | Kind::Null | Kind::Arrow | Kind::Semicolon => true,
            Kind::Star => !is_tagged && self.is_players_mark(token),
            Kind::Open => !is_tagged && self.analysis == Analysis::Prose,
            Kind::Close | Kind::OpenBrace { .. } | Kind::BrokenTag => !is_tagged,
            _ => false,
        }
    }

    /// Whether what would end the moves is only the first word of a sentence.
    fn starts_sentence(&self, token: &Token<'t>) -> bool {
        let next = self.lexer.peek_in_line();
        !self.is_over
            && match token.kind {
                Kind::Heading => next.is_some(),
                Kind::Star => token.starts_line() && next.is_some(),
                _ => self.lexer.is_mere_word(token),
            }
    }

    /// What a number is, by the token after it.
    fn sense_of(&mut self, token: &Token<'t>, number: Number) -> Sense {
        let [due, counted] = self.due_numbers();
        let is_due = [due, counted].contains(&number.value);
        let is_bare = number.style == Style::Bare;
        let is_usual = !is_bare || self.last_number.is_some_and(|last| last.style == Style::Bare);
        let only_if = |numbers_move| if numbers_move { Sense::MoveNumber } else { Sense::Prose };
        if move_number(token, self.lexer).is_some() {
            return only_if(!self.is_quotation(token));
        }
        match self.lexer.peek_past_marks().filter(|next| !next.starts_line()) {
            Some(Token { kind: Kind::Number(next), .. })
                if next.style != Style::Bare && !is_bare =>
            {
                Sense::EmptyRow
            }
            Some(Token { kind: Kind::Number(_), .. }) => only_if(is_due && !is_bare),
            // `2 more days` is prose, unless the sheet's numbers are like that.
            Some(word @ Token { kind: Kind::Word | Kind::Null | Kind::Label, .. }) => {
                let is_like_move = words::resembles_move(word.text) || self.is_legal(word.text);
                let is_next = number.value == counted.saturating_add(1);
                only_if(if is_due {
                    is_usual || is_like_move
                } else {
                    !is_bare && (is_next || is_like_move)
                })
            }
            _ if !is_bare || is_due || (token.starts_line() && is_usual) => Sense::EmptyRow,
            _ => Sense::Prose,
        }
    }

    fn number(&mut self, token: &Token<'t>, number: Number) -> Result<Flow, Fault<V>> {
        if self.is_numbered && number.style == Style::Bare && !token.starts_line() {
            return Err(token.not_a_move());
        }
        match self.sense_of(token, number) {
            Sense::MoveNumber => {}
            Sense::EmptyRow => return Ok(Flow::Continue),
            Sense::Prose => return self.remark(token),
        }
        self.referee.number(token.span(), number.value)?;
        self.is_numbered = true;
        if self.referee.is_in_mainline() {
            self.last_number = Some(number);
            self.bear_out(token);
        }
        self.pass_restated_move(number);
        Ok(Flow::Continue)
    }

    /// `3. Bg2 c6`, when White has played that move already.
    fn pass_restated_move(&mut self, number: Number) {
        let mut ahead = self.lexer;
        let word = ahead.find(|token| token.kind != Kind::Star);
        if number.is_first()
            && let Some(word) =
                word.filter(|word| word.kind == Kind::Move && self.is_restated(word.text))
            && (ahead.is_at_move() || !self.is_legal(word.text))
        {
            (self.lexer, self.is_numbered) = (ahead, false);
        }
    }

    fn word(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let is_beside_move = !token.starts_line() && self.referee.last_move().is_some();
        let is_by_files = words::is_capture_by_files(token.text)
            && (!self.lexer.is_in_sentence() || (is_beside_move && self.is_legal(token.text)));
        let is_cut_short =
            is_beside_move && words::is_cut_short(token.text) && self.lexer.is_at_line_end();
        if self.is_move_due() || is_by_files || is_cut_short || words::resembles_move(token.text) {
            self.play(token)?;
        } else if is_beside_move && matches!(token.text, "N" | "TN") {
            self.referee.nag(NOVELTY, token.text);
        } else {
            return self.remark(token);
        }
        Ok(Flow::Continue)
    }

    fn play(&mut self, token: &Token<'t>) -> Result<(), Fault<V>> {
        let mut word = token.text;
        // `e4*e5` is two moves, unless it is a capture.
        if let Some((first, _)) = word.split_once('*')
            && !self.is_legal(word)
            && self.is_legal(first)
        {
            (word, self.lexer) = (first, self.lexer.moved_to(token.start + first.len()));
        }
        let annotated = words::annotated(word);
        self.referee.play(Span::of(word, self.text), Span::of(annotated.mv, self.text))?;
        annotated.nags.into_iter().flatten().for_each(|nag| self.referee.nag(nag, ""));
        (self.is_numbered, self.is_over) = (false, self.referee.is_line_over());
        Ok(())
    }

    fn null_move(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let next = self.lexer.peek_in_line();
        let is_due_next = |next: Token| next.number().is_some_and(|it| self.is_due(it));
        let is_dash = token.text == "--"
            && !self.is_move_due()
            && (token.starts_line()
                || next.is_some_and(|next| next.is_prose() || is_due_next(next)));
        if is_dash {
            self.remark(token)
        } else if self.referee.is_in_mainline() {
            Err(Fault::new(token.start, Problem::NullMove(excerpt(token.text))))
        } else {
            self.keep_rest_of_variation(token.start);
            Ok(Flow::Continue)
        }
    }

    /// Straight after a move it is punctuation, and apart from one it starts a comment as in PGN.
    fn semicolon(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let next = self.lexer.peek_in_line();
        if token.gap == token.start && !self.text[..token.start].ends_with('(') {
            let is_remark = next.is_some_and(|next| next.is_prose());
            return if is_remark { self.remark(token) } else { Ok(Flow::Continue) };
        }
        let rest = &self.text[token.end()..];
        let end = token.end() + line_length(rest);
        if next.is_some_and(|next| {
            next.number().is_some_and(|it| self.is_due(it)) || self.is_legal(next.text)
        }) {
            let is_resumed = self.lexer.moved_to(end).peek().is_some_and(|after| {
                after.number().is_some_and(|it| self.is_due(it)) || self.is_legal(after.text)
            });
            if !is_resumed {
                self.doubt_line(next.map_or(end, |next| next.start));
            }
        }
        self.referee.comment(&self.text[token.end()..end]);
        self.lexer = self.lexer.moved_to(end);
        Ok(Flow::Continue)
    }

    /// Whether the parenthesis just read goes on from the last move, or speaks of another, and so
    /// is no variation on it.
    fn is_digression(&self) -> bool {
        let mut ahead = self.lexer;
        let number = ahead.next().and_then(|first| move_number(&first, ahead));
        let (Some(number), Some(last)) = (number, self.referee.last_move()) else { return false };
        let word = ahead.peek_past_marks().map_or("", |word| words::annotated(word.text).mv);
        let is_own = number.value.checked_add_signed(-self.referee.claims.drift)
            == Some(last.before.counters().move_number().into());
        let is_other = !is_own
            || self.is_due(number)
            || (number.is_first() && last.before.side() == Color::Black);
        let is_variation = !self.is_over && self.referee.move_in(&last.before, word).is_some();
        !self.lexer.is_tagged && is_other && !is_variation
    }

    /// Whether the star just read marks a move, and is not PGN's "no result".
    fn is_players_mark(&self, star: &Token<'t>) -> bool {
        let mut ahead = self.lexer;
        let is_move_due = self.is_numbered || !(self.referee.due().is_first || star.starts_line());
        self.lexer.is_at_move()
            || ahead.next().filter(|next| !next.starts_line()).is_some_and(|next| match next.kind {
                Kind::Number(_) => ahead.is_at_move(),
                Kind::Resigns(_) => true,
                Kind::Word => is_move_due || !next.is_prose() || words::resembles_move(next.text),
                _ => false,
            })
    }

    fn end_with(&mut self, token: &Token<'t>, result: GameResult) -> Flow {
        self.referee.state_result(token.start, result);
        // After a sheet's result, analysis is expected.
        if self.lexer.is_tagged || result == GameResult::Unknown {
            self.doubt_moves_after_end();
        }
        Flow::End
    }
}
