//! Quoting a user's text in an error.

use alloc::string::String;

/// The start of `text`, with control and invisible characters escaped, so that an error message
/// stays short and cannot drive a terminal.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut rest = text.chars();
    let mut quoted = String::new();
    for c in rest.by_ref().take(LONGEST) {
        match c {
            '\'' | '"' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if rest.next().is_some() {
        quoted.push('…');
    }
    quoted
}
