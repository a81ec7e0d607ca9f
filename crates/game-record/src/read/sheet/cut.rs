//! Finding where one sheet ends and the next begins, without a board.

use super::lexer::{Kind, Lexer, Number, Token};
use super::run::{Lead, Placed, Run, Scanner, move_number};
use super::title::Title;
use super::words;
use crate::read::tag::{Name, Tag, TagForm};
use crate::read::text::{Cut, Form, Layout};
use crate::tags::{Derived, Known};

/// The first game of `text`.
pub(in crate::read) fn cut(text: &str) -> Cut {
    let mut game = Progress { text, ..Progress::default() };
    let mut scanner = Scanner::new(Lexer::new(text));
    let (mut end, mut next) = (text.len(), text.len());
    while let Some(placed) = scanner.next() {
        if placed.token.starts_line() {
            game.title.new_line(&placed.token, game.last.as_ref());
        }
        if let Some(start) = game.next_game_at(&placed, scanner) {
            (end, next) = (game.escapes_before(start), start);
            break;
        }
        game.note(&placed, scanner);
    }
    let layout = Layout {
        tags: game.tags,
        form: Form::Sheet(Outline { moves: game.moves, is_starred: game.is_starred }),
    };
    Cut { end, next, wants_more: game.wants_more, layout }
}

/// What the cut learns of a sheet's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::read) struct Outline {
    /// Where they begin, if that can be told without a board.
    pub moves: Option<usize>,
    /// Whether a star marks any of them as the Black player's.
    pub is_starred: bool,
}

/// The outline of one game's text.
pub(in crate::read) fn outline(text: &str) -> Outline {
    if let Form::Sheet(outline) = cut(text).layout.form { outline } else { Outline::default() }
}

/// The start of the first line, after the one that `text` begins in, that starts a game.
pub(in crate::read) fn next_start(text: &str) -> Option<usize> {
    text.match_indices('\n').map(|(end, _)| end + 1).find(|&start| {
        let mut lexer = Lexer::new(text[start..].lines().next().unwrap_or_default());
        lexer.next().is_some_and(|token| {
            matches!(token.kind, Kind::Tag(_))
                || move_number(&token, lexer).is_some_and(Number::is_move_one)
        })
    })
}

/// What has been seen of a game.
#[derive(Default)]
struct Progress<'t> {
    text: &'t str,
    tags: Vec<Tag>,
    moves: Option<usize>,
    /// The moves that stand outside any sentence.
    plies: u32,
    last_number: Option<Number>,
    is_ended: bool,
    is_starred: bool,
    /// Whether words come before the first move on its line.
    is_titled_in_line: bool,
    last: Option<Token<'t>>,
    title: Title,
    /// Where the last escape lines start, and where the token after them does.
    escapes: Option<(usize, Option<usize>)>,
    wants_more: bool,
}

/// What the lines after a run say of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequel {
    /// The next numbered line goes on from it.
    Continues,
    /// That line goes on from the game before it.
    Resumes,
    /// That line could do either.
    Either,
    /// That line starts a game.
    Restarts,
    Nothing,
}

impl<'t> Progress<'t> {
    /// Enough to notice a repeated name, and few enough to search.
    const FIRST_TAGS: usize = 32;

    fn has_tag(&self, tag: Tag) -> bool {
        let is_namesake = |it: &Tag| it.name(self.text).eq_ignore_ascii_case(tag.name(self.text));
        self.tags.iter().take(Self::FIRST_TAGS).any(is_namesake)
    }

    fn is_played(&self) -> bool {
        self.moves.is_some() || (self.is_ended && !self.tags.is_empty())
    }

    fn escapes_before(&self, start: usize) -> usize {
        let is_last = |&(_, after): &(usize, Option<usize>)| after.is_none_or(|at| at == start);
        self.escapes.filter(is_last).map_or(start, |(first, _)| first.min(start))
    }

    /// Where the next game starts, if this token shows that one does.
    fn next_game_at(&mut self, placed: &Placed<'t>, ahead: Scanner<'t>) -> Option<usize> {
        let token = &placed.token;
        let after_label = self.title.start().filter(|_| self.title.has_label);
        match token.kind {
            Kind::Tag(tag) if self.is_next_games(tag, placed, ahead) => {
                after_label.filter(|_| self.moves.is_some()).or(Some(token.start))
            }
            Kind::BrokenTag if self.is_played() && token.starts_line() => Some(token.start),
            _ => {
                let (lead, run) =
                    placed.run.filter(|_| placed.starts_run && self.moves.is_some())?;
                let is_start = match first_number(placed) {
                    Some(number) => number.is_move_one() && self.restarts(placed, lead, run, ahead),
                    None => self.starts_unnumbered(lead, run, placed.ahead.is_tagged),
                };
                is_start.then(|| self.title.start().unwrap_or(token.start))
            }
        }
    }

    fn is_next_games(&mut self, tag: Tag, placed: &Placed<'t>, ahead: Scanner<'t>) -> bool {
        let is_position = tag.is(Derived::Fen) && tag.form == TagForm::Loose;
        if !self.is_played() {
            return self.has_tag(tag) && (placed.token.breaks > 1 || is_position);
        }
        let next = { ahead }.next();
        let is_before_tag =
            next.is_some_and(|it| matches!(it.token.kind, Kind::Tag(_)) && it.token.breaks <= 1);
        let is_before_moves = next.is_some_and(|it| it.run.is_some());
        match (tag.form, tag.name) {
            (TagForm::Bracketed, _) => true,
            // A sheet may give its result below the moves.
            _ if tag.is(Derived::Result) => {
                let is_header = |it: Placed| matches!(it.token.kind, Kind::Tag(it) if it.form != TagForm::Bracketed);
                (is_before_tag && next.is_some_and(is_header))
                    || (is_before_moves && self.has_tag(tag))
            }
            (TagForm::Header, Name::Known(Known::Derived(_))) => true,
            _ if is_position && self.tags.first().is_some_and(|it| it.name == tag.name) => true,
            // A position may as well be a diagram of this game.
            _ if is_position => {
                let fields = tag.value.within(self.text).split_whitespace();
                let number = { fields }.nth(5).and_then(|field| field.parse::<u32>().ok());
                match self.sequel(None, ahead) {
                    Sequel::Resumes => false,
                    Sequel::Restarts => {
                        number.is_none_or(|it| it <= 1)
                            || next.is_some_and(|it| it.token.breaks <= 1)
                    }
                    _ => is_before_moves,
                }
            }
            // And a line that starts with a colour may be a sentence.
            (TagForm::Header, _) => is_before_tag || self.sequel(None, ahead) != Sequel::Resumes,
            (TagForm::Loose, _) if is_before_tag => {
                let is_alike =
                    |it: Placed| matches!(it.token.kind, Kind::Tag(it) if it.form == tag.form);
                tag.value.within(self.text).starts_with(char::is_uppercase)
                    || next.is_some_and(is_alike)
            }
            (TagForm::Loose, _) => {
                (self.is_ended && is_before_moves) || self.sequel(None, ahead) == Sequel::Restarts
            }
        }
    }

    /// Whether a run from move 1 is another game, and not a variation, a quotation or Black's move.
    fn restarts(&mut self, placed: &Placed<'t>, lead: Lead, run: Run, ahead: Scanner<'t>) -> bool {
        let Some(last) = self.last.filter(|last| last.kind != Kind::Open) else { return false };
        if lead == Lead::Line {
            let is_reply = self.plies == 1
                && !self.is_ended
                && placed.token.breaks == 1
                && (self.last_number.is_some_and(|it| !it.is_first()) || is_blacks(placed));
            return !is_reply
                && (!run.is_quoted || self.sequel(Some(run), ahead) != Sequel::Resumes);
        }
        if self.title.in_line.is_none() {
            // It follows play, a sign or a comment.
            return self.is_ended || last.kind == Kind::Star || last.text.ends_with("++");
        }
        let is_named = last.kind == Kind::Label || self.title.has_label;
        // Beside the moves of a game that has not ended, words are sooner a remark than a title.
        let may_be_title = self.title.is_whole_line || self.is_ended;
        // In a list, the games are titled alike.
        let is_listed = self.is_titled_in_line && self.title.is_whole_line;
        let is_open_ended = !is_listed
            && last.kind == Kind::Word
            && last.text.starts_with(char::is_lowercase)
            && !last.text.ends_with([':', '.', '!', '?']);
        let is_announced = matches!(last.kind, Kind::Arrow | Kind::Semicolon);
        match self.sequel(Some(run), ahead) {
            _ if is_announced && !self.is_ended => false,
            Sequel::Resumes => false,
            Sequel::Continues => true,
            _ if is_named => true,
            _ => may_be_title && !run.is_quoted && (!is_open_ended || run.is_finished),
        }
    }

    /// In a list of games with no move numbers, each follows a label or the end of the last.
    fn starts_unnumbered(&self, lead: Lead, run: Run, is_tagged: bool) -> bool {
        let Some(last) = self.last.filter(|_| run.moves > 1 && !run.is_quoted) else {
            return false;
        };
        let is_after_end = matches!(last.kind, Kind::Result(_)) || last.text.ends_with('#');
        let is_listed = lead == Lead::Line && is_after_end && !is_tagged;
        self.last_number.is_none() && (is_listed || (self.title.has_label && lead != Lead::Words))
    }

    /// Looks for the next line that starts with a number. It looks no further than the next games.
    fn sequel(&mut self, run: Option<Run>, ahead: Scanner<'t>) -> Sequel {
        let mut own_number = run.and_then(|run| run.last_number);
        let follows = |last: Option<u64>, number: Number| match last {
            Some(last) if number.value == last => !number.is_first(),
            _ => last.is_some_and(|last| number.value == last.saturating_add(1)),
        };
        let mut quoted_starts = 0;
        for placed in ahead.skip_while(|it| run.is_some_and(|run| it.token.start < run.end)) {
            let starts_line = placed.starts_run && placed.token.starts_line();
            let number = if starts_line { first_number(&placed) } else { placed.move_number() };
            match (placed.token.kind, number) {
                (Kind::Tag(_) | Kind::Heading, _) => return Sequel::Nothing,
                _ if placed.is_end() => return Sequel::Nothing,
                (_, Some(number)) if number.is_move_one() && starts_line => {
                    return Sequel::Restarts;
                }
                (_, Some(number)) if number.is_move_one() => {
                    quoted_starts += 1;
                    if self.moves.is_some() || quoted_starts > 4 {
                        return Sequel::Nothing;
                    }
                }
                (_, Some(number)) if starts_line => {
                    let last = self.last_number.map(|it| it.value);
                    // A line may give White's move again, before the reply.
                    let is_restated = last == Some(number.value) && self.plies % 2 == 1;
                    let is_due = !self.is_ended && (follows(last, number) || is_restated);
                    return match (follows(own_number, number), is_due) {
                        (true, true) => Sequel::Either,
                        (true, false) => Sequel::Continues,
                        (false, true) => Sequel::Resumes,
                        (false, false) => Sequel::Nothing,
                    };
                }
                (_, Some(number)) if run.is_some() => own_number = Some(number.value),
                _ => {}
            }
        }
        self.wants_more = true;
        Sequel::Nothing
    }

    /// Whether the moves begin with this run, as far as that can be told without a board.
    fn opens_moves(
        &mut self,
        placed: &Placed<'t>,
        lead: Lead,
        run: Run,
        ahead: Scanner<'t>,
    ) -> bool {
        let has_position = self.tags.iter().take(Self::FIRST_TAGS).any(|tag| tag.is(Derived::Fen));
        match first_number(placed) {
            // An introduction may quote moves, if the game then starts a line.
            Some(_) if lead == Lead::Words && run.is_quoted => {
                self.sequel(Some(run), ahead) != Sequel::Restarts
            }
            Some(number) => {
                number.value == 1 || lead != Lead::Words || has_position || run.moves > 1
            }
            None if self.last.is_some_and(|last| last.kind == Kind::Label) => run.moves > 1,
            None => {
                let is_first = lead == Lead::Line || self.last.is_some_and(|it| it.is_structure());
                let is_alone = !placed.ahead.peek_in_line().is_some_and(|next| next.is_prose());
                (is_first && placed.token.kind != Kind::Word && is_alone)
                    || run.last_number.is_some() && lead != Lead::Words
            }
        }
    }

    fn note(&mut self, placed: &Placed<'t>, ahead: Scanner<'t>) {
        let token = placed.token;
        if let Some((lead, run)) = placed.run
            && placed.starts_run
            && self.moves.is_none()
            && self.opens_moves(placed, lead, run, ahead)
        {
            (self.moves, self.is_ended) = (Some(token.start), false);
            self.is_titled_in_line = lead == Lead::Words;
        }
        let stands_alone = || {
            (token.starts_line() || self.last.is_none_or(|last| last.is_structure()))
                && placed.ahead.is_at_line_end()
        };
        let is_play = self.moves.is_some()
            && placed.run.is_some_and(|(lead, run)| lead != Lead::Words || !run.is_quoted);
        match token.kind {
            Kind::Tag(tag) if !self.is_played() => self.tags.push(tag),
            Kind::Tag(tag) if tag.is(Derived::Result) => {
                self.tags.push(tag);
                self.is_ended = true;
            }
            Kind::Number(number) if is_play => self.last_number = Some(number),
            Kind::Move if is_play => self.plies += 1,
            Kind::Result(_) | Kind::Star if self.moves.is_none() => self.is_ended |= stands_alone(),
            Kind::Star => {
                self.is_ended |= placed.ahead.is_at_line_end() && !placed.ahead.is_at_move()
            }
            Kind::OpenBrace { may_close } => self.wants_more |= may_close,
            _ => {}
        }
        self.is_starred |= is_play
            && token.kind == Kind::Star
            && placed.ahead.peek().is_some_and(|next| next.kind == Kind::Move);
        let is_mate =
            is_play && placed.run.is_some_and(|(lead, run)| run.is_finished && lead != Lead::Words);
        self.is_ended |= self.moves.is_some() && (placed.is_end() || is_mate);
        self.title.note(placed);
        self.escapes = match (token.kind, self.escapes) {
            (Kind::Escape, Some((first, None))) => Some((first, None)),
            (Kind::Escape, _) => Some((token.start, None)),
            (_, Some((first, None))) => Some((first, Some(token.start))),
            (_, escapes) => escapes,
        };
        // A comment does not come between a parenthesis and its first move.
        let is_comment = matches!(token.kind, Kind::Comment | Kind::LineComment | Kind::Escape);
        if !(is_comment && self.last.is_some_and(|last| last.kind == Kind::Open)) {
            self.last = Some(token);
        }
    }
}

/// The number that a run starts with, after any star.
fn first_number(placed: &Placed<'_>) -> Option<Number> {
    let mut ahead = placed.ahead;
    match placed.token.kind {
        Kind::Star | Kind::Dots => ahead.next().and_then(|next| move_number(&next, ahead)),
        _ => placed.move_number(),
    }
}

/// Whether the move after a number goes to the far half of the board, as Black's first move does.
fn is_blacks(placed: &Placed<'_>) -> bool {
    let word = placed.ahead.peek_past_marks().map_or("", |next| words::annotated(next.text).mv);
    word.bytes().rfind(u8::is_ascii_digit).is_some_and(|rank| rank >= b'5')
}
