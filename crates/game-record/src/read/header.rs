//! Tags, and the lines of a sheet that are read whole: headers, rules and diagrams.

use std::borrow::Cow;

use super::lexer::{Found, Kind, line_comment, line_length};
use super::signs;
use crate::tags::{Derived, name_length, roster_index};

/// `[White "Ann"]` or `WHITE: Ann`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tag<'t> {
    pub name: &'t str,
    written: &'t str,
    pub is_bracketed: bool,
}

impl<'t> Tag<'t> {
    /// The value, with PGN's two escapes undone. Any other backslash is itself.
    pub(super) fn value(self) -> Cow<'t, str> {
        if !self.is_bracketed || !self.written.contains('\\') {
            return self.written.into();
        }
        let parts = self.written.split("\\\\").map(|part| part.replace("\\\"", "\""));
        parts.collect::<Vec<_>>().join("\\").into()
    }

    pub(super) fn derived(self) -> Option<Derived> {
        Derived::named(self.name)
    }

    pub(super) fn is_sheet_result(self) -> bool {
        !self.is_bracketed && self.derived() == Some(Derived::Result)
    }
}

/// The token that takes up the line that `rest` starts, if one does.
pub(super) fn line(rest: &str) -> Option<Found<'_>> {
    match rest.as_bytes().first()? {
        b'%' => Some(line_comment(rest)),
        b'A'..=b'Z' | b'a'..=b'z' => sheet_header(rest).or_else(|| drawing(rest)),
        _ => drawing(rest),
    }
}

pub(super) fn is_header(line: &str) -> bool {
    let line = line.trim_start();
    let found = if line.starts_with('[') { bracketed(line) } else { sheet_header(line) };
    matches!(found, Some((Kind::Tag(_), _)))
}

/// A tag of PGN. Its value may have quotes that are typographic, or not escaped.
pub(super) fn bracketed(rest: &str) -> Option<Found<'_>> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let is_blank = |c: char| c != '\n' && c.is_whitespace();
    let inside = rest[1..].trim_start_matches(is_blank);
    let (name, after) = inside.split_at(name_length(inside));
    let after = after.trim_start_matches(is_blank);
    let tag = |written, left: &str| {
        (Kind::Tag(Tag { name, written, is_bracketed: true }), rest.len() - left.len())
    };
    let broken = || (Kind::BrokenTag, line_length(rest));
    if name.is_empty() {
        return None;
    }
    let Some(quoted) = after.strip_prefix(QUOTES) else {
        // Only a name that is known tells a tag without quotes from a title in brackets.
        Derived::named(name).map(drop).or(roster_index(name).map(drop))?;
        let (value, left) = after.split_at(after.find(['[', ']', '\n']).unwrap_or(after.len()));
        let value = value.trim().trim_matches(['\'', '‘', '’', '"']);
        return Some(left.strip_prefix(']').map_or_else(broken, |left| tag(value, left)));
    };
    let is_typographic = !after.starts_with('"');
    let mut is_escaped = false;
    // An escaped quote ends the value only if no other does, as in a path: `"C:\"]`.
    let mut last_resort = None;
    for (at, c) in quoted.char_indices().take_while(|&(_, c)| c != '\n') {
        if (c == '"' || (is_typographic && QUOTES.contains(&c)))
            && let Some(left) =
                quoted[at + c.len_utf8()..].trim_start_matches(is_blank).strip_prefix(']')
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

/// `WHITE: Ann` and its like, or the heading `COMMENTS`.
fn sheet_header(rest: &str) -> Option<Found<'_>> {
    const NAMES: [&str; 7] = ["White", "Black", "Result", "Variant", "FEN", "Comments", "Comment"];
    let (word, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(word))?;
    let after = &after[..line_length(after)];
    let with_colon = after.trim_start().strip_prefix(':');
    let written = with_colon.unwrap_or(after).trim();
    if name.starts_with("Comment") {
        let is_heading = with_colon.is_some() || written.is_empty() || word == "COMMENTS";
        return is_heading.then_some((Kind::Heading, word.len()));
    }
    let is_header = with_colon.is_some()
        || (after.starts_with(char::is_whitespace)
            && match name {
                "Result" => signs::whole_result(written).is_some(),
                "FEN" => written.contains('/'),
                "Variant" => word == "VARIANT",
                _ => is_players_name(word, written),
            });
    let tag = Tag { name, written, is_bracketed: false };
    is_header.then_some((Kind::Tag(tag), word.len() + after.len()))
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
fn drawing(rest: &str) -> Option<Found<'_>> {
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
    let holds_more = || line.split_whitespace().any(signs::is_move) || signs::arrow(line).is_some();
    (depth == 0 && (is_rule || is_row) && !holds_more()).then_some((Kind::Ornament, line.len()))
}
