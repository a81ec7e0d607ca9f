//! Prose among the moves, and where the game goes on after it.

use board_core::Variant;

use super::index::{LONG_RUN, NumberedMove};
use super::{Flow, Parser};
use crate::read::referee::Fault;
use crate::read::sheet::lex::{
    Kind, PrecededBy, Run, Scanned, Scanner, Subject, Token, move_number, sentence, words,
};

/// Where the game goes on.
struct Resumption {
    /// Where the lexer starts again.
    gap: usize,
    /// The first number and move, or the first move.
    start: usize,
    end: usize,
    certainty: Certainty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Sure,
    /// A warning is given, unless later move numbers go on from it.
    Unconfirmed,
    /// A warning is given.
    Doubtful,
}

impl Resumption {
    fn at(numbered: &NumberedMove, certainty: Certainty) -> Self {
        Self { gap: numbered.gap, start: numbered.offset, end: numbered.word.end(), certainty }
    }
}

/// What a remark holds, up to the next move number that could resume the game.
#[derive(Default)]
struct RemarkScan {
    /// A variation on the last move that starts a line.
    variation: Option<Resumption>,
    /// The first legal move that has no number and looks like play.
    unnumbered: Option<Resumption>,
    has_resignation: bool,
}

impl<'t, V: Variant> Parser<'t, V> {
    /// Reads the prose that starts with `first`, up to where the game goes on.
    pub(super) fn remark(&mut self, first: &Token<'t>) -> Result<Flow, Fault<V>> {
        if !self.referee.is_in_mainline() {
            let end = self.end_in_variation();
            self.keep_remark(first, end);
            return Ok(Flow::Continue);
        }
        self.update_index(first);
        let Some(Resumption { gap, start, end, certainty }) = self.resumption(first)? else {
            self.doubt_last_remark(first);
            return Ok(Flow::EndBefore);
        };
        self.keep_remark(first, gap);
        self.play_until = end;
        // An arrow points at the move before it, so its words seldom lead into analysis.
        let is_likely = certainty == Certainty::Sure || first.kind == Kind::Arrow;
        match certainty {
            Certainty::Sure if !self.lexer.moved_to(end).is_at_verb() => {}
            Certainty::Doubtful => self.warn_played(start..end),
            _ => self.warn_unless_continued(start..end, if is_likely { 1 } else { LONG_RUN }),
        }
        Ok(Flow::Continue)
    }

    /// In a variation, a remark runs to the number that is due, or else to the parenthesis.
    fn end_in_variation(&self) -> usize {
        let (mut ahead, mut depth) = (self.lexer, 0_usize);
        while let Some(token) = ahead.next() {
            let is_legal = || ahead.peek_move_word().is_some_and(|word| self.is_legal(word.text));
            let is_play = match token.kind {
                Kind::Number(number) => self.is_due(number) && is_legal(),
                Kind::Move => token.starts_line() && self.is_legal(token.text),
                _ => false,
            };
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close if depth > 0 => depth -= 1,
                Kind::Close => return token.gap,
                _ if is_play && depth == 0 => return token.gap,
                _ => {}
            }
        }
        self.text.len()
    }

    /// The likeliest place for the game to go on, if it does.
    fn resumption(&self, first: &Token<'t>) -> Result<Option<Resumption>, Fault<V>> {
        // The next row is play unless something better turns up, so the search ends there.
        let row = self.index.next_row(first.start);
        let search_end = row.map_or(self.index.end, |row| row.offset);
        let due: Vec<_> = self.due_moves(first.start).collect();
        let (near, far) = due.split_at(due.partition_point(|it| it.offset <= search_end));
        let next = near.first().copied().or_else(|| self.index.next_line(first.start));
        let scan = self.scan(first, next.map_or(search_end, |it| it.offset));
        if let Some(found) = scan.variation.or_else(|| self.due_line(near)).or(scan.unnumbered) {
            let certainty =
                if scan.has_resignation { Certainty::Doubtful } else { found.certainty };
            return Ok(Some(Resumption { certainty, ..found }));
        }
        let in_line = || near.iter().filter(|it| !it.starts_line() && !scan.has_resignation);
        let after_stop =
            in_line().find(|it| it.preceded == Some(PrecededBy::Stop) && !it.is_quoted());
        let far_row = || far.iter().find(|it| it.is_row() && self.is_legal(self.word_of(it)));
        if let Some(it) = after_stop.or_else(far_row) {
            return Ok(Some(Resumption::at(it, Certainty::Sure)));
        }
        let likeliest = in_line().min_by_key(|it| (it.preceded.is_none(), it.is_quoted()));
        let is_play = |it: &NumberedMove| {
            let is_beside_play =
                !first.starts_line() && !self.text[first.start..it.offset].contains('\n');
            self.is_playable(it) && (is_beside_play || (it.is_long() && !it.is_quoted()))
        };
        match likeliest.filter(|it| row.is_some() || is_play(it)) {
            Some(it) => Ok(Some(Resumption::at(it, Certainty::Unconfirmed))),
            None => {
                self.resumption_by_wrong_number(first, likeliest.is_some() || scan.has_resignation)
            }
        }
    }

    /// A line that starts with the number that is due.
    fn due_line(&self, near: &[&NumberedMove]) -> Option<Resumption> {
        let lines = near.iter().filter(|it| it.starts_line());
        let line = lines.clone().find(|it| it.is_row()).or(lines.clone().next())?;
        let has_rival = lines.filter(|it| self.is_playable(it)).nth(1).is_some()
            || self.index.next_line(line.offset).is_some_and(|next| {
                line.is_quoted() && self.is_due(next.number) && self.is_legal(self.word_of(next))
            });
        Some(Resumption::at(line, if has_rival { Certainty::Doubtful } else { Certainty::Sure }))
    }

    /// Where no number is the one that is due: the next is wrong, or a ply is missing, or none follows.
    fn resumption_by_wrong_number(
        &self,
        first: &Token<'t>,
        is_explained: bool,
    ) -> Result<Option<Resumption>, Fault<V>> {
        let (due, is_first) = (self.referee.due_numbers()[1], self.referee.due().is_first);
        let is_ahead = |it: &NumberedMove| {
            it.number.value > due || (it.number.value == due && is_first && !it.number.is_first())
        };
        let line = self.index.next_line(first.start);
        if let Some(line) =
            line.filter(|it| !is_ahead(it) && (it.is_row() || it.number.value == due))
            && self.is_legal(self.word_of(line))
        {
            return Ok(Some(Resumption::at(line, Certainty::Sure)));
        }
        // A number far ahead is a year or a score, unless a row starts with it.
        let is_next = |it: &NumberedMove| {
            it.number.value <= due.saturating_add(1) && it.preceded.is_some() && !is_explained
        };
        let goes_on = |it: &NumberedMove| {
            let is_play = words::is_move(self.word_of(it))
                && (it.is_row() || (is_next(it) && (!it.is_quoted() || it.starts_line())));
            is_ahead(it) && is_play
        };
        let search_end = self.index.next_row(first.start).map_or(usize::MAX, |row| row.offset);
        match self
            .index
            .after(first.start)
            .take_while(|it| it.offset <= search_end)
            .find(|it| goes_on(it))
        {
            // What an arrow starts is a remark, so the fault is the next move's.
            Some(next) if first.kind == Kind::Arrow => {
                Ok(Some(Resumption::at(next, Certainty::Sure)))
            }
            Some(_) if matches!(first.kind, Kind::Result(_) | Kind::Resigns(_) | Kind::Heading) => {
                Ok(None)
            }
            Some(_) => Err(first.not_a_move()),
            None => Ok(None),
        }
    }

    fn scan(&self, first: &Token<'t>, limit: usize) -> RemarkScan {
        let (mut scan, mut depth) = (RemarkScan::default(), 0_usize);
        // A run that the remark starts with is a quotation.
        let quoted = Run::new(None, first, self.lexer).map_or(0, |run| run.end);
        for scanned in
            Scanner::new(Some(*first), self.lexer).take_while(|it| it.token.start < limit)
        {
            let token = scanned.token;
            match token.kind {
                Kind::Open
                    if depth == 0 && token.starts_line() && self.starts_variation(&scanned) =>
                {
                    let (gap, start, end) = (token.gap, token.start, token.end());
                    scan.variation =
                        Some(Resumption { gap, start, end, certainty: Certainty::Sure });
                    break;
                }
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::Resigns(Some(_)) => {
                    let (before, after) =
                        (&self.text[first.start..token.start], &self.text[token.end()..]);
                    scan.has_resignation |= sentence::subject(before, after) == Subject::ThisGame;
                }
                _ if scanned.starts_run
                    && depth == 0
                    && token.start >= quoted
                    && !scan.has_resignation =>
                {
                    scan.unnumbered = self.unnumbered(first, &scanned);
                    if scan.unnumbered.is_some() {
                        break;
                    }
                }
                _ => {}
            }
        }
        scan
    }

    fn starts_variation(&self, open: &Scanned<'t>) -> bool {
        let word = open.ahead.take(3).find(|token| token.kind == Kind::Move);
        let is_numbered = { open.ahead }.next().is_some_and(|it| it.number().is_some());
        word.zip(self.referee.last_move())
            .is_some_and(|(word, last)| is_numbered && self.is_legal_in(last.before, word.text))
    }

    /// The run that starts here, if its first move has no number and is the game's next.
    fn unnumbered(&self, first: &Token<'t>, scanned: &Scanned<'t>) -> Option<Resumption> {
        let (run @ Run { preceded, .. }, token) = (scanned.run?, scanned.token);
        let word = match token.kind {
            Kind::Number(_) => return None,
            Kind::Star | Kind::Filler => { scanned.ahead }.next()?,
            _ => token,
        };
        self.is_legal(word.text).then_some(())?;
        let mut ahead = scanned.ahead.moved_to(word.end());
        let next =
            ahead.find(|it| !matches!(it.kind, Kind::Nag(_) | Kind::Check(_) | Kind::Comment));
        let leads_to_number = next.and_then(|next| move_number(&next, ahead)).is_some_and(|next| {
            next.is_first() && next.value == self.referee.due_numbers()[1].saturating_add(1)
        });
        let is_expected = self.last_number.is_none() || !self.referee.due().is_first;
        // After lines of prose, White's move may as well open another game.
        let may_restart = (first.starts_line() || token.breaks > 1)
            && self.referee.due().is_first
            && self.is_legal_in(self.referee.start(), word.text);
        let certainty = match preceded {
            _ if leads_to_number && is_expected && preceded != PrecededBy::Word => Certainty::Sure,
            _ if leads_to_number => Certainty::Doubtful,
            PrecededBy::Nothing if is_expected && !run.is_quoted && !may_restart => Certainty::Sure,
            PrecededBy::Nothing if is_expected && (!may_restart || run.moves > 1) => {
                Certainty::Unconfirmed
            }
            _ if run.is_quoted => return None,
            PrecededBy::Nothing | PrecededBy::Stop => Certainty::Unconfirmed,
            PrecededBy::Word if is_expected && (run.moves > 1 || run.is_finished) => {
                Certainty::Doubtful
            }
            PrecededBy::Word => return None,
        };
        Some(Resumption { gap: token.gap, start: word.start, end: word.end(), certainty })
    }
}
