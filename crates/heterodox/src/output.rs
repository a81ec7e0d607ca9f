//! Where text goes: results to standard output, and everything else to standard error.
//!
//! Styles reach only a terminal, and `NO_COLOR` turns them off. Nothing here panics on a closed
//! pipe, as `println!` does.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use any_game::AnyMove;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Standard output, for text that may have styles.
pub(crate) fn stdout() -> impl Write {
    anstream::stdout()
}

/// Writes one line of JSON. What could drive a terminal is escaped, which no reader of JSON notices.
pub(crate) fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    const USUAL_LENGTH: usize = 256;
    let mut line = Vec::with_capacity(USUAL_LENGTH);
    serde_json::to_writer(&mut line, value)?;
    // JSON has escaped the controls below the space, so ASCII can hold no other but DEL.
    if !line.is_ascii() || line.contains(&0x7f) {
        let escape = |c| format!("\\u{:04x}", u32::from(c));
        line = escaped(&String::from_utf8_lossy(&line), escape).into_owned().into_bytes();
    }
    line.push(b'\n');
    out.write_all(&line)
}

/// PGN or a sheet as standard output gets it: exact for a program, and [plain] for a terminal.
pub(crate) fn record(text: &str) -> Cow<'_, str> {
    if is_terminal() { plain(text).into() } else { text.into() }
}

/// Whether standard output is one.
pub(crate) fn is_terminal() -> bool {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *IS_TERMINAL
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
    escaped(&text.to_string(), |c| c.escape_default().to_string()).into_owned()
}

fn escaped(text: &str, escape: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(drives_terminal) {
        return text.into();
    }
    text.chars().map(|c| if drives_terminal(c) { escape(c) } else { c.into() }).collect()
}

/// The controls of C0 and C1 but the line feed, and Unicode's controls of direction.
fn drives_terminal(c: char) -> bool {
    let reorders = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    (c.is_control() && c != '\n') || reorders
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
