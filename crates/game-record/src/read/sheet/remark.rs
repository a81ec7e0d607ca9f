//! Prose among the moves, and where the game goes on after it.

use board_core::{Variant, excerpt};

use super::lexer::{Kind, Token};
use super::mentions::{LONG_RUN, Mention, Mentions};
use super::parse::{Flow, Parser};
use super::run::{Lead, Placed, Run, Scanner, move_number};
use super::words;
use crate::read::Doubt;
use crate::read::error::Fault;

/// Where the game goes on.
struct Resumption {
    /// Where the lexer starts again.
    gap: usize,
    /// The first number and move, or the first move.
    start: usize,
    end: usize,
    trust: Trust,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    Sure,
    /// It is play if the game goes on from it.
    Unproven,
    Doubtful,
}

impl Resumption {
    fn at(mention: Mention, trust: Trust) -> Self {
        Self { gap: mention.gap, start: mention.offset, end: mention.word.end(), trust }
    }
}

/// What a remark's words, up to the next move number that matters, have shown.
#[derive(Default)]
struct Survey {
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
        let found = self.with_mentions(first, |this, mentions| {
            let found = this.resumption(first, mentions)?;
            let end = found.as_ref().map_or(mentions.end, |found| found.gap);
            this.doubt_rows(mentions, first.start..end, found.is_some());
            Ok(found)
        });
        let Some(Resumption { gap, start, end, trust }) = found? else {
            self.doubt_unplayed(first);
            return Ok(Flow::EndBefore);
        };
        self.keep_remark(first, gap);
        self.settled = end;
        match trust {
            Trust::Sure if self.lexer.moved_to(end).is_at_verb() => self.await_proof(start..end, 1),
            Trust::Sure => {}
            // An arrow points at the move before it, so its words seldom lead into analysis.
            Trust::Unproven if first.kind == Kind::Arrow => self.await_proof(start..end, 1),
            Trust::Unproven => self.await_proof(start..end, LONG_RUN),
            Trust::Doubtful => {
                let text = excerpt(&self.text[start..end]);
                self.referee.doubt(start, Doubt::Played { text });
            }
        }
        Ok(Flow::Continue)
    }

    /// In a variation, a remark runs to the number that is due, or else to the parenthesis.
    fn end_in_variation(&self) -> usize {
        let (mut ahead, mut depth) = (self.lexer, 0_usize);
        while let Some(token) = ahead.next() {
            let is_legal = || ahead.peek_past_marks().is_some_and(|word| self.is_legal(word.text));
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
    fn resumption(
        &self,
        first: &Token<'t>,
        mentions: &Mentions,
    ) -> Result<Option<Resumption>, Fault<V>> {
        // The next row is play unless something better turns up, so the search ends there.
        let row = mentions.next_row(first.start);
        let horizon = row.map_or(mentions.end, |row| row.offset);
        let due = self.due_mentions(mentions, first.start);
        let (near, far) = due.split_at(due.partition_point(|it| it.offset <= horizon));
        let next = near.first().copied().or_else(|| mentions.next_line(first.start));
        let survey = self.survey(first, next.map_or(horizon, |it| it.offset));
        let in_line = || near.iter().filter(|it| !it.starts_line() && !survey.has_resignation);

        if let Some(found) =
            survey.variation.or_else(|| self.due_line(first, near, mentions)).or(survey.unnumbered)
        {
            let trust = if survey.has_resignation { Trust::Doubtful } else { found.trust };
            return Ok(Some(Resumption { trust, ..found }));
        }
        if let Some(&it) = in_line().find(|it| it.lead == Some(Lead::Stop) && !it.is_quoted) {
            return Ok(Some(Resumption::at(it, Trust::Sure)));
        }
        if let Some(&it) = far.iter().find(|it| it.is_row() && self.is_legal(self.word_of(it))) {
            return Ok(Some(Resumption::at(it, Trust::Sure)));
        }
        let is_beside_play = |it: &Mention| {
            !first.starts_line() && !self.text[first.start..it.offset].contains('\n')
        };
        let likeliest = in_line().min_by_key(|it| (it.lead.is_none(), it.is_quoted));
        if let Some(&it) = likeliest {
            let is_legal = self.is_playable(&it);
            if row.is_some()
                || (is_legal && (is_beside_play(&it) || (it.goes_far && !it.is_quoted)))
            {
                let trust = if in_line().count() > 1 && row.is_none() {
                    Trust::Doubtful
                } else {
                    Trust::Unproven
                };
                return Ok(Some(Resumption::at(it, trust)));
            }
        }
        self.out_of_step(first, mentions, likeliest.is_some() || survey.has_resignation)
    }

    /// A line that starts with the number that is due.
    fn due_line(
        &self,
        first: &Token<'t>,
        near: &[Mention],
        mentions: &Mentions,
    ) -> Option<Resumption> {
        let lines = near.iter().filter(|it| it.starts_line());
        let line = *lines.clone().find(|it| it.is_row()).or(lines.clone().next())?;
        let has_rival = lines.filter(|it| self.is_playable(it)).nth(1).is_some()
            || mentions.next_line(line.offset).is_some_and(|next| {
                line.is_quoted && self.is_due(next.number) && self.is_legal(self.word_of(&next))
            });
        // Moves from the start that lead up to this number may be a game of their own.
        let quoted = mentions.after(first.start).take_while(|it| it.offset < line.offset);
        let (mut is_from_start, mut last_number) = (false, 0);
        for it in quoted {
            is_from_start =
                (it.number.is_move_one() || (is_from_start && it.lead.is_none())) && !it.is_quoted;
            last_number = it.number.value;
        }
        let trust = if has_rival
            || (is_from_start && last_number.saturating_add(1) == line.number.value)
        {
            Trust::Doubtful
        } else if line.is_quoted && near.iter().any(|it| it.offset < line.offset && !it.is_quoted) {
            Trust::Unproven
        } else {
            Trust::Sure
        };
        Some(Resumption::at(line, trust))
    }

    /// Where no number is the one that is due: the next is wrong, or a ply is missing, or none follows.
    fn out_of_step(
        &self,
        first: &Token<'t>,
        mentions: &Mentions,
        is_explained: bool,
    ) -> Result<Option<Resumption>, Fault<V>> {
        let (due, is_first) = (self.due_numbers()[1], self.referee.due().is_first);
        let is_ahead = |it: &Mention| {
            it.number.value > due || (it.number.value == due && is_first && !it.number.is_first())
        };
        let line = mentions.next_line(first.start);
        if let Some(line) =
            line.filter(|it| !is_ahead(it) && (it.is_row() || it.number.value == due))
            && self.is_legal(self.word_of(&line))
        {
            return Ok(Some(Resumption::at(line, Trust::Sure)));
        }
        // A number far ahead is a year or a score, unless a row starts with it.
        let is_next = |it: &Mention| {
            it.number.value <= due.saturating_add(1) && it.lead.is_some() && !is_explained
        };
        let goes_on = |it: &Mention| {
            let is_play = words::is_move(self.word_of(it))
                && (it.is_row() || (is_next(it) && (!it.is_quoted || it.starts_line())));
            is_ahead(it) && is_play
        };
        let horizon = mentions.next_row(first.start).map_or(usize::MAX, |row| row.offset);
        match mentions.after(first.start).take_while(|it| it.offset <= horizon).find(goes_on) {
            // What an arrow starts is a remark, so the fault is the next move's.
            Some(next) if first.kind == Kind::Arrow => Ok(Some(Resumption::at(next, Trust::Sure))),
            Some(_) if matches!(first.kind, Kind::Result(_) | Kind::Resigns(_) | Kind::Heading) => {
                Ok(None)
            }
            Some(_) => Err(first.not_a_move()),
            None => Ok(None),
        }
    }

    fn survey(&self, first: &Token<'t>, limit: usize) -> Survey {
        let (mut survey, mut depth) = (Survey::default(), 0_usize);
        // A run that the remark starts with is a quotation.
        let quoted = Run::new(first, self.lexer).map_or(0, |run| run.end);
        for placed in Scanner::after(*first, self.lexer).take_while(|it| it.token.start < limit) {
            let token = placed.token;
            match token.kind {
                Kind::Open
                    if depth == 0 && token.starts_line() && self.starts_variation(&placed) =>
                {
                    let (gap, start, end) = (token.gap, token.start, token.end());
                    survey.variation = Some(Resumption { gap, start, end, trust: Trust::Sure });
                    break;
                }
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::Resigns(Some(_)) => survey.has_resignation = true,
                _ if placed.starts_run
                    && depth == 0
                    && token.start >= quoted
                    && !survey.has_resignation =>
                {
                    survey.unnumbered = self.unnumbered(first, &placed);
                    if survey.unnumbered.is_some() {
                        break;
                    }
                }
                _ => {}
            }
        }
        survey
    }

    fn starts_variation(&self, open: &Placed<'t>) -> bool {
        let word = open.ahead.take(3).find(|token| token.kind == Kind::Move);
        let is_numbered = { open.ahead }.next().is_some_and(|it| it.number().is_some());
        word.zip(self.referee.last_move())
            .is_some_and(|(word, last)| is_numbered && self.is_legal_in(&last.before, word.text))
    }

    /// The run that starts here, if its first move has no number and is the game's next.
    fn unnumbered(&self, first: &Token<'t>, placed: &Placed<'t>) -> Option<Resumption> {
        let ((lead, run), token) = (placed.run?, placed.token);
        let word = match token.kind {
            Kind::Number(_) => return None,
            Kind::Star | Kind::Dots => placed.ahead.peek()?,
            _ => token,
        };
        self.is_legal(word.text).then_some(())?;
        let mut ahead = placed.ahead.moved_to(word.end());
        let next =
            ahead.find(|it| !matches!(it.kind, Kind::Nag(_) | Kind::Check(_) | Kind::Comment));
        let leads_to_number = next.and_then(|next| move_number(&next, ahead)).is_some_and(|next| {
            next.is_first() && next.value == self.due_numbers()[1].saturating_add(1)
        });
        let is_expected = self.last_number.is_none() || !self.referee.due().is_first;
        // After lines of prose, White's move may as well open another game.
        let may_restart = (first.starts_line() || token.breaks > 1)
            && self.referee.due().is_first
            && self.is_legal_in(self.referee.start(), word.text);
        let trust = match lead {
            _ if leads_to_number && is_expected && lead != Lead::Words => Trust::Sure,
            _ if leads_to_number => Trust::Doubtful,
            Lead::Line if is_expected && !run.is_quoted && !may_restart => Trust::Sure,
            Lead::Line if is_expected && (!may_restart || run.moves > 1) => Trust::Unproven,
            _ if run.is_quoted => return None,
            Lead::Line | Lead::Stop => Trust::Unproven,
            Lead::Words if is_expected && (run.moves > 1 || run.is_finished) => Trust::Doubtful,
            Lead::Words => return None,
        };
        Some(Resumption { gap: token.gap, start: word.start, end: word.end(), trust })
    }
}
