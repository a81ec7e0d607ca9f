//! From bytes as people save them to UTF-8 with `\n` line ends.
//!
//! `encoding_rs_io` follows a byte order mark. `chardetng` guesses the encoding of what is not UTF-8.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::referee::ReadError;

const BLOCK: usize = 64 << 10;

pub(super) struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    /// It has seen the words of every line that is not UTF-8, if there has been one.
    detector: Option<Box<EncodingDetector>>,
    /// Bytes that are not yet text. Between blocks, the end of an unfinished line.
    bytes: Vec<u8>,
    is_fresh: bool,
    is_spent: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input, detector: None, bytes: Vec::new(), is_fresh: true, is_spent: false }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Appends the next block to `text`.
    pub(super) fn read(&mut self, text: &mut String) -> Result<(), ReadError> {
        /// How much of the start of a stream must be free of zeros, for it to be text.
        const SAMPLE: usize = 1024;
        self.bytes.reserve(BLOCK);
        let read = self.input.by_ref().take(BLOCK as u64).read_to_end(&mut self.bytes);
        self.is_spent = read.map_err(ReadError::Io)? < BLOCK;
        if std::mem::take(&mut self.is_fresh) && self.bytes.iter().take(SAMPLE).any(|&it| it == 0) {
            return Err(ReadError::NotText);
        }
        let whole = if self.is_spent { self.bytes.len() } else { whole_lines(&self.bytes) };
        let block = &self.bytes[..whole];
        match str::from_utf8(block) {
            Ok(block) => push_lines(text, block),
            Err(_) => {
                let new = || Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
                push_lines(text, &decode(block, self.detector.get_or_insert_with(new)));
            }
        }
        self.bytes.drain(..whole);
        Ok(())
    }
}

/// Decodes line by line, since collections of games are joined from files in UTF-8 and older ones.
fn decode(block: &[u8], detector: &mut EncodingDetector) -> String {
    let lines = || block.split_inclusive(|byte| b"\n\r".contains(byte));
    // The detector knows languages. It would take the signs of notation, as in `e4×d5`, for Chinese.
    let is_figure = |&byte: &u8| byte.is_ascii_digit() || char::from(byte) == '½';
    let is_prose = |word: &&[u8]| word.len() > 2 && !word.iter().any(is_figure);
    for line in lines().filter(|line| str::from_utf8(line).is_err()) {
        for word in line.split_inclusive(|&byte| byte == b' ').filter(is_prose) {
            detector.feed(word, false);
        }
    }
    let encoding = detector.guess(None, Utf8Detection::Deny);
    let decoded = |line| {
        str::from_utf8(line)
            .map_or_else(|_| encoding.decode_without_bom_handling(line).0, Into::into)
    };
    lines().map(decoded).collect()
}

/// The length of a block without its last line, which the next block may complete. A block that is
/// all one line gives up only its last character.
fn whole_lines(bytes: &[u8]) -> usize {
    // A last `\r` may be half of a line end.
    let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    let starts_character = |byte: &u8| !matches!(byte, 0x80..0xc0);
    (memchr::memrchr2(b'\n', b'\r', bytes).map(|end| end + 1))
        .or_else(|| bytes.iter().rposition(starts_character).filter(|&start| start > 0))
        .unwrap_or(bytes.len())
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
