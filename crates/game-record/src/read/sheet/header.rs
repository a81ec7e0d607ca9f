//! Tags, and the lines of a sheet that are read whole: headers, positions, rules and diagrams.

use super::lexer::{Found, Kind, line_length, number, word_length};
use super::words;
use crate::read::signs;
use crate::read::span::Span;
use crate::read::tag::{Name, Tag, TagForm};
use crate::tags::{Derived, Known, name_length};

/// The token that takes up the line that `rest` starts, if one does. `rest` is the end of `text`.
pub(super) fn line(rest: &str, text: &str) -> Option<Found> {
    if rest.starts_with('%') {
        return Some((Kind::Escape, line_length(rest)));
    }
    sheet_header(rest, text).or_else(|| bare_fen(rest, text)).or_else(|| drawing(rest))
}

pub(super) fn is_header(line: &str) -> bool {
    let line = line.trim_start();
    let read = if line.starts_with('[') { bracketed } else { sheet_header };
    matches!(read(line, line), Some((Kind::Tag(_), _)))
}

/// Whether a name reads back whole from a line `WHITE: name`.
pub(crate) fn is_header_value(name: &str) -> bool {
    let line = format!("WHITE: {name}");
    matches!(sheet_header(&line, &line), Some((Kind::Tag(tag), _)) if tag.value(&line) == name)
}

fn tag(whole: &str, name: Name, value: &str, form: TagForm, text: &str) -> Found {
    let (length, whole, value) = (whole.len(), Span::of(whole, text), Span::of(value, text));
    (Kind::Tag(Tag { whole, name, value, form }), length)
}

/// A tag of PGN. Its value may have quotes that are typographic, or not escaped.
pub(super) fn bracketed(rest: &str, text: &str) -> Option<Found> {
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

fn is_blank(c: char) -> bool {
    c != '\n' && c.is_whitespace()
}

/// The text from each word of the first line on.
fn word_starts(rest: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(rest.trim_start_matches(is_blank)), |word| {
        Some(word.trim_start_matches(|c: char| !c.is_whitespace()).trim_start_matches(is_blank))
    })
    .take_while(|word| !word.is_empty() && !word.starts_with('\n'))
}

fn first_word(rest: &str) -> &str {
    rest.split(char::is_whitespace).next().unwrap_or(rest)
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
        let with_colon = after.trim_start_matches(is_blank).strip_prefix(':');
        Self { word, has_colon: with_colon.is_some(), after: with_colon.unwrap_or(after) }
    }

    fn known(&self) -> Option<Known> {
        const NAMES: [&str; 5] = ["White", "Black", "Result", "Variant", "FEN"];
        let is_whole = self.has_colon || self.after.starts_with(is_blank);
        Known::named(self.word).filter(|known| is_whole && NAMES.contains(&known.as_str()))
    }
}

/// `WHITE: Ann` and its like, or the heading `COMMENTS`.
pub(super) fn sheet_header(rest: &str, text: &str) -> Option<Found> {
    let keyword = Keyword::new(rest);
    let Keyword { word, has_colon, after } = keyword;
    if ["comments", "comment"].iter().any(|heading| heading.eq_ignore_ascii_case(word)) {
        let is_heading = has_colon || word_starts(after).next().is_none() || word == "COMMENTS";
        return is_heading.then_some((Kind::Heading, rest.len() - after.len()));
    }
    let known = keyword.known()?;
    let (value, left) = match known {
        Known::Derived(Derived::Fen) => split_fen(after),
        _ => split_value(&keyword),
    };
    let is_header = has_colon
        || match known {
            Known::Derived(Derived::Result) => signs::whole_result(value).is_some(),
            Known::Derived(Derived::Fen) => value.contains('/'),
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
            !header.has_colon || before(word).ends_with("  ") || before(word).ends_with('\t');
        let is_other = !next.word.eq_ignore_ascii_case(header.word);
        let has_value = word_starts(next.after)
            .next()
            .is_some_and(|value| Keyword::new(value).known().is_none());
        next.known().is_some() && (next.has_colon || (is_apart && is_other && has_value))
    };
    let is_end =
        |word: &&str| is_header(word) || (word.starts_with("1.") && is_numbered_move(word));
    match word_starts(after).find(is_end) {
        Some(left) => {
            let is_separator =
                |c: char| c.is_whitespace() || ",;|/".contains(c) || signs::is_dash(c);
            (before(left).trim_end_matches(is_separator).trim_start(), left)
        }
        None => {
            let (value, left) = after.split_at(line_length(after));
            (value.trim(), left)
        }
    }
}

fn is_numbered_move(rest: &str) -> bool {
    number(rest).is_some_and(|(_, length)| {
        let word = rest[length..].trim_start_matches(|c| is_blank(c) || c == '*');
        !word.is_empty() && words::is_move(&word[..word_length(word)])
    })
}

/// A FEN or an EPD, and what follows it: the end of the line, or the moves.
fn split_fen(rest: &str) -> (&str, &str) {
    let line = &rest[..line_length(rest)];
    // An operation may have moves for its operands.
    let has_operations = word_starts(line).take(8).skip(4).any(|word| {
        let word = first_word(word);
        word.len() > 1 && word != "moves" && word.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let operations_end = line.rfind(';').filter(|_| has_operations).map(|last| line.len() - last);
    let is_start = |word: &&str| {
        let first = first_word(word);
        let is_unnumbered = first == "moves"
            || (words::is_move(first) && (!has_operations || operations_end.is_some()));
        let is_numbered =
            !first.bytes().all(|byte| byte.is_ascii_digit()) && is_numbered_move(word);
        operations_end.is_none_or(|end| word.len() < end) && (is_unnumbered || is_numbered)
    };
    let moves = word_starts(line).skip(4).find(is_start).unwrap_or_default();
    let (fen, left) = rest.split_at(line.len() - moves.len());
    (fen.trim(), left.strip_prefix("moves").unwrap_or(left))
}

/// A line that starts with a board and a side to move, or with UCI's `position fen`.
fn bare_fen(rest: &str, text: &str) -> Option<Found> {
    let fields = rest.strip_prefix("position fen ").unwrap_or(rest);
    let mut words = word_starts(fields).map(first_word);
    let is_of_board = |byte: u8| byte.is_ascii_alphanumeric() || b"/()".contains(&byte);
    let is_board = |word: &str| word.bytes().all(is_of_board) && word.matches('/').count() > 2;
    words
        .next()
        .filter(|word| is_board(word))
        .and(words.next())
        .filter(|side| ["w", "b"].contains(side))?;
    let (fen, left) = split_fen(fields);
    let name = Name::Known(Known::Derived(Derived::Fen));
    Some(tag(&rest[..rest.len() - left.len()], name, fen, TagForm::Loose, text))
}

/// Tells `White Ann Smith` from a sentence about White, and from the headings of two columns.
fn is_players_name(colour: &str, text: &str) -> bool {
    const NOT_NAMES: [&str; 9] =
        ["black", "resigns", "resigned", "wins", "won", "loses", "lost", "mates", "moves"];
    let words: Vec<_> = text.split_whitespace().take(6).collect();
    let is_capital = |word: &str| word.starts_with(char::is_uppercase);
    let is_common = |word: &str| {
        let word = word.trim_end_matches(['.', '!']);
        NOT_NAMES.iter().any(|common| common.eq_ignore_ascii_case(word))
    };
    match words[..] {
        [] => false,
        [first, ..] if is_common(first) => false,
        [only] => is_capital(only) || !only.ends_with(['.', '!', '?']),
        [first, .., last] => {
            let is_shouted = colour.bytes().all(|byte| byte.is_ascii_uppercase());
            let is_lower = !is_capital(colour) && words.len() == 2;
            words.len() < 6 && (is_shouted || is_lower || (is_capital(first) && is_capital(last)))
        }
    }
}

/// A rule or a row of a diagram: a line of signs and lone letters, in which no move can hide.
fn drawing(rest: &str) -> Option<Found> {
    let (mut signs, mut letters, mut digits, mut depth) = (0, 0, 0, 0_u32);
    let (mut run, mut longest_run) = (0, 0);
    let mut previous = ' ';
    for c in rest.chars().take_while(|&c| c != '\n') {
        let is_letter = c.is_alphabetic();
        match c {
            '{' | '}' | ';' | '$' | '"' | '½' | '0' => return None,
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
    let holds_more = || line.split_whitespace().any(words::is_move) || words::arrow(line).is_some();
    (depth == 0 && (is_rule || is_row) && !holds_more()).then_some((Kind::Ornament, line.len()))
}
