//! Lines of input from a program or a script, read in bounded memory.

use std::io::{self, BufRead, Read};

/// The longest line that is read, in bytes and without its line end.
const LINE_LIMIT: usize = 16 << 20;

/// One line, in which whatever is not UTF-8 is replaced.
pub(crate) struct Line {
    pub text: String,
    /// Whether the line is past the limit, so that `text` is only its start.
    pub is_cut: bool,
}

impl Line {
    /// The whole line.
    pub(crate) fn whole(&self) -> anyhow::Result<&str> {
        let mebibytes = LINE_LIMIT >> 20;
        anyhow::ensure!(!self.is_cut, "the line is longer than the limit of {mebibytes} MiB");
        Ok(&self.text)
    }
}

pub(crate) struct Lines<R> {
    input: R,
    /// A line that is too long is handed out at once, and its tail is skipped only afterwards.
    is_in_tail: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, is_in_tail: false }
    }

    /// The next line, or none at the end of the input.
    pub(crate) fn read(&mut self) -> io::Result<Option<Line>> {
        if self.is_in_tail {
            self.input.skip_until(b'\n')?;
        }
        let (mut bytes, room) = (Vec::new(), LINE_LIMIT + "\r\n".len());
        if self.input.by_ref().take(room as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let ended = bytes.pop_if(|byte| *byte == b'\n').is_some();
        self.is_in_tail = !ended && bytes.len() == room;
        bytes.pop_if(|byte| *byte == b'\r');
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        Ok(Some(Line { text, is_cut: bytes.len() > LINE_LIMIT }))
    }
}
