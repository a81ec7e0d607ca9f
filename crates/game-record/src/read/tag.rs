//! A tag as it stands in a game's text.

use std::borrow::Cow;
use std::ops::Range;

use crate::tags::{Derived, Known};

/// A part of a game's text, which its limit keeps within 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub(super) fn new(Range { start, end }: Range<usize>) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Where `part`, a slice of `text`, stands in it.
    pub(super) fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start..start + part.len())
    }

    #[inline]
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub(super) fn end(self) -> usize {
        self.end as usize
    }

    #[inline]
    pub(super) fn within(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}

/// `[White "Ann"]` or `WHITE: Ann`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tag {
    pub whole: Span,
    pub name: Name,
    pub value: Span,
    pub form: TagForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Known(Known),
    Other(Span),
}

impl Name {
    #[inline]
    pub(super) fn new(span: Span, text: &str) -> Self {
        Known::named(span.within(text)).map_or(Self::Other(span), Self::Known)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TagForm {
    Bracketed,
    /// A sheet's header, with its colon.
    Header,
    /// `White Ann`, or a FEN with no name. Among the moves it may as well be prose.
    Loose,
}

impl Tag {
    pub(super) fn name(self, text: &str) -> &str {
        match self.name {
            Name::Known(known) => known.as_str(),
            Name::Other(span) => span.within(text),
        }
    }

    /// The value, with PGN's two escapes undone. Any other backslash is itself.
    pub(super) fn value(self, text: &str) -> Cow<'_, str> {
        let written = self.value.within(text);
        if self.form != TagForm::Bracketed || !written.contains('\\') {
            return written.into();
        }
        let parts = written.split("\\\\").map(|part| part.replace("\\\"", "\""));
        parts.collect::<Vec<_>>().join("\\").into()
    }

    #[inline]
    pub(super) fn is(self, derived: Derived) -> bool {
        self.name == Name::Known(Known::Derived(derived))
    }
}
