//! Reading a whole file of text that a person has saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The file's text, without its byte order mark. One of more than `mebibytes` is refused.
pub(crate) fn read(path: &Path, mebibytes: usize) -> Result<String> {
    let (limit, mut bytes) = (mebibytes << 20, Vec::new());
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
    text.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "it is longer than the limit of {mebibytes} MiB");
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
