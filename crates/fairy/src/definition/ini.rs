//! A text's sections and their keys, with the line that each is on.

use alloc::vec::Vec;

use board_core::excerpt;
use ini_roundtrip::{Item, Parser};

use super::{Cause, DefinitionError, limits};

/// A section as it is written.
#[derive(Debug)]
pub(super) struct Written<'t> {
    pub line: usize,
    pub name: &'t str,
    pub parent: Option<&'t str>,
    pub entries: Vec<Entry<'t>>,
    /// The first line that cannot be read.
    pub error: Option<DefinitionError>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'t> {
    pub line: usize,
    pub key: &'t str,
    pub value: &'t str,
}

impl Entry<'_> {
    pub(super) fn error(self, cause: Cause) -> DefinitionError {
        DefinitionError::new(self.line, Some(self.key), cause)
    }
}

/// The sections of a text, of which there is at least one.
pub(super) fn sections(text: &str) -> Result<Vec<Written<'_>>, DefinitionError> {
    if text.len() > limits::TEXT {
        return Err(DefinitionError::new(1, None, Cause::TooLong));
    }
    let mut sections: Vec<Written> = Vec::new();
    for (line, text) in (1..).zip(Parser::new(text).filter_map(raw_line)) {
        // Files that were joined have a byte order mark in the middle too.
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let text = text.split('#').next().unwrap_or_default();
        if text.is_empty() || text.starts_with(';') {
            continue;
        } else if text.starts_with('[') {
            if sections.len() == limits::SECTIONS {
                return Err(DefinitionError::new(line, None, Cause::TooManySections));
            }
            sections.push(Written::from_header(line, text));
        } else if let Some(section) = sections.last_mut() {
            section.add_line(line, text);
        } else if text.contains('=') {
            return Err(DefinitionError::new(line, None, Cause::NoHeader));
        }
    }
    if sections.is_empty() {
        return Err(DefinitionError::new(1, None, Cause::NoHeader));
    }
    Ok(sections)
}

/// The parser knows neither indents nor comments at the end of a line. So it gives the lines
/// first, and then reads each without those.
fn raw_line(item: Item<'_>) -> Option<&str> {
    match item {
        Item::Error(raw)
        | Item::Section { raw, .. }
        | Item::Property { raw, .. }
        | Item::Comment { raw }
        | Item::Blank { raw } => Some(raw),
        Item::SectionEnd => None,
    }
}

fn property(text: &str) -> Option<(&str, &str)> {
    match Parser::new(text.trim()).next()? {
        Item::Property { key, val: Some(value), .. } if !key.is_empty() => {
            Some((key.trim(), value.trim()))
        }
        _ => None,
    }
}

impl<'t> Written<'t> {
    /// Reads a header, and the keys that follow it in the one-line form.
    fn from_header(line: usize, text: &'t str) -> Self {
        let (inside, rest) =
            text[1..].split_once(']').map_or((&text[1..], None), |(a, b)| (a, Some(b)));
        let (name, parent) = inside.split_once(':').unwrap_or((inside, ""));
        let (name, parent) = (name.trim(), Some(parent.trim()).filter(|it| !it.is_empty()));
        let mut section = Self { line, name, parent, entries: Vec::new(), error: None };
        match rest.map(str::trim) {
            None => section.refuse(line, None, Cause::Header(excerpt(text))),
            Some(_) if !is_name(name) => section.refuse(line, None, Cause::Name(excerpt(name))),
            Some(comment) if comment.starts_with(';') => section.check_comment(line, None, comment),
            Some(keys) => {
                keys.split(';')
                    .filter(|it| !it.trim().is_empty())
                    .for_each(|it| section.add(line, it));
            }
        }
        section
    }

    fn add_line(&mut self, line: usize, text: &'t str) {
        let (statement, comment) = text.split_once(';').unwrap_or((text, ""));
        self.add(line, statement);
        self.check_comment(line, property(statement).map(|(key, _)| key), comment);
    }

    fn add(&mut self, line: usize, text: &'t str) {
        match property(text) {
            Some((key, value)) => self.entries.push(Entry { line, key, value }),
            None => self.refuse(line, None, Cause::Syntax(excerpt(text.trim()))),
        }
    }

    /// A semicolon starts a comment, but also parts the keys of the one-line form.
    fn check_comment(&mut self, line: usize, key: Option<&str>, comment: &str) {
        let next = property(comment.trim_start_matches(';')).map(|(key, _)| key);
        if next.is_some_and(super::keys::is_key) {
            self.refuse(line, key, Cause::KeyAfterSemicolon);
        }
    }

    fn refuse(&mut self, line: usize, key: Option<&str>, cause: Cause) {
        self.error.get_or_insert_with(|| DefinitionError::new(line, key, cause));
    }
}

fn is_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_' | '.');
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= limits::NAME
        && name.chars().all(is_plain)
}
