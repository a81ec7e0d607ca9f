//! Reading a sheet's moves and variations, token by token.
//!
//! The moves lie between a `preamble` and an `epilogue`. `quotation` tells whether moves start a
//! sentence, and `remark` finds where the game goes on after one. Both go by the number that is
//! `due`, and an `index` of the later numbers. `prose` keeps what is not played, and `doubts` warns
//! where the reading was a guess.

mod doubts;
mod due;
mod epilogue;
mod index;
mod preamble;
mod prose;
mod quotation;
mod remark;

use std::ops::Range;

use board_core::{Color, Variant, excerpt};

use self::index::MoveIndex;
use super::cut::Outline;
use super::lex::{Kind, Lexer, Number, Style, Token, is_capture_by_files, move_number, words};
use crate::Nag;
use crate::read::referee::{Fault, Next, Problem, Referee, Span, Tag};

/// The glyph that `N` stands for after a move.
const NOVELTY: Nag = Nag::new(146);

/// Reads a game, and returns the referee that has followed it.
pub(in crate::read) fn read<'t, V: Variant>(
    text: &'t str,
    tags: &'t [Tag],
    outline: Outline,
    new_referee: impl Fn() -> Referee<'t, V>,
) -> (Referee<'t, V>, Result<(), Fault<V>>) {
    let mut parser = Parser::new(text, tags, outline, new_referee());
    let mut read = parser.run();
    let Parser { lexer, referee, .. } = &parser;
    if read.is_err() && !lexer.is_tagged && !referee.is_in_mainline() && referee.is_game_over() {
        parser = Parser::new(text, tags, outline, new_referee());
        parser.ends_in_prose = true;
        read = parser.run();
    }
    (parser.referee, read)
}

struct Parser<'t, V: Variant> {
    text: &'t str,
    tags: &'t [Tag],
    outline: Outline,
    lexer: Lexer<'t>,
    referee: Referee<'t, V>,
    /// Text that is being gathered into a comment.
    prose: Option<Range<usize>>,
    index: MoveIndex,
    /// The text up to here has been found to be play, and is not asked about again.
    play_until: usize,
    /// The text up to here has been played, or checked for moves that were not.
    checked: usize,
    /// The last move number of the game.
    last_number: Option<Number>,
    /// Whether a number or a star has been read, so that only a move can come next.
    is_move_due: bool,
    /// Whether the position is mate or stalemate.
    is_over: bool,
    /// Whether parentheses after mate are prose. They are first tried as variations.
    ends_in_prose: bool,
}

enum NumberRole {
    MoveNumber,
    /// The rows at the foot of a printed sheet number no move.
    EmptyRow,
    Prose,
}

/// Whether the moves go on after a token.
enum Flow {
    Continue,
    End,
    /// The token is the first of what follows the moves.
    EndBefore,
}

impl<'t, V: Variant> Parser<'t, V> {
    fn new(text: &'t str, tags: &'t [Tag], outline: Outline, referee: Referee<'t, V>) -> Self {
        Self {
            text,
            tags,
            outline,
            lexer: Lexer::new(text),
            is_over: referee.is_game_over(),
            referee,
            prose: None,
            index: MoveIndex::default(),
            play_until: 0,
            checked: 0,
            last_number: None,
            is_move_due: false,
            ends_in_prose: false,
        }
    }

    fn run(&mut self) -> Result<(), Fault<V>> {
        let mut next = self.preamble()?;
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
        self.check_until(self.text.len()..self.text.len(), Next::End);
        Ok(())
    }

    /// Has the referee check the text before `taken`, which is a move, a tag or a variation.
    fn check_until(&mut self, taken: Range<usize>, next: Next<'_>) {
        if self.referee.is_in_mainline() {
            self.referee.check_unplayed(Span::new(self.checked..taken.start), next);
        }
        self.checked = taken.end;
    }

    fn step(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let fault = |problem| Err(Fault::new(token.start, problem));
        let is_mainline = self.referee.is_in_mainline();
        if !matches!(token.kind, Kind::Drawing | Kind::Word) {
            self.end_prose();
        }
        if is_mainline && self.is_over && self.starts_epilogue(token) {
            return Ok(Flow::EndBefore);
        }
        match token.kind {
            // A cell of a table, such as the minutes used.
            Kind::Number(Number { value, style: Style::Bare })
                if token.starts_cell && !self.referee.due_numbers().contains(&value) =>
            {
                self.keep(token)
            }
            Kind::Number(number) => return self.number(token, number),
            Kind::Move if !self.is_move_due && self.is_quotation(token) => {
                return self.remark(token);
            }
            Kind::Move => self.play(token)?,
            Kind::Word => return self.word(token),
            Kind::Null => return self.null_move(token),
            Kind::Filler | Kind::EnPassant => {}
            Kind::Link if self.links_moves() => {}
            Kind::Comment | Kind::LineComment | Kind::Escape => self.comment(token),
            Kind::Drawing | Kind::Figure | Kind::Aside => self.keep(token),
            Kind::Arrow | Kind::Label | Kind::Link => return self.remark(token),
            Kind::Nag(nag) => self.referee.nag(nag, token.text),
            Kind::Check(mark) => self.referee.detached_sign(token.span(), mark),
            Kind::Open if self.is_about_another_move() => self.keep_parenthesis(token.start)?,
            Kind::Open => {
                self.check_until(token.start..token.end(), Next::Other);
                self.referee.open(token.start)?;
                (self.is_move_due, self.is_over) = (false, false);
            }
            Kind::Close => {
                self.checked = token.end();
                self.referee.close(token.start)?;
                (self.is_move_due, self.is_over) = (false, self.referee.is_line_over());
            }
            Kind::Star if self.is_players_mark(token) => {
                self.referee.claims.star = Some(token.start).filter(|_| self.outline.is_starred);
                self.is_move_due = true;
            }
            Kind::Star | Kind::Result(_) | Kind::Resigns(_) if !is_mainline => self.keep(token),
            _ if is_mainline && !self.is_over && self.starts_sentence(token) => {
                return self.remark(token);
            }
            Kind::Star => return Ok(Flow::End),
            Kind::Result(result) => {
                self.referee.state_result(token.start, result);
                return Ok(Flow::End);
            }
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

    /// Whether the `and` just read leads to the next move, and not into a sentence.
    fn links_moves(&self) -> bool {
        let mut ahead = self.lexer;
        let is_in_series =
            !self.referee.position().sides_alternate() && !self.referee.due().is_first;
        ahead.next().is_some_and(|next| self.is_legal(next.text))
            && (is_in_series || !ahead.is_in_sentence())
    }

    /// After mate or stalemate, whether a token is prose, and not a note on the last move.
    fn starts_epilogue(&self, token: &Token<'t>) -> bool {
        let is_tagged = self.lexer.is_tagged;
        match token.kind {
            // In PGN a further move goes on to be refused.
            Kind::Move => !is_tagged,
            Kind::Number(_) | Kind::Filler => !(is_tagged && self.lexer.is_at_move()),
            Kind::Word | Kind::Label | Kind::Null | Kind::Arrow | Kind::Link => true,
            Kind::Star => !is_tagged && self.is_players_mark(token),
            Kind::Open => !is_tagged && self.ends_in_prose,
            Kind::Close | Kind::OpenBrace { .. } | Kind::BrokenTag => !is_tagged,
            _ => false,
        }
    }

    /// Whether what would end the moves is only the first word of a sentence.
    fn starts_sentence(&self, token: &Token<'t>) -> bool {
        match token.kind {
            Kind::Result(_) | Kind::Resigns(_) => self.lexer.is_in_other_sentence(token),
            kind => kind == Kind::Heading && !self.lexer.is_at_line_end(),
        }
    }

    /// What a number is, by the token after it.
    fn role_of(&mut self, token: &Token<'t>, number: Number) -> NumberRole {
        let [due, counted] = self.referee.due_numbers();
        let is_due = [due, counted].contains(&number.value);
        let is_bare = number.style == Style::Bare;
        let is_usual = !is_bare || self.last_number.is_some_and(|last| last.style == Style::Bare);
        let only_if =
            |numbers_move| if numbers_move { NumberRole::MoveNumber } else { NumberRole::Prose };
        if move_number(token, self.lexer).is_some() {
            return only_if(!self.is_quotation(token));
        }
        match self.lexer.peek_move_word().filter(|next| !next.starts_line()) {
            Some(Token { kind: Kind::Number(next), .. }) => match next.style {
                Style::Dotted | Style::Ellipsis if !is_bare => NumberRole::EmptyRow,
                _ => only_if(is_due && !is_bare),
            },
            // `2 more days` is prose, unless the sheet's numbers are like that.
            Some(word @ Token { kind: Kind::Word | Kind::Null | Kind::Label, .. }) => {
                let is_like_move = words::resembles_move(word.text) || self.is_legal(word.text);
                let is_next = number.value == counted.saturating_add(1);
                let is_expected = if is_due { is_usual } else { is_next };
                only_if((is_due || !is_bare) && (is_expected || is_like_move))
            }
            _ if !is_bare || is_due || (token.starts_line() && is_usual) => NumberRole::EmptyRow,
            _ => NumberRole::Prose,
        }
    }

    fn number(&mut self, token: &Token<'t>, number: Number) -> Result<Flow, Fault<V>> {
        if self.is_move_due && number.style == Style::Bare && !token.starts_line() {
            return Err(token.not_a_move());
        }
        match self.role_of(token, number) {
            NumberRole::MoveNumber => {}
            NumberRole::EmptyRow => return Ok(Flow::Continue),
            NumberRole::Prose => return self.remark(token),
        }
        self.referee.number(token.span(), number.value)?;
        self.is_move_due = true;
        if self.referee.is_in_mainline() {
            self.last_number = Some(number);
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
            (self.lexer, self.is_move_due) = (ahead, false);
        }
    }

    fn word(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let is_beside_move = !token.starts_line() && self.referee.last_move().is_some();
        let is_by_files = is_capture_by_files(token.text)
            && (!self.lexer.is_in_sentence() || (is_beside_move && self.is_legal(token.text)));
        let is_cut_short =
            is_beside_move && words::is_cut_short(token.text) && self.lexer.is_at_line_end();
        if self.is_move_due || is_by_files || is_cut_short || words::resembles_move(token.text) {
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
        self.end_prose();
        self.check_until(token.start..token.start + word.len(), Next::Move(annotated.mv));
        self.referee.play(Span::of(word, self.text), Span::of(annotated.mv, self.text))?;
        annotated.nags.into_iter().flatten().for_each(|nag| self.referee.nag(nag, ""));
        (self.is_move_due, self.is_over) = (false, self.referee.is_line_over());
        Ok(())
    }

    fn null_move(&mut self, token: &Token<'t>) -> Result<Flow, Fault<V>> {
        let next = self.lexer.peek_in_line();
        let is_due_next = |next: Token| next.number().is_some_and(|it| self.is_due(it));
        let is_dash = token.text == "--"
            && !self.is_move_due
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

    /// Whether the parenthesis just read holds later or earlier moves, and not others for the last.
    fn is_about_another_move(&self) -> bool {
        let mut ahead = self.lexer;
        let number = ahead.next().and_then(|first| move_number(&first, ahead));
        let (Some(number), Some(last)) = (number, self.referee.last_move()) else { return false };
        let word = ahead.peek_move_word().map_or("", |word| words::annotated(word.text).mv);
        let is_own = number.value.checked_add_signed(-self.referee.claims.numbering_error)
            == Some(last.before.counters().move_number().into());
        let is_other = !is_own
            || self.is_due(number)
            || (number.is_first() && last.before.side() == Color::Black);
        let is_variation = !self.is_over && self.referee.move_in(last.before, word).is_some();
        !self.lexer.is_tagged && is_other && !is_variation
    }

    /// Whether the star just read marks a move, and is not PGN's "no result".
    fn is_players_mark(&self, star: &Token<'t>) -> bool {
        let mut ahead = self.lexer;
        let is_move_due = self.is_move_due || !(self.referee.due().is_first || star.starts_line());
        self.lexer.is_at_move()
            || ahead.next().filter(|next| !next.starts_line()).is_some_and(|next| match next.kind {
                Kind::Number(_) => ahead.is_at_move(),
                Kind::Resigns(_) => true,
                Kind::Word => is_move_due || !next.is_prose() || words::resembles_move(next.text),
                _ => false,
            })
    }
}
