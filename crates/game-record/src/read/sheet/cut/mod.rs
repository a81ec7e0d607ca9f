//! Finding where one sheet ends and the next begins, without a board.

mod title;

use self::title::Title;
use super::lex::{
    Kind, Lexer, Number, PrecededBy, Run, Scanned, Scanner, Token, move_number, words,
};
use crate::read::referee::{Cut, Name, Tag, TagForm};
use crate::record::tags::{Derived, Known};

/// The first game of `text`.
pub(in crate::read) fn cut(text: &str) -> Cut<Outline> {
    let mut game = GameSoFar { text, ..GameSoFar::default() };
    let (mut end, mut next) = (text.len(), text.len());
    for scanned in Scanner::new(None, Lexer::new(text)) {
        if scanned.token.starts_line() {
            game.title.new_line(&scanned.token, game.last.as_ref());
        }
        if let Some(start) = game.next_game_at(&scanned) {
            // Escape lines between two games belong to neither.
            let escapes = game.escapes.filter(|&(_, after)| after >= start);
            (end, next) = (escapes.map_or(start, |(first, _)| first.min(start)), start);
            break;
        }
        game.note(&scanned);
    }
    let body = Outline { moves: game.moves, is_starred: game.is_starred };
    Cut { end, next, wants_more: game.wants_more, tags: game.tags, body }
}

/// What the cut learns of a sheet's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::read) struct Outline {
    /// Where they begin, if that can be told without a board.
    pub moves: Option<usize>,
    /// Whether a star marks any of them as the Black player's.
    pub is_starred: bool,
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
struct GameSoFar<'t> {
    text: &'t str,
    tags: Vec<Tag>,
    moves: Option<usize>,
    /// The moves that stand outside any sentence.
    plies: u32,
    last_number: Option<Number>,
    is_ended: bool,
    is_starred: bool,
    /// Whether the first move's line starts with a star, so that such stars are bullets.
    is_bulleted: bool,
    /// Whether the result comes before the first move: on its line, or on one above.
    has_result_column: bool,
    has_result_above: bool,
    /// Whether words come before the first move on its line.
    is_titled_in_line: bool,
    last: Option<Token<'t>>,
    title: Title,
    /// Where the last escape lines start, and where the token after them does.
    escapes: Option<(usize, usize)>,
    wants_more: bool,
}

/// What the next line that starts with a move number does, after a run that may be a new game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextRow {
    ContinuesRun,
    ContinuesGame,
    StartsGame,
    Other,
}

impl<'t> GameSoFar<'t> {
    /// Enough to notice a repeated name, and few enough to search.
    const FIRST_TAGS: usize = 32;

    fn has_tag(&self, tag: Tag) -> bool {
        let has_same_name = |it: &Tag| it.name(self.text).eq_ignore_ascii_case(tag.name(self.text));
        self.tags.iter().take(Self::FIRST_TAGS).any(has_same_name)
    }

    fn is_played(&self) -> bool {
        self.moves.is_some() || (self.is_ended && !self.tags.is_empty())
    }

    /// Where the next game starts, if this token shows that one does.
    fn next_game_at(&mut self, scanned: &Scanned<'t>) -> Option<usize> {
        let (token, start) = (&scanned.token, scanned.token.decorated_start(self.text));
        let after_label = self.title.start().filter(|_| self.title.has_label);
        match token.kind {
            Kind::Tag(tag) if self.starts_next_game(tag, scanned) => {
                after_label.filter(|_| self.moves.is_some()).or(Some(start))
            }
            Kind::BrokenTag if self.is_played() && token.starts_line() => Some(start),
            Kind::Result(_) if self.has_result_above && token.starts_line() => {
                let is_nearer = scanned.rest().next()?.token.breaks <= token.breaks;
                (is_nearer && self.next_row(None, scanned) == NextRow::StartsGame).then_some(start)
            }
            _ => {
                let run = scanned.run.filter(|_| scanned.starts_run && self.moves.is_some())?;
                let is_start = match scanned.first_number() {
                    Some(number) => number.is_move_one() && self.restarts(scanned, run),
                    None => self.starts_unnumbered(scanned, run),
                };
                is_start.then(|| self.title.start().unwrap_or(start))
            }
        }
    }

    /// Whether a tag or a header belongs to the next game.
    fn starts_next_game(&mut self, tag: Tag, scanned: &Scanned<'t>) -> bool {
        let is_position = tag.is(Derived::Fen) && tag.form == TagForm::Loose;
        if !self.is_played() {
            return self.has_tag(tag) && (scanned.token.breaks > 1 || is_position);
        }
        let next = scanned.rest().next();
        let next_form = next.filter(|it| it.token.breaks <= 1).and_then(|it| match it.token.kind {
            Kind::Tag(tag) => Some(tag.form),
            _ => None,
        });
        let is_before_moves = next.is_some_and(|it| it.run.is_some());
        match (tag.form, tag.name) {
            (TagForm::Bracketed, _) => true,
            // A sheet may give its result below the moves.
            _ if tag.is(Derived::Result) => {
                next_form.is_some_and(|form| form != TagForm::Bracketed)
                    || (is_before_moves && self.has_tag(tag))
            }
            (TagForm::Header, Name::Known(Known::Derived(_))) => true,
            _ if is_position && self.tags.first().is_some_and(|it| it.name == tag.name) => true,
            // A position may as well be a diagram of this game.
            _ if is_position => {
                let number = tag.value.within(self.text).split_whitespace().nth(5);
                let is_start =
                    number.and_then(|it| it.parse::<u32>().ok()).is_none_or(|it| it <= 1);
                match self.next_row(None, scanned) {
                    NextRow::ContinuesGame => false,
                    NextRow::StartsGame => is_start || next.is_some_and(|it| it.token.breaks <= 1),
                    _ => is_before_moves,
                }
            }
            // And a line that starts with a colour may be a sentence.
            (TagForm::Header, _) => {
                next_form.is_some() || self.next_row(None, scanned) != NextRow::ContinuesGame
            }
            (TagForm::Loose, _) if next_form.is_some() => {
                let is_name = tag.value.within(self.text).starts_with(char::is_uppercase);
                let tags = scanned.rest().take_while(|it| matches!(it.token.kind, Kind::Tag(_)));
                let row = tags.take(Self::FIRST_TAGS).last().map(|it| self.next_row(None, &it));
                let are_headers = next_form == Some(tag.form) && row == Some(NextRow::StartsGame);
                are_headers || (is_name && row != Some(NextRow::ContinuesGame))
            }
            (TagForm::Loose, _) => {
                (self.is_ended && is_before_moves)
                    || self.next_row(None, scanned) == NextRow::StartsGame
            }
        }
    }

    /// Whether a run from move 1 is another game, and not a variation, a quotation or Black's move.
    fn restarts(&mut self, scanned: &Scanned<'t>, run: Run) -> bool {
        let Some(last) = self.last.filter(|last| last.kind != Kind::Open) else { return false };
        if run.preceded == PrecededBy::Nothing {
            let is_reply = self.plies == 1
                && !self.is_ended
                && scanned.token.breaks == 1
                && (self.last_number.is_some_and(|it| !it.is_first()) || is_blacks(scanned));
            return !is_reply
                && (!run.is_quoted || self.next_row(Some(run), scanned) != NextRow::ContinuesGame);
        }
        if self.title.in_line.is_none() {
            // It follows play, a sign or a comment.
            return self.is_ended || last.kind == Kind::Star || last.text.ends_with("++");
        }
        // Beside the moves of a game that has not ended, words are more likely a remark than a title.
        let may_be_title = self.title.is_whole_line || self.is_ended;
        // In a list, the games are titled alike.
        let is_listed = self.is_titled_in_line && self.title.is_whole_line;
        let is_in_sentence = !is_listed
            && !scanned.token.starts_cell
            && last.kind == Kind::Word
            && last.text.starts_with(char::is_lowercase)
            && !last.text.ends_with([':', '.', '!', '?']);
        match self.next_row(Some(run), scanned) {
            _ if last.kind == Kind::Arrow && !self.is_ended => false,
            NextRow::ContinuesGame => false,
            NextRow::ContinuesRun => true,
            _ if last.kind == Kind::Label || self.title.has_label => true,
            _ => may_be_title && !run.is_quoted && (!is_in_sentence || run.is_finished),
        }
    }

    /// In a list of games with no move numbers, each follows a label, its result or the last game's end.
    fn starts_unnumbered(&self, scanned: &Scanned<'t>, run: Run) -> bool {
        let Some(last) = self.last.filter(|_| run.moves > 1 && !run.is_quoted) else {
            return false;
        };
        let is_after_end = matches!(last.kind, Kind::Result(_)) || last.text.ends_with('#');
        let is_listed =
            run.preceded == PrecededBy::Nothing && is_after_end && !scanned.ahead.is_tagged;
        let is_next_row = self.is_ended && self.title.is_whole_line && scanned.token.starts_cell;
        let is_titled = self.title.has_label || self.title.has_result || is_next_row;
        self.last_number.is_none() && (is_listed || (is_titled && run.is_apart()))
    }

    /// Looks for the next line that starts with a number, and stops at any sign of another game.
    fn next_row(&mut self, run: Option<Run>, from: &Scanned<'t>) -> NextRow {
        let mut own_number = run.and_then(|run| run.last_number);
        let follows = |last: Option<u64>, number: Number| match last {
            Some(last) if number.value == last => !number.is_first(),
            _ => last.is_some_and(|last| number.value == last.saturating_add(1)),
        };
        let mut quoted_starts = 0;
        for scanned in from.rest().skip_while(|it| run.is_some_and(|run| it.token.start < run.end))
        {
            let starts_line = scanned.starts_run && scanned.token.starts_line();
            let number = if starts_line { scanned.first_number() } else { scanned.move_number() };
            match (scanned.token.kind, number) {
                (Kind::Tag(_) | Kind::Heading, _) => return NextRow::Other,
                _ if scanned.is_end() => return NextRow::Other,
                (_, Some(it)) if it.is_move_one() && starts_line => return NextRow::StartsGame,
                (_, Some(number)) if number.is_move_one() => {
                    quoted_starts += 1;
                    if self.moves.is_some() || quoted_starts > 4 {
                        return NextRow::Other;
                    }
                }
                (_, Some(number)) if starts_line => {
                    let last = self.last_number.map(|it| it.value);
                    // A line may give White's move again, before the reply.
                    let is_restated = last == Some(number.value) && self.plies % 2 == 1;
                    let is_due = !self.is_ended && (follows(last, number) || is_restated);
                    return match (follows(own_number, number), is_due) {
                        (true, false) => NextRow::ContinuesRun,
                        (false, true) => NextRow::ContinuesGame,
                        _ => NextRow::Other,
                    };
                }
                (_, Some(number)) if run.is_some() => own_number = Some(number.value),
                _ => {}
            }
        }
        self.wants_more = true;
        NextRow::Other
    }

    /// Whether the moves begin with this run, as far as that can be told without a board.
    fn opens_moves(&mut self, scanned: &Scanned<'t>, run: Run) -> bool {
        let has_position = self.tags.iter().take(Self::FIRST_TAGS).any(|tag| tag.is(Derived::Fen));
        let is_after_label =
            self.last.is_some_and(|it| matches!(it.kind, Kind::Label | Kind::Aside));
        match scanned.first_number() {
            // An introduction may quote moves, if the game then starts a line.
            Some(_) if !run.is_apart() && run.is_quoted => {
                self.next_row(Some(run), scanned) != NextRow::StartsGame
            }
            Some(number) => number.value == 1 || run.is_apart() || has_position || run.moves > 1,
            None if is_after_label && run.moves > 1 => true,
            None if (scanned.token.starts_cell || self.title.has_result) && run.moves > 1 => {
                !run.is_quoted
            }
            None => {
                let is_first = run.preceded == PrecededBy::Nothing
                    || self.last.is_some_and(|it| it.is_structure());
                let is_alone = !scanned.ahead.peek_in_line().is_some_and(|next| next.is_prose());
                (is_first && scanned.token.kind != Kind::Word && is_alone)
                    || run.last_number.is_some() && run.is_apart()
            }
        }
    }

    fn note(&mut self, scanned: &Scanned<'t>) {
        let (token, start) = (scanned.token, scanned.token.decorated_start(self.text));
        if let Some(run) = scanned.run
            && scanned.starts_run
            && self.moves.is_none()
            && self.opens_moves(scanned, run)
        {
            self.has_result_above = std::mem::take(&mut self.is_ended);
            self.moves = Some(token.start);
            self.last_number = scanned.first_number();
            (self.is_titled_in_line, self.has_result_column) =
                (!run.is_apart(), self.title.has_result);
            self.is_bulleted = self.text[start..].trim_start().starts_with("* ");
        }
        let is_last = || scanned.ahead.is_at_line_end();
        let is_first = token.starts_line() || self.last.is_none_or(|last| last.is_structure());
        let is_play =
            self.moves.is_some() && scanned.run.is_some_and(|run| run.is_apart() || !run.is_quoted);
        match token.kind {
            Kind::Tag(tag) if !self.is_played() => self.tags.push(tag),
            Kind::Tag(tag) if tag.is(Derived::Result) => {
                self.tags.push(tag);
                self.is_ended = true;
            }
            Kind::Number(number) if is_play => self.last_number = Some(number),
            Kind::Move if is_play => self.plies += 1,
            Kind::Result(_) | Kind::Star if self.moves.is_none() => {
                self.is_ended |= is_first && is_last()
            }
            Kind::Star if !scanned.ahead.is_at_move() => self.is_ended |= is_last(),
            Kind::OpenBrace { may_close } => self.wants_more |= may_close,
            _ => {}
        }
        self.is_starred |= is_play
            && token.kind == Kind::Star
            && !(token.starts_line() && self.is_bulleted)
            && scanned.ahead.peek_in_line().is_some_and(|next| next.kind == Kind::Move);
        let is_mate = scanned.run.is_some_and(|run| run.is_finished && run.is_apart());
        self.is_ended |= self.moves.is_some() && (scanned.is_end() || is_mate);
        self.title.note(scanned, start, self.has_result_column || self.moves.is_none());
        if token.kind == Kind::Escape {
            let first = self.escapes.filter(|&(_, after)| after == token.start);
            let after = { scanned.ahead }.next().map_or(usize::MAX, |next| next.start);
            self.escapes = Some((first.map_or(token.start, |(first, _)| first), after));
        }
        // A comment does not come between a parenthesis and its first move.
        let is_comment = matches!(token.kind, Kind::Comment | Kind::LineComment | Kind::Escape);
        if !(is_comment && self.last.is_some_and(|last| last.kind == Kind::Open)) {
            self.last = Some(token);
        }
    }
}

/// Whether the move after a number goes to the far half of the board, as Black's first move does.
fn is_blacks(scanned: &Scanned<'_>) -> bool {
    let word = scanned.ahead.peek_move_word().map_or("", |next| words::annotated(next.text).mv);
    word.bytes().rfind(u8::is_ascii_digit).is_some_and(|rank| rank >= b'5')
}
