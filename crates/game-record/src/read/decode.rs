//! From bytes as people save them to UTF-8 with `\n` line ends.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

const BLOCK: u64 = 64 << 10;
/// How much of the start of a file decides its encoding.
const SAMPLE: usize = 1024;

pub(super) struct Source<R> {
    input: R,
    /// Bytes that are read and not yet decoded. Between blocks, the start of a character at most.
    bytes: Vec<u8>,
    charset: Option<Charset>,
    after_cr: bool,
    is_spent: bool,
}

enum Charset {
    /// UTF-8, in which any other byte is Windows-1252, the superset of Latin-1. So a file that was
    /// joined from both kinds is read too.
    Bytes,
    Utf16(Decoder),
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, bytes: Vec::new(), charset: None, after_cr: false, is_spent: false }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Appends the next block to `text`.
    pub(super) fn read(&mut self, text: &mut String) -> Result<(), ReadError> {
        let count = self.fill().map_err(ReadError::Io)?;
        self.is_spent = (count as u64) < BLOCK;
        let charset = match &mut self.charset {
            Some(charset) => charset,
            unknown => unknown.insert(Charset::of(&mut self.bytes).ok_or(ReadError::NotText)?),
        };
        let block = charset.decode(&mut self.bytes, self.is_spent);

        let rest = block.strip_prefix('\n').filter(|_| self.after_cr).unwrap_or(&block);
        self.after_cr = block.ends_with('\r');
        let mut lines = rest.split('\r');
        text.extend(lines.next());
        for line in lines {
            text.push('\n');
            text.push_str(line.strip_prefix('\n').unwrap_or(line));
        }
        Ok(())
    }

    fn fill(&mut self) -> io::Result<usize> {
        self.input.by_ref().take(BLOCK).read_to_end(&mut self.bytes)
    }
}

impl Charset {
    /// The encoding of a file that starts with `bytes`, less the byte order mark that this removes.
    fn of(bytes: &mut Vec<u8>) -> Option<Self> {
        let marked = Encoding::for_bom(bytes);
        bytes.drain(..marked.map_or(0, |(_, length)| length));
        let sample = &bytes[..bytes.len().min(SAMPLE)];
        if sample.chunks_exact(2).any(|unit| unit == [0, 0]) {
            return None;
        }
        // Notation is mostly ASCII, so in UTF-16 about every other byte is zero.
        let zeros = |from| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
        let encoding = match marked {
            Some((encoding, _)) => encoding,
            None if zeros(1) > sample.len() / 4 => UTF_16LE,
            None if zeros(0) > sample.len() / 4 => UTF_16BE,
            None if sample.contains(&0) => return None,
            None => UTF_8,
        };
        Some(if encoding == UTF_8 {
            Self::Bytes
        } else {
            Self::Utf16(encoding.new_decoder_without_bom_handling())
        })
    }

    /// Takes the whole characters out of `bytes`.
    fn decode(&mut self, bytes: &mut Vec<u8>, is_last: bool) -> String {
        let mut text = String::new();
        let mut kept = 0;
        match self {
            Self::Utf16(decoder) => {
                text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
                let _ = decoder.decode_to_string(bytes, &mut text, is_last);
            }
            Self::Bytes => {
                let mut chunks = bytes.utf8_chunks().peekable();
                while let Some(chunk) = chunks.next() {
                    text.push_str(chunk.valid());
                    if chunks.peek().is_none() && !is_last {
                        kept = chunk.invalid().len();
                    } else {
                        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
                    }
                }
            }
        }
        bytes.drain(..bytes.len() - kept);
        text
    }
}
