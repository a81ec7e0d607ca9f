//! Where text goes: results to standard output, and everything else to standard error.
//!
//! Styles reach only a terminal, and `NO_COLOR` turns them off. Nothing here panics on a closed
//! pipe, as `println!` does.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use any_game::AnyMove;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Standard output, for text that may have styles.
pub(crate) fn stdout() -> impl Write {
    anstream::stdout()
}

/// Writes one line of JSON.
pub(crate) fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Tells of progress or speed.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", plain(message));
}

/// Tells of something doubtful that does not stop the command.
pub(crate) fn warning(message: impl Display) {
    labelled("warning", AnsiColor::Yellow, message);
}

/// Tells of a failure.
pub(crate) fn error(message: impl Display) {
    labelled("error", AnsiColor::Red, message);
}

/// A failure that [`error`] has told of already.
#[derive(Debug)]
pub(crate) struct Reported;

impl Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the input could not be read")
    }
}

fn labelled(label: &str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", plain(message));
}

/// `text` with the characters that could drive a terminal escaped. Line feeds stay.
pub(crate) fn plain(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (c.is_control() && c != '\n') || reorders {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A bar of `length` steps on standard error. It shows only on a terminal.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Whether the failure is only that the reader of our output has gone.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Moves as programs read them.
pub(crate) fn coordinates(line: &[AnyMove]) -> Vec<String> {
    line.iter().map(AnyMove::uci).collect()
}
