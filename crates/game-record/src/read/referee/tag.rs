//! A tag as it stands in a game's text.

use std::borrow::Cow;

use super::span::Span;
use crate::record::tags::{Derived, Known};

/// `[White "Ann"]` or `WHITE: Ann`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub whole: Span,
    pub name: Name,
    pub value: Span,
    pub form: TagForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Known(Known),
    Other(Span),
}

impl Name {
    #[inline(always)]
    pub(crate) fn new(span: Span, text: &str) -> Self {
        Known::of_bytes(span.bytes(text)).map_or(Self::Other(span), Self::Known)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TagForm {
    Bracketed,
    /// A sheet's header, with its colon.
    Header,
    /// `White Ann`, `[White Ann]`, or a FEN with no name. Among the moves it may as well be prose.
    Loose,
}

impl Tag {
    pub(crate) fn name(self, text: &str) -> &str {
        match self.name {
            Name::Known(known) => known.as_str(),
            Name::Other(span) => span.within(text),
        }
    }

    /// The value, with PGN's two escapes undone. Any other backslash is itself.
    pub(crate) fn value(self, text: &str) -> Cow<'_, str> {
        let written = self.value.within(text);
        if self.form != TagForm::Bracketed || !written.contains('\\') {
            return written.into();
        }
        let parts = written.split("\\\\").map(|part| part.replace("\\\"", "\""));
        parts.collect::<Vec<_>>().join("\\").into()
    }

    #[inline]
    pub(crate) fn is(self, derived: Derived) -> bool {
        self.name == Name::Known(Known::Derived(derived))
    }
}
