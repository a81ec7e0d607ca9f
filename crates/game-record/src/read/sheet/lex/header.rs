//! Tags, and the lines of a sheet that are read whole: headers, positions, rules and diagrams.

use std::iter::successors;

use super::decoration::{self, is_among, is_separator, skip_in_line, with_partners};
use super::token::{Found, Kind};
use super::words::{self, line_length, starts_with_move, starts_with_play, word_length};
use crate::read::referee::{Name, Span, Tag, TagForm, signs};
use crate::record::tags::{Derived, Known, name_length};

/// The token that takes up the line that `rest` starts, if one does. `rest` is the end of `text`.
pub(crate) fn line(rest: &str, text: &str) -> Option<Found> {
    if rest.starts_with('%') {
        return Some((Kind::Escape, line_length(rest)));
    }
    sheet_header(rest, text).or_else(|| bare_fen(rest, text)).or_else(|| drawing(rest))
}

pub(crate) fn is_header(line: &str) -> bool {
    let line = line.trim_start();
    let read = if line.starts_with('[') { bracketed } else { sheet_header };
    matches!(read(line, line), Some((Kind::Tag(_), _)))
}

/// Whether a name reads back whole from a line `WHITE: name`.
pub(crate) fn is_header_value(name: &str) -> bool {
    let line = format!("WHITE: {name}");
    let may_hold_move =
        name.trim_start_matches(|c: char| !c.is_ascii_digit()).contains(char::is_alphabetic);
    !may_hold_move
        && matches!(sheet_header(&line, &line), Some((Kind::Tag(tag), _)) if tag.value(&line) == name)
}

fn tag(whole: &str, name: Name, value: &str, form: TagForm, text: &str) -> Found {
    let (length, whole, value) = (whole.len(), Span::of(whole, text), Span::of(value, text));
    (Kind::Tag(Tag { whole, name, value, form }), length)
}

/// A tag of PGN. Its value may have quotes that are typographic, or not escaped.
pub(crate) fn bracketed(rest: &str, text: &str) -> Option<Found> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let inside = rest[1..].trim_start();
    let (name, after) = inside.split_at(name_length(inside));
    let name = (!name.is_empty()).then(|| Name::new(Span::of(name, text), text))?;
    let in_form =
        |form, value, left: &str| tag(&rest[..rest.len() - left.len()], name, value, form, text);
    let tag = |value, left| in_form(TagForm::Bracketed, value, left);
    let broken = || (Kind::BrokenTag, line_length(rest));
    let Some(quoted) = after.trim_start().strip_prefix(QUOTES) else {
        let (value, left) = after.split_at(after.find(['[', ']', '\n']).unwrap_or(after.len()));
        let value = value.trim().trim_matches(['\'', '‘', '’', '"']);
        // Only a name that is known tells a tag without quotes from a title in brackets.
        let loose = |left| in_form(TagForm::Loose, value, left);
        return matches!(name, Name::Known(_))
            .then(|| left.strip_prefix(']').map_or_else(broken, loose));
    };
    let is_typographic = !after.trim_start().starts_with('"');
    let mut is_escaped = false;
    // An escaped quote ends the value only if no other does, as in a path: `"C:\"]`.
    let mut last_resort = None;
    for (at, c) in quoted.char_indices().take_while(|&(_, c)| c != '\n') {
        if (c == '"' || (is_typographic && QUOTES.contains(&c)))
            && let Some(left) = quoted[at + c.len_utf8()..].trim_start().strip_prefix(']')
        {
            if !is_escaped {
                return Some(tag(&quoted[..at], left));
            }
            last_resort = Some(tag(&quoted[..at], left));
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    Some(last_resort.unwrap_or_else(broken))
}

/// The text from each word of the first line on.
fn word_starts(rest: &str) -> impl Iterator<Item = &str> {
    successors(Some(skip_in_line(rest)), |word| Some(skip_in_line(&word[word_length(word)..])))
        .take_while(|word| !word.is_empty() && decoration::piece(word, false).is_none())
}

/// The word that may name a header at the start of a text.
struct Keyword<'t> {
    word: &'t str,
    has_colon: bool,
    /// The text after the word and its colon.
    after: &'t str,
}

impl<'t> Keyword<'t> {
    fn new(rest: &'t str) -> Self {
        let (word, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        let with_colon = skip_in_line(after).strip_prefix(':');
        Self { word, has_colon: with_colon.is_some(), after: with_colon.unwrap_or(after) }
    }

    fn known(&self) -> Option<Known> {
        let is_apart = skip_in_line(self.after).len() < self.after.len();
        let is_whole = self.has_colon || (is_apart && !self.after.starts_with(['\'', '’']));
        Known::named(self.word)
            .filter(|_| is_whole && is_among("White Black Result Variant FEN", self.word))
    }
}

/// `WHITE: Ann` and its like, or the heading `COMMENTS`.
pub(crate) fn sheet_header(rest: &str, text: &str) -> Option<Found> {
    let keyword = Keyword::new(rest);
    let Keyword { word, has_colon, after } = keyword;
    if is_among("comments comment", word) {
        let is_heading = has_colon || word_starts(after).next().is_none() || word == "COMMENTS";
        return is_heading.then_some((Kind::Heading, rest.len() - after.len()));
    }
    let known = keyword.known()?;
    let is_players_move =
        word.contains(char::is_lowercase) && words::caption(rest, false).is_some();
    let (value, left) = match known {
        Known::Derived(Derived::Fen) if has_colon || has_board(after) => split_fen(after),
        Known::Roster(_) if is_players_move => return None,
        _ => split_value(&keyword),
    };
    let is_header = has_colon
        || match known {
            Known::Derived(Derived::Result) => signs::whole_result(value).is_some(),
            Known::Derived(Derived::Fen) => has_board(value),
            Known::Derived(_) => word == "VARIANT",
            Known::Roster(_) => is_players_name(word, value),
        };
    let is_loose = !has_colon && matches!(known, Known::Roster(_));
    let form = if is_loose { TagForm::Loose } else { TagForm::Header };
    is_header.then(|| tag(&rest[..rest.len() - left.len()], Name::Known(known), value, form, text))
}

/// A header's value, and what follows it: the end of the line, another header or the moves.
fn split_value<'t>(header: &Keyword<'t>) -> (&'t str, &'t str) {
    let after = header.after;
    let before = |word: &str| &after[..after.len() - word.len()];
    let is_header = |word: &str| {
        let next = Keyword::new(word);
        // In `White: Joe Black` the last word is a name.
        let is_apart =
            !header.has_colon || ["  ", "\t"].iter().any(|gap| before(word).ends_with(gap));
        let is_other = !next.word.eq_ignore_ascii_case(header.word);
        let has_value = word_starts(next.after)
            .next()
            .is_some_and(|value| Keyword::new(value).known().is_none());
        next.known().is_some() && (next.has_colon || (is_apart && is_other && has_value))
    };
    let is_end = |word: &str| is_header(word) || (word.starts_with("1.") && starts_with_play(word));
    // With no colon this may be prose, which is read again, so the search is kept short.
    let most = if header.has_colon { usize::MAX } else { 32 };
    let last = word_starts(after).take(most).take_while(|word| !is_end(word)).last();
    let start = before(skip_in_line(after)).len();
    let end = last.map_or(start, |word| before(word).len() + word_length(word));
    // Underscores may be part of a player's name.
    let start = after[..start].trim_end_matches('_').len();
    let end = after.len() - after[end..].trim_start_matches('_').len();
    (with_partners(after, start, end), &after[end..])
}

/// A FEN or an EPD, and what follows it: the end of the line, or the moves.
fn split_fen(rest: &str) -> (&str, &str) {
    let rest = skip_in_line(rest);
    let line = &rest[..rest.find(['\n', '`', '|', '<']).unwrap_or(rest.len())];
    let fields = || line.split_whitespace().skip(4);
    // An operation may have moves for its operands.
    let has_operations = fields().take(4).any(|word| {
        word.len() > 1 && word != "moves" && word.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let operations_end = line.rfind(';').filter(|_| has_operations);
    let starts_moves = |word: &str, at: usize| {
        let is_unnumbered = word == "moves"
            || (words::is_move(word) && (!has_operations || operations_end.is_some()));
        let is_numbered = word.starts_with(char::is_numeric)
            && word.parse::<u64>().is_err()
            && starts_with_play(&line[at..]);
        operations_end.is_none_or(|end| at > end) && (is_unnumbered || is_numbered)
    };
    let mut starts = fields().map(|word| (word, Span::of(word, line).start()));
    let end = starts.find(|&(word, at)| starts_moves(word, at)).map_or(line.len(), |(_, at)| at);
    let (fen, left) = rest.split_at(end);
    (fen.trim().trim_end_matches(['*', '"', '”']), left.strip_prefix("moves").unwrap_or(left))
}

fn has_board(rest: &str) -> bool {
    let is_of_board = |c: char| c.is_ascii_alphanumeric() || "/()".contains(c);
    skip_in_line(rest)
        .split(|c| !is_of_board(c))
        .next()
        .is_some_and(|it| it.matches('/').count() > 2)
}

/// A line that starts with a board and a side to move, or with UCI's `position fen`.
fn bare_fen(rest: &str, text: &str) -> Option<Found> {
    let fields = rest.strip_prefix("position fen ").unwrap_or(rest);
    let side = has_board(fields).then(|| word_starts(fields).nth(1))??;
    matches!(&side[..word_length(side)], "w" | "b").then_some(())?;
    let (fen, left) = split_fen(fields);
    let name = Name::Known(Known::Derived(Derived::Fen));
    Some(tag(&rest[..rest.len() - left.len()], name, fen, TagForm::Loose, text))
}

/// Tells `White Ann Smith` from a sentence about White, and from the headings of two columns.
fn is_players_name(colour: &str, text: &str) -> bool {
    const NOT_NAMES: &str = "black resigns resigned wins won loses lost mates moves time clock";
    let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).take(6).collect();
    let is_capital = |word: &str| word.starts_with(char::is_uppercase);
    match words[..] {
        [] => false,
        [first, ..] if is_among(NOT_NAMES, first.trim_end_matches(['.', '!'])) => false,
        [only] => is_capital(only) || !only.ends_with(['.', '!', '?']),
        [first, .., last] => {
            let is_upper_case = colour.bytes().all(|byte| byte.is_ascii_uppercase());
            let is_lower = !is_capital(colour) && words.len() == 2;
            words.len() < 6
                && (is_upper_case || is_lower || (is_capital(first) && is_capital(last)))
        }
    }
}

/// A rule or a row of a diagram: a line of signs and lone letters, in which no move can hide.
pub(super) fn drawing(rest: &str) -> Option<Found> {
    let (mut signs, mut letters, mut digits, mut depth) = (0, 0, 0, 0_u32);
    let (mut run, mut longest_run) = (0, 0);
    let mut previous = ' ';
    for c in rest.chars().take_while(|&c| c != '\n') {
        let is_letter = c.is_alphabetic();
        match c {
            '{' | '}' | ';' | ',' | '$' | '"' | '`' | '<' | '½' | '0' => return None,
            // Every move but castling has a digit after a letter.
            '1'..='9' if previous.is_alphanumeric() || digits == 2 => return None,
            '1'..='9' => digits += 1,
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            _ if is_letter => letters += 1,
            _ if !c.is_whitespace() => signs += 1,
            _ => {}
        }
        // The letters of a crowd stand together in parentheses.
        run = if is_letter && depth == 0 { run + 1 } else { 0 };
        (previous, longest_run) = (c, longest_run.max(run));
    }
    let line = rest[..line_length(rest)].trim_end();
    let is_rule =
        letters + digits == 0 && signs >= 3 && line.chars().any(|c| !"!?.…+#".contains(c));
    let is_packed = |cells: &str| {
        let of_board = |c: char| !c.is_alphabetic() || "kqrbnpo".contains(c.to_ascii_lowercase());
        cells.chars().all(of_board) || cells.contains("abcdefg")
    };
    let is_row = letters + signs >= 7 && (longest_run <= 2 || is_packed(line));
    let holds_more = || word_starts(line).any(starts_with_move) || words::arrow(line).is_some();
    (depth == 0 && (is_rule || is_row) && !holds_more()).then_some((Kind::Drawing, line.len()))
}
