//! From bytes as people save them to UTF-8 with `\n` line ends.
//!
//! `encoding_rs_io` reads byte order marks and UTF-16. It cannot tell UTF-16 that has no mark, nor
//! fall back to Windows-1252, so those two are done here.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;

const BLOCK: usize = 64 << 10;
/// How much of the start of a file decides its encoding.
const SAMPLE: u64 = 1024;

/// The sample, and then the rest of the stream.
type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

pub(super) struct Source<R> {
    /// The stream, until the first read hands it to the decoder.
    unopened: Option<R>,
    decoder: Option<Decoder<R>>,
    /// Bytes that are not yet text. Between blocks, the start of a character or a `\r` at most.
    bytes: Vec<u8>,
    is_spent: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self { unopened: Some(input), decoder: None, bytes: Vec::new(), is_spent: false }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Appends the next block to `text`.
    pub(super) fn read(&mut self, text: &mut String) -> Result<(), ReadError> {
        if let Some(input) = self.unopened.take() {
            self.decoder = Some(open(input)?);
        }
        self.is_spent = self.fill().map_err(ReadError::Io)? < BLOCK;
        let whole = if self.is_spent { self.bytes.len() } else { whole_characters(&self.bytes) };
        let block = &self.bytes[..whole];
        match str::from_utf8(block) {
            Ok(block) => push_lines(text, block),
            // Any other byte is Windows-1252, the superset of Latin-1. So a file that was joined
            // from both kinds is read too.
            Err(_) => block.utf8_chunks().for_each(|chunk| {
                push_lines(text, chunk.valid());
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }),
        }
        self.bytes.drain(..whole);
        Ok(())
    }

    fn fill(&mut self) -> io::Result<usize> {
        let Some(decoder) = &mut self.decoder else { return Ok(0) };
        self.bytes.reserve(BLOCK);
        decoder.take(BLOCK as u64).read_to_end(&mut self.bytes)
    }
}

fn open<R: Read>(mut input: R) -> Result<Decoder<R>, ReadError> {
    let mut sample = Vec::new();
    input.by_ref().take(SAMPLE).read_to_end(&mut sample).map_err(ReadError::Io)?;
    // Notation is mostly ASCII, so in UTF-16 about every other byte is zero.
    let zeros = |from| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let unmarked = match Encoding::for_bom(&sample) {
        _ if sample.chunks_exact(2).any(|unit| unit == [0, 0]) => return Err(ReadError::NotText),
        Some(_) => None,
        None if zeros(1) > sample.len() / 4 => Some(UTF_16LE),
        None if zeros(0) > sample.len() / 4 => Some(UTF_16BE),
        None if sample.contains(&0) => return Err(ReadError::NotText),
        None => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(builder.build(Cursor::new(sample).chain(input)))
}

/// The length of a block without what the next one may complete: a character, or `\r\n`.
fn whole_characters(bytes: &[u8]) -> usize {
    let last_three = bytes.len().saturating_sub(3)..bytes.len();
    match bytes.last() {
        Some(b'\r') => bytes.len() - 1,
        Some(0x80..) => last_three.rev().find(|&at| bytes[at] >= 0xc0).unwrap_or(bytes.len()),
        _ => bytes.len(),
    }
}

fn push_lines(text: &mut String, block: &str) {
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', block.as_bytes()) {
        text.push_str(&block[start..at]);
        start = at + 1;
        if !block[start..].starts_with('\n') {
            text.push('\n');
        }
    }
    text.push_str(&block[start..]);
}
