//! Where a player's lines come from: a terminal, with editing and completion, or a pipe.

use std::io::{self, IsTerminal, StdinLock};

use any_game::{AnyMove, AnyPosition, split_moves};
use anyhow::{Context, Result};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{Behavior, CompletionType, Config, Editor, Helper};

use super::request::Request;
use crate::lines::{Line, Lines};
use crate::output;

pub(super) enum Console {
    Terminal(Box<Editor<Completion, DefaultHistory>>),
    Pipe(Lines<StdinLock<'static>>),
}

impl Console {
    pub(super) fn open() -> Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe(Lines::new(io::stdin().lock())));
        }
        // Editing stays on the terminal when the output goes to a file.
        let behavior =
            if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
        let editor = Editor::with_config(config.behavior(behavior).build());
        Ok(Self::Terminal(Box::new(editor.context("cannot use the terminal")?)))
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// The next line, or none at the end of the input. Moves are completed in `position`.
    pub(super) fn read(&mut self, prompt: &str, position: AnyPosition) -> Result<Option<Line>> {
        let editor = match self {
            Self::Pipe(lines) => return lines.read().context("cannot read standard input"),
            Self::Terminal(editor) => editor,
        };
        editor.set_helper(Some(Completion(position)));
        loop {
            match editor.readline(prompt) {
                Ok(text) => return Ok(Some(Line { text, is_cut: false })),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => output::note("To leave, type quit or Ctrl-D."),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    output::error("the line is not UTF-8");
                }
                Err(error) => return Err(error).context("cannot read the terminal"),
            }
        }
    }
}

/// Completes requests, and the moves that are legal after those already on the line.
pub(super) struct Completion(AnyPosition);

impl Completion {
    /// Where the last word of `line` starts, and what it may become.
    fn candidates(&self, line: &str) -> (usize, Vec<String>) {
        let before = line.trim_end_matches(|c: char| !c.is_whitespace());
        let word = &line[before.len()..];
        let earlier = before.trim_start().strip_prefix("claim").unwrap_or(before);
        let position = split_moves(earlier).try_fold(self.0.clone(), |position, text| {
            Some(position.parse_move(text).ok()?.play())
        });
        let spelled = |spell: fn(&AnyMove) -> String| -> Vec<String> {
            let moves = position.iter().flat_map(|position| position.legal_moves());
            moves.map(|mv| spell(&mv)).filter(|name| name.starts_with(word)).collect()
        };
        // One spelling of each move: SAN, unless what is typed can only be another.
        let spellings = [spelled(AnyMove::san), spelled(AnyMove::uci), spelled(AnyMove::long)];
        let mut names = spellings.into_iter().find(|names| !names.is_empty()).unwrap_or_default();
        names.sort();
        if before.trim().is_empty() && !word.is_empty() {
            let requests = Request::ALL.into_iter().map(|(_, name, ..)| name);
            names.extend(requests.filter(|name| name.starts_with(word)).map(String::from));
        }
        (before.len(), names)
    }
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.candidates(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_completed_in_the_position_that_the_line_has_reached() {
        for (line, start, expected) in [
            ("N", 0, "Na3 Nc3 Nf3 Nh3"),
            ("g1", 0, "g1f3 g1h3"),
            ("Ng1", 0, "Ng1-f3 Ng1-h3"),
            ("h", 0, "h3 h4 hint help"),
            ("1. e4\u{a0}h", 7, "h5 h6"),
            ("claim a", 6, "a3 a4"),
            ("e5 N", 3, ""),
        ] {
            let (found_at, names) =
                Completion(AnyPosition::start(Default::default())).candidates(line);
            assert_eq!((found_at, names.join(" ").as_str()), (start, expected), "{line}");
        }
    }
}
