//! Unpacks what `cargo xtask npm` has packed. Browsers have no decoder that does not need `await`.

use std::io::Read;

use lzma_rust2::Lzma2Reader;
use wasm_bindgen::prelude::wasm_bindgen;

/// The file that is packed as its length in four bytes and then LZMA2, which may refer to `known`.
/// There is none if it is damaged.
#[wasm_bindgen]
pub fn unpack(packed: &[u8], known: &[u8]) -> Option<Vec<u8>> {
    let (&length, stream) = packed.split_first_chunk()?;
    let length = u32::from_le_bytes(length);
    let mut file = vec![0; length as usize];
    let (window, known) = (length + known.len() as u32, (!known.is_empty()).then_some(known));
    Lzma2Reader::new(stream, window, known).read_exact(&mut file).ok()?;
    Some(file)
}
