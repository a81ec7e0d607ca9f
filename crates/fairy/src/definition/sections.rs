//! The sections of a file, each with its parent resolved into it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use board_core::excerpt;

use super::error::suggest;
use super::ini::{self, Written};
use super::settings::Settings;
use super::{Cause, DefinitionError, shipped};

/// The earlier sections that a misspelt parent is compared with. More would take quadratic time.
const SUGGESTED: usize = 32;

/// A section whose keys have been read, but not yet checked against each other.
#[derive(Clone, Debug)]
pub(crate) struct Resolved {
    pub name: String,
    pub line: usize,
    /// Its own keys, and their lines.
    lines: Vec<(String, usize)>,
    pub settings: Result<Settings, DefinitionError>,
}

impl Resolved {
    /// An error at the section's last line that has one of `keys`, in its form for any colour. If
    /// none has, it is at the header, and names the first.
    pub(crate) fn blame(&self, keys: &str, cause: Cause) -> DefinitionError {
        let is_blamed = |own: &str| {
            let plain = own.strip_suffix("White").or(own.strip_suffix("Black")).unwrap_or(own);
            keys.split(' ').any(|key| key == plain)
        };
        match self.lines.iter().rfind(|(own, _)| is_blamed(own)) {
            Some((key, line)) => DefinitionError::new(*line, Some(key), cause),
            None => DefinitionError::new(self.line, keys.split_whitespace().next(), cause),
        }
    }

    fn new(section: &Written<'_>, parent: impl FnOnce(&str) -> Result<Settings, Cause>) -> Self {
        let read = || {
            section.error.clone().map_or(Ok(()), Err)?;
            let inherited = section.parent.map(parent).transpose();
            let at_header = |cause| DefinitionError::new(section.line, None, cause);
            let mut settings = inherited.map_err(at_header)?.unwrap_or_default();
            settings.apply(&section.entries)?;
            Ok(settings)
        };
        let lines = section.entries.iter().map(|entry| (entry.key.into(), entry.line)).collect();
        Self { name: excerpt_unless_valid(section), line: section.line, lines, settings: read() }
    }

    /// What a child inherits.
    fn bequest(&self) -> Result<Settings, Cause> {
        self.settings.clone().map_err(|error| {
            let error = match error.cause() {
                Cause::Parent { error, .. } => error.clone(),
                _ => Box::new(error),
            };
            Cause::Parent { name: self.name.clone(), error }
        })
    }
}

fn excerpt_unless_valid(section: &Written<'_>) -> String {
    if section.error.is_some() { excerpt(section.name) } else { section.name.into() }
}

/// Every section of a text.
pub(crate) fn all(text: &str) -> Result<Vec<Resolved>, DefinitionError> {
    let (sections, ours) = (ini::sections(text)?, shipped::sections());
    let mut resolved: Vec<Resolved> = Vec::new();
    for section in &sections {
        let parent = |name: &str| match resolved.iter().rfind(|it| it.name == name) {
            Some(earlier) => earlier.bequest(),
            None => among(&ours, shipped::name_of(name).unwrap_or(name))
                .ok_or_else(|| {
                    let known = resolved
                        .iter()
                        .rev()
                        .take(SUGGESTED)
                        .map(|it| &*it.name)
                        .chain(ours.iter().map(|it| it.name));
                    Cause::UnknownParent { name: excerpt(name), nearest: suggest(name, known) }
                })?
                .bequest(),
        };
        resolved.push(Resolved::new(section, parent));
    }
    Ok(resolved)
}

/// The shipped definition that has exactly this name.
pub(crate) fn shipped(name: &str) -> Option<Resolved> {
    among(&shipped::sections(), name)
}

/// One of some sections that have no error, without reading any but its ancestors.
fn among(sections: &[Written<'_>], name: &str) -> Option<Resolved> {
    let index = sections.iter().position(|section| section.name == name)?;
    Some(Resolved::new(&sections[index], |name| {
        let unknown = || Cause::UnknownParent { name: name.into(), nearest: None };
        among(&sections[..index], name).ok_or_else(unknown)?.bequest()
    }))
}
