//! What comes before a sheet's moves: headers, titles and diagrams.

use board_core::{Variant, excerpt};

use super::Parser;
use crate::read::referee::{Fault, Problem};
use crate::read::sheet::lex::{Kind, Lexer, Scanned, Scanner, Style, Token, words};

/// Words since the tags that were taken for a title, but may be a garbled first move.
#[derive(Default)]
struct Skipped<'t> {
    first: Option<Token<'t>>,
    first_of_line: Option<Token<'t>>,
    /// The first that follows the number of the first move.
    after_number: Option<Token<'t>>,
    /// The first that starts a line with a move in it.
    before_move: Option<Token<'t>>,
    /// The first on the last line, if it is like a move and only moves follow it.
    garbled: Option<Token<'t>>,
}

impl<'t> Skipped<'t> {
    fn add(&mut self, word: Token<'t>, ahead: Lexer<'t>) {
        self.first.get_or_insert(word);
        if word.starts_line() || self.first_of_line.is_none() {
            self.first_of_line = Some(word);
            let is_before_move = ahead.peek_in_line().is_some_and(|next| next.kind == Kind::Move);
            self.garbled =
                Some(word).filter(|_| is_before_move && words::resembles_move(word.text));
        }
        if self.before_move.is_none() && word.kind == Kind::Move {
            self.before_move = self.first_of_line;
        }
    }
}

impl<'t, V: Variant> Parser<'t, V> {
    /// Reads tags and titles, and returns the token with which the moves begin.
    ///
    /// They begin where the cut saw them do so, or earlier at a line that starts with a legal move.
    pub(super) fn preamble(&mut self) -> Result<Option<Token<'t>>, Fault<V>> {
        let (moves, mut has_result, mut is_in_text) = (self.outline.moves, false, false);
        let first_line = moves.map(|start| self.text[..start].rfind('\n').unwrap_or(0));
        let mut is_after_word = false;
        let mut skipped = Skipped::default();
        for scanned in Scanner::new(None, self.lexer) {
            let token = scanned.token;
            self.lexer = scanned.ahead;
            is_in_text &= !token.starts_line();
            let may_be_play = scanned.run.is_some_and(|run| !run.is_quoted || moves.is_none());
            if moves == Some(token.start)
                || (may_be_play && !is_in_text && self.is_legal(token.text))
            {
                self.doubt_first_moves(&scanned);
                return self
                    .garbled(&skipped, &scanned)
                    .map_or(Ok(Some(token)), |word| Err(word.not_a_move()));
            }
            // In a table of games, the result may be in a column before the moves.
            let is_in_column = first_line.is_some_and(|start| start <= token.start)
                && (!is_after_word || token.starts_cell || token.starts_line())
                && !self.lexer.is_in_sentence();
            let fault = |problem| Err(Fault::new(token.start, problem));
            match token.kind {
                Kind::Tag(tag) => {
                    self.tag(tag);
                    skipped = Skipped::default();
                }
                Kind::BrokenTag => return fault(Problem::BrokenTag(excerpt(token.text))),
                Kind::OpenBrace { .. } if !is_in_text => return fault(Problem::OpenComment),
                Kind::Result(_) | Kind::Star
                    if is_in_column || (!is_in_text && self.lexer.is_at_line_end()) =>
                {
                    self.end_prose();
                    has_result = true;
                    if let Kind::Result(result) = token.kind {
                        self.referee.state_result(token.start, result);
                    }
                }
                Kind::Number(number)
                    if number.style != Style::Bare && self.is_due(number) && !is_in_text =>
                {
                    match self.lexer.peek_move_word().map(|next| (next, next.kind)) {
                        Some((_, Kind::Resigns(_) | Kind::Null)) => return Ok(Some(token)),
                        Some((word, Kind::Word)) => _ = skipped.after_number.get_or_insert(word),
                        _ => {}
                    }
                    self.keep(&token);
                }
                _ => {
                    if matches!(token.kind, Kind::Word | Kind::Move | Kind::Label) && !has_result {
                        skipped.add(token, self.lexer);
                    }
                    self.keep_any(&token);
                }
            }
            is_in_text = self.prose.is_some();
            is_after_word = token.is_prose() && token.text.starts_with(char::is_lowercase);
        }
        self.no_moves(&skipped).map(|()| None)
    }

    /// A game that starts inside a sentence may be no game at all.
    fn doubt_first_moves(&mut self, Scanned { token, run, .. }: &Scanned<'t>) {
        let Some(run) = run else { return };
        let is_subject = run.moves == 1 && self.lexer.moved_to(run.end).is_at_verb();
        if run.is_quoted && !run.is_finished && (!run.is_apart() || is_subject) {
            self.update_index(token);
            self.warn_unless_continued(token.start..run.end, 1);
        }
        self.play_until = token.start;
    }

    /// The earlier word that was a garbled first move, if the moves that begin here are not the first.
    fn garbled(&self, skipped: &Skipped<'t>, first: &Scanned<'t>) -> Option<Token<'t>> {
        match (first.token.number(), first.run) {
            (Some(number), _) if self.referee.due_numbers()[0] == number.value => None,
            (Some(_), _) => skipped.after_number.or(skipped.before_move),
            (None, Some(run)) if !run.is_apart() => skipped.first_of_line,
            (None, _) => skipped.after_number.or(skipped.garbled),
        }
    }

    /// Fails, unless the text is a game with tags and no moves.
    fn no_moves(&self, skipped: &Skipped<'t>) -> Result<(), Fault<V>> {
        let has_tags = !self.tags.is_empty();
        let is_garbled = |word: Token| {
            has_tags || skipped.before_move.is_some() || words::resembles_move(word.text)
        };
        match (skipped.after_number.or(skipped.garbled), skipped.first) {
            (Some(word), _) if is_garbled(word) => Err(word.not_a_move()),
            _ if !has_tags => Err(Fault::new(0, Problem::NoGame)),
            (_, Some(word)) => {
                let line = self.text[word.start..].lines().next().unwrap_or_default();
                Err(Fault::new(word.start, Problem::NoMoves(excerpt(line))))
            }
            _ => Ok(()),
        }
    }
}
